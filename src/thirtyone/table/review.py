"""A review to step through, and a decision of it to try again."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random

from msgspec import Struct

from thirtyone import coach
from thirtyone.coach import Decision, GameReview, Grade
from thirtyone.engine import Card, Game, IllegalMove
from thirtyone.engine.pile import cards_in
from thirtyone.files.record import GameRecord
from thirtyone.words.narration import chips, hand_label, move_label

from .felt import Felt, felt_of, news_of
from .grades import Grades
from .guide import Guide
from .jobs import Jobs
from .match import Match
from .offers import Act, Kind, Offer, Offers, Place, Refused

MOST_GAMES = 100
_REDEALS = 20
_EVENTS_BEFORE_A_DECISION = 8

Cursor = tuple[int, int]
"""A game's number, and the place of a decision in it."""


class Point(Struct, frozen=True):
    """A decision on a review's chart."""

    chance: float
    cost: float
    grade: Grade
    verdict: str
    hard: bool
    move: str
    note: str
    """For a list of the decisions that there is something to say about."""


class ReviewedGame(Struct, frozen=True):
    number: int
    net: str
    mistakes: int


class DecisionState(Struct, frozen=True):
    felt: Felt
    round: int
    news: tuple[str, ...]
    best: str
    cost: str | None
    text: str
    """What the coach says of it, at length if asked why."""


class ReviewState(Struct, frozen=True):
    player: str
    total: int
    """How many games there will be."""
    verdict: str
    game: int | None
    """The number of the one that is open."""
    points: tuple[Point, ...]
    at: int | None
    """Which of its decisions is shown, if it has any."""
    decision: DecisionState | None


def points_of(review: GameReview) -> tuple[Point, ...]:
    return tuple(
        Point(
            chance=each.chance,
            cost=each.cost,
            grade=each.grade,
            verdict="Well found" if each.hard else each.grade.capitalize(),
            hard=each.hard,
            move=move_label(each.move, each.view),
            note=f"Round {each.view.round}, holding {hand_label(each.view.hand)}. {each.text}",
        )
        for each in review.decisions
    )


