"""The coach's one rule: the best candidate, or the plainest of those within the margin of it.

Draws and throws are compared by their chance of winning with no more betting, or of losing a life,
and all else by money or lives. A move is a mistake if it surely costs more than small change.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import takewhile
from math import sqrt

import numpy as np

from thirtyone.bots.expert import Expert
from thirtyone.engine import CALL, FOLD, KNOCK, STAND, THIRTY_ONE, IllegalMove, Move, View

from .belief import Belief, read_rivals
from .points import draws, points_after
from .results import Grade, Rivals
from .trials import Deals, Samples, Trial

CARD_PLAY = ("stock", "take", "stand", "discard")
MARGIN, STANDARD_ERRORS = 0.03, 2
"""The margin is this share of the final pot or of a life, or so many standard errors if more."""
SMALLEST_POT = 20
"""A smaller pot counts as this for the margin, so that small change decides nothing."""
LEAST_DOLLARS, LEAST_LIVES = 1, 0.05
"""A mistake costs at least so much."""
USUAL_DOLLARS, USUAL_POTS = 3, 1 / 2
"""The usual wager adds the larger of these to the highest bet."""
HOPELESS = 0.25
"""A knock that succeeds less often than this, and than playing on, is no candidate.

What it saves in later bets hangs on how the rivals are imagined, so it is judged as a draw is."""


class Analysis:
    """Of the decision in `view`. Moves given as `also` are tried too, but are no candidates."""

    def __init__(
        self,
        view: View,
        rivals: Rivals | None,
        beliefs: Mapping[int, Belief] | None = None,
        also: Sequence[Move] = (),
    ) -> None:
        if not view.legal.actions:
            raise IllegalMove("there is no advice, because it is not this seat's move")
        self.view, self.rivals = view, _checked(rivals, view)
        self.beliefs = beliefs or read_rivals(view)
        deals, moves = Deals(view, self.beliefs, self.rivals), _worth_trying(view)
        self.tried = deals.try_out([*dict.fromkeys([*moves, *also])], betting=is_betting(view))
        """As each move was played out: on a turn or a throw, with no more betting."""
        self.trials = {move: self._or_give_up(move, each) for move, each in self.tried.items()}
        """What each is worth, later bets and all."""
        if is_betting(view):
            self.candidates = [move for move in moves if not self._is_bluff(move)]
            self.best = self._choose(self.candidates)
            return
        if view.rules.for_lives:
            self._count_lives(second_life=0)
        play = self.play = self._choose([move for move in moves if move != KNOCK])
        """The best draw or throw."""
        if view.rules.for_lives:
            self._count_lives(second_life=self.tried[play].gains - self.trials[play].gains)
        elif more_bets(view):
            self._count_later_bets(play, deals.try_out([play], betting=True)[play])
        least = min(HOPELESS, self.success(play))
        self.candidates = [move for move in moves if move != KNOCK or self.success(move) >= least]
        self.best = max([play, KNOCK] if KNOCK in self.candidates else [play], key=self.value)

    @property
    def staying(self) -> Move:
        """The best move, or a call in place of a fold."""
        return CALL if self.best == FOLD else self.best

    @property
    def win_chance(self) -> float:
        return self.trials[self.staying].wins

    @property
    def is_ahead(self) -> bool:
        return self._is_favourite(self.staying)

    @property
    def wins_at_once(self) -> bool:
        return self.best.action in CARD_PLAY and points_after(self.view, self.best) >= THIRTY_ONE

    def value(self, move: Move) -> float:
        return self.trials[move].value

    def success(self, move: Move) -> float:
        """How often it won when played out, or for lives how often it lost none."""
        trial = self.tried[move]
        return float(np.mean(trial.gains >= 0)) if self.view.rules.for_lives else trial.wins

    def shortfall(self, move: Move, other: Move) -> float:
        """By how many margins `move` is behind `other`."""
        gap, error, stake = self._gap(move, other)
        return gap / max(MARGIN * stake, STANDARD_ERRORS * error)

    def cost(self, move: Move) -> float:
        """A chance thrown away costs its share of the pot, or more if later bets add to it."""
        gap, _, _ = self._gap(move, self.best)
        return max(self.value(self.best) - self.value(move), gap, 0.0)

    def grade(self, move: Move) -> Grade:
        gap, error, _ = self._gap(move, self.best)
        least = LEAST_LIVES if self.view.rules.for_lives else LEAST_DOLLARS
        if self.cost(move) >= least and gap > STANDARD_ERRORS * error:
            return "mistake"
        return "doubtful" if self.shortfall(move, self.best) > 1 / 2 else "good"

    def is_worse(self, move: Move) -> bool:
        """Whether it is surely behind the best move, even if in a small pot that costs little."""
        return self.shortfall(move, self.best) > 1 or self.grade(move) == "mistake"

    def _gap(self, move: Move, other: Move) -> tuple[float, float, float]:
        """How far `move` is behind `other`, the standard error of that, and what is at stake."""
        one, two = self.trials[move], self.trials[other]
        hopeless = move == KNOCK and move not in self.candidates
        if self.view.rules.for_lives:
            stake = 1.0
        elif hopeless or {move.action, other.action} <= {*CARD_PLAY}:
            one, two = self.tried[move], self.tried[other]
            stake = one.pot or 1
        else:
            stake = max(one.pot, two.pot, SMALLEST_POT)
        gaps = two.gains - one.gains
        return float(gaps.mean()), float(gaps.std()) / sqrt(len(gaps)), stake

    def _choose(self, moves: Sequence[Move]) -> Move:
        ranked = sorted(moves, key=self.value, reverse=True)
        close = takewhile(lambda move: self.shortfall(move, ranked[0]) <= 1, ranked)
        return max(close, key=partial(_plainness, self.view))

    def _is_favourite(self, move: Move) -> bool:
        """Whether it wins its even share, or more, when somebody stays in against it."""
        return self.trials[move].wins_if_called * len(self.view.still_in) >= 1

    def _is_bluff(self, move: Move) -> bool:
        """A bluff is no candidate, since all that it gains hangs on how the rivals are imagined."""
        return move.amount not in (None, 1) and not self._is_favourite(move)

    def _or_give_up(self, move: Move, trial: Trial) -> Trial:
        """Where playing on loses more, the player can give up at the next bet instead."""
        if self.view.rules.for_lives or trial.value >= self._giving_up(move):
            return trial
        return trial._replace(gains=np.full_like(trial.gains, self._giving_up(move)))

    def _giving_up(self, move: Move) -> int:
        """The first player must open the next round with $1 before they can fold."""
        view = self.view
        return -view.cost(move) - (view.seat == view.still_in[0] and move != FOLD)

    def _count_lives(self, second_life: Samples | int) -> None:
        """Value each draw or throw by the first life that it loses, and all by one `second_life`.

        That is lost only by a later knock, which is no reason to keep a worse hand now.
        """
        for move, each in self.tried.items():
            if move != KNOCK:
                self.trials[move] = each._replace(gains=np.maximum(each.gains, -1) + second_life)

    def _count_later_bets(self, play: Move, trial: Trial) -> None:
        """Value each draw or throw beside `play`, whose `trial` had betting, by its chance."""
        trial, unbet = self._or_give_up(play, trial), self.tried[play]
        worth = (trial.value - self._giving_up(play)) / (unbet.value or 1)
        for move, each in self.tried.items():
            if move != KNOCK:
                gains = trial.gains + worth * (each.gains - unbet.gains)
                wins = min(trial.wins * each.wins / (unbet.wins or 1), 1)
                self.trials[move] = trial._replace(gains=gains, wins=wins)


def _plainness(view: View, move: Move) -> tuple[float, float]:
    """A plainer move bets less, or leaves more points: now, and then after another draw."""
    if move.action not in CARD_PLAY:
        return -(move.amount or 0), 0
    if move.card:
        kept = [card for card in view.hand if card != move.card]
        return points_after(view, move), sum(draws(kept, view))
    return points_after(view, move), move == STAND


def is_betting(view: View) -> bool:
    return view.phase in ("betting", "matching")


def more_bets(view: View) -> bool:
    """Whether the next round would have betting, once everyone has called in this one."""
    highest = max(view.bets)
    funded = all(view.chips[seat] + view.bets[seat] > highest for seat in view.still_in)
    return funded and view.knocker is None and view.rules.has_betting(view.round + 1)


def _worth_trying(view: View) -> list[Move]:
    """Every legal move, but of wagers only $1 to open, the usual one and the expert's likeliest."""
    legal, moves = view.legal, view.legal.moves()
    if not legal.amounts:
        return [*moves]
    least = moves[: -len(legal.amounts)] or [legal.wager(0)]
    usual = legal.wager(max(view.bets) + max(USUAL_DOLLARS, USUAL_POTS * (view.pot + view.to_call)))
    policy = Expert().policy(view)
    likeliest = max(
        policy, key=lambda move: (bool(move.amount) and move not in least, policy[move])
    )
    return list(dict.fromkeys([*least, usual, likeliest]))


def _checked(rivals: Rivals | None, view: View) -> Rivals:
    seats = len(view.players)
    if rivals is None:
        return [None] * seats
    named = not isinstance(rivals, str) and all(isinstance(each, str | None) for each in rivals)
    if not named or len(rivals) != seats:
        raise ValueError(f"rivals must give a level's name or None for each of the {seats} seats")
    return rivals
