"""Puzzles, in sets of five: missed ones that are due, the player's own mistakes, made-up ones."""

import datetime
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from thirtyone import coach
from thirtyone.engine import Move, View
from thirtyone.files.recordfile import load
from thirtyone.stats.panels import PuzzlePanel
from thirtyone.stats.progress import NEXT_SEED, PUZZLE, is_due
from thirtyone.store import PlayedGame, Store
from thirtyone.table import Act, Kind, Match, Offer, Offers, grades

from .finding import Puzzle, made_up, own_puzzles
from .practice import Practice

RECENT = 30
"""How many of the player's last games are searched."""
IN_A_SET = 5


def own_games(store: Store, name: str) -> list[PlayedGame]:
    """Those that puzzles are taken from. A computer may have played under the same name."""
    games = store.played_games(name, RECENT)
    return [each for each in games if each.seat in each.setup.people and not each.setup.open_hands]


def waiting(
    entries: Mapping[str, Any], games: Sequence[PlayedGame], today: datetime.date, habit: str = ""
) -> dict[str, Puzzle]:
    """By entry: the puzzles that have come back, and then the new ones from those `games`."""
    kept = {entry: each for entry, each in entries.items() if entry.startswith(PUZZLE)}
    due = {e: each for e, each in kept.items() if is_due(each, today)}
    found = due | {entry: each for entry, each in own_puzzles(games, habit) if entry not in kept}
    return {entry: each for entry, each in found.items() if habit in ("", each.get("habit"))}


