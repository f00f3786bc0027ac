"""How hard each rung of the ladder is: `medium` plays it in the player's seat.

Usage: ladder.py [MATCHES]
"""

import sys
from dataclasses import replace
from math import sqrt
from statistics import median

from thirtyone.bots import finish, make_bot
from thirtyone.engine import Player
from thirtyone.practice.rungs import RUNGS, Rung
from thirtyone.table import Match


def play(rung: Rung, seed: int) -> tuple[bool, int]:
    """Whether `medium` won, and after how many games that was decided."""
    players = [Player(*each) for each in (("You", "medium"), *rung.rivals)]
    bots = [make_bot(each.level, seed=10 * seed + seat) for seat, each in enumerate(players)]
    match = Match(replace(rung.setup, players=tuple(players), seed=seed))
    while True:
        while (seat := match.to_move) is not None:
            match.play(bots[seat].choose(match.view(seat)))
        if match.over or not match.standings.chips[0]:
            return 0 in match.standings.winners, match.standings.played
        for seat, bot in enumerate(bots):
            finish(bot, match.view(seat))
        match.deal()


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
