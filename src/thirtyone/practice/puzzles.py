"""Puzzles: the player's own clear mistakes, to choose again, and then made-up ones."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from thirtyone import coach
from thirtyone.engine import Move, View
from thirtyone.files.record import GameRecord
from thirtyone.files.recordfile import dump, load
from thirtyone.stats.progress import NEXT_SEED, PUZZLE, SEARCHED
from thirtyone.store import Store
from thirtyone.table import Act, GuidedTable, Kind, Match, Offer, Offers

from .finding import clear_mistake, made_up
from .practice import YOU, Practice

RECENT = 30
"""How many of the player's last games are searched."""
GAP = 3
"""A missed puzzle comes back after so many others, or at the next table."""

Searchable = tuple[str, GameRecord, int]
"""A game's name, the game, and the player's seat in it."""


class Puzzles(Practice):
    name = "puzzles"
    hints = standings = False

    def __init__(self, table: GuidedTable, player: str, position: dict[str, Any]) -> None:
        super().__init__(table, player, position)
        self._games: list[Searchable] | None = None
        self._posed: list[str] = []
        """The puzzles of this table, in order."""
        self._answer: list[str] = []
        self._detail = ""

    @property
    def working(self) -> bool:
        return self.table.working()

    @property
    def prompt(self) -> str | None:
        return "You can try another move." if self._answer else None

    def show(self) -> None:
        if not self.table.match and not ("puzzle" in self.position and self._pose(**self.position)):
            self._next()

    def says(self) -> Sequence[str]:
        if self.table.match is None:
            return ["Looking for a puzzle…"] * self.working
        if self.table.working("hint"):
            return ["The coach is thinking…"]
        source = self.entries[self._posed[-1]]["source"]
        return self._answer or [f"{source} One move is clearly best here. Which?"]

    def offers(self) -> Offers:
        if self.table.match and not self.working:
            label = "Next puzzle" if self._answer else "Skip this puzzle"
            yield Offer(Kind.NEXT_PUZZLE, label, main=bool(self._answer)), self._move_on
            if self._detail:
                yield Offer(Kind.WHY, "Why?"), self._explain

    def allows(self, view: View, move: Move) -> bool:
        """The move is only graded, so that others can be tried too, one at a time."""

        def then(decision: coach.Decision | Exception) -> None:
            if not isinstance(decision, Exception):
                self.read(partial(self._mark, decision))

        if not self.working:
            self.table.work("hint", partial(coach.grade, view, move), then)
        return False

    def _mark(self, decision: coach.Decision) -> None:
        """Only the first answer counts, on whichever screen it was given."""
        entry, right = self._posed[-1], decision.grade != "mistake"
        misses = self.position["misses"]
        first = (
            not self.entries[entry].get("solved") and self.entries[entry].get("misses", 0) == misses
        )
        if first:
            self.achieve(entry, {"solved": True} if right else {"misses": misses + 1})
        later = " This puzzle will come back later." * (first and not right)
        self._answer = [f"{'Right!' if right else 'Not that.'} {decision.text}{later}"]
        self._detail = decision.detail

    def _explain(self, act: Act) -> None:
        self._answer, self._detail = [*self._answer, self._detail], ""

    def _move_on(self, act: Act) -> None:
        self.remember()
        self.table.clear()
        self.read(self._next)

    def _next(self) -> None:
        unsolved = [
            entry
            for entry, puzzle in self.entries.items()
            if entry.startswith(PUZZLE)
            and "solved" not in puzzle
            and entry not in self._posed[-GAP:]
        ]
        for entry in sorted(unsolved, key=self._posed.count):
            if self._pose(entry, self.entries[entry].get("misses", 0)):
                return
        if self._games is None:
            self.table.work("load", partial(_recent, self.table.store, self.player), self._loaded)
        elif games := [g for g in self._games if g[0] not in self.entries.get(SEARCHED, ())]:
            name, game, seat = games[-1]
            found = partial(self._searched, name, game, seat)
            self.table.work("review", partial(clear_mistake, game, seat), found)
        else:
            names = tuple(player.name for player in self.against(("Bob", "medium")))
            work = partial(made_up, names, self.entries.get(NEXT_SEED, 0))
            self.table.work("review", work, self._made_up)

    def _loaded(self, games: list[Searchable] | Exception) -> None:
        self._games = [] if isinstance(games, Exception) else games
        self._next()

    def _searched(self, name: str, game: GameRecord, seat: int, step: object) -> None:
        self.achieve(SEARCHED, [name])
        if isinstance(step, int):
            self._add(name, game, seat, step, f"From game {game.number} of one of your matches.")
        self._next()

    def _made_up(self, found: Any) -> None:
        if isinstance(found, Exception):
            return self.table.tell("No puzzle could be made. Open the puzzles again.")
        seed, game, step = found
        self.achieve(NEXT_SEED, seed + 1)
        self._add(f"seed {seed}", game, YOU, step, "From a made-up game.")
        return self._next()

    def _add(self, name: str, game: GameRecord, seat: int, step: int, source: str) -> None:
        puzzle = {"game": dump([game]), "seat": seat, "step": step, "source": source}
        self.achieve(f"{PUZZLE}{name}", puzzle)

    def _pose(self, puzzle: str, misses: int) -> bool:
        """One that is damaged is passed over."""
        with suppress(ValueError, LookupError, TypeError):
            kept = self.entries[puzzle]
            [game] = load(kept["game"])
            game = replace(game, moves=game.moves[: kept["step"]])
            match = Match.of_position(game, kept["seat"], [None] * len(game.players))
            self._posed.append(puzzle)
            self._answer, self._detail = [], ""
            self.remember(puzzle=puzzle, misses=misses)
            self.table.begin(match)
            return True
        return False


def _recent(store: Store | None, player: str) -> list[Searchable]:
    if store is None:
        return []
    names = store.names_of(player)
    return [
        (f"{match_id}.{game.number}", game, seat)
        for match_id, game in store.recent_games_by_match(player, limit=RECENT, fair=True)
        for seat in map(game.seat_of, names)
        if seat is not None and seat not in game.computers
    ]
