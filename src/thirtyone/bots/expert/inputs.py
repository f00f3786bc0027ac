"""A position as the numbers that the network reads. Changing them means training it again.

They come from the mover's own cards and from what everyone saw. Each helper gives a list of
blocks, with a line for each input and a column for each position, scaled to be near 1.
"""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from thirtyone.engine import THIRTY_ONE
from thirtyone.playout import Batch, tells
from thirtyone.playout.batch import BETTING, MEMBERS, NEXT, NOBODY, OVER
from thirtyone.playout.hands import POINTS, SUIT, VALUE, Floats, Ints

from .options import THROWS, Options
from .prospects import BEST_TWO, HIGHEST, ONE_SUIT, TOTAL, Prospects, prospects

Blocks = list[NDArray[Any]]

STEPS = np.array([14, 18, 20, 22, 25, 29], np.float32)
"""A score is also read as how far it is past each of these, since its meaning is far from even."""

_LOG = (np.log1p(np.arange(1000)) / 2).astype(np.float32)
_FIFTIES = (np.arange(151) / 50).astype(np.float32)
_FIVE_OVER = 5 / np.arange(53, dtype=np.float32).clip(1)  # every card can have been seen
_TENS = np.append(0, POINTS).astype(np.float32) / 10
_HIGHEST, _BEST_TWO, _TOTAL = HIGHEST / 10, BEST_TWO / 10, TOTAL / 10
_UNSEEN = _TOTAL / 2 - 3
_SHORT_OF_31 = (THIRTY_ONE - POINTS).astype(np.float32)
_SUIT_STARTS = 13 * SUIT
_SUITS = 13 * np.arange(4)[:, None, None, None]
_ALIKE = sum(1 << 13 * suit for suit in range(4)) << VALUE
_COUNT = MEMBERS.sum(axis=1)
_PHASES = np.arange(OVER)[:, None]
_CARD_SETS = slice(tells.KNOWN, tells.PASSED + 1)
_BETTING_TELLS = np.array([tells.PUSHES, tells.LAST_PUSH, tells.MOST_CALLED])
_DECK = (1 << 52) - 1


def inputs(batch: Batch, found: Options, habits: Floats | None = None) -> Floats:
    """By input and position. `habits` is by row, place and habit, for a network that reads them."""
    rows = found.rows
    place = batch.mover[rows]
    follower = NEXT[batch.still_in[rows], place]
    rival, crowd = _crowd(batch, rows, place, follower)
    told = batch.tells[rows, np.array([place, rival, follower])].transpose(2, 0, 1).copy()
    unseen = _DECK & ~(batch.shown[rows] | (1 << found.cards).sum(axis=0))
    table = prospects(batch.rules)
    blocks = [
        *_hands(table, found, unseen),
        *_suits(table, found, unseen, told[tells.KNOWN, 0], told[_CARD_SETS, 2]),
        *_card_play(told[:, :2]),
        *_situation(batch, found, place),
        *crowd,
    ]
    if batch.rules.for_lives:
        blocks += _lives(batch, rows, place, rival)
    else:
        blocks += _money(batch, found, told[:, :2])
    if habits is not None:
        blocks.append(habits[rows, rival].T)
    return np.concatenate(blocks, axis=None, dtype=np.float32).reshape(-1, len(rows))


def _log(*amounts: Ints) -> Floats:
    return _LOG.take(amounts, mode="clip")


def _for_all(rows: Ints, *rules: float) -> Floats:
    return np.array(rules, np.float32).repeat(len(rows))


@cache
def _strengths(table: Prospects) -> tuple[NDArray[Any], NDArray[Any]]:
    values = np.array([(table.score - 20) / 5, (table.in_one - 23) / 3, (table.worth - 25) / 2])
    return values, np.tanh((table.score - STEPS[:, None]) / 2)


def _hands(table: Prospects, found: Options, unseen: Ints) -> Blocks:
    """The best hand within reach, and how the others differ. Dead cards are no outs."""
    values, steps = _strengths(table)
    outs = np.bitwise_count(table.outs.take(found.hands, axis=1) & unseen)
    shares = outs * _FIVE_OVER.take(np.bitwise_count(unseen))
    each = np.concatenate([values.take(found.hands, axis=1), shares])
    best = each[:, 1].copy()
    each -= best[:, None]
    each[:, 1] = best
    return [each, steps.take(found.hands[:2], axis=1)]


def _suits(table: Prospects, found: Options, unseen: Ints, mine: Ints, theirs: Ints) -> Blocks:
    """What the next player has shown in the suit of this hand, and of each card it may throw."""
    cards = np.concatenate([table.lead.take(found.hands[:1]), found.detail[THROWS]])
    suits, points = _SUIT_STARTS.take(cards), _TENS[1:].take(cards)
    in_suit = theirs[:, None] >> suits & ONE_SUIT
    return [
        points,
        _BEST_TWO.take(in_suit[0]),
        _HIGHEST.take(in_suit[1:]),
        _UNSEEN.take(unseen >> suits & ONE_SUIT),
        BEST_TWO.take(in_suit[0]) == _SHORT_OF_31.take(cards),
        np.bitwise_count(theirs[0] & _ALIKE.take(cards[1:])),
        mine >> cards & 1,
    ]


