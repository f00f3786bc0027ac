"""A bot's process, seen from outside: its pipes, its clock, and its end."""

import codecs
import os
import re
import sys
import threading
from contextlib import suppress
from math import inf
from subprocess import DEVNULL, PIPE, TimeoutExpired
from typing import IO, Any, cast

import psutil

from thirtyone.engine import SetupError, printable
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
    def __init__(self, megabytes: float, *, entrant: bool, **options: Any) -> None:
        """What it prints goes to standard error, unless it is an `entrant` in a tournament."""
        options["env"] = {**options.get("env", os.environ), **_ENVIRONMENT}
        options |= {"stderr": DEVNULL if entrant else PIPE, "start_new_session": True}
        self._child = child = start_module(f"{__package__}.host", **options)
        keeper = "-I", "-S", "-c", _KEEPER, str(child.pid)
        self._keeper = start_python(*keeper, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True)
        self._root = psutil.Process(child.pid)
        self._family = {self._root}
        self._finding = threading.RLock()
        """Without it, a slow look could replace the result of a later one."""
        self._megabytes, self._entrant = megabytes, entrant
        pipes = cast(list[IO[bytes]], [child.stdin, child.stdout, self._keeper.stdin])
        self._requests, self._replies, self._lifeline = pipes
        self._sender = Sender(self._requests)
        self.clock, self.thought = inf, 0.0
        """The seconds of thought that it is allowed in all, and those that it has had."""
        self._due: tuple[float, str] | None = None
        """The seconds that the awaited reply may take, and for what."""
        self._cause: BotFailed | None = None
        """Why the process was stopped."""
        self._asking, self._ended = threading.Lock(), threading.Event()
        self._relay = threading.Thread(target=self._pass_on_prints, daemon=True)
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
            self._due = seconds, task
            try:
                reply = self._exchange((seconds, *request))
            except BaseException:  # After Ctrl-C too: the next reply would be to this request.
                self._kill()
                raise
            finally:
                self._due = None
        if reply.startswith(FAILED):
            raise BotFailed(printable(reply[1:]))
        return reply[1:]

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
            self._find_family()
        self._ended.set()
        self._lifeline.close()
        self._keeper.wait()
        self._child.kill()  # in case the keeper was killed first
        self._child.wait()
        for each in self._family:  # which may have left the process group
            with suppress(psutil.Error):
                each.kill()

    def _find_family(self) -> None:
        """Those found earlier are kept, as a process whose parent has ended cannot be traced."""
        with self._finding, suppress(psutil.Error):
            found = self._family.union(self._root.children(recursive=True))
            self._family = {each for each in found if each.is_running()}

    def _usage(self) -> tuple[float, float]:
        """Its family's seconds of processor time, and the megabytes that it has in use."""
        seconds = size = 0.0
        for each in self._family:
            with suppress(psutil.Error):
                seconds += sum(each.cpu_times()[:2])
                size += each.memory_info().rss
        return seconds, size / 2**20

    def _exchange(self, request: tuple[Any, ...]) -> str:
        """The reply, or BotFailed if the process ends instead."""
        with suppress(OSError):  # It is dead, but may have left its last words.
            self._sender.send(request)
        reply = self._replies.readline(LONGEST_REPLY).decode(errors="replace")
        if reply.startswith((DONE, FAILED)) and self._cause is None:
            return reply.removesuffix("\n")
        stack = reply + self._replies.read(LONGEST_REPLY).decode(errors="replace")
        if self._entrant and not self._cause and self._was_killed():
            raise SetupError("its process was killed, as happens when the computer lacks memory")
        crashed = "fatal" in reply.lower()
        cause = self._cause or BotFailed("crashed Python" if crashed else "ended its process")
        stack = _ESCAPE.sub(lambda code: chr(int(code[0][2:], 16)), stack)
        line = place(re.findall(r'File "(.*)", line (\d+)', stack))
        self._cause = type(cause)(printable(f"{cause}{line}"))
        raise self._cause

    def _was_killed(self) -> bool:
        with suppress(TimeoutExpired):
            self._child.wait(LAST_WORDS * TICK)
        return self._child.returncode == -9 and not self.ended

    def _stop(self, cause: BotFailed) -> None:
        self._cause = self._cause or cause
        self._find_family()
        self._child.terminate()
        if not self._ended.wait(LAST_WORDS * TICK):
            self._lifeline.close()

    def _watch(self) -> None:
        """Stop the process if it takes too long, or too much memory."""
        timed, waited, looks, before = None, 0, 0, 0.0
        while not self._ended.wait(TICK):
            timed, waited = self._due, waited + 1 if timed is self._due else 0
            if timed is None:
                continue
            if (looks := looks + 1) % CHILDREN_EVERY == 1:
                self._find_family()
            # Thought is processor time, or sleep over a move, so a busy computer is no handicap.
            (used, megabytes), (seconds, task) = self._usage(), timed
            self.thought += max(0, used - before) or (TICK if waited else 0)
            before = used
            if waited * TICK >= seconds:
                unit = "second" if seconds == 1 else "seconds"
                self._stop(BotHung(f"took more than {seconds:g} {unit} {task}"))
            elif self.thought > self.clock:
                self._stop(BotHung("ran out of time on its clock"))
            elif megabytes > self._megabytes:
                self._stop(BotFailed(f"took more than {self._megabytes:,} MB of memory"))

    def _pass_on_prints(self) -> None:
        """Through sys.stderr, which the full-screen app keeps off its screen."""
        if prints := self._child.stderr:
            chunks = iter(lambda: os.read(prints.fileno(), LONGEST_REPLY), b"")
            for text in codecs.iterdecode(chunks, "utf-8", "replace"):
                with suppress(OSError, ValueError):
                    print(text, end="", file=sys.stderr, flush=True)
            prints.close()
