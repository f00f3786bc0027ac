"""The ways to come by a table. Those that read the store or load a user's bot can be slow."""

from collections.abc import Callable

from thirtyone.engine import Card, Choices, Setup
from thirtyone.store import Store, StoreError

from .computers import anchored
from .guide import Guide
from .pace import Patience
from .stored import read_match, read_table
from .table import Table

Decks = tuple[tuple[Card, ...], ...]


def start(setup: Setup, store: Store | None) -> Table:
    """A new match for one keyboard, or a SetupError for a bad bot."""
    table = Table(store)
    table.begin(anchored(setup))
    assert table.flow
    table.flow.computers.check()
    return table


def resume(store: Store, match_id: int | None = None) -> Table:
    """That match of a keyboard or the latest unfinished one, or a StoreError with the cause."""
    saved = store.latest_unfinished() if match_id is None else store.find(match_id)
    if saved is None:
        raise StoreError("there is no unfinished match to resume")
    if saved.practice:
        raise StoreError(f"match {saved.id} resumes with `thirty-one {saved.practice.split()[0]}`")
    if saved.origin != "terminal":
        raise StoreError(f"match {saved.id} is played in the {saved.origin}, and resumes there")
    entry = read_match(store, saved.id)
    if entry.course.over:
        raise StoreError(f"match {saved.id} is over; `thirty-one replay {saved.id}` shows it")
    table = Table(store)
    table.sit_down(entry)
    assert table.flow
    table.flow.computers.check()
    if entry.course.between_games:
        table.flow.deal()
    return table


def open_lobby(
    store: Store | None,
    key: str,
    *,
    choices: Choices | None = None,
    seed: int | None = None,
    decks: Decks = (),
    patience: Patience | None = None,
) -> Table:
    """An empty table for people on screens of their own. Whoever sits down first is the host."""
    table = Table(store, key, patience)
    table.seating.unplayed = True
    table.seating.chosen = dict(choices.chosen if choices else {})
    table.deals = {"seed": seed, "decks": decks} if decks or seed is not None else {}
    return table


def reopen(
    store: Store,
    key: str,
    guide: Callable[[Table], Guide],
    *,
    seed: int | None = None,
    decks: Decks = (),
    patience: Patience | None = None,
) -> Table | None:
    """The table stored under `key`, just as it was, with its `guide` if it had one."""
    stored = read_table(store, key)
    if stored is None:
        return None
    table = open_lobby(store, key, seed=seed, decks=decks, patience=patience)
    table.restore(stored)
    if stored.seating.practice:
        with store.explained("that table"):
            table.guide = guide(table)
    return table
