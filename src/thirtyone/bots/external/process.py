"""A bot's process, seen from outside: its pipes, its clock, and its end."""

import codecs
import os
import re
import sys
import threading
from contextlib import suppress
from itertools import count
from pathlib import Path
from subprocess import DEVNULL, PIPE
from typing import IO, Any, cast

import psutil

from thirtyone.processes import start_module, start_python

from ..protocol import BotFailed, BotHung
from .wire import DONE, FAILED, Sender, place

TICK = 0.1
"""Time is counted in waits of this many seconds, so a spell under Ctrl-Z counts as one at most."""
LAST_WORDS = 5
"""The ticks that a process has to say where it stands, before it is killed."""
CHILDREN_EVERY = 10
"""The ticks between looks for processes that it has started, as each reads the system's list."""
LONGEST_REPLY = 2**16

FLOOD = 2**20
FLOOD_PER_REQUEST = 10_000
"""A muted bot may print `FLOOD` bytes, and this many more for each request."""

_KEEPER = """
import os, sys
os.read(0, 1)
getattr(os, "killpg", os.kill)(int(sys.argv[1]), 9)
"""
"""Kills a process and its process group once its own input closes, as it does however we end.

A bot that is stuck in C code could not notice for itself that we are gone.
"""

_ESCAPE = re.compile(r"\\x[89a-f][0-9a-f]|\\u[0-9a-f]{4}|\\U000[0-9a-f]{5}")
"""How `faulthandler` writes a letter that is not ASCII."""

_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # Sets of cards keep their order, so that a seed repeats.
    "PYTHONIOENCODING": "utf-8:replace",
    "PYTHONUNBUFFERED": "1",
}


class Process:
    def __init__(self, folder: Path | None, megabytes: int | None, *, muted: bool) -> None:
        """What it prints goes to standard error, unless it is `muted`."""
        self._child = child = start_module(
            f"{__package__}.host",
            stderr=PIPE,
            cwd=folder,
            env=os.environ | _ENVIRONMENT,
            start_new_session=True,
        )
        keeper = "-I", "-S", "-c", _KEEPER, str(child.pid)
        self._keeper = start_python(*keeper, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True)
        self._root = psutil.Process(child.pid)
        self._descendants: set[psutil.Process] = set()
        self._finding = threading.RLock()
        """Without it, a slow look could replace the result of a later one."""
        self._megabytes = megabytes
        pipes = cast(list[IO[bytes]], [child.stdin, child.stdout, child.stderr, self._keeper.stdin])
        self._requests, self._replies, self._prints, self._lifeline = pipes
        self._sender = Sender(self._requests)
        self._asked = self._printed = self._may_print = 0
        self._allowed: tuple[float, str] | None = None
        """While a reply is due: the seconds that it may take, and for what."""
        self._cause: BotFailed | None = None
        """Why the process was stopped."""
        self._asking, self._ended = threading.Lock(), threading.Event()
        self._relay = threading.Thread(target=self._pass_on_prints, args=(muted,), daemon=True)
        self._relay.start()
        threading.Thread(target=self._watch, daemon=True).start()

    @property
    def ended(self) -> bool:
        return self._ended.is_set()

    def ask(self, request: tuple[Any, ...], seconds: float, task: str) -> str:
        """The host's reply to `request`, or BotFailed. `task` is such as "over a move"."""
        with self._asking:
            if self.ended:
                raise self._cause or BotFailed("was dismissed")
            self._asked += 1
            self._may_print += FLOOD_PER_REQUEST
            self._allowed = seconds, task
            try:
                reply = self._exchange((seconds, *request))
            except BaseException:  # After Ctrl-C too: the next reply would be to this request.
                self._kill()
                raise
            finally:
                self._allowed = None
        if reply.startswith(FAILED):
            raise BotFailed(_printable(reply[1:]))
        return reply[1:]

    def forget_prints(self) -> None:
        self._may_print = self._printed + FLOOD

    def end(self) -> None:
        """Kill the process and wait for it. Any thread may, and more than once."""
        self._kill()
        if threading.current_thread() is not self._relay:  # which may be collecting garbage
            self._relay.join(LAST_WORDS * TICK)
        with self._asking:
            for pipe in (self._requests, self._replies):
                with suppress(OSError):
                    pipe.close()

    def _kill(self) -> None:
        if not self.ended:
            self._find_descendants()
        self._ended.set()
        self._lifeline.close()
        self._keeper.wait()
        self._child.kill()  # in case the keeper was killed first
        self._child.wait()
        for each in self._descendants:  # which may have left the process group
            with suppress(psutil.Error):
                each.kill()

    def _find_descendants(self) -> None:
        """Those found earlier are kept, as a process whose parent has ended cannot be traced."""
        with self._finding, suppress(psutil.Error):
            found = self._descendants.union(self._root.children(recursive=True))
            self._descendants = {each for each in found if each.is_running()}

    def _megabytes_in_use(self) -> float:
        used = 0
        for each in (self._root, *self._descendants):
            with suppress(psutil.Error):
                used += each.memory_info().rss
        return used / 2**20

    def _exchange(self, request: tuple[Any, ...]) -> str:
        """The reply, or BotFailed if the process ends instead."""
        with suppress(OSError):  # It is dead, but may have left its last words.
            self._sender.send(request)
        reply = self._replies.readline(LONGEST_REPLY).decode(errors="replace")
        if reply.startswith((DONE, FAILED)) and self._cause is None:
            return reply.removesuffix("\n")
        stack = reply + self._replies.read(LONGEST_REPLY).decode(errors="replace")
        crashed = "fatal" in reply.lower()
        cause = self._cause or BotFailed("crashed Python" if crashed else "ended its process")
        stack = _ESCAPE.sub(lambda code: chr(int(code[0][2:], 16)), stack)
        line = place(re.findall(r'File "(.*)", line (\d+)', stack))
        self._cause = type(cause)(_printable(f"{cause}{line}"))
        raise self._cause

    def _stop(self, cause: BotFailed) -> None:
        self._cause = self._cause or cause
        self._find_descendants()
        self._child.terminate()
        if not self._ended.wait(LAST_WORDS * TICK):
            self._lifeline.close()

    def _watch(self) -> None:
        """Stop the process if a reply takes too long, or too much memory."""
        timed, ticks, looks = 0, 0, count()
        while not self._ended.wait(TICK):
            allowed = self._allowed
            timed, ticks = self._asked, ticks + 1 if timed == self._asked else 0
            if allowed is None:
                continue
            if next(looks) % CHILDREN_EVERY == 0:
                self._find_descendants()
            seconds, task = allowed
            if ticks * TICK >= seconds:
                unit = "second" if seconds == 1 else "seconds"
                self._stop(BotHung(f"took more than {seconds:g} {unit} {task}"))
            elif self._megabytes and self._megabytes_in_use() > self._megabytes:
                self._stop(BotFailed(f"took more than {self._megabytes:,} MB of memory"))

    def _pass_on_prints(self, muted: bool) -> None:
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        with self._prints:
            while chunk := os.read(self._prints.fileno(), LONGEST_REPLY):
                self._printed += len(chunk)
                if not muted:
                    # Through sys.stderr, which the full-screen app keeps off its screen.
                    with suppress(OSError, ValueError):
                        print(decoder.decode(chunk), end="", file=sys.stderr, flush=True)
                elif self._printed > self._may_print:
                    self._stop(BotFailed("flooded its output"))
                    return


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)
