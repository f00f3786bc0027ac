"""The server's kinds of lane, which many tables share."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from thirtyone.driver.lanes import Lane, T
from thirtyone.store import StoreError

_BEHIND_THE_TABLES = 5
"""How much a worker lowers its priority."""


class Share(Lane):
    """One visitor's way into a lane, a job at a time, so that visitors take turns."""

    def __init__(self, lane: Lane, turn: asyncio.Lock) -> None:
        self._lane, self._turn = lane, turn

    def run(self, work: Callable[[], T]) -> asyncio.Future[T]:
        async def in_turn() -> T:
            async with self._turn:
                return await self._lane.run(work)

        return asyncio.create_task(in_turn())


class Saver(Lane):
    """Each save may wait for a locked store, and a server that is stopping cannot wait for all."""

    _round = 0

    def run(self, work: Callable[[], T]) -> asyncio.Future[T]:
        def in_round(round: int) -> T:
            if round != self._round:
                raise StoreError("the server is stopping")
            return work()

        return super().run(partial(in_round, self._round))

    def fail_waiting(self) -> None:
        self._round += 1


class Worker(Lane):
    """Work that takes seconds, done in another process. It and its result must pickle."""

    _pipe: Any = None

    def do(self, work: Callable[[], object]) -> object:
        try:
            self._pipe = self._pipe or _spawn()
            self._pipe.send(work)
            return self._pipe.recv()
        except (EOFError, OSError):
            self._pipe = None
            raise


def _spawn() -> Any:
    context = multiprocessing.get_context("spawn")  # A fork would hold the server's sockets open.
    near, far = context.Pipe()
    with far:
        context.Process(target=_work, args=(far,), daemon=True).start()
    return near


def _work(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle.
    if sys.platform != "win32":
        os.nice(_BEHIND_THE_TABLES)
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(pipe.recv()())


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
