"""A user's bot, as the table and the arena meet it."""

import shutil
import weakref
from contextlib import ExitStack, suppress
from functools import lru_cache
from math import inf
from pathlib import Path
from subprocess import SubprocessError
from tempfile import TemporaryDirectory
from typing import NamedTuple

from thirtyone.engine import Move, ParseError, SetupError, View

from ..protocol import BotFailed, file_and_class
from .confine import confined_to
from .process import Process

LOADING = 3
"""A bot may take this many times as long to load as to move."""
STARTING = 60
"""The seconds that Python itself may take to start, which are not the bot's."""


@lru_cache(1024)
def _parse(text: str) -> Move | None:
    with suppress(ParseError):
        return Move.parse(text)
    return None


class Limits(NamedTuple):
    """What a user's bot is allowed."""

    seconds: float = 10
    """For one move. Its clock also starts with so many."""
    clock: float = inf
    """The seconds that each game adds to its clock."""
    megabytes: float = inf
    confined: bool = False
    fixed_seeds: bool = False
    """Whether we choose the seed of every `Random`, so that copies of a bot play alike."""


class ExternalBot:
    """The class in "path/to/bot.py:Class". Every method but `dismiss` may raise BotFailed.

    Given the `folder` that was handed in, it works in a copy of that, and its prints are dropped.
    """

    _process: Process

    def __init__(self, kind: str, limits: Limits, folder: Path | None = None) -> None:
        self._kind, self._limits, self._folder = kind, limits, folder
        self._running, self._learns = False, False
        self._cleanup = ExitStack()
        weakref.finalize(self, self._cleanup.close)  # also when the program exits

    def start(self, seed: int | None, luck: float | None = None) -> None:
        """Begin as a new bot. `luck` seeds the global generators, or else `seed` does."""
        if not self._running or self._process.ended:
            self._start_process()
        limits, process = self._limits, self._process
        process.clock = inf
        request = "make", *self._place, seed, seed if luck is None else luck, limits.fixed_seeds
        self._learns = bool(process.ask(request, LOADING * limits.seconds, "to load"))
        process.clock = process.thought + limits.seconds + limits.clock

    def _start_process(self) -> None:
        self.dismiss()
        (file, name), options = file_and_class(self._kind), {}
        if self._folder:
            temporary = TemporaryDirectory(dir=self._folder.parent, ignore_cleanup_errors=True)
            copy = Path(self._cleanup.enter_context(temporary))
            for each in filter(Path.is_file, self._folder.rglob("*")):  # `copytree` garbles errors.
                place = copy / each.relative_to(self._folder)
                place.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(each, place)
            file = copy / file.relative_to(self._folder)
            options = {"cwd": file.parent} | (confined_to(copy) if self._limits.confined else {})
        try:
            self._process = Process(self._limits.megabytes, entrant=bool(self._folder), **options)
            self._cleanup.callback(self._process.end)
            self._process.ask(("start",), STARTING, "to start")
        except (BotFailed, SubprocessError):  # None of the bot's code has run.
            how = " confined" if self._limits.confined else ""
            raise SetupError(f"this computer could not start a{how} Python for a bot") from None
        self._running, self._place = True, (file, name)

    def choose(self, view: View) -> Move:
        reply = self._process.ask(("choose", view), self._limits.seconds, "over a move")
        # The host has checked the move, but the bot can reach the host.
        if (move := _parse(reply)) and view.legal.allows(move):
            return move
        raise BotFailed(f"made an illegal move; legal: {view.legal}")

    def finish(self, view: View) -> None:
        if self._learns:
            self._process.ask(("finish", view), self._limits.seconds, "over a finished game")
        self._process.clock += self._limits.clock

    def dismiss(self) -> None:
        self._cleanup.close()
