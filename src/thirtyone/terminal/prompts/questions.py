"""The questions that set a match up. Enter takes the default, which is shown in brackets."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from thirtyone.engine import (
    NAMES,
    PRESETS,
    SEATS,
    ChosenOptions,
    ParseError,
    Player,
    quote,
    typed_number,
)
from thirtyone.engine.players import LEVELS, check_name, default_players, name_key
from thirtyone.store import MatchSummary
from thirtyone.words import narration
from thirtyone.words.rules import match_options

from . import board
from .keyboard import Keyboard

if TYPE_CHECKING:
    from thirtyone.files.deckfile import DeckFile

T = TypeVar("T")

_PERSON = "person"
_YES_OR_NO = {"yes": True, "no": False}


def ask_to_resume(keys: Keyboard, saved: MatchSummary) -> bool:
    held = zip(saved.setup.names, saved.chips, strict=True)
    seats = [f"{name} {narration.chips(chips, saved.setup.rules)}" for name, chips in held]
    keys.say(f"Match {saved.id} of {saved.started:%Y-%m-%d} is unfinished: {', '.join(seats)}.")
    return _ask(keys, "Go on with it, yes or no?", "yes", partial(_choice, _YES_OR_NO))


def ask_start(
    keys: Keyboard, choices: ChosenOptions, practice: Mapping[str, tuple[str, str]]
) -> tuple[int, ChosenOptions] | str:
    """The number of players, and `choices` with any preset; or else one of `practice`.

    One question takes all three, so that the usual game costs no more keys.
    """
    presets = {} if "preset" in choices.chosen else PRESETS
    named = {name: preset.about for name, preset in presets.items()}
    named |= {name: about for name, (_, about) in practice.items()}
    if named:
        keys.say("For one of these, type its name:", *board.menu(named))
    keys.say("Enter takes the answer in brackets.", style="dim")

    def understand(answer: str) -> tuple[int, ChosenOptions] | str | ChosenOptions:
        name = answer.lower()
        if name in presets:
            with_preset = ChosenOptions({**choices.chosen, "preset": name})
            keys.say(" ".join(match_options(with_preset.setup)))
            return with_preset
        return name if name in practice else (_count(answer), choices)

    question = f"How many players, {SEATS[0]} to {SEATS[-1]}?"
    while isinstance(meant := _ask(keys, question, str(SEATS[0]), understand), ChosenOptions):
        choices = meant
    return meant


def ask_players(keys: Keyboard, count: int) -> tuple[Player, ...]:
    computer = default_players()[1].level
    kinds = {_PERSON: None, "human": None, "computer": computer} | {each: each for each in LEVELS}
    players: list[Player] = []
    for number, usual in enumerate(default_players(count), 1):
        taken = [player.name for player in players]
        free = next(
            name for name in (usual.name, *NAMES) if name_key(name) not in map(name_key, taken)
        )
        name = _ask(keys, f"Name of player {number}?", free, partial(check_name, taken=taken))
        question = f"Is {name} a person, or the computer ({', '.join(LEVELS)})?"
        level = _ask(keys, question, usual.level or _PERSON, partial(_choice, kinds))
        players.append(Player(name, level))
    return tuple(players)


def ask_decks(keys: Keyboard) -> DeckFile | None:
    """The deck file that was named, or None to shuffle."""
    return _ask(keys, "Shuffle, or deal from which deck file?", "shuffle", _deck_file)


def _ask(keys: Keyboard, question: str, default: str, understand: Callable[[str], T]) -> T:
    return keys.ask(f"{question} [{default}]", lambda answer: understand(answer or default))


def _choice(choices: dict[str, T], answer: str) -> T:
    meant = [word for word in choices if word.startswith(answer.lower())]
    if len(meant) != 1:
        raise ParseError(f"type {' or '.join(meant or choices)}, not {quote(answer)}")
    return choices[meant[0]]


def _count(answer: str) -> int:
    if (number := typed_number(answer) or 0) not in SEATS:
        raise ParseError(f"type a number from {SEATS[0]} to {SEATS[-1]}, not {quote(answer)}")
    return number


def _deck_file(answer: str) -> DeckFile | None:
    if answer.lower() in ("s", "shuffle"):
        return None
    from thirtyone.files.deckfile import read_deck_file

    return read_deck_file(answer.strip("'\""))  # A file dragged to a terminal comes in quotes.
