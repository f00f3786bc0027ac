"""One screen at a table."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from thirtyone.words.stats import Stats

if TYPE_CHECKING:
    from .study import Study
    from .table import Table


class StatsSheet(NamedTuple):
    match: Stats | None = None
    """None where no match is being played."""
    saved: Stats | None = None
    """Of every saved game, or None with `trouble` saying why not."""
    trouble: str = ""


@dataclass(eq=False, kw_only=True)
class Viewer:
    keyboard: bool = False
    """Whether it speaks for every person at the table, who take turns at it."""
    script: bool = False
    """Whether that keyboard is a pipe, which keeps no secrets and takes nothing back."""
    key: str | None = None
    """On a screen of one's own: what holds, or would hold, a seat. A watcher has none."""
    pace: str = "normal"

    # The rest is the table's to keep.
    looking: int | None = field(default=None, init=False)
    """The seat whose cards a keyboard shows."""
    hint: str | None = field(default=None, init=False)
    stats: StatsSheet | None = field(default=None, init=False)
    study: Study | None = field(default=None, init=False)
    aside: Table | None = field(default=None, init=False)
    """A table of the viewer's own, at which they try a reviewed game again."""
