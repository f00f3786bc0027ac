"""The offers that change nothing for anyone else: a hint, a review, the statistics."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from thirtyone.files.record import GameRecord
from thirtyone.store import Store, StoreError
from thirtyone.words.stats import stats_of

from .flow import Flow
from .jobs import Job
from .offers import Act, Offer
from .study import Study
from .viewer import StatsSheet, Viewer

if TYPE_CHECKING:
    from .table import Table

_THINKING = "The coach is thinking…"


def offers(table: Table, viewer: Viewer) -> Iterator[Offer]:
    flow, guide = table.flow, table.guide
    if viewer.stats:
        yield Offer("close_stats", "Close", lambda _: setattr(viewer, "stats", None))
    else:
        yield Offer("stats", "Statistics", partial(_open_stats, table, viewer))
    if viewer.study:
        yield from viewer.study.offers()
    if flow is None:
        return
    if flow.hints and flow.moves_for(viewer):
        yield Offer("hint", "Hint", partial(_hint, flow, viewer))
    if not guide or guide.reviews:
        yield from _reviews(flow, viewer)


def count_again(table: Table, viewer: Viewer) -> None:
    """Bring the viewer's statistics up to date."""

    def then(sheet: StatsSheet | Exception) -> None:
        viewer.stats = StatsSheet(trouble=str(sheet)) if isinstance(sheet, Exception) else sheet

    games = table.flow.course.records[:] if table.flow else None
    run = partial(count_stats, games, table.saving.store)
    table.hand_out(Job("read", run, then, lambda: viewer.stats is not None))


def _open_stats(table: Table, viewer: Viewer, act: Act) -> None:
    viewer.stats = StatsSheet(trouble="Counting…")
    count_again(table, viewer)


def count_stats(games: list[GameRecord] | None, store: Store | None) -> StatsSheet:
    """The figures of a match's `games`, and of the whole store, which it reads."""
    match = None if games is None else stats_of(games)
    if store is None:
        return StatsSheet(match, trouble="Saved games are not read when nothing is being saved.")
    try:
        return StatsSheet(match, store.stats())
    except StoreError as error:
        return StatsSheet(match, trouble=f"Saved games cannot be read, because {error}.")


def _hint(flow: Flow, viewer: Viewer, act: Act) -> None:
    from thirtyone import coach

    def then(hint: coach.Hint | Exception) -> None:
        viewer.hint = "The coach has no answer." if isinstance(hint, Exception) else hint.text

    def wanted() -> bool:
        return viewer.hint == _THINKING and flow.view(viewer) == view

    view = flow.view(viewer)
    if viewer.hint is None:
        viewer.hint = _THINKING
        flow.table.hand_out(Job("hint", partial(coach.hint, view), then, wanted))


def _reviews(flow: Flow, viewer: Viewer) -> Iterator[Offer]:
    course = flow.course
    # During a game, a shared keyboard is offered only the review of whoever is looking at it.
    shared = viewer.keyboard and course.to_move is None and len(course.setup.people) > 1
    for seat in course.setup.people if shared else [flow.seat_of(viewer)]:
        if seat is None:
            continue
        name = course.setup.names[seat]
        whose = f"{name}'s" if shared else "the"
        ask = f"This shows {name}'s cards. Has {name} the screen alone?" if shared else ""
        spans = [("review", "game", course.records[-1:])]
        if course.over and len(course.records) > 1:
            spans.append(("review_match", "match", course.records))
        for kind, span, games in spans:
            if any(game.played_by(seat) for game in games):
                do = partial(_review, flow.table, viewer, games, seat)
                yield Offer(kind, f"Review {whose} {span}", do, target=name, confirm=ask)


def _review(table: Table, viewer: Viewer, games: list[GameRecord], seat: int, act: Act) -> None:
    viewer.study = Study(table, viewer, games, seat)
