"""What the app remembers from one run to the next: the last preset, level and pace."""

from contextlib import suppress
from functools import partial

from thirtyone.driver import thread_for
from thirtyone.engine import PRESETS
from thirtyone.engine.players import DEFAULT_LEVEL, LEVELS
from thirtyone.store import Store, StoreError
from thirtyone.table import PACES, attempt

_KEY = "app"
_ALLOWED = {"preset": tuple(PRESETS), "level": LEVELS, "pace": tuple(PACES)}
_TIMEOUT = 0.05
"""Moves are saved in the same thread, and must not wait for this."""


class Memory(dict[str, str]):
    """A store that fails is no news here, as the table says so when it saves."""

    def __init__(self, store: Store | None, pace: str) -> None:
        super().__init__(preset="standard", level=DEFAULT_LEVEL, pace=pace)
        self._store = store

    def recall(self) -> None:
        """It reads the store, so it belongs in a thread."""
        with suppress(StoreError):
            if self._store and isinstance(note := self._store.note(_KEY), dict):
                self.update(
                    {k: note[k] for k, allowed in _ALLOWED.items() if note.get(k) in allowed}
                )

    def keep(self, **changes: str) -> None:
        self.update(changes)
        if self._store:
            save = partial(self._store.save_note, _KEY, dict(self), timeout=_TIMEOUT)
            thread_for("save").run(partial(attempt, save))
