"""Computer players by name. NumPy is imported only for those that need it."""

from collections.abc import Callable
from functools import partial

from thirtyone.engine import SetupError, quote
from thirtyone.engine.players import LEVELS

from .easy import Easy
from .erratic import Erratic
from .example import Example
from .medium import Medium, Tallies
from .protocol import Bot, BotFailed, is_external
from .styles import STYLES, Sparrer, Style

SPARRERS = (*STYLES, "lookahead")


def make_bot(level: str, *, seed: int | None = None) -> Bot:
    """A new computer player of a level, or of a sparring style."""
    return _built_in(level, None)(seed=seed)


def load_bot(kind: str, *, seed: int | None = None, tallies: Tallies | None = None) -> Bot:
    """As `make_bot`, or a user's own bot as "path/to/bot.py:Class".

    That runs the user's file, so `kind` must never come from a browser or a record. Such a bot
    has a process of its own until `dismiss`, and raises BotFailed for whatever it does wrong.
    """
    if not is_external(kind):
        return _built_in(kind, tallies)(seed=seed)
    from .external.bot import ExternalBot, Limits

    bot = ExternalBot(kind, Limits())
    try:
        bot.start(seed)
    except BotFailed as error:
        bot.dismiss()
        raise SetupError(f"{kind} {error}") from None
    return bot


def _built_in(level: str, tallies: Tallies | None) -> Callable[..., Bot]:
    match level.lower():
        case "easy":
            return Easy
        case "medium":
            return partial(Medium, tallies=tallies)
        case "expert" | "expert-without-finish" as kind:
            from .expert import Expert

            return partial(Expert, learns=kind == "expert")
        case "lookahead":
            from .lookahead import Lookahead

            return partial(Lookahead, Style())
        case "erratic":
            return Erratic
        case "example":
            return Example
        case style if style in STYLES:
            return partial(Sparrer, STYLES[style])
    raise SetupError(
        f"{quote(level)} is not a computer player; the levels are {', '.join(LEVELS)}, "
        f"the sparring styles are {', '.join(SPARRERS)}, and on the command line your own is "
        "path/to/bot.py"
    )
