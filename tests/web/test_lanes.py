"""Slow work, shared among tables."""

import asyncio
import os
import subprocess
import sys
import threading
from functools import partial

import psutil
import pytest

from tests.web.rig import PATIENCE
from thirtyone.driver.lanes import Lane
from thirtyone.store import StoreError
from thirtyone.web.lanes import Saver, Share, Worker


def test_visitors_take_turns_however_much_one_asks_for():
    async def race():
        lane, done, gate = Lane(), [], threading.Event()
        lane.run(gate.wait)
        greedy, modest = Share(lane, asyncio.Lock()), Share(lane, asyncio.Lock())
        jobs = [greedy.run(partial(done.append, number)) for number in range(4)]
        jobs.append(modest.run(partial(done.append, "modest")))
        await asyncio.sleep(0)
        jobs.pop(2).cancel()
        gate.set()
        await asyncio.gather(*jobs)
        return done

    assert asyncio.run(race()) == [0, "modest", 1, 3]


def test_saves_that_are_waiting_fail_at_once_when_the_server_stops():
    async def stop():
        saver, gate = Saver(), threading.Event()
        Lane.run(saver, gate.wait)
        waiting = saver.run(lambda: "waited for the store")
        saver.fail_waiting()
        gate.set()
        with pytest.raises(StoreError):
            await waiting
        return await saver.run(lambda: "the last try")

    assert asyncio.run(stop()) == "the last try"


def test_a_worker_that_dies_fails_its_job_and_is_replaced():
    async def work():
        worker = Worker()
        first = await worker.run(os.getpid)
        with pytest.raises((EOFError, OSError)):
            await worker.run(partial(os._exit, 1))
        return {os.getpid(), first, await worker.run(os.getpid)}

    assert len(asyncio.run(work())) == 3


def test_a_busy_worker_ends_when_the_server_is_killed():
    program = (
        "from functools import partial; from thirtyone.web.lanes import Worker;"
        "Worker().do(partial(exec, 'print(flush=True); import time; time.sleep(120)'))"
    )
    with psutil.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as server:
        assert server.stdout.readline()
        children = server.children()
        server.kill()
        server.communicate(timeout=PATIENCE)  # Its children hold the pipe open too.
    assert children