class Puzzles(Practice):
    """Its position has any "habit" asked for, and the "marks" of the set so far."""

    name = "puzzles"
    hints = standings = False

    _answer: Sequence[str] = ()
    _detail = ""
    _sent: frozenset[int] = frozenset()
    """The older games that have been sent to the coach."""

    @property
    def working(self) -> bool:
        return self.table.working("load") or self.table.working("hint")

    @property
    def prompt(self) -> str | None:
        return "You can try another move." if self._answered else None

    def reading_more(self) -> Callable[[Store], object]:
        return partial(own_games, name=self.player)

    def show(self) -> None:
        self._grade_an_older_game()
        if self.table.match or self._over or self.table.working("hint"):
            return
        if self._answered or not self._pose(self._entry):
            self._next()

    def says(self) -> Sequence[str]:
        if self._over:
            right = sum(map(bool, self._marks.values()))
            missed = IN_A_SET - right
            later = f" The {'one' if missed == 1 else 'ones'} that you missed will come back"
            return [f"{right} of {IN_A_SET} right." + f"{later} on a later day." * bool(missed)]
        if self.table.match is None:
            return ["Looking for a puzzle…"] * self.working
        if self.table.working("hint"):
            return ["The coach is thinking…"]
        view = self.table.match.view(self.table.match.to_move)
        amount = " If you bet or raise, the amount matters too." * bool(view.legal.amounts)
        source = self.entries[self._entry]["source"]
        return self._answer or [f"{source} One move is clearly best here. Which?{amount}"]

    def panel(self) -> PuzzlePanel:
        marks = (*self._marks.values(), *[None] * IN_A_SET)[:IN_A_SET]
        at = len(self._marks) - 1 if self.table.match else None if self._over else marks.index(None)
        return PuzzlePanel(marks, at, self._habit)

    def offers(self) -> Offers:
        if self._over:
            yield Offer(Kind.NEXT_PUZZLE, "Five more", main=True), self._begin_a_set
        elif self.table.match and not self.working:
            onward = "Next puzzle" if len(self._marks) < IN_A_SET else "See the result"
            label = onward if self._answered else "Skip this puzzle"
            yield Offer(Kind.NEXT_PUZZLE, label, main=self._answered), self._move_on
            if self._detail:
                yield Offer(Kind.WHY, "Why?"), self._explain

    def allows(self, view: View, move: Move) -> bool:
        """The move is only graded, so that others can be tried too, one at a time."""
        if not self.working:
            grade = partial(coach.grade, view, move, rivals=self.entries[self._entry].get("rivals"))
            then = lambda decision: self.read(partial(self._tell, decision))
            self.work(grade, then, "The coach has no answer.")
        return False

    @property
    def _habit(self) -> str:
        return str(self.position.get("habit", ""))

    @property
    def _marks(self) -> dict[str, bool | None]:
        """By entry, in order: whether the first answer was right, once there is one."""
        return dict(self.position.get("marks", {}))

    @property
    def _entry(self) -> str:
        return next(reversed(self._marks), "")

    @property
    def _answered(self) -> bool:
        return self._marks.get(self._entry) is not None

    @property
    def _over(self) -> bool:
        return len(self._marks) == IN_A_SET and self._answered and not self.table.match

    def _tell(self, decision: coach.Decision) -> None:
        right = decision.grade != "mistake"
        later = " It will come back on a later day." * (not right and not self._answered)
        self._mark(right)
        self.table.tell(None)  # The coach may have had no answer to an earlier try.
        self._answer = [f"{'Right!' if right else 'Not that.'} {decision.text}{later}"]
        self._detail = decision.detail

    def _mark(self, right: bool) -> None:
        """Only the day's first answer counts, on whichever screen it was given."""
        if not self._answered:
            entry, today = self._entry, str(self.today)
            right = self.entries[entry]["answers"].get(today, right)
            self.achieve(entry, {"answers": {today: right}})
            self.remember(habit=self._habit, marks=self._marks | {entry: right})

    def _explain(self, act: Act) -> None:
        self._answer, self._detail = [*self._answer, self._detail], ""

    def _move_on(self, act: Act) -> None:
        self._mark(False)
        self.table.clear()
        self.read(self.show)

    def _begin_a_set(self, act: Act) -> None:
        self.remember(habit=self._habit)
        self.read(self.show)

    def _next(self) -> None:
        found = waiting(self.entries, self.more or (), self.today, self._habit)
        if not any(self._take_up(*each) for each in found.items() if each[0] not in self._marks):
            self._make_one_up(self.entries.get(NEXT_SEED, 0))

    def _make_one_up(self, seed: int, tried: int = 0) -> None:
        def then(found: tuple[str, Puzzle] | None) -> None:
            if found and found[0] not in self.entries and self._take_up(*found):
                self.achieve(NEXT_SEED, seed + 1)
            else:
                self._make_one_up(seed + 1, tried + 1)

        names = tuple(player.name for player in self.against(("Bob", "medium")))
        apology = "No puzzle could be made. Open the puzzles again."
        self.work(partial(made_up, names, seed, self._habit, tried), then, apology)

    def _take_up(self, entry: str, puzzle: Puzzle) -> bool:
        self.achieve(entry, puzzle)
        if posed := self._pose(entry):
            marks = {each: right for each, right in self._marks.items() if right is not None}
            self.remember(habit=self._habit, marks=marks | {entry: None})
        return posed

    def _pose(self, entry: str) -> bool:
        """One that is damaged is passed over."""
        with suppress(ValueError, LookupError, TypeError):
            puzzle = self.entries[entry]
            [game] = load(puzzle["game"])
            game = replace(game, moves=game.moves[: puzzle["step"]])
            match = Match.of_position(game, puzzle["seat"], [None] * len(game.players))
            self._answer, self._detail = (), ""
            self.table.begin(match)
            return True
        return False

    def _grade_an_older_game(self) -> None:
        """While the player thinks, so that later puzzles can be their own."""
        games = [g for g in self.more or () if g.graded is None and g.id not in self._sent]
        if games and not self.table.working("grade"):
            game = games[-1]
            self._sent |= {game.id}
            pass_over = lambda _: self._grade_an_older_game()
            self.table.work("grade", partial(_graded, game), partial(self._keep, game), pass_over)

    def _keep(self, game: PlayedGame, graded: grades.Graded) -> None:
        place = self.table.store, game.match_id, game.record.number, game.seat
        self.table.work("save", partial(grades.save_grades, *place, graded))
        self._grade_an_older_game()


def _graded(game: PlayedGame) -> grades.Graded:
    return grades.grade(game.record, game.seat, game.setup.levels)
