"""The lesson: three stacked games, in which the player makes every move of their own."""

from collections.abc import Iterator, Sequence

from thirtyone.engine import Move, Setup, View
from thirtyone.files.deckfile import parse_decks
from thirtyone.table import Offer
from thirtyone.words.progress import LESSON

from .lesson_games import GAMES, Step
from .practice import YOU, Practice

LARGEST_WAGER = 20
"""Any bet or raise up to this will do, as it leaves the money for what follows."""


class Lesson(Practice):
    hints = standings = False

    _game = 0
    _missed = False

    def open(self) -> None:
        self._begin(0)

    def says(self) -> Sequence[str]:
        if self.course is None:
            return ()
        step = self._step
        if step is None:
            words = GAMES[self._game].ending
        elif self._missed:
            words = f"That is allowed in a real game, but {step.again}"
        else:
            words = step.says or "Watch what {rival} does."
        return [
            f"{self._game + 1} of {len(GAMES)}. " + words.format(rival=self.course.setup.names[1])
        ]

    def offers(self) -> Iterator[Offer]:
        if self.course and self.course.over and self._game + 1 < len(GAMES):
            yield Offer("go_on", "Next game", lambda _: self._begin(self._game + 1), main=True)

    def allows(self, view: View, move: Move) -> bool:
        assert self._step
        meant = Move.parse(self._step.move)
        near = move.action == meant.action and move.amount and move.amount <= LARGEST_WAGER
        self._missed = move != meant and not near
        return not self._missed

    def script(self, view: View) -> Move | None:
        return Move.parse(self._step.move) if self._step else None

    def follow(self) -> None:
        if self._step is None and self._game + 1 == len(GAMES):
            self.achieve(LESSON)

    @property
    def _step(self) -> Step | None:
        flow, steps = self.table.flow, GAMES[self._game].steps
        assert flow
        made = len(flow.course.game.moves) + flow.picked_up
        return steps[made] if made < len(steps) else None

    def _begin(self, number: int) -> None:
        self._game, game = number, GAMES[number]
        players, decks = tuple(self.against(("Bob", "easy"))), (tuple(parse_decks(game.deck)[0]),)
        dealer = YOU + 1 if game.you_start else YOU
        self.table.begin(Setup(players, rules=game.rules, games=1, decks=decks, dealer=dealer))
