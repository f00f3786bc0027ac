"""Slow work, shared among tables."""

import asyncio
import os
import threading
from functools import partial

import pytest
from rigs import BOB_WINS

from thirtyone import table as tables
from thirtyone.browser.server.websocket import InAnotherProcess
from thirtyone.driver import AsyncDriver, WorkThread
from thirtyone.engine import Setup
from thirtyone.engine.players import parse_players
from thirtyone.processes import WorkerLost


def test_visitors_take_turns_however_much_one_asks_for():
    thread, done, gate = WorkThread(), [], threading.Event()
    thread.submit(gate.wait)
    jobs = [thread.submit(partial(done.append, number), "greedy") for number in range(4)]
    jobs.append(thread.submit(partial(done.append, "modest"), "modest"))
    jobs.pop(2).cancel()
    gate.set()
    for job in jobs:
        job.result()
    assert done == [0, "modest", 1, 3]


def test_a_save_that_is_waiting_gives_way_to_the_last_try(store):
    async def stop():
        thread, gate, started = WorkThread(), threading.Event(), []

        def start(job):
            started.append(thread.submit(job.run))
            if len(started) > 1:
                gate.set()
            return started[-1]

        thread.submit(gate.wait)
        table = tables.start(Setup(parse_players("Ann,Bob"), decks=(BOB_WINS,)), store)
        table.tick(0)
        (driver := AsyncDriver(table, lambda: None, start)).update()
        await driver.close()
        return [each.cancelled() for each in started], table.lost

    assert asyncio.run(stop()) == ([True, False], None)
    assert len(store.history()) == 1


def test_a_worker_that_dies_fails_its_job_and_is_replaced():
    call = InAnotherProcess()
    first = call(os.getpid)
    with pytest.raises(WorkerLost):
        call(partial(os._exit, 1))
    assert len({os.getpid(), first, call(os.getpid)}) == 3
