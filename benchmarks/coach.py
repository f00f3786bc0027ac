"""How long a hint and a game's review take, and how seldom the expert's own moves are flagged."""

import subprocess
import sys
import time
from random import Random

from thirtyone import Rules, make_bot
from thirtyone.coach import hint, review
from thirtyone.engine import shuffled
from thirtyone.files.record import GameRecord


def timed(function, *arguments, **more):
    start = time.perf_counter()
    function(*arguments, **more)
    return time.perf_counter() - start


def games(bot, players, count):
    rng, other = Random(1), make_bot("medium", seed=1)
    for number in range(count):
        table = tuple("ABCDEFGHI"[:players]), Rules(), (100,) * players, number % players
        record = GameRecord(*table, tuple(shuffled(rng)))
        while (seat := (game := record.end()).to_move) is not None:
            record = record.then((other if seat else bot).choose(game.view(seat)))
        if hasattr(bot, "finish"):
            bot.finish(record.end().view(0))
        yield record


if __name__ == "__main__":
    for players in (2, 9):
        played = list(games(make_bot("easy", seed=1), players, 12))
        views = [game.view(0) for each in played for game in each.positions() if game.to_move == 0]
        first, *hints = [timed(hint, view) for view in views]
        if players == 2:
            print(f"first hint, which builds the tables: {first:.3f} s (target: 0.3)")
        print(f"slowest later hint, {players} players: {max(hints):.3f} s (target: 0.3)")
        slowest = max(timed(review, [record], 0) for record in played)
        print(f"slowest review of a beginner, {players} players: {slowest:.2f} s (target: 2)")
    command = [sys.executable, "-m", "thirtyone", "hint", "AS", "KS", "2H", "--top", "3D"]
    whole = min(timed(subprocess.run, command, capture_output=True, check=True) for _ in range(3))
    print(f"the hint command, from start to exit: {whole:.2f} s")
    reviews = [review([record], 0) for record in games(make_bot("expert", seed=1), 2, 100)]
    share = sum(len(each.mistakes) for each in reviews) / sum(
        len(r.chances[0]) - 1 for r in reviews
    )
    print(f"a learning expert's own moves flagged: {share:.1%} (target: under 5%)")
