"""Puzzles: the player's own clear mistakes, to choose again, and then made-up ones."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from thirtyone import coach
from thirtyone.engine import Move, View
from thirtyone.files.record import GameRecord
from thirtyone.files.recordfile import dump, load
from thirtyone.table import Job, Offer
from thirtyone.table.course import Course
from thirtyone.table.retry import position
from thirtyone.words.progress import PUZZLE

from .finding import clear_mistake, made_up
from .practice import YOU, Practice

RECENT = 30
"""How many of the player's last games are searched."""
GAP = 3
"""A missed puzzle comes back after so many others, or at the next sitting."""
_SEARCHED, _NEXT_SEED = "games searched", "next seed"


class Puzzles(Practice):
    hints = standings = False

    def check(self, feat: str, value: Any) -> None:
        if feat.startswith(PUZZLE) and "solved" not in value:
            _ = _position(value), value["source"]
        if not isinstance(value, {_SEARCHED: list, _NEXT_SEED: int}.get(feat, object)):
            raise TypeError(feat)

    def open(self) -> None:
        self._games: list[tuple[int, GameRecord]] = []
        self._tried: list[str] = []
        """The puzzles of this sitting, in order."""
        self._answer: str | None = None
        self.read(
            lambda store: store.recent_games_by_match(self.player, limit=RECENT, fair=True),
            self._start,
        )

    def says(self) -> Sequence[str]:
        if self.course is None:
            return ["Looking for a puzzle…"]
        puzzle = self.feats[self._tried[-1]]
        return [self._answer or f"{puzzle['source']} One move is clearly best here. Which?"]

    def offers(self) -> Iterator[Offer]:
        if self.course:
            label = "Next puzzle" if self._answer else "Skip this puzzle"
            yield Offer("next_puzzle", label, lambda _: self._next(), main=bool(self._answer))

    def allows(self, view: View, move: Move) -> bool:
        """The move is only graded, so that others can be tried too. The first is the answer."""
        feat, turn, first = self._tried[-1], len(self._tried), self._answer is None

        def then(decision: coach.Decision | Exception) -> None:
            if isinstance(decision, Exception):
                self._answer = None
                return
            right = decision.grade != "mistake"
            if first and right:
                self.achieve(feat, self.feats[feat] | {"solved": True})
            if turn == len(self._tried):
                self._answer = ("Right! " if right else "Not that. ") + decision.text
                self._answer += " It will come back later." * (first and not right)

        self._answer = "The coach is thinking…"
        self.table.hand_out(Job("hint", partial(coach.grade, view, move), then))
        return False

    def _start(self, games: list[tuple[int, GameRecord]] | None) -> None:
        self._games = games or []
        self._next()

    def _next(self) -> None:
        self.table.end()
        unsolved = [
            feat
            for feat, puzzle in self.feats.items()
            if feat.startswith(PUZZLE) and "solved" not in puzzle and feat not in self._tried[-GAP:]
        ]
        if unsolved:
            self._pose(min(unsolved, key=self._tried.count))
        elif not self._search_a_game():
            names = tuple(player.name for player in self.against(("Bob", "medium")))
            work = partial(made_up, names, self.feats.get(_NEXT_SEED, 0))
            self.table.hand_out(Job("review", work, self._made_up))

    def _search_a_game(self) -> bool:
        searched = self.feats.get(_SEARCHED, [])
        while self._games:
            match_id, game = self._games.pop()
            name, seat = f"{match_id}.{game.number}", game.seat_of(self.player)
            if name not in searched and seat is not None:
                found = partial(self._searched, name, game, seat)
                self.table.hand_out(Job("review", partial(clear_mistake, game, seat), found))
                return True
        return False

    def _searched(self, name: str, game: GameRecord, seat: int, step: object) -> None:
        self.achieve(_SEARCHED, [*self.feats.get(_SEARCHED, []), name][-2 * RECENT :])
        if isinstance(step, int):
            self._add(name, game, seat, step, f"From game {game.number} of one of your matches.")
        self._next()

    def _made_up(self, found: Any) -> None:
        if isinstance(found, Exception):
            self.table.news.append("No puzzle could be made. Open the puzzles again.")
            return
        seed, game, step = found
        self.achieve(_NEXT_SEED, seed + 1)
        self._add(f"seed {seed}", game, YOU, step, "From a made-up game.")
        self._next()

    def _add(self, name: str, game: GameRecord, seat: int, step: int, source: str) -> None:
        puzzle = {"game": dump([game]), "seat": seat, "step": step, "source": source}
        self.achieve(f"{PUZZLE}{name}", puzzle)

    def _pose(self, feat: str) -> None:
        self._tried.append(feat)
        self._answer = None
        self.table.begin(_position(self.feats[feat]))


def _position(puzzle: dict[str, Any]) -> Course:
    [game] = load(puzzle["game"])
    return position(game, puzzle["seat"], puzzle["step"], [None] * len(game.players))
