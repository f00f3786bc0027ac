"""How soon a move reaches every seat of a busy server, and how much the page weighs.

    python benchmarks/server.py [SECONDS [TABLES]]

The load comes from this process and the server runs in another, both on loopback. Each table has
an address of its own, as a proxy would say. One more opens a review every two seconds.
Afterwards, a few tables play on while two pages open a long match that is only in the store. Last,
others' work must hold nobody up: a first puzzle beside match reviews, and a computer's moves while
returning players sit down against the expert, which reads their history.
"""

import asyncio
import gc
import json
import os
import secrets
import subprocess
import sys
import tempfile
import time
from itertools import count
from pathlib import Path
from random import Random
from statistics import median, quantiles

import psutil
from websockets.asyncio.client import connect

from thirtyone.bots import make_bot
from thirtyone.browser.protocol import digest
from thirtyone.browser.server.app import PAGE
from thirtyone.engine import ChosenOptions
from thirtyone.store import Store
from thirtyone.table import open_lobby

SECONDS, TABLES = [*map(int, sys.argv[1:]), *(60, 200)[len(sys.argv) - 1 :]]
SEATS, MOVES_A_SECOND = 4, 2
LONG_MATCH, BESIDE_IT = 10_000, 20
REVIEWERS, RETURNING, GAMES_EACH = 12, 30, 200
BROWSER = "one-browser-holds-every-name"
HEARTBEAT, PATIENCE = 10, 30
ORIGIN = "https://cards.example"
IDS = count()


class Seat:
    def __init__(self, socket, table, key):
        self.socket, self.table, self.key = socket, table, key
        self.state = {}
        self.pinged = time.perf_counter() - HEARTBEAT * Random(key).random()

    @classmethod
    async def at(cls, port, table, key=None):
        address = {"X-Forwarded-For": "10.{}.{}.{}".format(*Random(table).randbytes(3))}
        socket = await connect(
            f"ws://127.0.0.1:{port}/ws",
            origin=ORIGIN,
            additional_headers=address,
            proxy=None,
            ping_interval=None,
            max_queue=None,
        )
        return cls(socket, table, key or secrets.token_hex(16))

    async def send(self, type, **fields):
        id = str(next(IDS))
        await self.socket.send(json.dumps({"type": type, "id": id, "browser": BROWSER, **fields}))
        return id

    async def hear(self):
        message = json.loads(await self.socket.recv())
        if message["type"] == "refused":
            raise RuntimeError(message["reason"])
        self.state.update(message.get("changed", {}))
        return message

    async def ask(self, type, **fields):
        id = await self.send(type, table=self.table, key=self.key, **fields)
        while (await self.hear()).get("id") != id:
            pass

    def act(self, kind, target="", value=""):
        return {"kind": kind, "target": target, "value": value, "at": self.state["at"]}

    async def ping_if_due(self):
        if time.perf_counter() > self.pinged + HEARTBEAT:
            self.pinged = time.perf_counter()
            await self.send("ping")


async def everyone_past(seats, at):
    async with asyncio.timeout(PATIENCE):
        for seat in seats:
            while seat.state["at"] in (at, ""):
                await seat.hear()


async def open_table(port):
    table = secrets.token_hex(16)
    host, *guests = seats = [await Seat.at(port, table) for _ in range(SEATS)]
    await host.ask("open", name="Host")
    for number, guest in enumerate(guests):
        await guest.ask("enter")
        await guest.ask("act", **guest.act("sit", value=f"Guest {number}"))
    return seats


async def deal(seats):
    await seats[0].send("act", **seats[0].act("start"))
    await everyone_past(seats, "")


async def move(seats, rng):
    """Make a move, and return the seconds until every seat has heard of it."""
    while seats[0].state["game"]["result"]:
        at = seats[0].state["at"]
        for seat in seats:
            await seat.send("act", **seat.act("ready"))
        await everyone_past(seats, at)
    mover = seats[seats[0].state["game"]["to_move"]]
    offers = {each["kind"]: each for each in mover.state["offers"]}
    kind = next(each for each in ("bet", "call", "stock", "discard", "knock") if each in offers)
    if "knock" in offers and rng.random() < 0.15:
        kind = "knock"
    act = mover.act(kind, offers[kind]["target"], "1" * (kind == "bet"))
    began = time.perf_counter()
    await mover.send("act", **act)
    await everyone_past(seats, act["at"])
    return time.perf_counter() - began


async def play(seats, rng, delays, going):
    start = time.perf_counter() + rng.random() / MOVES_A_SECOND
    for turn in count():
        await asyncio.sleep(start + turn / MOVES_A_SECOND - time.perf_counter())
        if not going(turn):
            return
        delays.append(await move(seats, rng))
        for seat in seats:
            await seat.ping_if_due()


async def delays_at(tables, going):
    delays = []
    await asyncio.gather(*(play(seats, Random(n), delays, going) for n, seats in enumerate(tables)))
    return [1000 * delay for delay in delays]


async def review_for_ever(seat, reviews):
    while True:
        await seat.ask("act", **seat.act("review", "Host"))
        while not seat.state["reviewed"]:
            await seat.hear()
        reviews.append(seat.state["review"])
        await asyncio.sleep(2)


