"""A review to step through. The coach takes one game at a time, the latest first."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from thirtyone.files.record import GameRecord

from .jobs import Job
from .offers import Act, Offer, Refused
from .viewer import Viewer

if TYPE_CHECKING:
    from thirtyone.coach import Decision, GameReview

    from .table import Table

MOST_GAMES = 100


class ReviewSight(NamedTuple):
    player: str
    games: tuple[GameReview, ...]
    """Those reviewed so far, the latest first."""
    total: int
    """How many there will be."""
    verdict: str
    game: GameReview | None
    """The one that is open."""
    at: int | None
    """Which of its decisions is shown, if it has any."""

    @property
    def decision(self) -> Decision | None:
        return None if self.game is None or self.at is None else self.game.decisions[self.at]


class Study:
    def __init__(
        self, table: Table, viewer: Viewer, games: Sequence[GameRecord], seat: int
    ) -> None:
        self._table, self._viewer, self._seat = table, viewer, seat
        self._records = [game for game in reversed(games) if game.played_by(seat)][:MOST_GAMES]
        self._reviews: list[GameReview] = []
        self._failed = False
        self._place = (0, 0)
        """The open game's place in `_reviews`, and its decision's."""
        self._ask_coach()

    @property
    def sight(self) -> ReviewSight:
        from thirtyone import coach

        reviews, first = tuple(self._reviews), self._records[0]
        game = reviews[self._place[0]] if reviews else None
        verdict = coach.verdict(reviews, first.rules) if reviews else ""
        if self._failed:
            verdict += " The coach could not go on; ask for the review again."
        at = self._place[1] if game and game.decisions else None
        total = len(reviews) if self._failed else len(self._records)
        return ReviewSight(first.players[self._seat], reviews, total, verdict.strip(), game, at)

    def offers(self) -> Iterator[Offer]:
        steps = [
            (n, at) for n, game in enumerate(self._reviews) for at in range(len(game.decisions))
        ]
        steps.sort(key=_in_play_order)
        here = _in_play_order(self._place)
        earlier = [step for step in steps if _in_play_order(step) < here]
        later = [step for step in steps if _in_play_order(step) > here]
        mistakes = [step for step in later + earlier if self._decision(step).grade == "mistake"]
        for kind, label, places in (
            ("previous", "Previous", earlier[-1:]),
            ("next", "Next", later),
            ("next_mistake", "Next mistake", mistakes),
        ):
            if places:
                yield Offer(kind, label, partial(self._go, places[0]))
        if steps:
            yield Offer(
                "step",
                "Go to",
                self._go_to,
                about="a game's number, a dot, and a decision's from 0",
            )
        if self._place in steps and self._decision(self._place).grade != "good":
            yield Offer("try_again", "Try again", self._try_again)
        working = len(self._reviews) < len(self._records) and not self._failed
        label = "Cancel" if working else "Close"
        yield Offer("close_review", label, lambda _: setattr(self._viewer, "study", None))

    def _ask_coach(self) -> None:
        from thirtyone import coach

        if len(self._reviews) < len(self._records):
            run = partial(coach.review_game, self._records[len(self._reviews)], self._seat)
            self._table.hand_out(Job("review", run, self._add, lambda: self._viewer.study is self))

    def _add(self, review: GameReview | Exception) -> None:
        if isinstance(review, Exception):
            self._failed = True
            return
        if not self._reviews:  # It opens at what there is most to learn from.
            costs = [each.cost * (each.grade == "mistake") for each in review.decisions]
            self._place = (0, costs.index(max(costs)) if costs else 0)
        self._reviews.append(review)
        self._ask_coach()

    def _decision(self, place: tuple[int, int]) -> Decision:
        return self._reviews[place[0]].decisions[place[1]]

    def _go(self, place: tuple[int, int], act: Act) -> None:
        self._place = place

    def _go_to(self, act: Act) -> None:
        for n, game in enumerate(self._reviews):
            for at in range(max(1, len(game.decisions))):
                if act.value == f"{game.number}.{at}":
                    self._place = (n, at)
                    return
        raise Refused("the review has no such decision")

    def _try_again(self, act: Act) -> None:
        from .retry import retry_table  # which needs the table, and so this module

        record, step = self._records[self._place[0]], self._decision(self._place).step
        self._viewer.aside = retry_table(self._table, self._viewer, record, self._seat, step)


def _in_play_order(place: tuple[int, int]) -> tuple[int, int]:
    return -place[0], place[1]
