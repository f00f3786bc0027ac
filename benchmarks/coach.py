"""How long a hint and the grading of a game take, in CPU time.

Run it with OMP_NUM_THREADS=1, which the command sets for itself. NumPy's idle threads would
double these times.
"""

import resource
import subprocess
import sys
import time
from random import Random
from statistics import median

from thirtyone import Rules, hint, make_bot
from thirtyone.coach import review_game, review_of
from thirtyone.engine import shuffled
from thirtyone.files.record import GameRecord

GAMES = 6


def timed(function, *arguments):
    start = time.process_time()
    function(*arguments)
    return time.process_time() - start


def games(players):
    """A beginner in seat 0, among medium players."""
    rng, beginner, other = Random(1), make_bot("easy", seed=1), make_bot("medium", seed=1)
    for number in range(GAMES):
        table = tuple("ABCDEFGHI"[:players]), Rules(), (100,) * players, number % players
        record = GameRecord(*table, tuple(shuffled(rng)))
        while (seat := (game := record.end()).to_move) is not None:
            record = record.then((other if seat else beginner).choose(game.view(seat)))
        yield record


def spread(times):
    return f"median {median(times):.2f} s, slowest {max(times):.2f} s of {len(times)}"


if __name__ == "__main__":
    for players in (2, 9):
        played = list(games(players))
        views = [game.view(0) for each in played for game in each.positions() if game.to_move == 0]
        if players == 2:
            print(f"first review from stored grades: {timed(review_of, played[0], 0, ()):.3f} s")
        first, *hints = [timed(hint, view) for view in views]
        if players == 2:
            print(f"first hint, which loads NumPy and builds the tables: {first:.2f} s")
        print(f"a hint, {players} players: {spread(hints)}")
        reviews = [timed(review_game, record, 0) for record in played]
        print(f"grading a game of {len(views) / GAMES:.0f} decisions on average: {spread(reviews)}")
    command = [sys.executable, "-m", "thirtyone", "hint", "AS", "KS", "2H", "--top", "3D"]
    subprocess.run(command, capture_output=True, check=True)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"the hint command, from start to exit: {used.ru_utime + used.ru_stime:.2f} s")
