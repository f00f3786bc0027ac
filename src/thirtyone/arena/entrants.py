"""Finds the bots of a class in a folder."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from thirtyone.bots import make_bot
from thirtyone.engine import SetupError

ENTRANTS = range(2, 1001)


class Entrant(NamedTuple):
    name: str
    kind: str
    """One of our bots, or "path/to/bot.py:", which leaves the class to be found."""


def find_entrants(folder: Path, ours: Iterable[str] = ()) -> tuple[list[Entrant], list[str]]:
    """The entrants by name, with those of `ours`; and the folders left out for want of a bot."""
    kinds: dict[str, str] = {}
    left_out = []
    for path in _contents(folder):
        file = _bot_file(path)
        name = _printable(path.stem if file == path else path.name)
        if file is None:
            left_out += [name] if path.is_dir() else []
        elif name in kinds:
            raise SetupError(f"two entrants in {folder} are called {name}; rename one")
        else:
            kinds[name] = f"{file}:"
    for level in dict.fromkeys(level.lower() for level in ours):
        make_bot(level)  # which refuses a name that is not ours
        kinds[f"{level} (built in)" if level in kinds else level] = level
    if len(kinds) not in ENTRANTS:
        raise SetupError(
            f"a tournament has {ENTRANTS[0]} to {ENTRANTS[-1]:,} entrants, not {len(kinds):,}; "
            f"each is a NAME.py or a NAME/bot.py in {folder}, or is added with --with"
        )
    return [Entrant(*each) for each in sorted(kinds.items())], left_out


def _contents(folder: Path) -> list[Path]:
    """All but the likes of .git, __pycache__ and __MACOSX."""
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "__")))
    except OSError as error:
        raise SetupError(f"cannot read the folder {folder}: {error.strerror}") from None


def _bot_file(path: Path) -> Path | None:
    if not path.is_dir():
        return path if path.suffix.lower() == ".py" else None
    found = [file for file in _contents(path) if file.name.lower() == "bot.py"]
    return found[-1] if found else None


def _printable(name: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in name)
