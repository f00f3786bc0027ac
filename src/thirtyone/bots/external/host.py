"""The program in a bot's process: it makes the bot, and answers for it."""

import faulthandler
import gc
import os
import signal
import sys
from inspect import signature
from pathlib import Path
from traceback import walk_tb
from types import FrameType
from typing import Any

from thirtyone.engine import Move, View, quote
from thirtyone.processes import take_pipes

from .loader import NoBot, Seeder, load_class
from .wire import DONE, FAILED, place, received

LONGEST_CAUSE = 200


class Host:
    """Each public method is a request, and returns its reply."""

    def __init__(self) -> None:
        self._bot: Any = None
        self._folder = ""
        self._seeder = Seeder()
        sys.meta_path.insert(0, self._seeder)

    def start(self) -> str:
        return DONE

    def make(self, path: Path, name: str, seed: int, luck: float | None, fixed: bool) -> str:
        self._bot, self._folder = None, f"{path.parent}{os.sep}"
        self._seeder.seed(luck, seed if fixed else None)
        try:
            maker = load_class(path, name)
            self._bot = maker(seed=seed) if signature(maker).parameters else maker()
        except NoBot as error:
            return f"{FAILED}could not be loaded: {error}"
        except BaseException as error:
            return f"{FAILED}could not be loaded: it {self.blame(error)}"
        return DONE + ("learns" if getattr(self._bot, "finish", None) else "")

    def choose(self, view: View) -> str:
        move, frames = self._watched_choice(view)
        if isinstance(move, Move) and view.legal.allows(move):
            return f"{DONE}{move}"
        line = place([(frame.f_code.co_filename, frame.f_lineno) for frame in frames])
        if isinstance(move, Move):
            return f"{FAILED}made the illegal move {quote(move)}{line}; legal: {view.legal}"
        returned = "nothing" if move is None else quote(move)
        return f"{FAILED}returned {returned}, which is not a Move{line}"

    def finish(self, view: View) -> str:
        self._bot.finish(view)
        return DONE

    def blame(self, error: BaseException) -> str:
        frames = [(at.f_code.co_filename, line) for at, line in walk_tb(error.__traceback__)]
        detail = str(error)
        if isinstance(error, SyntaxError) and error.filename:
            frames.append((error.filename, error.lineno or 1))
            detail = error.msg
        detail = detail.replace(self._folder, "")  # which in a tournament differs from run to run
        cause = f"{type(error).__name__}: {detail}" if detail else type(error).__name__
        return f"raised {cause[:LONGEST_CAUSE]}{place(frames[::-1])}"

    def _watched_choice(self, view: View) -> tuple[object, list[FrameType]]:
        """The bot's answer, and the frame of its `choose`, which keeps the line that returned."""
        frames = []

        def watch(frame: FrameType, *_: object) -> None:
            sys.setprofile(None)  # Watching every call would slow the bot down.
            frames.append(frame)

        sys.setprofile(watch)
        return self._bot.choose(view), frames


def _end_children_with_this_process() -> None:
    """Windows has no process group to kill, but it ends a job's processes with its owner."""
    if sys.platform == "win32":
        import ctypes

        system, extended_limits, kill_on_close = ctypes.windll.kernel32, 9, 0x2000
        limits = (ctypes.c_uint32 * 36)(0, 0, 0, 0, kill_on_close)  # The flags are word 5.
        job = system.CreateJobObjectW(None, None)
        system.SetInformationJobObject(job, extended_limits, limits, ctypes.sizeof(limits))
        system.AssignProcessToJobObject(job, ctypes.c_void_p(system.GetCurrentProcess()))


def main() -> None:
    requests, replies = take_pipes()
    # A crash, or being stopped for time, sends the stack in place of a reply, even from C code.
    faulthandler.enable(replies, all_threads=False)
    _end_children_with_this_process()
    if sys.platform != "win32":
        faulthandler.register(signal.SIGTERM, replies, all_threads=False, chain=True)
        os.register_at_fork(after_in_child=lambda: os.dup2(0, replies.fileno()))
    gc.freeze()  # so that collecting after a bot takes no time
    host = Host()
    for seconds, method, *arguments in received(requests):
        if sys.platform == "win32":  # which ends a process with no signal that it could answer
            faulthandler.dump_traceback_later(seconds, file=replies)
        try:
            reply = getattr(host, method)(*arguments)
        except BaseException as error:
            reply = FAILED + host.blame(error)
        if sys.platform == "win32":
            faulthandler.cancel_dump_traceback_later()
        replies.write(reply.replace("\n", " ").encode(errors="replace") + b"\n")
        replies.flush()
