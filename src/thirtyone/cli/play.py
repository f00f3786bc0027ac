"""`thirty-one [play]`: a new match."""

import argparse
from contextlib import nullcontext, suppress

from thirtyone.engine.setup import LEVELS, Player, Setup, SetupError, default_players, parse_players
from thirtyone.files.deckfile import read_deck_file
from thirtyone.plain import Keyboard, Leave, ask_decks, ask_players, ask_to_resume
from thirtyone.store import Store, StoreError
from thirtyone.table import Table, resume, start
from thirtyone.terminal.console import make_console

from .options import add_deal_flags, add_option_flags, terms_of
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
    add_screen_flags(parser)
    parser.add_argument("--version", action="store_true", help="print the version")
    add_option_flags(parser)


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
            table, notes = (table, []) if table else _started(arguments, keys, store)
        except (Leave, KeyboardInterrupt):
            keys.say("")
            return 0
        return open_table(arguments, keys, store, table, notes)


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
) -> tuple[Table, list[str]]:
    """A new match, and what to say about its deck file."""
    terms = terms_of(arguments)
    file = None if arguments.deck is None else read_deck_file(arguments.deck)
    if arguments.players is not None:
        players = parse_players(arguments.players)
    elif wants_app(arguments, keys):
        players = default_players()
    elif not keys.typed:
        players = tuple(Player(player.name) for player in default_players())
    else:
        keys.say("Thirty-One", style="bold")
        keys.say("Enter takes the answer in brackets.", style="dim")
        players = ask_players(keys)
        if file is None and arguments.seed is None:
            file = ask_decks(keys)
    setup = Setup.on(terms, players, seed=arguments.seed, decks=file.decks if file else ())
    first = setup.names[setup.dealer + 1]
    if wants_app(arguments, keys):
        from thirtyone.table import old

        table: Table = old.Table.start(setup, store)  # type: ignore[assignment]
    else:
        table = start(setup, store)
    return table, [*file.notes, f"{first} gets the first card."] if file else []
