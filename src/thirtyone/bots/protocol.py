"""What a computer player is."""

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


def finish(bot: Bot, view: View) -> None:
    """Show a finished game to `bot`, if it is one that learns."""
    if learn := getattr(bot, "finish", None):
        learn(view)


def describe_error(error: BaseException) -> str:
    """What a bot raised, in one printable line, with the line that its author should look at."""
    from traceback import extract_tb, format_exception_only

    frames, package = extract_tb(error.__traceback__), Path(__file__).parent.parent
    theirs = [frame for frame in frames if not Path(frame.filename).is_relative_to(package)]
    place = (theirs or frames)[-1]
    text = "".join(c if c.isprintable() else " " for c in format_exception_only(error)[-1].strip())
    return f"{text[:200]} ({Path(place.filename).name}, line {place.lineno})"
