"""What a computer player is."""

from os.path import expanduser, realpath
from pathlib import Path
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


def is_external(kind: str) -> bool:
    """Whether `kind` names a user's file, as "bot.py" or "bot.py:Class"."""
    return any(path.lower().endswith(".py") for path in (kind, kind.rpartition(":")[0]))


def file_and_class(kind: str) -> tuple[Path, str]:
    """A user's bot's full path, and the name of its class, or "" if that is to be found."""
    path, _, name = (kind, "", "") if kind.lower().endswith(".py") else kind.rpartition(":")
    return Path(realpath(expanduser(path))), name  # noqa: PTH111 (Path's raises for "~nobody")


def with_full_path(kind: str) -> str:
    """The same computer player, from any working folder."""
    return "{}:{}".format(*file_and_class(kind)).removesuffix(":") if is_external(kind) else kind


def finish(bot: Bot, view: View) -> None:
    """Show a finished game to `bot`, if it is one that learns."""
    if learn := getattr(bot, "finish", None):
        learn(view)


def dismiss(bot: Bot) -> None:
    """End the process of a user's bot, even one that is thinking. Ours need no ending."""
    if end := getattr(bot, "dismiss", None):
        end()
