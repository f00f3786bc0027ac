"""One decision weighed up: the candidate moves, how each did, and which to advise."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import sqrt

from thirtyone.bots.expert import Expert
from thirtyone.bots.styles import par
from thirtyone.engine import CALL, FOLD, KNOCK, IllegalMove, Move, View
from thirtyone.playout.hands import Flags, Ints

from .advice import Grade
from .belief import Belief, read_rivals
from .outs import plain_play, points_after, score_in_reach, wins_at_once
from .trials import try_out

CARD_PLAY = ("stock", "take", "stand", "discard")
CERTAINTY, CERTAINTY_OF_WINS, CERTAINTY_AMONG_EXPERTS = 2.5, 3.5, 1.5
"""The standard errors by which one move must lead another to be clearly better."""
TRIFLE_LIVES, TRIFLE_DOLLARS, TRIFLE_SHARE = 0.04, 0.2, 0.08
"""It must also lead by more than a trifle: for money, so many dollars and so much of a player's
even share of the pot."""
BACKING = 1.5
"""The standard errors by which card play that gives up points must succeed more often than plain
play. The expert's other card play stands unless it falls as far short."""
SELDOM = 0.1
"""A move that the expert makes no more often than this is not one of its own choices."""
WAGERS_TRIED = 2
FAVOURITE = 1.08
"""Times an even share of the wins."""
FORLORN = 0.25
"""A knock with less chance than this of winning, or for lives of being safe, gives the game up."""


