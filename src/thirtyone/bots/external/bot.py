"""A user's bot, as the table and the arena meet it."""

import weakref
from dataclasses import dataclass
from functools import lru_cache
from os.path import expanduser, realpath
from pathlib import Path

from thirtyone.engine import Move, ParseError, View

from ..protocol import BotFailed
from .process import Process

LOADING = 3
"""A bot may take this many times as long to load as to move."""
STARTING = 60
"""The seconds that Python itself may take to start, which are not the bot's."""

_parse = lru_cache(1024)(Move.parse)


@dataclass(frozen=True)
class Limits:
    """What a user's bot is allowed."""

    seconds: float = 10
    """For one move."""
    megabytes: int | None = None
    entrant: bool = False
    """Whether it works in its own folder, what it prints is dropped, and a flood is a fault."""


def file_and_class(kind: str) -> tuple[Path, str]:
    path, _, name = kind.rpartition(":")
    return Path(realpath(expanduser(path))), name  # noqa: PTH111 (Path's raises for "~nobody")


class OwnBot:
    """The class in "path/to/bot.py:Class". Every method but `dismiss` may raise BotFailed."""

    _process: Process | None = None
    _learns = False

    def __init__(self, kind: str, limits: Limits) -> None:
        self._file, self._class = file_and_class(kind)
        self._limits = limits

    def start(self, seed: int | None, luck: float | None = None) -> None:
        """Begin as a new bot. `luck` seeds the global generators, or else `seed` does."""
        limits = self._limits
        if self._process is None or self._process.ended:
            self.dismiss()
            folder = self._file.parent if limits.entrant else None
            self._process = Process(folder, limits.megabytes, muted=limits.entrant)
            weakref.finalize(self, self._process.end)  # also when the program exits
            self._process.ask(("start",), STARTING, "to start")
        self._process.forget_prints()
        request = "make", self._file, self._class, seed, seed if luck is None else luck
        self._learns = bool(self._process.ask(request, LOADING * limits.seconds, "to load"))

    def choose(self, view: View) -> Move:
        assert self._process is not None
        reply = self._process.ask(("choose", view), self._limits.seconds, "over a move")
        # The host has checked the move, but the bot can reach the host.
        try:
            if view.legal.allows(move := _parse(reply)):
                return move
        except ParseError:
            pass
        raise BotFailed(f"made an illegal move; legal: {view.legal}")

    def finish(self, view: View) -> None:
        assert self._process is not None
        if self._learns:
            self._process.ask(("finish", view), self._limits.seconds, "over a finished game")

    def dismiss(self) -> None:
        if self._process:
            self._process.end()
