"""How a player's cards ran. It is counted exactly, and owes nothing to how well they played."""

from collections import Counter
from functools import lru_cache
from itertools import combinations, pairwise, product

from thirtyone.engine import DECK, STOCK, SUITS, Rules, score
from thirtyone.files.record import GameRecord

from .points import outs
from .results import Cards


def cards_of(record: GameRecord, seat: int) -> Cards:
    views = [game.view(seat) for game in record.positions()]
    draws = [
        (before, after)
        for (before, after), move in zip(pairwise(views), record.moves, strict=True)
        if before.to_move == seat and move == STOCK
    ]
    hands, dealt = _hands_by_score(record.rules), views[0].score
    worse = sum(number for points, number in hands.items() if points < dealt)
    return Cards(
        deal=(worse + hands[dealt] / 2) / hands.total(),
        draws=len(draws),
        improved=sum(after.score > before.score for before, after in draws),
        expected=sum(len(outs(before)) / len(before.unseen) for before, _ in draws),
    )


@lru_cache(maxsize=8)
def _hands_by_score(rules: Rules) -> Counter[float]:
    """How many of the 22,100 hands have each score.

    No suit is better than another, so one choice of suits stands for all that are like it.
    """
    a, b, c, _ = ([card for card in DECK if card.suit == suit] for suit in SUITS)
    one_suit = combinations(a, 3)
    two_suits = ((*pair, odd) for pair in combinations(a, 2) for odd in b)
    counts: Counter[float] = Counter()
    for hands, choices_of_suits in ((one_suit, 4), (two_suits, 12), (product(a, b, c), 4)):
        for hand in hands:
            counts[score(hand, rules=rules)] += choices_of_suits
    return counts
