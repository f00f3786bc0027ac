"""Moves tried out: each is played to the end of the game on the same imagined deals."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from thirtyone.bots.expert.policy import pick, policy
from thirtyone.engine import FOLD, Move, View
from thirtyone.playout import Batch, Moves, leads, play, settle
from thirtyone.playout.batch import OVER
from thirtyone.playout.hands import Flags, Floats, Ints

from . import ordinary
from .belief import EXPERT, ORDINARY, Belief
from .deals import imagine_deals

Samples = NDArray[np.float64]

DEALS = {2: 600, 3: 480, 4: 400, 5: 360, 6: 320, 7: 300, 8: 280, 9: 260}
"""By the players still in. Counting deals and not seconds makes advice repeat."""
WHEN_QUICK = 3
"""So many times more are played after a knock, or when a call is the only move to try."""
EXPERT_SHARE = 0.25
"""Of the deals. In the rest, the rivals are ordinary players."""
SET_APART = 0.17
"""Of the deals: experts' ones that only test whether a move is sound. That leaves a tenth of the
others to experts, who are as rare as that among the computer players."""
DEEPEST_DOLLARS, DEEPEST_POTS = 100, 10
"""Imagined players bet no more than the larger of these from here on. With millions behind a
small pot, one freak deal would outweigh all the others."""
DICE = 127
"""Rolled for each deal. The same moment of a game uses the same one, whichever move was tried."""


class Trial(NamedTuple):
    """The samples are by deal."""

    gains: Samples
    """The money or lives gained from here."""
    leads: Samples
    """The same, and for lives what a rival lost on average too."""
    against_experts: Samples
    """The leads in deals whose rivals are experts."""
    successes: Samples
    """1 where the game was won, or for lives where none was lost."""
    wins: float = 0
    unopposed: float = 0
    """The shares of the deals that were won, and won because all the others folded."""

    @property
    def value(self) -> float:
        return float(self.gains.mean())

    @property
    def toll(self) -> float:
        """The lives that a rival lost, on average."""
        return float(self.leads.mean()) - self.value


def try_out(
    view: View, beliefs: Mapping[int, Belief], moves: Sequence[Move], *, betting: bool = True
) -> dict[Move, Trial]:
    """The expert plays the seat after the move. No move's trial depends on the other `moves`."""
    rng, place = np.random.default_rng(0), view.order.index(view.waiting[0])
    quick = view.knocker is not None or set(view.legal.actions) == {"call", "fold"}
    wanted = DEALS[len(view.still_in)] * (WHEN_QUICK if quick else 1)
    manners = np.where(np.arange(wanted) < EXPERT_SHARE * wanted, EXPERT, ORDINARY)
    deals = imagine_deals(view, beliefs, manners, rng)
    dice = rng.random((len(deals), DICE), np.float32)
    if not betting:
        _set_aside_riches(deals, 0)

    played = [move for move in moves if move != FOLD]
    deal = np.tile(np.arange(len(deals)), len(played))
    batch = deals.take(deal)
    first = Moves(*(each.repeat(len(deals)) for each in Moves.of(played)))
    play(batch, np.arange(len(batch)), first)
    _set_aside_riches(batch, max(DEEPEST_DOLLARS, DEEPEST_POTS * view.pot))
    _play_out(batch, place, manners[deal] == ORDINARY, dice[deal])

    trials = {
        move: _trial(view, move, batch.take(rows), manners)
        for move, rows in zip(played, np.arange(len(batch)).reshape(len(played), -1), strict=True)
    }
    some = trials[played[0]]
    nothing = np.zeros_like(some.gains)
    trials[FOLD] = Trial(nothing, nothing, np.zeros_like(some.against_experts), nothing)
    return {move: trials[move] for move in moves}


def _trial(view: View, move: Move, ended: Batch, manners: Ints) -> Trial:
    seat, (net, winners) = view.waiting[0], settle(ended)
    place, counted = view.order.index(seat), slice(int(SET_APART * len(ended)), None)
    gains, won = (net[:, place] + view.paid(seat)).astype(float), winners[counted, place]
    ahead = leads(net, view.rules)[:, place].astype(float) if view.rules.for_lives else gains
    return Trial(
        gains=_unless_folding_pays(gains[counted], view, move),
        leads=_unless_folding_pays(ahead[counted], view, move),
        against_experts=_unless_folding_pays(ahead[manners == EXPERT], view, move),
        successes=(gains[counted] >= 0 if view.rules.for_lives else won).astype(float),
        wins=float(won.mean()),
        unopposed=float(np.mean(ended.still_in[counted] == 1 << place)),
    )


def _unless_folding_pays(gains: Samples, view: View, move: Move) -> Samples:
    """Where the expert plays on at a loss, the seat could still open with $1 at most, and fold."""
    worst = -view.cost(move) - 1
    return gains if view.rules.for_lives or gains.mean() >= worst else np.full_like(gains, worst)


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