def _card_play(told: Ints) -> Blocks:
    """What the mover and the rival have given away by their turns."""
    by_suit = told[_CARD_SETS] >> _SUITS & ONE_SUIT
    known, spurned = _TOTAL.take(by_suit[:, 0]), _HIGHEST.take(by_suit[:, 1:])
    most = known.max(axis=0)
    collected = np.logical_and(known == most, known)
    return [
        most,
        np.bitwise_count(told[tells.KNOWN]),
        spurned.max(axis=0),
        (spurned * collected[:, None]).max(axis=0),
        _TENS.take(told[tells.LAST_THROWN]),
        _LOG.take(told[tells.DRAWS : tells.DRAWS_SINCE_TAKING + 1]),
    ]


def _situation(batch: Batch, found: Options, place: Ints) -> Blocks:
    rules, rows = batch.rules, found.rows
    round_, still_in, knocker = batch.round[rows], batch.still_in[rows], batch.knocker[rows]
    players, behind = _COUNT.take(still_in), _COUNT.take(still_in >> place + 1)
    knocked = knocker != NOBODY
    to_come = (knocker - place - 1) % batch.players * knocked
    flags = [
        knocked,
        round_ == 1,
        round_ == 2,
        behind == 0,
        players - behind == 1,
        batch.stock_size[rows] <= players,
    ]
    house = [rules.three_aces, not rules.three_of_a_kind, max(rules.knock_min - 15, 0) / 10]
    return [
        batch.phase[rows] == _PHASES,
        np.array(flags),
        _log(round_, players - 2, behind, to_come, rules.knock_round - round_),
        _TENS[1:].take(found.cards[3]),
        _for_all(rows, *house),
    ]


def _money(batch: Batch, found: Options, told: Ints) -> Blocks:
    rules, rows, price = batch.rules, found.rows, found.price
    pot, highest = batch.pot[rows], batch.highest_bet[rows]
    room = batch.means[rows] - highest
    if rules.max_bet:
        room = np.minimum(room, 3 * rules.max_bet)
    if rules.betting != "round":
        room = room * (batch.phase[rows] == BETTING)
    push, age = told[tells.LAST_PUSH], batch.round[rows] - told[tells.PUSH_ROUND]
    stake = pot + price + 1
    return [
        _log(pot, price, room, highest) - 1,
        _LOG.take(told.take(_BETTING_TELLS, axis=0), mode="clip"),
        age == 0,
        (age == 1) & (push > 0),
        2 * push / stake,
        3 * price / stake,
        _FIFTIES.take(price, mode="clip"),
        room / (room + stake),
        room == 0,
        highest == 0,
        _for_all(rows, rules.betting == "once", rules.max_bet is not None),
    ]


def _lives(batch: Batch, rows: Ints, place: Ints, rival: Ints) -> Blocks:
    rules = batch.rules
    house = [
        rules.tied_knocker == "loses",
        rules.showdown_costs == "all",
        rules.thirty_one_costs == "lowest",
    ]
    return [
        np.minimum(batch.chips[rows, [place, rival]], rules.knock_penalty) == 1,
        _for_all(rows, *house),
    ]


def _crowd(batch: Batch, rows: Ints, place: Ints, follower: Ints) -> tuple[Ints, Blocks]:
    """The rival, and the opponents as a whole where there are several.

    The rival is the knocker, or else the last to push, or else whoever shows the most points.
    """
    if batch.players == 2:
        return follower, [np.zeros((6, len(rows)), np.float32)]
    places = np.arange(batch.players)[:, None]
    others = batch.members(rows).T & (places != place)
    told = batch.tells.take(rows, axis=0).T
    known = _TOTAL.take(told[tells.KNOWN].copy() >> _SUITS[:, 0] & ONE_SUIT).max(axis=0) * others
    pushed = told[tells.PUSH_ROUND] * batch.players + places * (told[tells.PUSHES] > 0)
    threat = np.where(places == batch.knocker[rows], np.inf, 10 * pushed + known)
    count = others.sum(axis=0)
    whole = [
        known.max(axis=0),
        np.where(others, known, np.inf).min(axis=0),
        known.sum(axis=0) / count,
        (_TENS.take(told[tells.LAST_THROWN]) * others).sum(axis=0) / count,
        *_log((others & (known == 0)).sum(axis=0), (told[tells.PUSHES] * others).sum(axis=0)),
    ]
    return np.where(others, threat, -1).argmax(axis=0), [np.array(whole) * (count > 1)]
