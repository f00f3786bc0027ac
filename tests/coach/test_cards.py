"""How a player's cards ran."""

import subprocess
import sys
from itertools import combinations
from random import Random
from statistics import fmean, stdev

import pytest
from support import stacked

from thirtyone import Move, Rules, make_bot, score
from thirtyone.coach import review_of
from thirtyone.engine import DECK, shuffled
from thirtyone.files.record import GameRecord

TABLE = ("Alice", "Bob")


@pytest.mark.parametrize("rules", [{}, {"three_of_a_kind": 0}, {"three_aces": True}])
def test_the_deal_and_the_draws_are_counted_exactly(rules):
    rules = Rules(stakes="lives", **rules)
    deck = stacked("AS 9S 2H", "2C 4D 7H", then="3D 5S 6C")
    moves = "stock, discard 2H, knock, stock, discard 6C"
    record = GameRecord(TABLE, rules, (3, 3), 1, deck, tuple(map(Move.parse, moves.split(","))))
    scores = [score(hand, rules=rules) for hand in combinations(DECK, 3)]
    deal = fmean((each < 20) + (each == 20) / 2 for each in scores)
    # Any of 11 spades helps the first draw, and only the 7 above the 5 help the second.
    assert review_of(record, 0, []).cards == pytest.approx((deal, 2, 1, 11 / 48 + 7 / 47))


@pytest.mark.parametrize("kinds", [("easy", "medium"), ("medium", "easy"), ("medium", "medium")])
def test_the_cards_run_neither_well_nor_badly_on_average(kinds):
    rng, bots, deals, draws = Random(1), [make_bot(kind, seed=1) for kind in kinds], [], []
    for number in range(300):
        record = GameRecord(TABLE, Rules(), (100, 100), number % 2, tuple(shuffled(rng)))
        while (seat := (game := record.end()).to_move) is not None:
            record = record.then(bots[seat].choose(game.view(seat)))
        cards = review_of(record, 0, []).cards
        deals.append(cards.deal - 1 / 2)
        draws.append(cards.improved - cards.expected)
    for luck in (deals, draws):
        assert abs(fmean(luck)) < 3 * stdev(luck) / len(luck) ** 0.5


def test_reading_a_review_needs_no_numpy():
    program = "import sys, thirtyone.coach; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
