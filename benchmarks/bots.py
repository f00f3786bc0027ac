"""How fast the expert thinks, and how fast and how lean the arena runs."""

import sys
import time
import tracemalloc
from random import Random

from thirtyone import Game, make_bot
from thirtyone.arena import Contest, run
from thirtyone.engine import shuffled


def thinking_times(players, games):
    rng, bots, times = Random(1), [make_bot("expert", seed=n) for n in range(players)], []
    for _ in range(games):
        game = Game(shuffled(rng), chips=[100] * players)
        while game.to_move is not None:
            view, start = game.view(game.to_move), time.perf_counter()
            move = bots[view.seat].choose(view)
            times.append(time.perf_counter() - start)
            game.play(move)
        for seat, bot in enumerate(bots):
            bot.finish(game.view(seat))
    return sorted(times)


def arena_rate(games, jobs):
    start = time.perf_counter()
    run(Contest(("caller", "caller"), games, seed=1), jobs)
    return games / (time.perf_counter() - start)


def arena_memory(games):
    """The peak of the process that gathers results. Workers hold one block whatever the run."""
    tracemalloc.start()
    arena_rate(games, 2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


if __name__ == "__main__":
    if sys.argv[1:] == ["memory"]:
        for games in (100_000, 1_000_000):
            print(f"arena, {games:,} games: peak of {arena_memory(games):.2f} MB")
        sys.exit()
    times = thinking_times(9, 300)
    slowest = 1000 * times[len(times) * 99 // 100]
    print(f"expert, nine players: 99% of moves within {slowest:.2f} ms")
    one, two = arena_rate(20_000, 1), arena_rate(40_000, 2)
    print(f"arena, one core: {one:,.0f} games a second")
    print(f"arena, two cores: {two / one:.2f} times that")
