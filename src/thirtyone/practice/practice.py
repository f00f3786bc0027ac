"""What the four have in common: one player, whose progress is kept."""

import datetime
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from thirtyone.engine import Player
from thirtyone.engine.setup import name_key
from thirtyone.store import Damaged, Store
from thirtyone.table import Guide, Job, Table
from thirtyone.table.course import Course
from thirtyone.table.saving import Entry
from thirtyone.table.stored import read_match

YOU = 0
"""The player's seat."""


class Practice(Guide):
    def __init__(self, table: Table, today: datetime.date) -> None:
        super().__init__(table)
        self.today = today
        self.player = next(member.name for member in table.seating.members if not member.level)
        self.feats: dict[str, Any] = {}
        self.matches: dict[str, Entry] = {}
        """By feat: the latest match played for it."""
        self.opened = False
        self.read(partial(self._read, feats=self.kept_matches()), self._open)

    def kept_matches(self) -> Iterable[str]:
        """The feats whose matches are saved, and so can be resumed."""
        return ()

    def check(self, feat: str, value: Any) -> None:
        """Raise, as using it would, if a stored value makes no sense."""

    def open(self) -> None:
        """Begin, now that the progress has been read."""

    @property
    def course(self) -> Course | None:
        return self.table.flow.course if self.table.flow else None

    def label(self, feat: str) -> str:
        return f"{feat} {name_key(self.player)}"

    def achieve(self, feat: str, value: Any = True) -> None:
        self.feats[feat] = self.table.saving.progress[self.player, feat] = value

    def against(self, *rivals: tuple[str, str]) -> Sequence[Player]:
        """The player, and computers of those names and levels."""
        mine = name_key(self.player)
        return [
            Player(self.player),
            *(Player(name + " II" * (name_key(name) == mine), how) for name, how in rivals),
        ]

    def read(self, work: Callable[[Store], Any], then: Callable[[Any], object]) -> None:
        """Give `then` what `work` reads from the store, or None if there is no reading it."""
        store = self.table.saving.store

        def done(found: object) -> None:
            then(None if isinstance(found, Exception) else found)
            if isinstance(found, Exception):
                self.table.news.append(f"Your progress cannot be read, because {found}.")

        self.table.hand_out(Job("read", lambda: work(store) if store else None, done))

    def _read(self, store: Store, feats: Iterable[str]) -> tuple[dict[str, Any], dict[str, Entry]]:
        """Whatever is damaged is passed over, and costs nothing else."""
        sound, matches = {}, {}
        for feat, value in next(iter(store.progress(self.player).values()), {}).items():
            with suppress(Damaged), store.explained(feat):
                self.check(feat, value)
                sound[feat] = value
        for feat in feats:
            with suppress(Damaged):
                if saved := store.latest_practice(self.label(feat)):
                    matches[feat] = read_match(store, saved.id)
        return sound, matches

    def _open(self, found: tuple[dict[str, Any], dict[str, Entry]] | None) -> None:
        self.feats, self.matches = found or ({}, {})
        self.opened = True
        self.open()
