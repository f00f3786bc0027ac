"""The course of a game, from the deal to its last move, for many rows at once."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from thirtyone.engine import ACTIONS, DECK, LAST_ROUND, THIRTY_ONE, WAGERS, Move, Rules

from . import tells
from .batch import BETTING, DISCARDING, MATCHING, NEXT, NOBODY, OVER, TURN, Batch
from .hands import Ints, numbers, scores

BET, CALL, RAISE, FOLD, STOCK, TAKE, DISCARD, KNOCK, STAND = range(len(ACTIONS))


_RICHEST = np.iinfo(np.int64).max


class Moves(NamedTuple):
    """Many moves, in two arrays of one shape."""

    action: Ints
    """Its place in `ACTIONS`."""
    detail: Ints
    """The amount of a bet or raise, or the card to discard. Other moves ignore it."""

    @staticmethod
    def of(moves: Iterable[Move]) -> Moves:
        pairs = [
            (ACTIONS.index(move.action), move.card.index if move.card else move.amount or 0)
            for move in moves
        ]
        return Moves(*np.array(pairs, np.int64).reshape(-1, 2).T)

    def move(self, *at: int) -> Move:
        action, detail = ACTIONS[self.action.item(*at)], self.detail.item(*at)
        if action == "discard":
            return Move(action, card=DECK[detail])
        return Move(action, amount=detail if action in WAGERS else None)


def deal(decks: Ints, chips: Ints, rules: Rules) -> Batch:
    """A game from each deck, top card first. `chips` is by row and place, and all above 0."""
    decks, chips = decks.astype(np.int64), chips.astype(np.int64)
    games, players = chips.shape
    rows, dealt = np.arange(games), 3 * players
    hands = np.zeros((games, players, 4), np.int64)
    hands[..., :3] = decks[:, :dealt].reshape(games, 3, players).swapaxes(1, 2)
    ante = np.minimum(chips.min(axis=1), 0 if rules.for_lives else rules.ante)
    batch = Batch(
        rules,
        phase=np.full(games, BETTING),
        mover=np.full(games, 0),
        round=np.full(games, 0),
        still_in=np.full(games, (1 << players) - 1),
        knocker=np.full(games, NOBODY),
        pot=ante * players,
        highest_bet=np.zeros(games, np.int64),
        means=chips.min(axis=1) - ante,
        top=decks[:, dealt].copy(),
        shown=1 << decks[:, dealt],
        stock_size=np.full(games, len(DECK) - dealt - 1),
        stock=decks[:, :dealt:-1].copy(),
        hands=hands,
        chips=chips - ante[:, None],
        chips_at_deal=chips,
        bets=np.zeros_like(chips),
        tells=np.zeros((games, players, len(tells.TELLS)), np.int64),
    )
    over = batch.scores(rows).max(axis=1) >= THIRTY_ONE
    batch.phase[over] = OVER
    _start_round(batch, rows[~over])
    return batch


def play(batch: Batch, rows: Ints, moves: Moves) -> None:
    """Make one move in each of `rows`. They are taken to be legal, and are not checked."""
    for action in np.flatnonzero(np.bincount(moves.action)).tolist():
        chosen = np.flatnonzero(moves.action == action)
        some = rows[chosen]
        _STEPS[action](batch, some, batch.mover[some], moves.detail[chosen])


def _note(batch: Batch, rows: Ints, place: Ints, tell: Callable[..., None], *what: Ints) -> None:
    theirs = batch.tells[rows, place]
    tell(theirs.T, *what)
    batch.tells[rows, place] = theirs


def _start_round(batch: Batch, rows: Ints) -> None:
    rules = batch.rules
    batch.round[rows] += 1
    batch.mover[rows] = NEXT[batch.still_in[rows], NOBODY]
    batch.phase[rows] = TURN
    if not rules.for_lives and rules.betting != "none":
        batch.bets[rows] = batch.highest_bet[rows] = 0
        _count_means(batch, rows)
        bets = (batch.cap(rows) > 0) & ((batch.round[rows] == 1) | (rules.betting == "round"))
        batch.phase[rows[bets]] = BETTING


# Betting


def _count_means(batch: Batch, rows: Ints) -> None:
    means = batch.chips.take(rows, axis=0) + batch.bets.take(rows, axis=0)
    batch.means[rows] = np.where(batch.members(rows), means, _RICHEST).T.copy().min(axis=0)


def _wager(batch: Batch, rows: Ints, place: Ints, total: Ints) -> None:
    size, push = total - batch.highest_bet[rows], total > 1
    _note(batch, rows[push], place[push], tells.pushed, size[push], batch.round[rows[push]])
    batch.highest_bet[rows] = total
    _pay(batch, rows, place, total - batch.bets[rows, place])
    _next_bettor(batch, rows, place)


def _call(batch: Batch, rows: Ints, place: Ints, _: Ints) -> None:
    price = batch.highest_bet[rows] - batch.bets[rows, place]
    _note(batch, rows, place, tells.called, price)
    _pay(batch, rows, place, price)
    _next_bettor(batch, rows, place)


def _fold(batch: Batch, rows: Ints, place: Ints, _: Ints) -> None:
    _note(batch, rows, place, tells.folded, batch.highest_bet[rows] - batch.bets[rows, place])
    batch.still_in[rows] -= 1 << place
    _count_means(batch, rows)
    _next_bettor(batch, rows, place)
    batch.phase[rows[np.bitwise_count(batch.still_in[rows]) == 1]] = OVER


def _pay(batch: Batch, rows: Ints, place: Ints, cost: Ints) -> None:
    batch.chips[rows, place] -= cost
    batch.bets[rows, place] += cost
    batch.pot[rows] += cost


def _next_bettor(batch: Batch, rows: Ints, place: Ints) -> None:
    following = batch.mover[rows] = NEXT[batch.still_in[rows], place]
    rows = rows[(following < place) | (batch.phase[rows] == MATCHING)]
    behind = batch.bets.take(rows, axis=0) < batch.highest_bet[rows][:, None]
    still_in = batch.still_in[rows]
    short = still_in & behind @ (1 << np.arange(batch.players))
    batch.phase[rows] = np.where(short, MATCHING, TURN)
    batch.mover[rows] = NEXT[np.where(short, short, still_in), NOBODY]


# Turns


def _stock(batch: Batch, rows: Ints, place: Ints, _: Ints) -> None:
    _note(batch, rows, place, tells.drew, batch.top[rows])
    batch.stock_size[rows] -= 1
    batch.hands[rows, place, 3] = batch.stock[rows, batch.stock_size[rows]]
    batch.phase[rows] = DISCARDING


def _take(batch: Batch, rows: Ints, place: Ints, _: Ints) -> None:
    _note(batch, rows, place, tells.took, batch.top[rows])
    batch.hands[rows, place, 3] = batch.top[rows]
    batch.phase[rows] = DISCARDING


def _discard(batch: Batch, rows: Ints, place: Ints, card: Ints) -> None:
    _note(batch, rows, place, tells.threw, card)
    hand = batch.hands[rows, place]
    hand = batch.hands[rows, place] = np.where(hand == card[:, None], hand[:, 3:], hand)
    batch.top[rows] = card
    batch.shown[rows] |= 1 << card
    over = scores(batch.rules).take(numbers(hand)) >= THIRTY_ONE
    batch.phase[rows[over]] = OVER
    _next_turn(batch, rows[~over], place[~over])


def _knock(batch: Batch, rows: Ints, place: Ints, _: Ints) -> None:
    batch.knocker[rows] = place
    batch.mover[rows] = NEXT[batch.still_in[rows], place]


def _stand(batch: Batch, rows: Ints, place: Ints, _: Ints) -> None:
    _next_turn(batch, rows, place)


def _next_turn(batch: Batch, rows: Ints, place: Ints) -> None:
    following = batch.mover[rows] = NEXT[batch.still_in[rows], place]
    knocker = batch.knocker[rows]
    round_ends = (following < place) & (knocker == NOBODY)
    spent = (batch.stock_size[rows] == 0) | round_ends & (batch.round[rows] == LAST_ROUND)
    showdown = np.where(knocker == NOBODY, spent, following == knocker)
    batch.phase[rows] = np.where(showdown, OVER, TURN)
    _start_round(batch, rows[round_ends & ~showdown])


_STEPS = (_wager, _call, _wager, _fold, _stock, _take, _discard, _knock, _stand)
