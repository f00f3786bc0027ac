"""Child processes: how one is started, and a worker that runs functions for its parent.

`multiprocessing` cannot stop a busy worker, and its workers print a traceback if Ctrl-C comes
as they start.
"""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import IO, Any, TypeVar, cast

T = TypeVar("T")

SECONDS_TO_STOP = 5
"""For a worker to end its own children, before it is killed and they follow by themselves."""


class WorkerLost(Exception):
    """Something outside the program killed a worker."""


def start_python(*arguments: str, **options: Any) -> subprocess.Popen[bytes]:
    """Python, with pipes for its input and output. It leaves Ctrl-C to us, but heeds Ctrl-Z."""
    command = [sys.executable, *arguments]
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE} | options
    if sys.platform == "win32":
        options["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP
        return subprocess.Popen(command, **options)
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        return subprocess.Popen(command, **options)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def start_module(module: str, **options: Any) -> subprocess.Popen[bytes]:
    """Run `main()` of one of our modules, with nothing imported from the working folder."""
    # As in the command itself, Python's usual rate of collecting garbage would only cost time.
    start = "import gc, sys; gc.set_threshold(10_000); sys.path.append(sys.argv.pop())"
    code = f"{start}; import {module}; {module}.main()"
    return start_python("-P", "-c", code, str(Path(__file__).parents[1]), **options)


def take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """In a child: the pipes from and to its parent, moved off the standard input and output.

    So nothing that it reads or prints can disturb them. On Windows, too, importing NumPy hangs
    while another thread is reading a pipe on the standard input.
    """
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return pipes


class Worker:
    """A process that runs one function at a time, and ends the moment that its parent does."""

    def __init__(self) -> None:
        self._process = start_module(__name__)

    def call(self, task: Callable[[], T]) -> T:
        """What `task` returns or raises. Both it and that must pickle."""
        assert self._process.stdin is not None
        assert self._process.stdout is not None
        try:
            _send(task, self._process.stdin)
            result, error = pickle.load(self._process.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            raise WorkerLost("a process that was doing the work was killed") from None
        if error:
            raise error
        return cast(T, result)

    def stop(self) -> None:
        """End it, even in the middle of a task. Any thread may."""
        self._process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(SECONDS_TO_STOP)
        with suppress(OSError), self._process:  # Leaving the block closes its pipes.
            self._process.kill()


def _send(message: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def main() -> None:
    """A worker. It listens while it works, so as to notice that its parent has gone."""
    tasks: SimpleQueue[Callable[[], object]] = SimpleQueue()
    orders, results = take_pipes()

    def listen() -> None:
        with suppress(Exception):  # After a task that cannot be read, nobody would be listening.
            while True:
                tasks.put(pickle.load(orders))
        os._exit(0)

    def exit_anyway(lost: Any) -> None:
        """Python would print the SystemExit, and go on, if it came during a finalizer."""
        if lost.exc_type is SystemExit:
            os._exit(0)
        sys.__unraisablehook__(lost)

    sys.unraisablehook = exit_anyway
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # which ends its children first
    Thread(target=listen, daemon=True).start()
    with suppress(OSError):
        while True:
            try:
                _send((tasks.get()(), None), results)
            except Exception as error:
                _send((None, error), results)
