"""A bot's process, seen from outside: its pipes, its clock, and its end."""

import codecs
import os
import re
import sys
import threading
from contextlib import suppress
from subprocess import DEVNULL, PIPE, Popen
from typing import IO, Any, cast

from ..protocol import BotFailed
from .wire import DONE, FAILED, Sender, place, python_running

TICK = 0.1
"""Time is counted in waits of this many seconds, so a spell under Ctrl-Z counts as one at most."""
LAST_WORDS = 5
"""The ticks that a process has to say where it stands, before it is killed."""
LONGEST_REPLY = 2**16

FLOOD = 2**20
FLOOD_PER_REQUEST = 10_000
"""A muted process may print `FLOOD` bytes, and this many more for each request."""

APART: dict[str, Any] = {"start_new_session": True, "creationflags": 0}
"""Keeps Ctrl-C from a process."""
if sys.platform == "win32":
    from subprocess import CREATE_NEW_PROCESS_GROUP

    APART["creationflags"] = CREATE_NEW_PROCESS_GROUP

_KEEPER = """
import os, sys
os.read(0, 1)
getattr(os, "killpg", os.kill)(int(sys.argv[1]), 9)
"""
"""Kills a process and its children once its own input closes, as it does however we end.

A bot that is stuck in C code could not notice for itself that we are gone.
"""

_SURROUNDINGS = {
    "PYTHONHASHSEED": "0",  # Sets of cards keep their order, so that a seed repeats.
    "PYTHONIOENCODING": "utf-8:replace",
    "PYTHONUNBUFFERED": "1",
}


class Process:
    def __init__(self, *, muted: bool = False, folder: os.PathLike[str] | None = None) -> None:
        """What it prints goes to standard error, unless it is `muted`."""
        self._child = child = Popen(
            python_running(f"{__package__}.host"),
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
            cwd=folder,
            # Bots run side by side, and a thread for every core would only cost each memory.
            env={"OMP_NUM_THREADS": "1", **os.environ, **_SURROUNDINGS},
            **APART,
        )
        keeper = [sys.executable, "-I", "-S", "-c", _KEEPER, str(child.pid)]
        self._keeper = Popen(keeper, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, **APART)
        pipes = cast(list[IO[bytes]], [child.stdin, child.stdout, child.stderr, self._keeper.stdin])
        self._requests, self._replies, self._prints, self._lifeline = pipes
        self._sender = Sender(self._requests)
        self._asked = 0
        self._allowed: tuple[float, str] | None = None
        """While a reply is due: the seconds that it may take, and for what."""
        self._cause: str | None = None
        """Why the process was stopped."""
        self._asking, self._ended = threading.Lock(), threading.Event()
        self._relay = threading.Thread(target=self._pass_on_prints, args=(muted,), daemon=True)
        self._relay.start()
        threading.Thread(target=self._keep_time, daemon=True).start()

    @property
    def ended(self) -> bool:
        return self._ended.is_set()

    def ask(self, request: tuple[Any, ...], seconds: float, task: str) -> str:
        """The host's reply to `request`, or BotFailed. `task` is such as "over a move"."""
        with self._asking:
            if self.ended:
                raise BotFailed(self._cause or "has been dismissed")
            self._asked += 1
            self._allowed = seconds, task
            try:
                reply = self._exchange(request)
            except BaseException:  # After Ctrl-C, the next reply would answer the wrong request.
                self.end()
                raise
            finally:
                self._allowed = None
        if reply.startswith(FAILED):
            raise BotFailed("".join(c if c.isprintable() else " " for c in reply[1:]))
        return reply[1:]

    def end(self) -> None:
        """Kill the process and wait for it. Any thread may, and more than once."""
        self._ended.set()
        self._lifeline.close()
        self._keeper.wait()
        self._child.kill()  # in case it has done away with its keeper
        self._child.wait()
        if threading.current_thread() is not self._relay:  # which may be collecting garbage
            self._relay.join(LAST_WORDS * TICK)
        for pipe in (self._requests, self._replies):
            with suppress(OSError):
                pipe.close()

    def _exchange(self, request: tuple[Any, ...]) -> str:
        reply = ""
        with suppress(OSError, ValueError):  # The pipes are broken or closed.
            with suppress(OSError):
                self._sender.send(request)
            reply = self._replies.readline(LONGEST_REPLY).decode(errors="replace")
            if reply.startswith((DONE, FAILED)) and self._cause is None:
                return reply.removesuffix("\n")
            reply += self._replies.read(LONGEST_REPLY).decode(errors="replace")
        self.end()
        crashed = "fatal" in reply.partition("\n")[0].lower()
        cause = self._cause or ("crashed Python" if crashed else "ended its process")
        self._cause = cause + place(re.findall(r'File "(.*)", line (\d+)', reply))
        return FAILED + self._cause

    def _stop(self, cause: str) -> None:
        self._cause = self._cause or cause
        self._child.terminate()
        if not self._ended.wait(LAST_WORDS * TICK):
            self._lifeline.close()

    def _keep_time(self) -> None:
        timed, ticks = 0, 0
        while not self._ended.wait(TICK):
            allowed = self._allowed
            timed, ticks = self._asked, ticks + 1 if timed == self._asked else 0
            if allowed and ticks * TICK >= allowed[0]:
                seconds, task = allowed
                self._stop(f"took more than {seconds:g} second{'s' * (seconds != 1)} {task}")

    def _pass_on_prints(self, muted: bool) -> None:
        decoder, printed = codecs.getincrementaldecoder("utf-8")("replace"), 0
        with self._prints:
            while chunk := os.read(self._prints.fileno(), LONGEST_REPLY):
                printed += len(chunk)
                if not muted:
                    # Through sys.stderr, which the full-screen app keeps off its screen.
                    with suppress(OSError, ValueError):
                        print(decoder.decode(chunk), end="", file=sys.stderr, flush=True)
                elif printed > FLOOD + FLOOD_PER_REQUEST * self._asked:
                    self._stop("flooded its output")
                    return
