"""Which hands a rival is likely to hold, given all that the table has seen them do.

Each of the 22,100 hands has a weight, which follows the rival from move to move. A move
multiplies it by the chance that someone holding that hand would have made the move, and a
discard passes it on to the hands that could be left. Nothing that the rules allow is ruled out.

There are two sets of weights: for a rival who bets and knocks as the expert does, and for one
who does so as an ordinary player.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

import numpy as np

from thirtyone.bots.expert.policy import policy
from thirtyone.engine import DECK, THIRTY_ONE, Card, Move, Rules, View
from thirtyone.playout import Batch, Moves, history
from thirtyone.playout.batch import NOBODY, TURN
from thirtyone.playout.hands import HANDS, NUMBER, Flags, Floats, Ints, scores

from . import ordinary

MANNERS = EXPERT, ORDINARY = range(2)

CARDS: Ints = (1 << HANDS).sum(axis=1)
"""By hand: the set of its cards."""

REMEMBERED = 150
"""How many of a game's moves are read. Earlier ones say little about the hands now."""
SAMPLES = 4
"""How many hands of each score the expert is asked about."""

_PAIRS = np.array([HANDS[:, a] * len(DECK) + HANDS[:, b] for a, b in ((0, 1), (0, 2), (1, 2))])
_UNLIKELIEST = np.float32(1e-20)