async def busy(server, tables, coached):
    reviews, rng = [], Random(0)
    while not coached[0].state["game"]["result"]:
        await move(coached, rng)
        await asyncio.sleep(0.02)
    for seat in coached[1:]:
        await seat.send("act", **seat.act("leave"))
    coach, spent = asyncio.create_task(review_for_ever(coached[0], reviews)), server.cpu_times()
    delays = await delays_at(tables, lambda turn: turn < SECONDS * MOVES_A_SECOND)
    cpu = sum(server.cpu_times()[:2]) - sum(spent[:2])
    coach.cancel()
    print(f"{TABLES} tables of {SEATS} for {SECONDS} s: {len(delays):,} moves", end="")
    print(f", {len(reviews)} reviews, {server.memory_info().rss / 1e6:.0f} MB")
    print(f"  half reach every seat within {median(delays):.1f} ms")
    print(f"  99% within {quantiles(delays, n=100)[-1]:.1f} ms, all within {max(delays):.0f} ms")
    print(f"  the server spends {1000 * cpu / len(delays):.2f} ms of CPU on each")


async def reopening(port, tables, tokens):
    pages, began = [await Seat.at(port, *tokens) for _ in range(2)], time.perf_counter()
    opened = asyncio.gather(*(page.ask("enter") for page in pages))
    delays = await delays_at(tables, lambda turn: not opened.done())
    await opened
    print(f"a match of {LONG_MATCH:,} games opens within {time.perf_counter() - began:.1f} s")
    print(f"  meanwhile, {len(delays)} moves at {len(tables)} other tables", end="")
    print(f" take {median(delays):.0f} ms, and {max(delays):.0f} ms at most")


async def alone(port, name, **fields):
    seat = await Seat.at(port, secrets.token_hex(16))
    await seat.ask("open", name=name, pace="instant", **fields)
    return seat


async def until(seat, wanted):
    async with asyncio.timeout(10 * PATIENCE):
        while not wanted(seat.state):
            await seat.hear()


async def against_the_computer(seat, going):
    """The milliseconds from each of its moves until the computer has answered."""
    delays = []
    while going(len(delays)):
        offers = {each["kind"]: each for each in seat.state["offers"]}
        kind = next(each for each in ("ready", "bet", "call", "knock", "stand") if each in offers)
        at, began = seat.state["at"], time.perf_counter()
        await seat.send("act", **seat.act(kind, value="1" * (kind == "bet")))
        await until(seat, lambda state, at=at: state["at"] != at and is_awaited(state))
        delays.append(1000 * (time.perf_counter() - began))
        await asyncio.sleep(0.06)
    return delays


def is_awaited(state):
    return state["game"]["to_move"] in (None, state["game"]["seat"])


async def beside_others(port):
    other = await alone(port, "Other", against="medium")
    await until(other, is_awaited)
    returning = [await alone(port, f"Player {n}", against="expert") for n in range(RETURNING)]

    async def first_moves(seat):
        await until(seat, is_awaited)
        return await against_the_computer(seat, lambda made: made < 3)

    ends = time.perf_counter() + 5
    own, *theirs = await asyncio.gather(
        against_the_computer(other, lambda _: time.perf_counter() < ends),
        *map(first_moves, returning),
    )
    print(f"{RETURNING} returning players sit down against the expert")
    print(
        f"  at another table, the computer answers in {median(own):.0f} ms, {max(own):.0f} at most"
    )
    print(f"  at their own, in {max(map(max, theirs)):.0f} ms at most")

    reviewers = [
        await alone(port, f"Player {n}", practice="review", match=2 + n) for n in range(REVIEWERS)
    ]
    await until(reviewers[0], lambda state: state["reviewed"])
    began = time.perf_counter()
    puzzler = await alone(port, "Newcomer", practice="puzzles")
    await until(puzzler, lambda state: state["game"])
    print(f"beside {REVIEWERS} match reviews, a first puzzle takes", end="")
    print(f" {time.perf_counter() - began:.1f} s")
    own = await against_the_computer(other, lambda made: made < 30)
    print(f"  and the computer answers in {median(own):.0f} ms, {max(own):.0f} at most")


def store_match(home, name, games):
    """Return the tokens of its table and of a seat."""
    tokens = [secrets.token_hex(16) for _ in range(2)]
    with Store.open(home) as store:
        choices, host = ChosenOptions({"chips": 10**6, "max_bet": 5}), (name, digest(tokens[1]))
        table = open_lobby(store, digest(tokens[0]), choices, host=host, against="easy")
        match, bot = table.match, make_bot("easy", seed=1)
        while len(match.records) < games:
            if match.to_move is None:
                match.deal()
            else:
                match.play(bot.choose(match.view(match.to_move)))
        table.tick(0)  # It asks for a save.
        for job in table.jobs():
            job.run()
    return tokens


async def measure(server, port, long_match):
    coached, *tables = [await open_table(port) for _ in range(TABLES + 1)]
    for seats in [coached, *tables]:
        await deal(seats)
    gc.collect()
    gc.disable()  # A pause of this process's would be put down to the server.
    await busy(server, tables, coached)
    await reopening(port, tables[:BESIDE_IT], long_match)
    await beside_others(port)


def main():
    size = sum(file.stat().st_size for file in PAGE.iterdir() if file.suffix != ".ts")
    print(f"the whole page: {size / 1000:.0f} KB")
    command = [sys.executable, "-m", "thirtyone", "serve", "--port", "0"]
    command += ["--chips", "100000", "--public-url", ORIGIN]
    with tempfile.TemporaryDirectory() as home:
        long_match, env = (
            store_match(Path(home), "Ann", LONG_MATCH),
            os.environ | {"THIRTY_ONE_HOME": home},
        )
        for number in range(RETURNING):
            store_match(Path(home), f"Player {number}", GAMES_EACH)
        with psutil.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as server:
            try:
                server.stdout.readline()
                port = int(server.stdout.readline().rpartition(":")[2].strip("/\n"))
                asyncio.run(measure(server, port, long_match))
            finally:
                server.kill()


if __name__ == "__main__":
    main()
