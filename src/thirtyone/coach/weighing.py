"""One decision's candidate moves, how each did when played out, and which are clearly better."""

from collections.abc import Mapping, Sequence
from math import sqrt

from thirtyone.bots.expert import Expert
from thirtyone.bots.styles import par
from thirtyone.engine import CALL, KNOCK, IllegalMove, Move, View

from .belief import Belief, read_rivals
from .outs import plain_play, points_after, score_in_reach, wins_at_once
from .trials import Samples, try_out

CARD_PLAY = ("stock", "take", "stand", "discard")
CERTAINTY, CERTAINTY_OF_WINS, SOME_CERTAINTY = 2.5, 3.5, 1.5
"""The standard errors by which one move must lead another. docs/coach.md says which is asked."""
TRIFLE_LIVES, TRIFLE_DOLLARS, TRIFLE_SHARE = 0.04, 0.2, 0.08
"""It must also lead by more than a trifle: for money, so many dollars and so much of a player's
even share of the pot."""
SELDOM = 0.1
"""A move that the expert makes no more often than this is not one of its own choices."""
WAGERS_TRIED = 2
FAVOURITE = 1.08
"""Times an even share of the wins."""
FORLORN = 0.25
"""A knock with less chance than this of winning, or for lives of being safe, gives the game up."""


class Weighing:
    """Of the decision in `view`. Moves given as `also` are tried too, but are no candidates."""

    def __init__(
        self, view: View, also: Sequence[Move] = (), beliefs: Mapping[int, Belief] | None = None
    ) -> None:
        if not view.legal.actions:
            raise IllegalMove("there is no advice, because it is not this seat's move")
        self.view = view
        self.policy = Expert().policy(view)
        """How often the expert would make each move, against strangers."""
        self.candidates = _candidates(view, self.policy)
        read = beliefs or read_rivals(view)
        self.beliefs = {seat: read[seat] for seat in view.still_in if seat != view.seat}
        self.trials = try_out(view, self.beliefs, list(dict.fromkeys([*self.candidates, *also])))

    @property
    def trifle(self) -> float:
        view = self.view
        share = (view.pot + view.to_call) / len(view.still_in)
        return TRIFLE_LIVES if view.rules.for_lives else TRIFLE_DOLLARS + TRIFLE_SHARE * share

    @property
    def least(self) -> Move:
        """In betting, the cheapest way to stay in."""
        return CALL if self.view.to_call else self.view.legal.wager(0)

    @property
    def favourite(self) -> bool:
        """In betting, whether the hand is a good one that wins more than its share."""
        share = self.trials[self.least].wins * len(self.view.still_in)
        return share > FAVOURITE and score_in_reach(self.view) >= par(self.view)

    @property
    def plainest(self) -> Move:
        """Of the draws or throws that leave the most points, the one that succeeds most often."""
        view, plain = self.view, plain_play(self.view)
        if plain.card is None:
            return plain
        most = points_after(view, plain)
        equals = [move for move in self.candidates if points_after(view, move) == most]
        return max([plain, *equals], key=self.success)

    def value(self, move: Move) -> float:
        return self.trials[move].value

    def against_experts(self, move: Move) -> float:
        return float(self.trials[move].against_experts.mean())

    def success(self, move: Move) -> float:
        return float(self.trials[move].successes.mean())

    def lead(self, move: Move, other: Move) -> float:
        return self.value(move) - self.value(other)

    def doubt(self, move: Move, other: Move) -> float:
        """The standard error of `lead`."""
        return _error(self.trials[move].gains - self.trials[other].gains)

    def is_usual(self, move: Move) -> bool:
        return self.policy.get(move, 0) > SELDOM

    def gives_up(self, move: Move) -> bool:
        return move == KNOCK and self.success(KNOCK) < FORLORN

    def succeeds_more(self, move: Move, other: Move, errors: float) -> bool:
        return above(self.trials[move].successes - self.trials[other].successes, errors)

    def gains_from_experts(self, move: Move, other: Move, errors: float) -> bool:
        return above(self.trials[move].against_experts - self.trials[other].against_experts, errors)

    def preys(self, move: Move, other: Move) -> bool:
        """Whether `other` is sound play, and `move` may gain only from ordinary rivals."""
        if other in self.policy:
            certainty = CERTAINTY if self.is_usual(other) else SOME_CERTAINTY
            return not self.gains_from_experts(move, other, certainty)
        fair_knock = other == KNOCK and not self.gives_up(other)
        return fair_knock and not self.gains_from_experts(move, other, 0)

    def beats(self, move: Move, other: Move) -> bool:
        """Whether `move` is clearly better. Nothing is better than ending the game with a 31."""
        if wins_at_once(self.view, move) != wins_at_once(self.view, other):
            return wins_at_once(self.view, move)
        if self.gives_up(move) and self.success(move) < self.success(other):
            return False
        lead, ahead = self.lead(move, other), self.trials[move].leads - self.trials[other].leads
        # A life is worth risking where a rival stands to lose as much.
        if lead <= self.trifle or not above(ahead, 1) or self.preys(move, other):
            return False
        # Less proof is needed where the expert agrees, and so do the deals among experts.
        agreed = self.is_usual(move) and not self.is_usual(other)
        agreed = agreed and self.gains_from_experts(move, other, CERTAINTY)
        surely_gains = lead > (1 if agreed else CERTAINTY) * self.doubt(move, other)
        if move.action not in CARD_PLAY or (other == KNOCK and not self.gives_up(other)):
            return surely_gains
        # Later bets blur the money, so cards are judged by how often they succeed as well.
        needed = 1 if surely_gains and move in self.policy else CERTAINTY_OF_WINS
        return self.succeeds_more(move, other, needed)


def above(samples: Samples, errors: float) -> bool:
    """Whether their mean is more than so many standard errors above nothing."""
    return float(samples.mean()) > errors * _error(samples)


def _error(samples: Samples) -> float:
    return float(samples.std()) / sqrt(len(samples))


def _candidates(view: View, policy: Mapping[Move, float]) -> list[Move]:
    """Every legal move but for wagers, of which the expert's favourites and the least to open.

    What another size would gain hangs too much on how the rivals are imagined to fold.
    """
    moves = view.legal.moves()
    others = moves[: len(moves) - len(view.legal.amounts)] or [view.legal.wager(0)]
    wagers = sorted((move for move in policy if move.amount), key=lambda move: -policy[move])
    return list(dict.fromkeys([*others, *wagers[:WAGERS_TRIED]]))
