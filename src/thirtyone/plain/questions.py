"""The questions that set a match up. Enter takes the default, which is shown in brackets."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from thirtyone.engine import NAMES, SEATS, ParseError, quote
from thirtyone.engine.setup import LEVELS, Player, check_name, default_players, name_key
from thirtyone.files.deckfile import DeckFile, read_deck_file
from thirtyone.store import SavedMatch
from thirtyone.words import narration

from .keyboard import Keyboard

T = TypeVar("T")

_PERSON = "person"
_YES_OR_NO = {"yes": True, "no": False}


def ask_to_resume(keys: Keyboard, saved: SavedMatch) -> bool:
    held = zip(saved.setup.names, saved.chips, strict=True)
    seats = [f"{name} {narration.chips(chips, saved.setup.rules)}" for name, chips in held]
    keys.say(f"Match {saved.id} of {saved.started:%Y-%m-%d} is unfinished: {', '.join(seats)}.")
    return _ask(keys, "Go on with it, yes or no?", "yes", partial(_choice, _YES_OR_NO))


def ask_players(keys: Keyboard) -> tuple[Player, ...]:
    count = _ask(keys, f"How many players, {SEATS[0]} to {SEATS[-1]}?", str(SEATS[0]), _count)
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
    if answer not in map(str, SEATS):
        raise ParseError(f"type a number from {SEATS[0]} to {SEATS[-1]}, not {quote(answer)}")
    return int(answer)


def _deck_file(answer: str) -> DeckFile | None:
    if answer.lower() in ("s", "shuffle"):
        return None
    return read_deck_file(answer.strip("'\""))  # A file dragged to a terminal comes in quotes.
