"""An ordinary player, as the coach imagines one beside the expert.

They keep their best cards with the odd slip, knock on a good score, bet a little more on a good
hand and dislike folding. `benchmarks/calibration.py` shows how well these numbers do.
"""

from functools import lru_cache

import numpy as np

from thirtyone.engine import THIRTY_ONE, Rules
from thirtyone.playout import Batch, Moves, moves
from thirtyone.playout.batch import BETTING, DISCARDING, NOBODY, TURN
from thirtyone.playout.hands import HANDS, NUMBER, POINTS, Floats, Ints, scores
from thirtyone.playout.tells import DRAWS_SINCE_TAKING

SLIPS = 0.02
"""How often anyone does a given senseless thing."""

KNOCKS_ON = np.array([23, 24, 25])
"""By round, the last for all later ones: the score on which they knock half the time."""
LIKES = np.array([16, 19, 21, 23, 24, 25])
"""Likewise: the score that they are as likely as not to think strong."""
WAVER = 1.8
"""The points over which such an opinion changes."""

FOLDING, QUIET, WAGERING, PLUNGING, KNOCKING = range(5)
"""Kinds of move. A quiet one is a draw, a call or a $1 bet, and a plunge is a large wager."""
WAGER_DOLLARS, PLUNGE_DOLLARS, PLUNGE_POTS = 3, 10, 1 / 3
"""Their wager adds the first to the highest bet. A plunge is one that adds more than the others."""
WAGERS_WITH, PLUNGES_WITH = (0.12, 0.25), (0.005, 0.1)
"""How often, with a weak hand and with a strong one."""
FOLDS_WEAK, DAUNTING_PRICE = 0.7, 10
"""How often they fold a weak hand to a huge bet, and the price at which it is half as often."""

TAKES_FOR = 1.5
"""The gain in points for which they take the discard half the time."""
SPARE_POINT = 0.15
"""What any point in a hand is worth to them, beside one that scores."""
CARELESSNESS = 0.8
"""The points by which a throw must be worse to be e times rarer."""

_OTHER_THREE = np.array([[1, 0, 0, 0], [2, 2, 1, 1], [3, 3, 3, 2]])


def knocking(points: Floats, round_: Ints | int, rules: Rules) -> Floats:
    """How often they knock on each of those scores."""
    allowed = (points >= rules.knock_min) & (round_ >= rules.knock_round)
    return _beyond(points, KNOCKS_ON.take(round_ - 1, mode="clip"), WAVER) * allowed


def betting(points: Floats, round_: Ints | int, price: Ints | int) -> Floats:
    """By kind and score: how often they make such a move when a call costs `price`."""
    strong = _beyond(points, LIKES.take(round_ - 1, mode="clip"), WAVER)
    folds = FOLDS_WEAK * (1 - strong) * price / (price + DAUNTING_PRICE)
    wagers, plunges = (np.interp(strong, (0, 1), ends) for ends in (WAGERS_WITH, PLUNGES_WITH))
    staying = np.array([1 - wagers - plunges, wagers, plunges])
    return np.array([folds, *(1 - folds) * staying], np.float32)


def kinds(made: Moves, highest: int, pot: int) -> Ints:
    """Of moves that are made when the highest bet and the pot are as given."""
    wagers = np.isin(made.action, (moves.BET, moves.RAISE)) & (made.detail > 1)
    large = made.detail - highest > max(PLUNGE_DOLLARS, PLUNGE_POTS * pot)
    return np.select(
        [wagers & large, wagers, made.action == moves.FOLD, made.action == moves.KNOCK],
        [PLUNGING, WAGERING, FOLDING, KNOCKING],
        QUIET,
    )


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
    keeps: Floats = SLIPS + 1 / (1 + np.exp((others - kept) / CARELESSNESS).sum(axis=0))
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
    may_knock = (batch.knocker[rows] == NOBODY) & (with_top < THIRTY_ONE)
    knocks = may_knock & (dice < knocking(now, batch.round[rows], batch.rules))
    draw = np.where(batch.stock_size[rows], moves.STOCK, moves.STAND)
    takes = (with_top - now > TAKES_FOR) | (with_top >= THIRTY_ONE)
    return np.where(knocks, moves.KNOCK, np.where(takes, moves.TAKE, draw))


def _bet(batch: Batch, rows: Ints, points: Floats, dice: Floats) -> Moves:
    highest = batch.highest_bet[rows]
    price = highest - batch.bets[rows, batch.mover[rows]]
    kind = (betting(points, batch.round[rows], price).cumsum(axis=0)[:-1] <= dice).sum(axis=0)
    plunge = np.maximum(2 * PLUNGE_DOLLARS, batch.pot[rows])
    added = np.where(
        kind == PLUNGING, plunge, np.where(kind == WAGERING, WAGER_DOLLARS, price == 0)
    )
    total = np.minimum(highest + added, batch.cap(rows))
    wagers = (total > highest) & (batch.phase[rows] == BETTING)
    action = np.where(wagers, np.where(price, moves.RAISE, moves.BET), moves.CALL)
    return Moves(np.where(kind == FOLDING, moves.FOLD, action), total)


def _beyond(points: Floats, level: Ints | float, waver: float) -> Floats:
    """Rises smoothly from 0 to 1, through a half at `level`."""
    rising: Floats = 1 / (1 + np.exp((level - points) / waver))
    return rising
