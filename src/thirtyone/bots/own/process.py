"""A bot's process, seen from outside: its pipes, its clock, and its end."""

import codecs
import os
import re
import sys
import threading
from contextlib import suppress
from subprocess import DEVNULL, PIPE, Popen
from typing import IO, Any, cast

from ..protocol import BotFailed, BotHung
from .wire import DONE, FAILED, Sender, place, python_running

TICK = 0.1
"""Time is counted in waits of this many seconds, so a spell under Ctrl-Z counts as one at most."""
LAST_WORDS = 5
"""The ticks that a process has to say where it stands, before it is killed."""
LONGEST_REPLY = 2**16

FLOOD = 2**20
FLOOD_PER_REQUEST = 10_000
"""A muted bot may print `FLOOD` bytes, and this many more for each request."""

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
        self._asked = self._printed = self._may_print = 0
        self._allowed: tuple[float, str] | None = None
        """While a reply is due: the seconds that it may take, and for what."""
        self._cause: BotFailed | None = None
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
                raise self._cause or BotFailed("was dismissed")
            self._asked += 1
            self._may_print += FLOOD_PER_REQUEST
            self._allowed = seconds, task
            try:
                reply = self._exchange(request)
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
        self._ended.set()
        self._lifeline.close()
        self._keeper.wait()
        self._child.kill()  # in case the keeper was killed first
        self._child.wait()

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
        line = place(re.findall(r'File "(.*)", line (\d+)', stack))
        self._cause = type(cause)(_printable(f"{cause}{line}"))
        raise self._cause

    def _stop(self, cause: BotFailed) -> None:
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
                unit = "second" if seconds == 1 else "seconds"
                self._stop(BotHung(f"took more than {seconds:g} {unit} {task}"))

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
