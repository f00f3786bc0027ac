"""A player for `check`, which brings about the positions that the sparring styles seldom do."""

from random import Random

from thirtyone.engine import CALL, KNOCK, STOCK, Move, View


class Erratic:
    """Bets the least, the most or just under it, and in each game knocks at once or never."""

    def __init__(self, *, seed: int | None = None) -> None:
        self._rng = Random(seed)
        self._knocks = True

    def choose(self, view: View) -> Move:
        legal = view.legal
        if legal.amounts and self._rng.random() < 0.5:
            most = legal.amounts[-1]
            return legal.wager(self._rng.choice((most / 2, most - 2, most - 1, most)))
        return KNOCK if self._knocks and legal.allows(KNOCK) else dawdle(view)

    def finish(self, view: View) -> None:
        self._knocks = not self._knocks


def dawdle(view: View) -> Move:
    """The move that does least to end the game."""
    if view.phase == "discard":
        return Move("discard", card=view.hand[3])
    if view.phase == "turn":
        return STOCK
    return view.legal.wager(1) if "bet" in view.legal.actions else CALL
