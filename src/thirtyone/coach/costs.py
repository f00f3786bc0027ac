"""What one move costs against another, by playing both out on the same imagined deals."""

from dataclasses import replace
from math import inf, sqrt
from random import Random
from statistics import fmean, variance
from typing import NamedTuple

from thirtyone.bots.styles import STYLES, Sparrer
from thirtyone.engine import Game, Move, View, imagine

from .belief import Dealer

_PLAIN = Sparrer(replace(STYLES["steady"], push_at=inf), seed=0)
"""Plays every seat from then on. It never bluffs or raises, so it decides nothing at random."""
_DEALS = range(30, 500)


class Cost(NamedTuple):
    chips: float
    error: float
    """The standard error of `chips`."""


def cost(view: View, played: Move, better: Move, *, effort: int) -> Cost:
    """The chips that `played` gives up, found in about `effort` moves of play.

    Betting stops after this round, so a move is charged for the pot as it stands and not for
    how later bets might have gone.
    """
    rng, seat = Random(0), view.waiting[0]
    dealer = Dealer(view, rng)
    view = view._replace(rules=replace(view.rules, betting="once"))
    losses: list[int] = []
    while len(losses) < _DEALS.start or (effort > 0 and len(losses) < _DEALS.stop):
        game = imagine(view, rng, dealer.deal())
        ends = [_play_out(game.copy(), move).view(seat) for move in (better, played)]
        losses.append(ends[0].chips[seat] - ends[1].chips[seat])
        effort -= sum(len(end.events) - len(view.events) + 5 for end in ends)
    return Cost(fmean(losses), sqrt(variance(losses) / len(losses)))


def _play_out(game: Game, move: Move) -> Game:
    game.play(move)
    while game.to_move is not None:
        game.play(_PLAIN.choose(game.view(game.to_move)))
    return game
