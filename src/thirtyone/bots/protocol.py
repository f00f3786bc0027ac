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


class BotFailed(Exception):
    """A user's bot did wrong. The message follows its name: "raised KeyError (bot.py, line 3)"."""


class BotHung(BotFailed):
    """It gave no answer in time."""


def finish(bot: Bot, view: View) -> None:
    """Show a finished game to `bot`, if it is one that learns."""
    if learn := getattr(bot, "finish", None):
        learn(view)


def dismiss(bot: Bot) -> None:
    """End the process of a user's bot, even one that is thinking. Ours need no ending."""
    if end := getattr(bot, "dismiss", None):
        end()