class Belief:
    """About one rival's hand."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._scores = scores(rules)
        self._weights: Floats = np.ones((len(MANNERS), len(HANDS)), np.float32)
        self.weigh(self._scores < THIRTY_ONE)

    def weigh(self, chances: Floats | Flags) -> None:
        """Take in something that had those `chances`, by hand, or by manner and hand."""
        self._weights *= chances
        self._weights /= self._weights.sum(axis=1, keepdims=True)

    def acted(self, before: Batch, move: Move) -> None:
        """They bet, called, knocked or chose not to knock, in the position `before`."""
        _, levels, level_of = _by_score(self._rules)
        place, round_ = before.mover[0], int(before.round[0])
        highest, pot = int(before.highest_bet[0]), int(before.pot[0])
        (kind,) = ordinary.kinds(Moves.of([move]), highest, pot)

        asked = before.take(np.zeros(len(levels) * SAMPLES, np.int64))
        asked.hands[:, place, :3] = HANDS[self._typical().ravel()]
        options, chances = policy(asked, np.arange(len(asked)))
        alike = (chances * (ordinary.kinds(options, highest, pot) == kind)).sum(axis=1)
        if before.phase[0] == TURN:
            knocks = ordinary.knocking(levels, round_, self._rules)
            usual = knocks if kind == ordinary.KNOCKING else 1 - knocks
        else:
            usual = ordinary.betting(levels, round_, highest - before.bets[0, place])[kind]
        usual = usual + ordinary.SLIPS / 2
        # An expert who slips plays as others do, so even a move that it never makes tells a tale.
        sound = alike.reshape(-1, SAMPLES).mean(axis=1) + ordinary.SLIPS * usual
        self.weigh(np.array([sound, usual], np.float32).take(level_of, axis=1))

    def chose(self, top: int, *, taking: bool) -> None:
        """They took the card `top` from the discard pile, or left it."""
        takes = ordinary.taking(_gains(self._rules, top))
        self.weigh((takes if taking else 1 - takes) * ~_holds(top))

    def threw(self, card: int, taken: int | None) -> None:
        """They discarded `card`, having drawn `taken` from the discard pile, or from the stock."""
        swaps, appeal = _swaps(card), ordinary.appeal(self._rules)
        self._weights += self._weights.take(swaps, axis=1).sum(axis=1)
        possible = ~_holds(card) & (self._scores < THIRTY_ONE)
        if taken is not None and taken != card:
            possible &= _holds(taken)
        self.weigh(ordinary.keeping(appeal, appeal.take(swaps)) * possible)

    def drew_unseen(self, cards: Sequence[Card]) -> None:
        """They drew one of `cards` and kept their best three, while nobody was watching."""
        before = self._weights * np.float32(1 / len(cards))
        self._weights *= ordinary.SLIPS
        for card in cards:
            after = _improved(self._rules, card.index)
            self._weights += [np.bincount(after, weights, len(HANDS)) for weights in before]
        self.weigh(self._scores < THIRTY_ONE)

    def chances(self, view: View, seat: int) -> Floats:
        """By manner and hand: its weight, or 0 if it does not fit what `view` knows of `seat`."""
        fits = CARDS & ~_card_set(view.unseen) == _card_set(view.known(seat))
        fits &= self._scores < THIRTY_ONE
        if seat == view.knocker:
            fits &= self._scores >= view.rules.knock_min
        chances: Floats = np.maximum(self._weights, _UNLIKELIEST) * fits
        return chances

    def use_for(self, view: View, seat: int, card: Card) -> float:
        """The points that `card` would add to the hand of `seat`, on average."""
        gains = np.maximum(_gains(self._rules, card.index), 0)
        return float(np.average(gains, weights=self.chances(view, seat)[ORDINARY]))

    def _typical(self) -> Ints:
        """By score: some hands that make it, spread evenly over their weights."""
        ranked, levels, _ = _by_score(self._rules)
        total = np.cumsum(self._weights[EXPERT, ranked], dtype=float)
        ends = total[self._scores[ranked].searchsorted(levels, "right") - 1, None]
        shares = np.diff(ends, axis=0, prepend=0) * (np.arange(SAMPLES) + 0.5) / SAMPLES
        typical: Ints = ranked[total.searchsorted(ends - shares)]
        return typical


def read_rivals(view: View) -> dict[int, Belief]:
    """By seat, for the others who are still in."""
    *_, beliefs = _follow(view, view.still_in, deque(history(view), REMEMBERED))
    return beliefs


def readings(view: View) -> Iterator[dict[int, Belief]]:
    """What `read_rivals` gave before each move of the game, for as long as it read them all.

    Each has those who later folded too, and holds only until the next is asked for.
    """
    return _follow(view, view.order, islice(history(view), REMEMBERED))


def _follow(
    view: View, seats: Sequence[int], moments: Iterable[tuple[Batch, Move]]
) -> Iterator[dict[int, Belief]]:
    beliefs = {seat: Belief(view.rules) for seat in seats if seat != view.seat}
    taken = None
    for before, move in moments:
        yield beliefs
        belief, top = beliefs.get(view.order[before.mover[0]]), int(before.top[0])
        if belief is None:
            continue
        if move.card is not None:
            belief.threw(move.card.index, taken)
            continue
        if before.knocker[0] == NOBODY:
            belief.acted(before, move)
        if move.action in ("stock", "take", "stand"):
            belief.chose(top, taking=move.action == "take")
        taken = top if move.action == "take" else None
    yield beliefs


def _card_set(cards: Sequence[Card]) -> int:
    return sum(1 << card.index for card in cards)


def _holds(card: int) -> Flags:
    holds: Flags = CARDS & 1 << card != 0
    return holds


def _swaps(card: int) -> Ints:
    """Three rows by hand: what it becomes with `card` in place of each of its own."""
    swaps: Ints = NUMBER[card].take(_PAIRS)
    return swaps


def _gains(rules: Rules, card: int) -> Floats:
    """By hand: what keeping `card` does to its score."""
    gains: Floats = scores(rules).take(_swaps(card)).max(axis=0) - scores(rules)
    return gains


@lru_cache(maxsize=8)
def _by_score(rules: Rules) -> tuple[Ints, Floats, Ints]:
    """The hands from worst to best, the scores that there are, and by hand the place of its own."""
    return scores(rules).argsort(kind="stable"), *np.unique(scores(rules), return_inverse=True)


@lru_cache(maxsize=len(DECK))
def _improved(rules: Rules, card: int) -> Ints:
    """By hand: the best that it can become by drawing `card`."""
    hands = np.arange(len(HANDS))
    choices = np.vstack([hands, _swaps(card)])
    best = ordinary.appeal(rules).take(choices).argmax(axis=0)
    return np.where(_holds(card), hands, choices[best, hands])
