"""The questions that set a match up. Enter takes the default, which is shown in brackets."""

from collections.abc import Callable, Container
from functools import partial
from typing import Any, TypeVar

from thirtyone.engine import (
    NAMES,
    PRESETS,
    SEATS,
    ChosenOptions,
    ParseError,
    Player,
    SetupError,
    quote,
    typed_number,
)
from thirtyone.engine.players import DEFAULT_LEVEL, LEVELS, check_name, default_players, name_key
from thirtyone.practice import Home
from thirtyone.store import Store, StoreError
from thirtyone.table import Table, resume
from thirtyone.terminal.home import exercises, read_home
from thirtyone.terminal.opening import PERSON, new_match, practise, typed_path
from thirtyone.words.rules import match_options

from . import board
from .keyboard import Keyboard

T = TypeVar("T")

_SEATED = {PERSON: None, "human": None, "computer": DEFAULT_LEVEL} | {each: each for each in LEVELS}


def ask_for_table(
    keys: Keyboard, choices: ChosenOptions, store: Store | None, *, set_up: bool, **deal: Any
) -> Table:
    """If flags have `set_up` any of a match, such as its `deal`, no other table is offered."""
    home = None if set_up else read_home(store)
    if store and home and home.unfinished and (match := _ask_to_resume(keys, home)):
        try:
            return resume(store, match)
        except (StoreError, SetupError) as error:
            keys.say(f"It cannot be resumed: {error}. Here is a new match.", style="yellow")
    presets = {} if "preset" in choices.chosen else {n: each.about for n, each in PRESETS.items()}
    named = dict(presets)
    if home and home.newcomer:
        keys.say("New players: `thirty-one learn` teaches it in three minutes.", style="bold green")
    for name, (title, about, progress) in exercises(home).items() if home else ():
        named[name] = f"{title}: {progress}." if progress else about
    keys.say("A few questions set up a match. Enter takes the answer in brackets.")
    if named:
        keys.say("Or answer the first with one of these words:", *board.menu(named))
    # One question takes a number, a preset or practice, so that the usual game costs no more keys.
    question = f"How many players, {SEATS[0]} to {SEATS[-1]}?"
    while isinstance(meant := _ask(keys, question, str(SEATS[0]), partial(_count, named)), str):
        if meant not in presets:
            return practise(meant, store)
        choices = ChosenOptions({**choices.chosen, "preset": meant})
        keys.say(" ".join(match_options(choices.setup)))
    start = partial(new_match, choices, _ask_players(keys, meant), store)
    if any(each is not None for each in deal.values()):
        return start(**deal)
    dealt = lambda answer: start(None if answer.lower() in ("s", "shuffle") else typed_path(answer))
    return _ask(keys, "Shuffle, or deal from which deck file?", "shuffle", dealt)


def _ask_to_resume(keys: Keyboard, home: Home) -> int | None:
    matches, latest = home.unfinished, home.unfinished[0].match
    rows = {f"Match {each.match}": f"{each.title}: {each.standing}" for each in matches}
    keys.say("Still unfinished:", *board.menu(rows))
    answers = {"yes": latest, "no": None} | {str(each.match): each.match for each in matches}
    how = "yes, no, or another's number" if len(matches) > 1 else "yes or no"
    return _ask(keys, f"Go on with match {latest}: {how}?", "yes", partial(_choice, answers))


def _ask_players(keys: Keyboard, count: int) -> list[Player]:
    players: list[Player] = []
    for number, usual in enumerate(default_players(count), 1):
        taken = [player.name for player in players]
        free = next(n for n in (usual.name, *NAMES) if name_key(n) not in map(name_key, taken))
        name = _ask(keys, f"Name of player {number}?", free, partial(check_name, taken=taken))
        question = f"Is {name} a person, or the computer ({', '.join(LEVELS)})?"
        level = _ask(keys, question, usual.level or PERSON, partial(_choice, _SEATED))
        players.append(Player(name, level))
    return players


def _ask(keys: Keyboard, question: str, default: str, understand: Callable[[str], T]) -> T:
    return keys.ask(f"{question} [{default}]", lambda answer: understand(answer or default))


def _choice(choices: dict[str, T], answer: str) -> T:
    meant = [word for word in choices if word.startswith(answer.lower())]
    if answer in choices:  # as is 1 beside 12
        return choices[answer]
    if len(meant) != 1:
        raise ParseError(f"type {' or '.join(meant or choices)}, not {quote(answer)}")
    return choices[meant[0]]


def _count(names: Container[str], answer: str) -> int | str:
    if answer.lower() in names:
        return answer.lower()
    if (number := typed_number(answer) or 0) not in SEATS:
        raise ParseError(f"type a number from {SEATS[0]} to {SEATS[-1]}, not {quote(answer)}")
    return number