class Review:
    """It reads the grades that are ready. The coach then takes the other games one at a time."""

    def __init__(self, jobs: Jobs, grades: Grades, games: Sequence[GameRecord], seat: int) -> None:
        self._jobs, self._grades, self.seat = jobs, grades, seat
        self._read = False
        own = [game for game in reversed(games) if game.played_by(seat)][:MOST_GAMES]
        self._records = {game.number: game for game in own}
        self._reviews: dict[int, GameReview] = {}
        self.reviewed: tuple[ReviewedGame, ...] = ()
        self._verdict, self._failed = "", False
        self.position: Cursor | None = None
        self._explained: Cursor | None = None
        self.ask_coach()

    @property
    def state(self) -> ReviewState:
        first, decision = next(iter(self._records.values())), self.decision
        number, at = self.position or (0, 0)
        game = self._reviews.get(number)
        stopped = " The coach could not go on; ask for the review again." * self._failed
        return ReviewState(
            player=first.players[self.seat],
            total=len(self._reviews if self._failed else self._records),
            verdict=f"{self._verdict}{stopped}".strip(),
            game=game.number if game else None,
            points=points_of(game) if game else (),
            at=at if decision else None,
            decision=_shown(decision, self._explained == self.position) if decision else None,
        )

    @property
    def decision(self) -> Decision | None:
        number, at = self.position or (0, 0)
        decisions = self._reviews[number].decisions if number in self._reviews else ()
        return decisions[at] if at < len(decisions) else None

    @property
    def working(self) -> bool:
        return len(self._reviews) < len(self._records) and not self._failed

    def before_the_decision(self) -> GameRecord:
        assert self.position
        assert self.decision
        record = self._records[self.position[0]]
        return replace(record, moves=record.moves[: self.decision.step])

    def offers(self) -> Offers:
        grades = {
            (number, at): decision.grade
            for number, review in sorted(self._reviews.items())
            for at, decision in enumerate(review.decisions)
        }
        here = self.position or (0, 0)
        earlier, later = [p for p in grades if p < here], [p for p in grades if p > here]
        mistakes = [each for each in later + earlier if grades[each] == "mistake"]
        for kind, label, found in (
            (Kind.PREVIOUS, "Previous", earlier[-1:]),
            (Kind.NEXT, "Next", later),
            (Kind.NEXT_MISTAKE, "Next mistake", mistakes),
        ):
            if found:
                yield Offer(kind, label, Place.REVIEW), partial(self._go, found[0])
        about = "a game's number, a dot, and a decision's from 0"
        yield Offer(Kind.STEP, "Go to", Place.CONTROL, about=about), self._go_to
        if self.decision and self.decision.detail and self._explained != here:
            yield Offer(Kind.WHY, "Why?", Place.REVIEW), lambda _: setattr(self, "_explained", here)

    def ask_coach(self) -> None:
        """For the game that is open, and then the latest first."""
        if not self._read:
            reading = self._grades.reading(list(self._records.values()), self.seat)
            self._jobs.add("load", reading, self._accept, lambda _: self._accept([]), owner=self)
        elif self.working:
            wanted = [*(self.position or ())[:1], *self._records]
            record = self._records[next(n for n in wanted if n not in self._reviews)]
            grading = self._grades.grading(record, self.seat)
            self._jobs.add("review", grading, self._keep, self._give_up, owner=self)

    def _accept(self, reviews: list[GameReview]) -> None:
        self._read = True
        if reviews:
            self._add(reviews)
        self.ask_coach()

    def _give_up(self, error: Exception) -> None:
        self._failed = True

    def _keep(self, review: GameReview) -> None:
        self._grades.keep(review, self.seat)
        self._add([review])
        self.ask_coach()

    def _add(self, new: Sequence[GameReview]) -> None:
        self._reviews |= {review.number: review for review in new}
        reviews = [self._reviews[number] for number in self._records if number in self._reviews]
        rules = self._records[new[0].number].rules
        if not self.position and (latest := self._reviews.get(max(self._records))):
            costs = [each.cost * (each.grade == "mistake") for each in latest.decisions]
            self.position = (latest.number, costs.index(max(costs)) if costs else 0)
        self._verdict = coach.verdict(reviews, rules)
        self.reviewed = tuple(
            ReviewedGame(
                each.number,
                chips(each.net, rules, signed=True),
                sum(decision.grade == "mistake" for decision in each.decisions),
            )
            for each in reviews
        )

    def _go(self, position: Cursor, act: Act) -> None:
        self.position = position

    def _go_to(self, act: Act) -> None:
        for number, record in self._records.items():
            review = self._reviews.get(number)
            for at in range(max(1, len(review.decisions if review else record.moves))):
                if act.value == f"{number}.{at}":
                    self.position = (number, at)
                    return
        raise Refused("the review has no such decision")


def _shown(decision: Decision, explained: bool) -> DecisionState:
    view = decision.view
    return DecisionState(
        felt=felt_of(view),
        round=view.round,
        news=news_of(view.events[-_EVENTS_BEFORE_A_DECISION:], view),
        best=move_label(decision.best, view),
        cost=coach.about(decision.cost, view.rules) if round(decision.cost, 2) else None,
        text=f"{decision.text} {decision.detail * explained}".strip(),
    )


class Retry(Guide):
    title = "Try again"
    standings = False

    def __init__(
        self, match: Match, again: Callable[[Act], object], back: Callable[[Act], object]
    ) -> None:
        self._match, self._again, self._back = match, again, back

    def says(self) -> Sequence[str]:
        return [f"Game {self._match.game.number} again, from that decision. It counts for nothing."]

    def offers(self) -> Offers:
        if self._match.over:
            yield Offer(Kind.AGAIN, "Once more"), self._again
        yield Offer(Kind.RETURN, "Back to the review", main=self._match.over), self._back


def redealt(game: GameRecord, seat: int) -> GameRecord:
    """`game` with other cards where `seat` has seen none, so that no person's are shown."""
    if len(game.players) - len(game.computers) == 1:
        return game
    real = game.end()
    view = real.view(seat)
    for _ in range(_REDEALS):
        other = view.sample(Random())
        swaps = dict(zip(_hidden(real, seat), _hidden(other, seat), strict=True))
        record = replace(game, deck=tuple(swaps.get(card, card) for card in game.deck))
        with suppress(IllegalMove):  # The new cards may have made a 31 earlier in the game.
            if record.end().view(seat) == view:
                return record
    raise Refused("no other cards were found that fit this game")


def _hidden(game: Game, seat: int) -> list[Card]:
    """The cards that `seat` has not seen: those in each hand, and then the stock."""
    view = game.view(seat)
    cards = [card for other in view.order for card in game.view(other).hand]
    cards += cards_in(game.piles[0])
    unseen = set(view.unseen)
    return [card for card in cards if card in unseen]
