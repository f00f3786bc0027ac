"""How soon a move reaches every seat of a busy server, and how much the page weighs.

The load comes from this process and the server runs in another, both on loopback. One more table
keeps the coach reviewing games throughout.
"""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from random import Random
from statistics import median, quantiles

from websockets.asyncio.client import connect

from thirtyone.web.app import PAGE

TABLES, SEATS, MOVES_A_SECOND = 50, 4, 2
SECONDS = int(sys.argv[1]) if sys.argv[1:] else 60


class Seat:
    def __init__(self, socket):
        self.socket, self.game = socket, None

    async def send(self, kind, **fields):
        await self.socket.send(json.dumps({"type": kind, **fields}))

    async def until(self, wanted):
        while True:
            message = json.loads(await self.socket.recv())
            if message["type"] == "refused":
                raise RuntimeError(message["reason"])
            self.game = message.get("game", self.game)
            if wanted(message):
                return message

    async def expect(self, kind):
        return await self.until(lambda message: message["type"] == kind)


async def everyone_past(seats, at):
    await asyncio.gather(
        *(seat.until(lambda said: said.get("game") and said["game"]["at"] != at) for seat in seats)
    )


async def open_table(port, sockets):
    origin, seats = f"http://127.0.0.1:{port}", []
    for _ in range(SEATS):
        line = connect(f"ws://127.0.0.1:{port}/ws", origin=origin, proxy=None)
        seats.append(Seat(await sockets.enter_async_context(line)))
    host, *guests = seats
    await host.send("open", name="Host", against="")
    table = (await host.expect("seated"))["table"]
    for number, guest in enumerate(guests):
        await guest.send("enter", table=table, key="")
        await guest.send("sit", name=f"Guest {number}")
        await guest.expect("seated")
    await host.send("option", name="chips", value="100000")
    await host.send("start")
    await everyone_past(seats, None)
    return seats


async def move(seats, rng):
    """Make a move, and return the seconds until every seat has heard of it."""
    while (game := seats[0].game)["result"]:
        for seat in seats:
            await seat.send("ready", at=game["at"])
        await everyone_past(seats, game["at"])
    mover = seats[game["to_move"]]
    actions = [each["action"] for each in mover.game["moves"]]
    choice = next(each for each in ("bet", "call", "stock", "take", "discard") if each in actions)
    if "knock" in actions and rng.random() < 0.15:
        choice = "knock"
    elif choice == "bet":
        choice = "bet 1"
    elif choice == "discard":
        choice += " " + rng.choice(mover.game["hand"]["cards"][:3])["card"]
    began = time.perf_counter()
    await mover.send("move", at=game["at"], moves=[choice])
    await asyncio.wait_for(everyone_past(seats, game["at"]), 10)
    return time.perf_counter() - began


async def play(seats, rng, delays):
    start = time.perf_counter() + rng.random() / MOVES_A_SECOND
    for turn in range(SECONDS * MOVES_A_SECOND):
        await asyncio.sleep(start + turn / MOVES_A_SECOND - time.perf_counter())
        try:
            delays.append(await move(seats, rng))
        except TimeoutError:
            return


async def review_for_ever(seat, reviews):
    while True:
        await seat.send("review", whole=False)
        reviews.append(await seat.expect("review"))
        await asyncio.sleep(0.1)


async def measure(port):
    delays, reviews, rng = [], [], Random(0)
    async with AsyncExitStack() as sockets:
        coached, *tables = [await open_table(port, sockets) for _ in range(TABLES + 1)]
        while not coached[0].game["result"]:
            await move(coached, rng)
            await asyncio.sleep(0.02)
        coach = asyncio.create_task(review_for_ever(coached[0], reviews))
        await asyncio.gather(*(play(seats, Random(n), delays) for n, seats in enumerate(tables)))
        coach.cancel()
    return delays, len(reviews)


def main():
    size = sum(file.stat().st_size for file in PAGE.iterdir() if file.suffix != ".ts")
    print(f"the whole page: {size / 1000:.0f} KB (target: under 150 KB)")
    command = [sys.executable, "-m", "thirtyone", "serve", "--port", "0", "--seed", "1"]
    with tempfile.TemporaryDirectory() as home:
        env = os.environ | {"THIRTY_ONE_HOME": home}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as server:
            try:
                port = int(server.stdout.readline().rpartition(":")[2].strip("/\n"))
                delays, reviews = asyncio.run(measure(port))
            finally:
                server.kill()
    print(f"{TABLES} tables of {SEATS} for {SECONDS} s: {len(delays):,} moves, {reviews} reviews")
    print(f"half reach every seat within {median(delays) * 1000:.1f} ms")
    print(f"99% within {quantiles(delays, n=100)[-1] * 1000:.1f} ms (target: 100 ms)")
    print(f"moves lost: {TABLES * SECONDS * MOVES_A_SECOND - len(delays)} (target: 0)")


if __name__ == "__main__":
    main()
