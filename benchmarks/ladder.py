"""How hard each rung of the ladder is: `medium` plays it in the player's seat.

Usage: ladder.py [MATCHES]
"""

import sys
from math import sqrt
from statistics import median

from thirtyone.bots import finish, make_bot
from thirtyone.engine import Player, Setup
from thirtyone.practice.rungs import RUNGS, Rung
from thirtyone.table.course import Course


def play(rung: Rung, seed: int) -> tuple[bool, int]:
    """Whether `medium` won, and after how many games that was decided."""
    players = [Player(*each) for each in (("You", "medium"), *rung.rivals)]
    bots = [make_bot(each.level, seed=10 * seed + seat) for seat, each in enumerate(players)]
    course = Course(Setup.on(rung.terms, players, seed=seed))
    while True:
        while (seat := course.to_move) is not None:
            course.play(bots[seat].choose(course.view(seat)))
        if course.over or not course.match.chips[0]:
            return 0 in course.match.winners, course.match.played
        for seat, bot in enumerate(bots):
            finish(bot, course.view(seat))
        course.deal()


def main(matches: int = 300) -> None:
    for number, rung in enumerate(RUNGS, 1):
        wins, lengths = zip(*(play(rung, seed) for seed in range(matches)), strict=True)
        chance = sum(wins) / matches
        margin = 1.96 * sqrt(chance * (1 - chance) / matches)
        print(
            f"| {number} | {rung.name} | {chance:.0%} ± {100 * margin:.0f} | {median(lengths):g} |",
            flush=True,
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
