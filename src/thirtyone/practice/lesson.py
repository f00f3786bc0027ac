"""The lesson: three stacked games, in which the player makes every move of their own."""

from collections.abc import Sequence
from contextlib import suppress

from thirtyone.engine import Move, Setup, View
from thirtyone.files.deckfile import parse_decks
from thirtyone.stats.progress import LESSON
from thirtyone.table import Act, Kind, Match, Offer, Offers

from .ladder import Ladder
from .lesson_games import GAMES, Step
from .practice import YOU, Practice

LARGEST_WAGER = 20
"""Any bet or raise up to this will do, as it leaves the money for what follows."""


class Lesson(Practice):
    name = "learn"
    hints = standings = False

    _missed = False

    def show(self) -> None:
        if self.table.match is None:
            self._begin(self._game, self.position.get("moves", ()))

    def says(self) -> Sequence[str]:
        if self.table.match is None:
            return ()
        step, rival = self._step, self.table.match.setup.names[1]
        words = (step.says or "Watch what {rival} does.") if step else GAMES[self._game].ending
        says = [f"{self._game + 1} of {len(GAMES)}. {words}".format(rival=rival)]
        if step and self._missed:
            says.append(f"That is allowed in a real game, but {step.again}")
        return says

    def offers(self) -> Offers:
        if self.table.match and self.table.match.over:
            if self._game + 1 < len(GAMES):
                yield Offer(Kind.GO_ON, "Next game", main=True), self._next_game
            else:
                yield Offer(Kind.LADDER, "Start the ladder", main=True), self._start_the_ladder

    def allows(self, view: View, move: Move) -> bool:
        self._missed = not _will_do(move, self._step)
        return not self._missed

    def script(self, view: View) -> Move | None:
        return Move.parse(self._step.move) if self._step else None

    def after_move(self) -> None:
        assert self.table.match
        self.remember(game=self._game, moves=list(map(str, self.table.match.game.moves)))
        if self._step is None and self._game + 1 == len(GAMES):
            self.achieve(LESSON)

    @property
    def _game(self) -> int:
        return int(self.position.get("game", 0))

    @property
    def _step(self) -> Step | None:
        steps, made = GAMES[self._game].steps, self.table.moves_made
        return steps[made] if made < len(steps) else None

    def _begin(self, number: int, moves: Sequence[str] = ()) -> None:
        self.remember(game=number)
        game, players = GAMES[number], self.against(("Bob", "easy"))
        decks, dealer = (tuple(parse_decks(game.deck)[0]),), YOU + game.you_start
        match = Match(Setup(players, rules=game.rules, games=1, decks=decks, dealer=dealer))
        with suppress(ValueError):  # The moves may be those of an earlier release's lesson.
            for move, step in zip(map(Move.parse, moves), game.steps, strict=False):
                if not _will_do(move, step):
                    break
                match.play(move)
        self.table.begin(match)

    def _next_game(self, act: Act) -> None:
        self._begin(self._game + 1)

    def _start_the_ladder(self, act: Act) -> None:
        self.table.clear()
        self.table.set_guide(ladder := Ladder(self.table, self.player, {}))
        ladder.play(1)


def _will_do(move: Move, step: Step | None) -> bool:
    assert step
    meant = Move.parse(step.move)
    near = move.action == meant.action and 0 < (move.amount or 0) <= LARGEST_WAGER
    return move == meant or near
