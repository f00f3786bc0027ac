"""The ways to come by a table. Those that read the store or load a user's bot can be slow."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from thirtyone.bots import is_external, with_full_path
from thirtyone.engine import OPTIONS, ChosenOptions, Player, Setup, quote
from thirtyone.engine.players import LEVELS
from thirtyone.store import MatchSummary, Store, StoreError

from .match import Match
from .offers import Refused
from .saving import read_table
from .seating import Member, Patience, Seating, Viewer
from .table import Table


def start(setup: Setup, store: Store | None) -> Table:
    """A new match for one keyboard, or a SetupError for a bad bot."""
    # With the full path of each bot's file, it resumes from any folder.
    players = [Player(p.name, p.level and with_full_path(p.level)) for p in setup.players]
    return _at_a_keyboard(store, Match(replace(setup, players=tuple(players))))


def resume(store: Store, match_id: int | None = None) -> Table:
    """That match of a keyboard or the latest unfinished one, or a StoreError with the cause."""
    saved = store.latest_unfinished() if match_id is None else store.find(match_id)
    if saved is None:
        raise StoreError("there is no unfinished match to resume")
    if saved.practice:
        raise StoreError(f"match {saved.id} resumes with `thirty-one {saved.practice.split()[0]}`")
    if saved.origin != "terminal" and len(saved.setup.people) > 1:
        raise StoreError(f"match {saved.id} is played in the {saved.origin}, and resumes there")
    match = Match.read(store, saved.id)
    if match.over:
        raise StoreError(f"match {saved.id} is over; `thirty-one replay {saved.id}` shows it")
    if match.between_games:
        match.deal()
    return _at_a_keyboard(store, match)


def _at_a_keyboard(store: Store | None, match: Match) -> Table:
    table = Table(store)
    table.begin(match)
    assert table.live
    table.live.computers.check()
    return table


def open_lobby(
    store: Store | None,
    key: str,
    choices: ChosenOptions | None = None,
    patience: Patience | None = None,
    host: tuple[str, str] | None = None,
    against: str = "",
    **deals: Any,
) -> Table:
    """A table for pages, dealt by any `seed` or `decks`, with the `host` of that name and key.

    It deals at once if the host is to play `against` a level.
    """
    if against and against not in LEVELS:  # Any other kind of bot could name a file of code to run.
        raise Refused(f"the levels are {', '.join(LEVELS)}, not {quote(against)}")
    seating = Seating([], chosen=dict(choices.chosen if choices else {}))
    table = Table(store, key, seating, patience, deals)
    if host:
        seating.add_person(*host)
    if against:
        seating.add_computer(against)
        players = [member.player for member in seating.members]
        table.begin(Match(replace(seating.choices.setup, players=tuple(players), **deals)))
    return table


def carry_on(
    store: Store, key: str, match_id: int, viewer: Viewer, patience: Patience | None = None
) -> Table:
    """A new table for an unfinished match whose people are all at the `viewer`'s screen."""
    saved = store.find(match_id)
    if not can_carry_on(store, saved, viewer.browser):
        raise Refused("that match cannot go on here")
    match = Match.read(store, match_id)
    values = vars(match.setup) | vars(match.setup.rules)
    chosen = {name: values[name] for name in OPTIONS if name in values}
    members = [Member.of(player, viewer.key) for player in match.setup.players]
    table = Table(store, key, Seating(members, chosen=chosen), patience)
    table.begin(match)
    return table


def can_carry_on(store: Store, saved: MatchSummary, browser: str | None) -> bool:
    """Never with a user's own bot, since that names a file of code to run."""
    players = saved.setup.players
    if saved.over or saved.practice or any(is_external(each.level or "") for each in players):
        return False
    with store.names() as names:
        whose = {names.whose(each.name, browser) for each in players if not each.level}
    return whose <= ({"yours"} if browser else {"yours", "free"}) and bool(whose)


def reopen(
    store: Store,
    key: str,
    restore_guide: Callable[[Table, Seating], None],
    patience: Patience | None = None,
    **deals: Any,
) -> Table | None:
    """The table stored under `key`, just as it was, with its guide if it had one."""
    stored = read_table(store, key)
    if stored is None:
        return None
    table = Table(store, key, None, patience, deals)
    table.restore(stored)
    if stored.seating.practice:
        with store.explained("that table"):
            restore_guide(table, stored.seating)
    return table
