"""The coach's grades of people's decisions: made while they play, and kept in the store.

Grades are kept as JSON values, a list for each seat of a game, so that a table needs no NumPy.
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec import Struct

from thirtyone import coach
from thirtyone.coach import Decision, GameReview
from thirtyone.coach.results import Rivals
from thirtyone.engine import ACTIONS, Move, View
from thirtyone.files.record import GameRecord
from thirtyone.store import Store, StoreError

from .jobs import Jobs
from .match import Match

Graded = list[dict[str, Any]]
"""One seat's decisions in a game, from the first, as `Decision.as_json` gives them."""

_GAMES_BEHIND = 30
"""If the coach falls further behind, the oldest game is left until someone asks for it."""
_WAIT = 0.5


class _Work(Struct):
    """One seat's decisions in one game."""

    made: int
    graded: Graded
    done: bool = False
    """Whether it has been sent to the store, or given up."""

    def add(self, graded: Graded) -> None:
        self.graded += graded
        self.done |= not graded

    def give_up(self, error: Exception) -> None:
        self.done = True


class Grades:
    """Those of one match. It asks for one decision at a time, so no other job waits long."""

    def __init__(self, match: Match, jobs: Jobs, store: Store | None) -> None:
        self._match, self._jobs, self._store = match, jobs, store
        self._levels = match.setup.levels
        self._work: dict[tuple[int, int], _Work] = {}
        """By a game's number and a seat."""

    def want(self, seat: int) -> None:
        """That seat's person has just moved."""
        match = self._match
        number, events = match.game.number, match.view(None).events
        made = sum(event.seat == seat and event.kind in ACTIONS for event in events)
        self._work = {k: v for k, v in self._work.items() if k[0] > number - _GAMES_BEHIND}
        self._work.setdefault((number, seat), _Work(made, [])).made = made

    def keep(self, review: GameReview, seat: int) -> None:
        self._work[review.number, seat] = _Work(len(review.decisions), as_graded(review))

    def update(self) -> None:
        """The latest game comes first."""
        match, busy = self._match, bool(self._jobs.pending(self))
        for (number, seat), work in reversed([w for w in self._work.items() if not w[1].done]):
            over = number <= len(match.records)
            game = match.records[number - 1] if over else match.game
            if game.number != number or not game.played_by(seat):
                continue
            if len(work.graded) < work.made and not busy:
                the_next, busy = slice(len(work.graded), len(work.graded) + 1), True
                run = partial(grade, game, seat, self._levels, the_next)
                self._jobs.add("grade", run, work.add, work.give_up, owner=self)
            elif len(work.graded) == work.made and over and not match.unsaved:
                work.done = True  # If that fails, the game is graded again when it is asked for.
                save = partial(save_grades, self._store, match.id, number, seat, work.graded)
                self._jobs.add("save", save)

    def reading(self, games: Sequence[GameRecord], seat: int) -> partial[list[GameReview]]:
        """A job that gives the reviews of those `games` that need no more grading."""
        known = {number: work.graded[:] for (number, s), work in self._work.items() if s == seat}
        return partial(ready_reviews, self._store, self._match.id, games, seat, known)

    def grading(self, game: GameRecord, seat: int) -> partial[GameReview]:
        """A job that grades the rest of a game."""
        work = self._work.get((game.number, seat))
        return partial(graded_review, game, seat, self._levels, work.graded[:] if work else [])


def as_graded(review: GameReview) -> Graded:
    return [each.as_json() for each in review.decisions]


def save_grades(
    store: Store | None, match_id: int | None, number: int, seat: int, graded: Graded
) -> None:
    if store and match_id:
        with suppress(StoreError), store.writing(_WAIT) as ledger:
            ledger.grades(match_id, number, seat, graded)


def ready_reviews(
    store: Store | None,
    match_id: int | None,
    games: Sequence[GameRecord],
    seat: int,
    known: Mapping[int, Graded] = {},
) -> list[GameReview]:
    """The reviews of those `games` whose grades are all stored, or `known` by its number."""
    reviews = []
    for game in games:
        stored = []
        with suppress(StoreError):
            stored = store.grades(match_id, game.number, seat) if store and match_id else []
        choices = list(game.choices(seat))
        decisions = _decisions(choices, stored or known.get(game.number, []))
        if len(decisions) == len(choices):
            reviews.append(coach.review_of(game, seat, decisions))
    return reviews


def graded_review(game: GameRecord, seat: int, levels: Rivals, known: Graded) -> GameReview:
    """Slow, for each decision after those that are `known`."""
    graded = known + grade(game, seat, levels, slice(len(known), None))
    return coach.review_of(game, seat, _decisions(game.choices(seat), graded))


def grade(game: GameRecord, seat: int, levels: Rivals, which: slice = slice(None)) -> Graded:
    """Some or all of that seat's decisions."""
    choices = list(game.choices(seat))[which]
    return [coach.grade(view, move, rivals=levels).as_json() for view, move in choices]


def _decisions(choices: Iterable[tuple[View, Move]], graded: Graded) -> list[Decision]:
    """As many of the `graded` as fit the game."""
    decisions = []
    with suppress(ValueError, TypeError, LookupError):
        for (view, move), fields in zip(choices, graded, strict=False):
            if fields["move"] != str(move):
                break
            moves: dict[str, Any] = {"move": move, "best": Move.parse(fields["best"])}
            decisions.append(Decision(**fields | moves, view=view))
    return decisions
