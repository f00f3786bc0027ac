"""What several commands share, which is mostly flags."""

import argparse
import gc
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from thirtyone.engine import HOUSE_RULES, MOST_CHIPS, OPTIONS, ChosenOptions, Option, Setup

INTERRUPTED = 130
"""The exit status after Ctrl-C."""
_COLLECT_EVERY = 10_000
"""New objects. At Python's 700 it would run many times before the first screen is drawn."""
_OPTION = "option_"
"""Keeps the option `games` apart from a command's own --games."""


class UsageError(Exception):
    """Arguments or a file that a command cannot use. It exits with the message and status 2."""


@contextmanager
def quick_imports() -> Iterator[None]:
    """Importing makes many objects and frees none, so the garbage collector is kept off them."""
    gc.set_threshold(0)
    try:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(_COLLECT_EVERY)


def whole_number(least: int, most: int = MOST_CHIPS) -> Callable[[str], int]:
    """An argument's `type`, for a whole number within limits."""
    return partial(_parse, Option("", "", range(least, most + 1), least))


def add_number(
    parser: argparse.ArgumentParser,
    flag: str,
    about: str,
    least: int = 0,
    most: int = MOST_CHIPS,
    default: int | None = None,
    unit: str = "N",
) -> None:
    about += "" if default is None else f" (default: {default})"
    kind = whole_number(least, most)
    parser.add_argument(flag, type=kind, default=default, metavar=unit, help=about)


def add_ascii_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--ascii", action="store_true", help="draw with ASCII characters only")


def _parse(option: Option, text: str) -> Any:
    try:
        return option.parse(text)
    except ValueError as error:  # whose message argparse would drop
        raise argparse.ArgumentTypeError(str(error)) from None


def add_option_flags(parser: argparse.ArgumentParser, names: Iterable[str] = OPTIONS) -> None:
    """--rules, and a flag for each of those match options."""
    group = parser.add_argument_group("house rules and match options")
    about = "a TOML file of them, which overrides the preset; the flags below override both"
    group.add_argument("--rules", metavar="FILE", help=about)
    for name in names:
        option = OPTIONS[name]
        about = f"{option.help} (default: {option.spell(option.default) or 'none'})"
        how: dict[str, Any] = {"action": argparse.BooleanOptionalAction}
        if not isinstance(option.default, bool):
            values = "N" if isinstance(option.values, range) else "|".join(map(str, option.values))
            how = {"type": partial(_parse, option), "metavar": values}
        flag = "--" + name.replace("_", "-")
        group.add_argument(flag, dest=_OPTION + name, default=argparse.SUPPRESS, help=about, **how)


def add_rule_flags(parser: argparse.ArgumentParser) -> None:
    """The options that bear on a single game, for commands that play no match."""
    add_option_flags(parser, ["preset", *HOUSE_RULES, "chips"])


def choices_of(arguments: argparse.Namespace) -> ChosenOptions:
    """The rules file's options, with the flags' on top."""
    in_file = {}
    if arguments.rules is not None:
        from thirtyone.files.rules import read_rules

        in_file = read_rules(arguments.rules)
    flags = {
        name.removeprefix(_OPTION): value
        for name, value in vars(arguments).items()
        if name.startswith(_OPTION)
    }
    return ChosenOptions(in_file | flags)


def setup_of(arguments: argparse.Namespace) -> Setup:
    return choices_of(arguments).setup


def add_deal_flags(parser: argparse.ArgumentParser) -> None:
    """--deck and --seed."""
    parser.add_argument("--deck", metavar="FILE", help="deal from this file instead of shuffling")
    add_number(parser, "--seed", "repeat the same shuffles and computer play", most=2**63 - 1)
