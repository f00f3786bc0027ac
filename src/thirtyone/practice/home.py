"""What a start screen shows one player. Its cost does not grow with the length of a match."""

import datetime
from collections.abc import Callable

from msgspec import Struct

from thirtyone.engine.players import name_key
from thirtyone.stats import progress
from thirtyone.stats.form import Form
from thirtyone.stats.panels import Day, RungState
from thirtyone.store import MatchSummary, Store
from thirtyone.words.narration import chips, listed

_MOST_LISTED, _MOST_LOOKED_AT = 20, 100


class Unfinished(Struct, frozen=True):
    match: int
    title: str
    standing: str
    table: str
    """The token of its table, or "" if it goes on at a new one."""


class Home(Struct, frozen=True):
    name: str
    newcomer: bool
    unfinished: tuple[Unfinished, ...]
    today: Day
    daily_begun: bool
    streak: int
    rung: RungState | None
    """The next, until all are won."""
    puzzles: int
    """Those that are waiting."""
    form: Form
    lesson: bool


Way = Callable[[MatchSummary], str | None]
"""How a screen gets to an unfinished match: as `Unfinished.table`, or None if it cannot."""


def home(
    store: Store,
    name: str,
    *,
    today: datetime.date | None = None,
    way: Way | None = None,
    shared: bool = False,
) -> Home:
    """By default for a terminal. Of a store that is `shared`, it tells only what is `name`'s."""
    from .ladder import rung_states, standings_by_rung
    from .puzzles import own_games, waiting

    today, entries = today or datetime.date.today(), store.progress(name)
    way, whose = way or _in_a_terminal(store, name), name if shared else None
    saved = store.history(_MOST_LOOKED_AT, of=whose, unfinished=True)
    unfinished = [_unfinished(each, name, to) for each in saved if (to := way(each)) is not None]
    rungs = rung_states(entries, standings_by_rung(store, name))
    day = progress.day_of(entries, today)
    return Home(
        name=name,
        newcomer=not (entries or store.history(1, of=whose)),
        unfinished=tuple(unfinished[:_MOST_LISTED]),
        today=day,
        daily_begun=day.score is None and progress.begun_entry(today) in entries,
        streak=progress.streak(entries, today),
        rung=next((rung for rung in rungs if rung.status == "open"), None),
        puzzles=len(waiting(entries, own_games(store, name), today)),
        form=store.form(name),
        lesson=progress.LESSON in entries,
    )


def _in_a_terminal(store: Store, name: str) -> Way:
    def way(saved: MatchSummary) -> str | None:
        own = len(saved.setup.people) == 1 and store.seat_in(saved.id, name) is not None
        return "" if saved.origin == "terminal" or own else None

    return way


def _unfinished(saved: MatchSummary, name: str, table: str) -> Unfinished:
    names, rules = saved.setup.names, saved.setup.rules
    others = [each for each in names if name_key(each) != name_key(name)]
    who = f"against {listed(others)}" if len(others) < len(names) else f"for {listed(names)}"
    held = (f"{each} {chips(n, rules)}" for each, n in zip(names, saved.chips, strict=True))
    return Unfinished(saved.id, f"Game {saved.games + 1:,} {who}", ", ".join(held), table)
