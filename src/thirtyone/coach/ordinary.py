"""An ordinary player, as the coach imagines one beside the expert.

They keep their best cards with the odd slip, knock on a good score, bet a little more on a good
hand and dislike folding. `benchmarks/calibration.py` shows how well these numbers do.
"""

from functools import lru_cache

import numpy as np

from thirtyone.engine import THIRTY_ONE, Rules
from thirtyone.playout import Batch, Moves, moves
from thirtyone.playout.batch import BETTING, DISCARDING, TURN
from thirtyone.playout.hands import HANDS, NUMBER, POINTS, Floats, Ints, scores
from thirtyone.playout.tells import DRAWS_SINCE_TAKING

SLIPS = 0.02
"""How often anyone does a given senseless thing."""

KNOCKS_ON = np.array([23, 24, 25])
"""By round, the last for all later ones: the score on which they knock half the time."""
LIKES = np.array([16, 19, 21, 23, 24, 25])
"""Likewise: the score that they are as likely as not to think strong."""
SPREAD = 1.8
"""The points over which such an opinion changes."""

FOLD, CALL, SMALL_BET, LARGE_BET, DRAW, TAKE, KNOCK = range(7)
"""Kinds of move. A $1 bet counts as a call, a raise as a bet, and standing as a draw."""
SMALL_DOLLARS = 3
"""What their small bet adds to the highest."""
LARGE_DOLLARS, LARGE_POTS = 10, 1 / 3
"""A bet is large if it adds more than both."""
BETS_SMALL, BETS_LARGE = (0.12, 0.25), (0.005, 0.1)
"""How often, with a weak hand and with a strong one."""
FOLDS_WEAK, HALFWAY_PRICE = 0.45, 10
"""How often they fold a weak hand to a huge bet, and the price at which it is half as often."""

TAKES_FOR = 1.5
"""The gain in points for which they take the discard half the time."""
SPARE_POINT = 0.15
"""What any point in a hand is worth to them, beside one that scores."""
CARELESSNESS = 0.8
"""The points by which a throw must be worse to be e times rarer."""

_KINDS = np.array([CALL, CALL, CALL, FOLD, DRAW, TAKE, DRAW, KNOCK, DRAW])
"""By action."""
_OTHER_THREE = np.array([[1, 0, 0, 0], [2, 2, 1, 1], [3, 3, 3, 2]])


def kinds(made: Moves, before: Batch) -> Ints:
    """Of moves that could be made in `before`, a batch of one."""
    bets = np.isin(made.action, (moves.BET, moves.RAISE)) & (made.detail > 1)
    large = made.detail - before.highest_bet > max(LARGE_DOLLARS, LARGE_POTS * before.pot[0])
    return np.where(bets, np.where(large, LARGE_BET, SMALL_BET), _KINDS[made.action])


def knocking(batch: Batch, rows: Ints, points: Floats) -> Floats:
    """How often they knock on each of those scores."""
    level = KNOCKS_ON.take(batch.round[rows] - 1, mode="clip")
    return _beyond(points, level, SPREAD) * batch.may_knock(rows, points)


def betting(batch: Batch, rows: Ints, points: Floats) -> Floats:
    """By kind and score: how often they make such a move."""
    price = batch.highest_bet[rows] - batch.bets[rows, batch.mover[rows]]
    strong = _beyond(points, LIKES.take(batch.round[rows] - 1, mode="clip"), SPREAD)
    folds = FOLDS_WEAK * (1 - strong) * price / (price + HALFWAY_PRICE)
    small, large = (np.interp(strong, (0, 1), ends) for ends in (BETS_SMALL, BETS_LARGE))
    staying = np.array([1 - small - large, small, large])
    return np.array([folds, *(1 - folds) * staying], np.float32)


def taking(gains: Floats) -> Floats:
    """How often they take a discard that would add `gains` to their score."""
    tempted = _beyond(gains, TAKES_FOR, 1) * (gains > 0)
    return np.asarray(SLIPS + (1 - 2 * SLIPS) * tempted, np.float32)


@lru_cache(maxsize=8)
def appeal(rules: Rules) -> Floats:
    """By hand: how much they like it. Nothing compares with one that wins at once."""
    points = scores(rules)
    liking = points * (1 + (points >= THIRTY_ONE)) + SPARE_POINT * POINTS[HANDS].sum(axis=1)
    return np.asarray(liking, np.float32)


def keeping(kept: Floats, others: Floats) -> Floats:
    """How often a hand is `kept` out of four cards, given its appeal and that of the `others`."""
    odds = np.exp(np.minimum((others - kept) / CARELESSNESS, 50))  # more would overflow
    keeps: Floats = SLIPS + 1 / (1 + odds.sum(axis=0))
    return keeps


def choose(batch: Batch, rows: Ints, dice: Floats) -> Moves:
    """Their move in each of `rows`, given dice from 0 up to 1."""
    place, phase = batch.mover[rows], batch.phase[rows]
    cards = batch.hands[rows, place].T
    cards[3] = np.where(phase == DISCARDING, cards[3], batch.top[rows])
    left = NUMBER[tuple(cards[_OTHER_THREE])]
    points, liking = scores(batch.rules)[left], appeal(batch.rules)[left]
    liking[3, batch.tells[rows, place, DRAWS_SINCE_TAKING] == 0] = 0  # a taken card stays
    action = np.where(phase == TURN, _turn(batch, rows, points, dice), moves.DISCARD)
    detail = cards[liking.argmax(axis=0), np.arange(len(rows))]
    if (bets := phase < TURN).any():
        action[bets], detail[bets] = _bet(batch, rows[bets], points[3, bets], dice[bets])
    return Moves(action, detail)


def _turn(batch: Batch, rows: Ints, points: Floats, dice: Floats) -> Ints:
    """`points` is by card thrown, the top discard last, and by row."""
    now, with_top = points[3], points[:3].max(axis=0)
    knocks = (dice < knocking(batch, rows, now)) & (with_top < THIRTY_ONE)
    draw = np.where(batch.stock_size[rows], moves.STOCK, moves.STAND)
    takes = (with_top - now > TAKES_FOR) | (with_top >= THIRTY_ONE)
    return np.where(knocks, moves.KNOCK, np.where(takes, moves.TAKE, draw))


def _bet(batch: Batch, rows: Ints, points: Floats, dice: Floats) -> Moves:
    highest = batch.highest_bet[rows]
    kind = (betting(batch, rows, points).cumsum(axis=0)[:-1] <= dice).sum(axis=0)
    large = np.maximum(2 * LARGE_DOLLARS, batch.pot[rows])
    added = np.select([kind == LARGE_BET, kind == SMALL_BET], [large, SMALL_DOLLARS], highest == 0)
    total = np.minimum(highest + added, batch.cap(rows))
    wagers = (total > highest) & (batch.phase[rows] == BETTING)
    action = np.where(wagers, np.where(highest, moves.RAISE, moves.BET), moves.CALL)
    return Moves(np.where(kind == FOLD, moves.FOLD, action), total)


def _beyond(points: Floats, level: Ints | float, spread: float) -> Floats:
    """Rises smoothly from 0 to 1, through a half at `level`."""
    rising: Floats = 1 / (1 + np.exp((level - points) / spread))
    return rising
