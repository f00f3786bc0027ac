"""Requests go to a bot's process as pickles. Replies come back as lines, which cannot run code."""

import pickle
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from thirtyone.engine import DECK, Card, Event, Legal, View

DONE, FAILED = "+", "-"
"""The first character of a reply."""

SPELL = 100
"""Requests that share a pickle's memo, so that each card, event and rule travels only once."""

_REDUCERS: dict[type, Any] = {
    # By number, so that no card can ever bring along the pile beneath it.
    Card: lambda card: (_card, (card.index,)),
    # Pickle's own way with named tuples takes twice as long.
    **dict.fromkeys((View, Legal, Event), lambda it: (tuple.__new__, (type(it), tuple(it)))),
}


def _card(index: int) -> Card:
    return DECK[index]


class Sender:
    def __init__(self, pipe: IO[bytes]) -> None:
        self._pipe, self._sent = pipe, 0

    def send(self, request: tuple[Any, ...]) -> None:
        if self._sent % SPELL == 0:
            self._pickler = pickle.Pickler(self._pipe)
            self._pickler.dispatch_table = _REDUCERS
        self._sent += 1
        self._pickler.dump(request)
        self._pipe.flush()


def received(pipe: IO[bytes]) -> Iterator[tuple[Any, ...]]:
    """A `Sender`'s requests, until it is gone."""
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            unpickler = pickle.Unpickler(pipe)
            for _ in range(SPELL):
                yield unpickler.load()


def place(frames: list[tuple[str, Any]]) -> str:
    """Of files and lines, innermost first, the one for a bot's author: " (bot.py, line 3)"."""
    not_theirs = Path(__file__).parents[2], Path(pickle.__file__).parent
    for file, line in frames:
        path = Path(file)
        library = "site-packages" in path.parts or any(map(path.is_relative_to, not_theirs))
        if not library and not file.startswith("<"):
            return f" ({path.name}, line {line})"
    return ""
