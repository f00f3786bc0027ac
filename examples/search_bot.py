"""A Monte Carlo bot: it tries each move against imagined cards, and makes the best."""

from itertools import combinations, pairwise
from random import Random
from statistics import fmean

from thirtyone import Move, score

SAMPLES, KNOCK_ON, THIRTY_ONE_BONUS, SPITE = 40, 29, 8, 0.7


def worth(cards, view):
    """The score of the best three, and more for a 31, which wins at once."""
    best = max(score(three, rules=view.rules) for three in combinations(cards, 3))
    return best + THIRTY_ONE_BONUS * (best >= 31)


def prospects(move, view, first, second):
    """What our hand is worth after `move`, if those are the next two cards that we draw."""
    hand = [card for card in view.hand if card != move.card]
    hand += {"take": [view.top_discard], "stock": [first]}.get(move.action, [])
    later = hand if view.knocker is not None else [*hand, second]
    return (worth(hand, view) + 2 * worth(later, view)) / 3


def gift(move, view, game):
    """What the next player's hand is worth in an imagined game, with the card that we throw."""
    game.play(move)
    if game.to_move is None:
        return 0
    after_us = view.still_in[(view.still_in.index(view.seat) + 1) % len(view.still_in)]
    return worth([*game.view(after_us).hand, move.card], view)


class Searcher:
    def __init__(self, seed=None):
        self.rng = Random(seed)

    def choose(self, view):
        if view.phase in ("betting", "matching"):
            return view.legal.wager(1) if "bet" in view.legal.actions else Move("call")
        if "knock" in view.legal.actions and view.score >= KNOCK_ON:
            return Move("knock")
        # Every move meets the same draws and the same games, so that luck favours none.
        draws = list(pairwise(self.rng.sample(view.unseen, len(view.unseen))))
        games = [view.sample(self.rng) for _ in range(SAMPLES if view.legal.cards else 0)]

        def value(move):
            ours = fmean(prospects(move, view, *pair) for pair in draws)
            return ours - SPITE * sum(gift(move, view, game.copy()) for game in games) / SAMPLES

        return max((move for move in view.legal.moves() if move.action != "knock"), key=value)