class Analysis:
    """Of the decision in `view`. Moves given as `also` are tried too, but never advised."""

    def __init__(
        self, view: View, also: Sequence[Move] = (), beliefs: Mapping[int, Belief] | None = None
    ) -> None:
        if not view.legal.actions:
            raise IllegalMove("there is no advice, because it is not this seat's move")
        self.view = view
        self.policy = Expert().policy(view)
        """How often the expert would make each move, against strangers."""
        self.candidates = _candidates(view, self.policy)
        moves = list(dict.fromkeys([*self.candidates, *also]))
        self.beliefs = beliefs or read_rivals(view)
        self.trials = try_out(view, self.beliefs, moves)
        self.best = self._choose()

    @property
    def win_chance(self) -> float:
        return self.trials[CALL if self.best == FOLD else self.best].wins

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

    def value(self, move: Move) -> float:
        return self.trials[move].value

    def against_experts(self, move: Move) -> float:
        return float(self.trials[move].against_experts.mean())

    def success(self, move: Move) -> float:
        """The chance of winning, or for lives of losing none."""
        return float(self._successes(move).mean())

    def lead(self, move: Move, other: Move) -> float:
        return self.value(move) - self.value(other)

    def doubt(self, move: Move, other: Move) -> float:
        """The standard error of `lead`."""
        return _error(self.trials[move].gains - self.trials[other].gains)

    def beats(self, move: Move, other: Move) -> bool:
        """Whether `move` is clearly better. Nothing is better than ending the game with a 31."""
        if wins_at_once(self.view, move) != wins_at_once(self.view, other):
            return wins_at_once(self.view, move)
        one, two, lead = self.trials[move], self.trials[other], self.lead(move, other)
        spared = two.toll - one.toll  # a life is worth risking where a rival stands to lose more
        if lead <= max(self.trifle, spared):
            return False
        # Preying on ordinary rivals is no better than sound play.
        sound = self._sound_gains(move, other)
        if other in self.policy and not _above(sound, CERTAINTY_AMONG_EXPERTS):
            return False
        if other == KNOCK and not self._gives_up(other) and not _above(sound, 0):
            return False
        surely_gains = lead > CERTAINTY * self.doubt(move, other)
        if move.action not in CARD_PLAY or (other == KNOCK and not self._gives_up(other)):
            return surely_gains
        # Later bets blur the money, so cards are judged by how often they succeed as well.
        needed = 1 if surely_gains and move in self.policy else CERTAINTY_OF_WINS
        return self._succeeds_more(move, other, needed)

    def grade(self, move: Move) -> Grade:
        if self.beats(self.best, move):
            return "mistake"
        cards = {move.action, self.best.action} <= set(CARD_PLAY)
        if cards and move in self.policy and not self._succeeds_more(self.best, move, 1):
            return "good"
        # Only the expert's own choices get the benefit of the doubt.
        leeway = self.doubt(self.best, move) * (1 if self._is_usual(move) else -1)
        return "good" if self.lead(self.best, move) <= self.trifle + leeway else "close"

    def is_close(self, move: Move) -> bool:
        """Whether it is a sensible move that does about as well as the best."""
        sensible = self._is_usual(move) or move.action not in CARD_PLAY
        return sensible and self.grade(move) == "good" and self.lead(self.best, move) <= self.trifle

    def others(self) -> list[Move]:
        """The candidates that differ from the best in kind or card, the most valuable first."""
        kind = self.best.action, self.best.card
        others = [move for move in self.candidates if (move.action, move.card) != kind]
        return sorted(others, key=self.value, reverse=True)

    def _successes(self, move: Move) -> Flags:
        trial = self.trials[move]
        return trial.gains >= 0 if self.view.rules.for_lives else trial.won

    def _is_usual(self, move: Move) -> bool:
        return self.policy.get(move, 0) > SELDOM

    def _gives_up(self, move: Move) -> bool:
        return move == KNOCK and self.success(KNOCK) < FORLORN

    def _succeeds_more(self, move: Move, other: Move, errors: float) -> bool:
        return _above(self._successes(move).astype(int) - self._successes(other), errors)

    def _sound_gains(self, move: Move, other: Move) -> Ints:
        return self.trials[move].against_experts - self.trials[other].against_experts

    def _choose(self) -> Move:
        """The expert's move, unless another is clearly better."""
        usual = self._borne_out(likeliest(self.policy))
        better = [move for move in self.candidates if self.beats(move, usual)]
        return max(better, key=self.value, default=usual)

    def _borne_out(self, move: Move) -> Move:
        """`move`, or a plainer one if it is a surrender, or a ruse that the figures do not back."""
        if self._gives_up(move):
            return plain_play(self.view)
        if move.action in CARD_PLAY:
            plain = plain_play(self.view)
            costs_points = points_after(self.view, move) < points_after(self.view, plain)
            backing = BACKING if costs_points else -BACKING
            return move if self._succeeds_more(move, plain, backing) else plain
        bluffs = move.amount and not self.favourite
        if bluffs and self.lead(move, self.least) <= self.doubt(move, self.least):
            move = self.least
        if move in (CALL, FOLD):
            other = CALL if move == FOLD else FOLD
            if self.lead(other, move) > 0 and _above(self._sound_gains(other, move), -1):
                return other
        return move


def likeliest(policy: Mapping[Move, float]) -> Move:
    """The likeliest move of the likeliest action, so that bet sizes do not split their vote."""
    by_action: defaultdict[str, float] = defaultdict(float)
    for move, chance in policy.items():
        by_action[move.action] += chance
    return max(policy, key=lambda move: (by_action[move.action], policy[move]))


def _above(samples: Ints, errors: float) -> bool:
    """Whether their mean is more than so many standard errors above nothing."""
    return float(samples.mean()) > errors * _error(samples)


def _error(samples: Ints) -> float:
    return float(samples.std()) / sqrt(len(samples))


def _candidates(view: View, policy: Mapping[Move, float]) -> list[Move]:
    """Every legal move but for wagers, of which the expert's favourites and the least to open.

    What another size would gain hangs too much on how the rivals are imagined to fold.
    """
    moves = view.legal.moves()
    others = moves[: len(moves) - len(view.legal.amounts)] or [view.legal.wager(0)]
    wagers = sorted((move for move in policy if move.amount), key=lambda move: -policy[move])
    return list(dict.fromkeys([*others, *wagers[:WAGERS_TRIED]]))
