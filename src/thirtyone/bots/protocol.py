"""What a computer player is."""

from typing import Protocol

from thirtyone.engine import Move, View


class Bot(Protocol):
    """A computer player. Its class is called with `seed=`, an int or None.

    A bot that learns may also have `finish(view)`, which is given its seat's last view
    of each game.
    """

    def choose(self, view: View) -> Move:
        """A legal move for the seat whose `view` this is."""


def finish(bot: Bot, view: View) -> None:
    """Show a finished game to `bot`, if it is one that learns."""
    if learn := getattr(bot, "finish", None):
        learn(view)
