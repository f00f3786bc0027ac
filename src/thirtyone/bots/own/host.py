"""The program in a bot's process: it makes the bot, and answers for it."""

import faulthandler
import gc
import os
import random
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from thirtyone.engine import Move, View, quote

from .loader import NoBot, load_class
from .wire import DONE, FAILED, place, received

LONGEST_CAUSE = 200


class Host:
    """Each public method is a request, and returns its reply."""

    def __init__(self) -> None:
        self._bot: Any = None
        self._megabytes: int | None = None

    def limit_memory(self, megabytes: int | None) -> str:
        if megabytes and sys.platform == "linux":
            import resource

            with suppress(ValueError):  # The system's own limit is lower.
                resource.setrlimit(resource.RLIMIT_DATA, (megabytes * 2**20,) * 2)
                self._megabytes = megabytes
        return DONE

    def make(self, path: Path, name: str, alone: bool, seed: int | None, luck: float | None) -> str:
        self._bot = None
        random.seed(luck)
        try:
            maker = load_class(path, name, alone=alone)
            if "numpy" in sys.modules:
                sys.modules["numpy"].random.seed(random.Random(luck).getrandbits(32))
            self._bot = maker() if maker.__init__ is object.__init__ else maker(seed=seed)
        except NoBot as error:
            return f"{FAILED}could not be loaded: {error}"
        except BaseException as error:
            return f"{FAILED}could not be loaded: it {self.blame(error)}"
        return DONE + ("learns" if getattr(self._bot, "finish", None) else "")

    def choose(self, view: View) -> str:
        move = self._bot.choose(view)
        if not isinstance(move, Move):
            return f"{FAILED}returned {quote(move)}, which is not a Move{self._line(view, move)}"
        if not view.legal.allows(move):
            line = self._line(view, move)
            return f"{FAILED}made the illegal move {quote(move)}{line}; legal: {view.legal}"
        return f"{DONE}{move}"

    def finish(self, view: View) -> str:
        self._bot.finish(view)
        return DONE

    def blame(self, error: BaseException) -> str:
        frames, trace = [], error.__traceback__
        while trace:
            frames.append((trace.tb_frame.f_code.co_filename, trace.tb_lineno))
            trace = trace.tb_next
        if isinstance(error, MemoryError) and self._megabytes:
            return f"took more than {self._megabytes:,} MB of memory{place(frames[::-1])}"
        detail = str(error)
        if isinstance(error, SyntaxError) and error.filename:
            frames.append((error.filename, error.lineno or 1))
            detail = error.msg
        cause = f"{type(error).__name__}: {detail}" if detail else type(error).__name__
        return f"raised {cause[:LONGEST_CAUSE]}{place(frames[::-1])}"

    def _line(self, view: View, wrong: object) -> str:
        """Where `wrong` was returned. Watching is slow, so it is done on a second asking."""
        last: list[tuple[str, int]] = []

        def watch(frame: Any, event: str, _: object) -> None:
            if event == "return":
                last[:] = [(frame.f_code.co_filename, frame.f_lineno)]

        with suppress(Exception):
            sys.setprofile(watch)
            try:
                again = self._bot.choose(view)
            finally:
                sys.setprofile(None)
            if again == wrong:
                return place(last)
        return ""


def main() -> None:
    # The pipes move out of the way of whatever the bot prints or reads.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    # A crash, or being stopped for time, sends the stack in place of a reply, even from C code.
    faulthandler.enable(replies, all_threads=False)
    if sys.platform != "win32":
        faulthandler.register(signal.SIGTERM, replies, all_threads=False, chain=True)
        os.register_at_fork(after_in_child=lambda: os.dup2(0, replies))
    gc.freeze()  # so that collecting after a bot takes no time
    host = Host()
    for method, *arguments in received(requests):
        try:
            reply = getattr(host, method)(*arguments)
        except BaseException as error:
            reply = FAILED + host.blame(error)
        os.write(replies, reply.replace("\n", " ").encode(errors="replace") + b"\n")
