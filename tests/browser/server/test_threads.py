"""Slow work, shared among tables."""

import asyncio
import os
import threading
from functools import partial
from random import Random

import pytest
from rigs import BOB_WINS, start

from thirtyone import Game
from thirtyone import table as tables
from thirtyone.driver import AsyncDriver, InAnotherProcess, WorkThread
from thirtyone.engine import Setup
from thirtyone.engine.players import parse_players
from thirtyone.processes import WorkerLost
from thirtyone.store import Overtaken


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

        def submit(job):
            started.append(thread.submit(job.run))
            if len(started) > 1:
                gate.set()
            return started[-1]

        thread.submit(gate.wait)
        table = tables.start(Setup(parse_players("Ann,Bob"), decks=(BOB_WINS,)), store)
        table.tick(0)
        (driver := AsyncDriver(table, lambda: None, submit)).update()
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


@pytest.mark.parametrize("one_fails", [False, True])
def test_waiting_saves_share_a_commit_and_one_that_fails_spoils_no_other(store, one_fails):
    def save(key):
        with store.writing() as ledger:
            ledger.note(key, True)
            seen_outside.append(store.note("a"))
            if key == "b" and one_fails:
                raise Overtaken

    thread, seen_outside = WorkThread(together=store.in_one_commit), []
    busy, gate = threading.Event(), threading.Event()
    thread.submit(lambda: (busy.set(), gate.wait()))
    busy.wait()
    saves = [thread.submit(partial(save, key)) for key in "abc"]
    gate.set()
    assert [bool(each.exception()) for each in saves] == [False, one_fails, False]
    assert [store.note(key) for key in "abc"] == [True, None if one_fails else True, True]
    assert any(seen_outside) == one_fails


def test_a_bot_can_be_taught_in_another_process(store):
    start(store, "Ann,Bob:easy", games=2).play_out()
    screen = start(store, "Bob:expert,Ann")
    screen.rig.stalled = {"learn"}
    [job] = screen.step(Random(1)).rig.queue
    [pupil] = InAnotherProcess()(job.run)
    assert pupil.knows_history
    view = Game(BOB_WINS).view(1)
    assert view.legal.allows(pupil.bot.choose(view))
