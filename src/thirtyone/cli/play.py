"""`thirty-one [play]`: a new match."""

import argparse
from contextlib import nullcontext, suppress
from dataclasses import replace

from thirtyone.engine import ChosenOptions, Player, SetupError
from thirtyone.engine.players import LEVELS, default_players, parse_players
from thirtyone.store import Store, StoreError
from thirtyone.table import Table, resume, start
from thirtyone.terminal.console import make_console
from thirtyone.terminal.prompts import (
    Keyboard,
    Leave,
    ask_decks,
    ask_players,
    ask_start,
    ask_to_resume,
)

from .options import add_deal_flags, add_option_flags, choices_of
from .screens import add_screen_flags, open_start_screen, open_table, wants_app

_NOT_SET_UP = ("plain", "ascii", "no_save")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--players",
        metavar="LIST|N",
        help=f"as in Alice,Bob:expert. A name is a person; Name:level is the computer "
        f"({', '.join(LEVELS)}) and Name:bot.py:Class your own bot. N is you and N-1 computers",
    )
    add_deal_flags(parser)
    parser.add_argument("--no-save", action="store_true", help="keep no record of the match")
    add_screen_flags(parser, lists=True)
    parser.add_argument("--version", action="store_true", help="print the version")
    add_option_flags(parser)
    parser.set_defaults(player=None)  # for practice that is chosen at the first question


def run(arguments: argparse.Namespace) -> int:
    if arguments.version:
        from importlib.metadata import version

        print(f"thirty-one {version('thirty-one')}")
        return 0
    keys = Keyboard(make_console(arguments.ascii))
    with nullcontext() if arguments.no_save else Store.open() as store:
        if wants_app(arguments, keys) and not _sets_up(arguments):
            return open_start_screen(keys, store)
        try:
            table = _resumed(arguments, keys, store)
            chosen = (table, []) if table else _started(arguments, keys, store)
        except (Leave, KeyboardInterrupt):
            keys.say("")
            return 0
        if not isinstance(chosen, str):
            return open_table(arguments, keys, store, *chosen)
    from .practice import practise

    return practise(chosen, arguments)


def _sets_up(arguments: argparse.Namespace) -> bool:
    """Whether any flag says something about the match itself."""
    usual = argparse.ArgumentParser()
    add_arguments(usual)
    screen = {name: getattr(arguments, name) for name in _NOT_SET_UP}
    return vars(arguments) != vars(usual.parse_args([])) | screen


def _resumed(arguments: argparse.Namespace, keys: Keyboard, store: Store | None) -> Table | None:
    if store is None or not keys.typed or _sets_up(arguments):
        return None
    saved = None
    with suppress(StoreError):  # The new match gives the one warning about a bad store.
        saved = store.latest_unfinished()
    if saved and ask_to_resume(keys, saved):
        try:
            return resume(store, saved.id)
        except (StoreError, SetupError) as error:
            keys.say(f"It cannot be resumed: {error}. Here is a new match.", style="yellow")
    return None


def _started(
    arguments: argparse.Namespace, keys: Keyboard, store: Store | None
) -> tuple[Table, list[str]] | str:
    """A new match and what to say about its deck file, or the practice chosen instead."""
    choices = _choices(arguments)
    file = None
    if arguments.deck is not None:
        from thirtyone.files.deckfile import read_deck_file

        file = read_deck_file(arguments.deck)
    if keys.typed and not wants_app(arguments, keys):
        _greet(keys, store)
    if arguments.players is not None:
        players = parse_players(arguments.players)
    elif wants_app(arguments, keys):
        players = default_players()
    elif not keys.typed:
        players = tuple(Player(player.name) for player in default_players())
    else:
        from thirtyone.practice import MENU

        chosen = ask_start(keys, choices, {} if _sets_up(arguments) or not store else MENU)
        if isinstance(chosen, str):
            return chosen
        count, choices = chosen
        players = ask_players(keys, count)
        if file is None and arguments.seed is None:
            file = ask_decks(keys)
    setup = replace(
        choices.setup, players=tuple(players), seed=arguments.seed, decks=file.decks if file else ()
    )
    first = setup.names[setup.dealer + 1]
    table = start(setup, store)
    return table, [*file.notes, f"{first} gets the first card."] if file else []


def _greet(keys: Keyboard, store: Store | None) -> None:
    from thirtyone.practice import offer_lesson

    keys.say("Thirty-One", style="bold")
    if offer_lesson(store):
        keys.say("New players: `thirty-one learn` teaches it in three minutes.", style="bold green")


def _choices(arguments: argparse.Namespace) -> ChosenOptions:
    choices = choices_of(arguments)
    if arguments.show_lists:
        choices = ChosenOptions({**choices.chosen, "open_hands": True})
    _ = choices.setup  # refuses what cannot work together, before any question is asked
    return choices
