"""Runs the page's protocol in the browser's worker: its clock, its messages and its jobs."""

import asyncio
import json
import pickle
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any

from thirtyone.browser.protocol import Client, Service, ServiceOptions, encode
from thirtyone.store import Store, StoreError
from thirtyone.table import Job, attempt

_TIME_TO_DRAW = 0.2


class TableWorker:
    """`browser` is the object that table-worker.js makes."""

    def __init__(self, browser: Any, folder: str) -> None:
        self._browser, self._folder = browser, Path(folder)
        self._store = Store.open(self._folder)
        attempt(partial(self._store.history, 1))  # Opening it would make the first save late.
        self._service, self._client = Service(self._store, ServiceOptions()), Client()
        self._changed = asyncio.Event()
        self._visible = asyncio.Event()
        self._queues: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._store_lock = asyncio.Lock()
        """Held until a change is in the browser's storage, or has been undone."""

    def receive(self, text: str) -> None:
        self._service.receive(self._client, text, monotonic())
        self._changed.set()

    def set_hidden(self, hidden: bool) -> None:
        if hidden:
            self._visible.clear()
        else:
            self._visible.set()

    async def run(self) -> None:
        service = self._service
        async with asyncio.TaskGroup() as tasks:
            while True:
                self._changed.clear()
                service.tick(monotonic())
                for job in service.jobs():
                    tasks.create_task(self._do(job))
                for _, message in service.messages():
                    self._browser.send(encode(message).decode())
                wait = None if service.due is None else service.due - monotonic()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._changed.wait(), wait)

    async def dump(self) -> bytes | str:
        """The store's file, or the reason that it cannot be had."""
        from thirtyone.store.backup import dump

        result = await self._read(partial(dump, self._folder))
        return result if isinstance(result, bytes) else str(result)

    async def restore(self, data: Any, player: str) -> str:
        """As JSON: the refusal, or else the name to go on under and whether it is a guest's."""
        from thirtyone.store.backup import restore

        self._store.close()
        name = await self._write(partial(restore, self._folder, data.to_bytes(), player))
        if not isinstance(name, str):
            return json.dumps({"type": "refused", "reason": f"Not restored: {name}."})
        return json.dumps({"type": "restored", "name": name, "guest": self._store.is_guest(name)})

    async def _do(self, job: Job) -> None:
        async with self._queues[job.kind]:
            if job.kind == "grade":
                await self._wait_for_quiet()
            if job.cancelled:
                return
            if job.kind == "save":
                result = await self._write(job.run)
            elif job.kind in ("hint", "review"):
                result = await self._ask(self._browser.askCoach, job.run)
            elif job.kind == "grade":
                result = await self._ask(self._browser.askGrader, job.run)
            else:
                result = await self._read(job.run)
            self._service.finish(job, result, monotonic())
            self._changed.set()

    async def _wait_for_quiet(self) -> None:
        """A phone may have no core to spare until a move is saved and drawn, or a hint given."""
        await asyncio.sleep(_TIME_TO_DRAW)
        for kind in ("save", "hint"):
            async with self._queues[kind]:
                pass
        await self._visible.wait()

    async def _read(self, run: Callable[[], object]) -> object:
        async with self._store_lock:
            result = attempt(run)
        if isinstance(result, ModuleNotFoundError) and result.name == "numpy":
            await self._browser.installNumpy()
            async with self._store_lock:
                return attempt(run)
        return result

    async def _write(self, run: Callable[[], object]) -> object:
        async with self._store_lock:
            result = attempt(run)
            if isinstance(result, Exception):
                return result
            self._store.close()  # This moves SQLite's log into the file.
            cause = await self._browser.flush()
            return StoreError(cause) if cause else result

    async def _ask(self, worker: Callable[[bytes], Any], run: Callable[[], object]) -> object:
        try:
            answer = await worker(pickle.dumps(run))
        except Exception as error:
            return error
        return await self._read(partial(pickle.loads, answer.to_bytes()))
