"""Who plays: names, and the levels of computer players."""

import itertools
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .cards import quote
from .game import NAMES
from .option import SetupError
from .rules import SEATS

LEVELS = ("easy", "medium", "expert")
DEFAULT_LEVEL = "medium"
LONGEST_NAME = 20

_JOINERS = "\u200c\u200d"  # Persian and Indic spelling need these invisible characters.
_REGIONAL_FLAG = re.compile("(?<=\U0001f3f4)[\U000e0030-\U000e007a]{2,7}\U000e007f")
"""The invisible letters that make a black flag Scotland's, say."""


@dataclass(frozen=True)
class Player:
    name: str
    level: str | None = None
    """What the computer plays at this seat, or None for a person."""


def name_key(name: str) -> str:
    """The same for all spellings of a name that differ only in letter case."""
    return unicodedata.normalize("NFC", name.strip().casefold())


def check_name(text: str, *, taken: Sequence[str] = ()) -> str:
    """`text` as a player's name, without the spaces round it."""
    name = _without_formatting(text).strip()
    visible = _REGIONAL_FLAG.sub("", name)
    kinds = [unicodedata.category(letter) for letter in visible if letter not in _JOINERS]
    if any(kind in ("Cc", "Cs", "Zl", "Zp") for kind in kinds):
        raise SetupError(f"a name cannot hold control characters, as {quote(name)} does")
    if all(kind[0] in "MZ" for kind in kinds):
        raise SetupError("a name cannot be empty")
    if len(visible) > LONGEST_NAME:
        raise SetupError(f"a name has at most {LONGEST_NAME} characters, not {len(visible)}")
    if "," in name or ":" in name:
        raise SetupError(f"a name cannot hold a comma or a colon, as {quote(name)} does")
    if name_key(name) in map(name_key, taken):
        raise SetupError(f"the name {quote(name)} is taken by another player")
    return name


def numbered(name: str) -> Iterator[str]:
    """Names to offer in place of one that is taken: "Ann 2", "Ann 3" and so on."""
    stem = "".join(filter(str.isprintable, name))
    for number in itertools.count(2):
        yield f"{stem[: LONGEST_NAME - len(f' {number}')].rstrip()} {number}"


def _without_formatting(text: str) -> str:
    """A pasted name brings invisible marks, such as those for the direction of writing."""
    flags = {at for flag in _REGIONAL_FLAG.finditer(text) for at in range(*flag.span())}
    return "".join(
        letter
        for at, letter in enumerate(text)
        if unicodedata.category(letter) != "Cf" or letter in _JOINERS or at in flags
    )


def default_players(count: int = 2) -> tuple[Player, ...]:
    """One person, and computers in the other seats."""
    check_count(count)
    return (Player(NAMES[0]), *(Player(name, DEFAULT_LEVEL) for name in NAMES[1:count]))


def parse_players(text: str) -> tuple[Player, ...]:
    """Players from a list such as "Alice,Bob:expert", or from their number."""
    if text.strip().isdecimal() and len(text) < 20:
        return default_players(int(text))
    entries = [entry.partition(":") for entry in text.split(",")]
    return tuple(
        Player(check_name(name), level.strip() if colon else None) for name, colon, level in entries
    )


def check_count(count: int) -> None:
    if count not in SEATS:
        raise SetupError(f"a match has {SEATS[0]} to {SEATS[-1]} players, not {count}")
