"""What changes nothing for anyone else: a hint, a review, and trying again."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from thirtyone import coach
from thirtyone.bots import is_external
from thirtyone.engine import Move, View
from thirtyone.files.record import GameRecord

from .jobs import Jobs
from .match import Match
from .offers import Act, Kind, Offer, Offers, Place, Refused
from .play import LiveMatch
from .review import Retry, Review, redealt
from .seating import Member, Presence, Viewer


class HintState(Struct, frozen=True):
    text: str
    working: bool = False


class Coaching:
    """What one key's holder has open. It outlasts their page, which may only be reloading."""

    def __init__(self, key: str | None, presence: Presence, jobs: Jobs) -> None:
        self._key, self._presence, self._jobs = key, presence, jobs
        self.hint: HintState | None = None
        self.advised: Move | None = None
        self._hint_detail = ""
        self._hinted: tuple[Viewer, View] | None = None
        self.review: Review | None = None
        self._opened_by = Act(Kind.REVIEW)
        self._levels: Sequence[str | None] = ()
        self.retry: LiveMatch | None = None
        self._retries = 0
        self.notice: str | None = None

    @property
    def bookmark(self) -> list[Act]:
        """The acts that open the review again where it is."""
        if not self.review:
            return []
        place = self.review.position
        step = [Act(Kind.STEP, value=f"{place[0]}.{place[1]}")] if place else []
        return [self._opened_by, *step, *[Act(Kind.TRY_AGAIN)] * bool(self.retry)]

    def offers(self, live: LiveMatch | None, viewer: Viewer) -> Offers:
        """`live` is the match on the viewer's screen."""
        if (review := self.review) and not self.retry:
            yield from review.offers()
            if review.decision and review.decision.grade != "good":
                yield Offer(Kind.TRY_AGAIN, "Try again", Place.REVIEW), self._try_again
            label = "Cancel" if review.working else "Close"
            yield Offer(Kind.CLOSE_REVIEW, label, Place.REVIEW), lambda _: self._close_review()
        elif self.hint:
            yield Offer(Kind.CLOSE_HINT, "Close the hint", Place.CONTROL), lambda _: self._no_hint()
            if self._hint_detail:
                yield Offer(Kind.WHY, "Why?", about="the hint's reasons"), self._explain
        if live and live.hints and live.moves_for(viewer):
            yield Offer(Kind.HINT, "Hint", Place.CONTROL), partial(self._ask_hint, live, viewer)
        if live and live.match.records and (not live.guide or live.guide.reviews):
            yield from self._reviews(live, viewer)

    def update(self, live: LiveMatch | None) -> None:
        if self.retry:
            self.retry.update()
        if self._hinted and not (live and live.view(self._hinted[0]) == self._hinted[1]):
            self._no_hint()

    def close(self) -> None:
        self._end_retry()
        self._close_review()

    def pause(self) -> None:
        """Nobody is here to wait for the coach."""
        self._jobs.cancel(self)
        self._jobs.cancel(self.review)
        if self.hint and self.hint.working:
            self._no_hint()

    def _ask_hint(self, live: LiveMatch, viewer: Viewer, act: Act) -> None:
        def then(hint: coach.Hint) -> None:
            self.hint, self._hint_detail = HintState(hint.text), hint.detail
            self.advised = hint.move

        def failed(error: Exception) -> None:
            self.hint = HintState("The coach has no answer.")

        if not self.hint:
            self._hinted = viewer, (view := live.view(viewer))
            self.hint = HintState("The coach is thinking…", working=True)
            run = partial(coach.hint, view, rivals=live.levels)
            self._jobs.add("hint", run, then, failed, owner=self)

    def _explain(self, act: Act) -> None:
        assert self.hint
        self.hint, self._hint_detail = HintState(f"{self.hint.text} {self._hint_detail}"), ""

    def _no_hint(self) -> None:
        self._jobs.cancel(self, "hint")
        self.hint, self._hint_detail, self._hinted, self.advised = None, "", None, None

    def _reviews(self, live: LiveMatch, viewer: Viewer) -> Offers:
        match, seats = live.match, live.seats_of(viewer)
        # During a game, a shared screen is offered only the review of whoever is looking at it.
        shared = match.to_move is None and len(seats) > 1
        place = Place.NEXT if match.to_move is None else Place.MENU
        spans = [(Kind.REVIEW, "game", match.records[-1:])]
        if match.over and len(match.records) > 1:
            spans.append((Kind.REVIEW_MATCH, "match", match.records))
        for seat in seats if shared else {live.seat_of(viewer)} & set(seats):
            assert seat is not None
            name = match.setup.names[seat]
            whose = f"{name}'s" if shared else "the"
            ask = f"This shows {name}'s cards. Has {name} the screen alone?" if shared else ""
            for kind, span, games in spans:
                if any(game.played_by(seat) for game in games):
                    label, group = f"Review {whose} {span}", f"Review {span}"
                    offer = Offer(kind, label, place, name, confirm=ask, group=group)
                    yield offer, partial(self.open_review, live, games, seat)

    def open_review(
        self, live: LiveMatch, games: Sequence[GameRecord], seat: int, act: Act
    ) -> None:
        last = str(games[-1].number)
        if act.value not in ("", last):
            raise Refused("that game is no longer the last")
        self._close_review()
        self._opened_by = Act(act.kind, act.target, last)
        # A page can open a past match, and must not be able to run the file of a bot in it.
        levels = live.match.setup.levels
        self._levels = [None if live.guide and is_external(each or "") else each for each in levels]
        self.review = Review(self._jobs, live.grades, games, seat)

    def _close_review(self) -> None:
        self.pause()
        self.review = None

    def _try_again(self, act: Act) -> None:
        def failed(error: Exception) -> None:
            self.notice = f"That decision cannot be tried again: {error}."

        assert self.review
        run = partial(redealt, self.review.before_the_decision(), self.review.seat)
        self._jobs.add("read", run, self._begin_retry, failed, owner=self)

    def _begin_retry(self, game: GameRecord) -> None:
        assert self.review
        match = Match.of_position(game, self.review.seat, self._levels)
        guide = Retry(match, lambda _: self._begin_retry(game), lambda _: self._end_retry())
        members = [Member.of(player, self._key) for player in match.setup.players]
        self._end_retry()
        self._retries += 1
        name = f"retry {self._retries}"
        self.retry = LiveMatch(name, match, members, self._presence, self._jobs, guide, None)

    def _end_retry(self) -> None:
        if self.retry:
            self.retry.close()
        self.retry = None


def why_no_hint(live: LiveMatch | None, viewer: Viewer) -> str:
    if not (live and live.moves_for(viewer)):
        return "a hint is for a move, and there is none to make"
    if live.guide:
        return "this one is yours to decide, without a hint"
    return "with several people playing, hints need a match begun with --hints"
