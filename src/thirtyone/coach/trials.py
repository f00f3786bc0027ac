"""Moves tried out: each is played to the end of the game on the same imagined deals."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from thirtyone.bots.expert.policy import pick, policy
from thirtyone.engine import FOLD, Move, View
from thirtyone.playout import Batch, Moves, play, settle
from thirtyone.playout.batch import OVER
from thirtyone.playout.hands import Flags, Floats, Ints

from . import ordinary
from .belief import EXPERT, ORDINARY, Belief
from .deals import imagine_deals

DEALS = {2: 600, 3: 480, 4: 400, 5: 360, 6: 320, 7: 300, 8: 280, 9: 260}
"""By the players still in. Counting deals and not seconds makes advice repeat."""
AFTER_A_KNOCK = 3
"""So many times more deals are played then, as they are soon over."""
EXPERT_SHARE = 0.25
"""Of the deals. In the rest, the rivals are ordinary players."""
DEEPEST_DOLLARS, DEEPEST_POTS = 100, 10
"""Imagined players bet no more than the larger of these from here on. With millions behind a
small pot, one freak deal would outweigh all the others."""
DICE = 127
"""Rolled for each deal. The same moment of a game uses the same one, whichever move was tried."""


class Trial(NamedTuple):
    gains: Ints
    won: Flags
    """By deal: the money or lives gained from here, and whether the game was won."""
    against_experts: Ints
    """The gains in those deals whose rivals are experts."""
    toll: float
    """The lives that a rival lost, on average."""

    @property
    def value(self) -> float:
        return float(self.gains.mean())

    @property
    def wins(self) -> float:
        return float(self.won.mean())


def try_out(view: View, beliefs: Mapping[int, Belief], moves: Sequence[Move]) -> dict[Move, Trial]:
    """The expert plays the seat after the move. No move's trial depends on the other `moves`."""
    rng, seat = np.random.default_rng(0), view.waiting[0]
    place = view.order.index(seat)
    wanted = DEALS[len(view.still_in)] * (1 if view.knocker is None else AFTER_A_KNOCK)
    manners = np.where(np.arange(wanted) < EXPERT_SHARE * wanted, EXPERT, ORDINARY)
    deals, manners = imagine_deals(view, beliefs, manners, rng)
    dice = rng.random((len(deals), DICE), np.float32)

    played = [move for move in moves if move != FOLD]
    deal = np.tile(np.arange(len(deals)), len(played))
    batch = deals.take(deal)
    first = Moves(*(each.repeat(len(deals)) for each in Moves.of(played)))
    play(batch, np.arange(len(batch)), first)
    _set_aside_riches(batch, max(DEEPEST_DOLLARS, DEEPEST_POTS * view.pot))
    _play_out(batch, place, manners[deal] == ORDINARY, dice[deal])

    outcomes, shape = settle(batch), (len(played), len(deals), -1)
    nothing = np.zeros(len(deals), np.int64)
    trials = {FOLD: Trial(nothing, nothing > 0, nothing[manners == EXPERT], 0)}
    nets, winners = outcomes.net.reshape(shape), outcomes.winners.reshape(shape)
    for move, net, won in zip(played, nets, winners, strict=True):
        gains = net[:, place] + view.paid(seat)
        toll = -float(np.delete(net, place, axis=1).mean()) * view.rules.for_lives
        trials[move] = Trial(gains, won[:, place], gains[manners == EXPERT], toll)
    return {move: trials[move] for move in moves}


def _play_out(batch: Batch, place: int, ordinary_rivals: Flags, dice: Floats) -> None:
    while len(rows := batch.in_play()):
        moment = (batch.round[rows] * OVER + batch.phase[rows]) * batch.players + batch.mover[rows]
        roll = dice[rows, moment % DICE]
        plainly = ordinary_rivals[rows] & (batch.mover[rows] != place)
        chosen = np.empty((2, len(rows)), np.int64)
        for choose, whose in ((ordinary.choose, plainly), (_as_the_expert, ~plainly)):
            if whose.any():
                chosen[:, whose] = choose(batch, rows[whose], roll[whose])
        play(batch, rows, Moves(*chosen))
        batch.phase[batch.still_in >> place & 1 == 0] = OVER  # nothing matters after a fold


def _as_the_expert(batch: Batch, rows: Ints, dice: Floats) -> Moves:
    options, chances = policy(batch, rows)
    chosen = np.arange(len(rows)), pick(chances.T, dice.astype(float))
    return Moves(options.action[chosen], options.detail[chosen])


def _set_aside_riches(batch: Batch, depth: int) -> None:
    """Leave each player enough to call, and `depth` more."""
    most = batch.highest_bet + depth
    batch.means = np.minimum(batch.means, most)
    spare = np.maximum(batch.chips + batch.bets - most[:, None], 0)
    batch.chips -= spare
    batch.chips_at_deal -= spare
