"""Flags that several commands share."""

import argparse
import sys
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from thirtyone.engine import HOUSE_RULES, MOST_CHIPS, OPTIONS, Card, ChosenOptions, Option, Setup

INTERRUPTED = 130
"""The exit status after Ctrl-C."""
_OPTION = "option_"
"""Keeps the option `games` apart from a command's own --games."""


class UsageError(Exception):
    """Arguments or a file that a command cannot use. It exits with the message and status 2."""


def whole_number(least: int, most: int = MOST_CHIPS) -> Callable[[str], int]:
    """An argument's `type`, for a whole number within limits."""
    return partial(_parse, Option("", "", range(least, most + 1), least))


def _parse(option: Option, text: str) -> Any:
    try:
        return option.parse(text)
    except ValueError as error:  # whose message argparse would drop
        raise argparse.ArgumentTypeError(str(error)) from None


def add_option_flags(parser: argparse.ArgumentParser, names: Iterable[str] = OPTIONS) -> None:
    """--rules, and a flag for each of those match options."""
    group = parser.add_argument_group("house rules and match options")
    group.add_argument(
        "--rules", metavar="FILE", help="a TOML file of them; it overrides a preset, and flags it"
    )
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
    parser.add_argument(
        "--seed",
        type=whole_number(0, 2**63 - 1),
        metavar="N",
        help="repeat the same shuffles and computer play",
    )


def load_decks(arguments: argparse.Namespace) -> tuple[tuple[Card, ...], ...]:
    """The decks of --deck, if any. How the file was read goes to standard error."""
    if arguments.deck is None:
        return ()
    from thirtyone.files.deckfile import read_deck_file

    file = read_deck_file(arguments.deck)
    print(*file.notes, sep="\n", file=sys.stderr)
    return file.decks
