"""Shares a contest's blocks among processes, and watches for bots that hang."""

import faulthandler
import multiprocessing
import os
import signal
import sys
import time
from collections import deque
from collections.abc import Generator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from itertools import islice
from multiprocessing.synchronize import Event
from threading import Thread

from thirtyone.bots import is_own

from .block import Block, BotFault
from .contest import Contest
from .results import Results

_stop: Event
"""In a worker: set once nobody wants its results any more."""


def play_blocks(contest: Contest, jobs: int | None = None) -> Generator[Results, None, None]:
    """Each block's results in order, or BotFault. Only a few blocks are in hand at a time."""
    jobs = min(jobs or os.cpu_count() or 1, len(contest.blocks), 61)  # Windows allows no more
    context = multiprocessing.get_context("spawn")
    stop = context.Event()
    with ProcessPoolExecutor(jobs, context, _start_worker, (stop,)) as pool:
        try:
            submitted = (pool.submit(_play_block, contest, number) for number in contest.blocks)
            in_hand = deque(islice(submitted, 3 * jobs))
            while in_hand:
                results = in_hand.popleft().result()
                in_hand.extend(islice(submitted, 1))
                yield results
        except BrokenProcessPool:
            suspects = [kind for kind in contest.kinds if is_own(kind)] or contest.kinds
            raise BotFault(f"{' or '.join(suspects)} froze or ended its process") from None
        finally:
            stop.set()


def _start_worker(stop: Event) -> None:
    global _stop
    _stop = stop
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what bots print must not spoil results


def _play_block(contest: Contest, number: int) -> Results:
    """Play in a thread that can be left behind, while this one keeps the time."""
    if _stop.is_set():
        return Results.empty(len(contest.kinds))
    block = Block(contest, number)
    played: Future[Results] = Future()
    Thread(target=_fulfil, args=(played, block), daemon=True).start()
    calls, since = 0, time.monotonic()
    parent = multiprocessing.parent_process()
    try:
        while not wait([played], timeout=0.1).done:
            # A bot stuck inside C code stops this thread too; then only this ends the wait.
            faulthandler.dump_traceback_later(contest.patience + 5, exit=True)
            if parent and not parent.is_alive():
                os._exit(1)
            if _stop.is_set():
                return Results.empty(len(contest.kinds))
            if block.calls != calls:
                calls, since = block.calls, time.monotonic()
            elif time.monotonic() - since > contest.patience:
                raise block.fault(f"hung: it gave no answer in {contest.patience:g} s")
    finally:
        faulthandler.cancel_dump_traceback_later()
    return played.result()


def _fulfil(played: Future[Results], block: Block) -> None:
    try:
        played.set_result(block.play())
    except Exception as error:
        played.set_exception(error)
