"""A rules file: match options as TOML."""

from typing import Any

from thirtyone.engine import OPTIONS, ParseError, quote

from .text import errors_at, read_text

LARGEST_KB = 64
MOST_DOTS = 100
"""In one line. The time and memory to read a dotted key grow with the square of its parts."""


def read_rules(path: str) -> dict[str, Any]:
    """The options that a file sets, or a ParseError that names it."""
    import tomllib

    with errors_at(path):
        text = read_text(path)
        _check_size(text)
        try:
            written = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            example = 'write lines such as ante = 1 or stakes = "lives"'
            raise ParseError(f"not valid TOML: {error}; {example}") from None
        except RecursionError:
            raise ParseError("too deeply nested for a file of house rules") from None
        values = dict(_option(name, value) for name, value in written.items())
        if len(values) < len(written):
            raise ParseError("an option is given twice, in two spellings")
        return values


def _check_size(text: str) -> None:
    if len(text) > LARGEST_KB * 1024:
        raise ValueError(f"is larger than {LARGEST_KB} KB")
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") > MOST_DOTS and not line.lstrip().startswith("#"):
            raise ValueError(f"line {number} has more than {MOST_DOTS} dots")


def _option(key: str, value: object) -> tuple[str, Any]:
    """An entry, which may be spelt as a flag is: `max-bet = "none"`."""
    name = key.lower().replace("-", "_")
    if name not in OPTIONS:
        raise ValueError(f"{quote(key)} is not a house rule; they are {', '.join(OPTIONS)}")
    option = OPTIONS[name]
    if isinstance(value, str):
        try:
            return name, option.parse(value)
        except ValueError as error:
            raise ValueError(f"{name} {error}") from None
    option.check(name, value)
    return name, value
