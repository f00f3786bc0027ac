"""Flags that several commands share."""

import argparse
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from thirtyone.engine import HOUSE_RULES, MOST_CHIPS, STANDARD, Card, Rules, quote, rules_from
from thirtyone.files.deckfile import read_deck_file
from thirtyone.files.text import read_text


class Refusal(Exception):
    """Arguments or a file that a command cannot use. It exits with the message and status 2."""


def whole_number(least: int, most: int = MOST_CHIPS) -> Callable[[str], int]:
    """An argument's `type`, for a whole number within limits."""

    def parse(text: str) -> int:
        digits = text.strip().removeprefix("-")
        if digits.isdecimal() and len(digits) < 30 and least <= int(text) <= most:
            return int(text)
        raise argparse.ArgumentTypeError(
            f"must be a whole number from {least:,} to {most:,}, not {quote(text)}"
        )

    return parse


def add_rule_flags(parser: argparse.ArgumentParser) -> None:
    """--rules, a flag for each house rule, and --chips."""
    group = parser.add_argument_group("house rules")
    group.add_argument("--rules", metavar="FILE", help="a TOML file of them; flags override it")
    for name, rule in HOUSE_RULES.items():
        standard = getattr(STANDARD, name)
        about = f"{rule.help} (default: {str(standard).lower()})"
        how: dict[str, Any] = {"action": argparse.BooleanOptionalAction}
        if not isinstance(standard, bool):
            values = "N" if isinstance(rule.values, range) else "|".join(map(str, rule.values))
            how = {"type": _with_cause(rule.parse), "metavar": values}
        group.add_argument(
            "--" + name.replace("_", "-"), default=argparse.SUPPRESS, help=about, **how
        )
    group.add_argument(
        "--chips",
        type=whole_number(1),
        metavar="N",
        help="each player's money or lives at the start (default: $100, or 3 lives)",
    )


def rules_of(arguments: argparse.Namespace) -> Rules:
    rules = STANDARD if arguments.rules is None else _read_rules(arguments.rules)
    flags = {name: value for name, value in vars(arguments).items() if name in HOUSE_RULES}
    return replace(rules, **flags)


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
    file = read_deck_file(arguments.deck)
    print(*file.notes, sep="\n", file=sys.stderr)
    return file.decks


def _with_cause(parse: Callable[[str], Any]) -> Callable[[str], Any]:
    """argparse drops the message of a ValueError, and keeps that of its own error."""

    def parse_flag(text: str) -> Any:
        try:
            return parse(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return parse_flag


def _as_flag(entry: tuple[str, Any]) -> tuple[str, Any]:
    """A rule file's entry, which may be spelt as a flag is: `max-bet = "none"`."""
    name, value = entry[0].replace("-", "_"), entry[1]
    if name in HOUSE_RULES and isinstance(value, str):
        with suppress(ValueError):  # Rules refuses it, and names the rule.
            value = HOUSE_RULES[name].parse(value)
    return name, value


def _read_rules(path: str) -> Rules:
    import tomllib

    try:
        written = tomllib.loads(read_text(path))
        values = dict(map(_as_flag, written.items()))
        if len(values) < len(written):
            raise ValueError("a house rule is given twice, with - and with _")
        return rules_from(values)
    except tomllib.TOMLDecodeError as error:
        example = 'write lines such as ante = 1 or stakes = "lives"'
        raise Refusal(f"{path}: not valid TOML: {error}; {example}") from None
    except RecursionError:
        raise Refusal(f"{path}: too deeply nested for a file of house rules") from None
    except ValueError as error:
        raise Refusal(f"{path}: {error}") from None
