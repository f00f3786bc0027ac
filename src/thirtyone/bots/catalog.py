"""Computer players by name. NumPy is imported only for those that need it."""

import importlib.util
import sys
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from thirtyone.engine import quote
from thirtyone.engine.setup import LEVELS, SetupError

from .easy import Easy
from .medium import Medium, Tallies
from .protocol import Bot
from .styles import STYLES, Sparrer, Style

SPARRERS = (*STYLES, "lookahead")


def make_bot(level: str, *, seed: int | None = None) -> Bot:
    """A new computer player of a level, or of a sparring style."""
    return _built_in(level, None)(seed=seed)


def load_bot(kind: str, *, seed: int | None = None, tallies: Tallies | None = None) -> Bot:
    """As `make_bot`, or a user's own bot as "path/to/bot.py:Class".

    That runs the user's file, so `kind` must never come from a browser or a record.
    """
    if not is_own(kind):
        return _built_in(kind, tallies)(seed=seed)
    path, _, name = kind.rpartition(":")
    maker = _own(Path(path).expanduser().resolve(), name)
    try:
        return maker(seed=seed)
    except (Exception, SystemExit) as error:
        raise SetupError(f"{name}(seed=...) in {path} raised {error!r}") from error


def is_own(kind: str) -> bool:
    """Whether `kind` names a class in a user's file."""
    return kind.rpartition(":")[0].lower().endswith(".py")


def _built_in(level: str, tallies: Tallies | None) -> Callable[..., Bot]:
    match level.lower():
        case "easy":
            return Easy
        case "medium":
            return partial(Medium, tallies=tallies)
        case "expert":
            from .expert import Expert

            return Expert
        case "lookahead":
            from .lookahead import Lookahead

            return partial(Lookahead, Style())
        case style if style in STYLES:
            return partial(Sparrer, STYLES[style])
    raise SetupError(
        f"{quote(level)} is not a computer player; the levels are {', '.join(LEVELS)}, "
        f"the sparring styles are {', '.join(SPARRERS)}, and on the command line your own is "
        "path/to/bot.py:Class"
    )


@cache
def _own(path: Path, name: str) -> Callable[..., Bot]:
    if not path.is_file():
        raise SetupError(f"there is no bot file {path}")
    spec = importlib.util.spec_from_file_location(f"thirtyone_bot_{path.stem}", path)
    if spec is None or spec.loader is None:
        raise SetupError(f"{path} is not a Python file")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    sys.path.append(str(path.parent))  # so that it can import the files beside it
    try:
        spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise SetupError(f"{path} could not be loaded: {error!r}") from error
    maker: Callable[..., Bot] | None = getattr(module, name, None)
    if maker is None or not hasattr(maker, "choose"):
        raise SetupError(f"{path} has no class {quote(name)} with a method choose(view)")
    return maker
