"""A day's decks, and what the expert makes of them."""

import datetime
from bisect import bisect
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from itertools import accumulate
from random import Random
from statistics import fmean, pstdev

from thirtyone.bots import make_bot
from thirtyone.engine import Card, Game, Move, Rules, View, shuffled

from .practice import YOU

GAMES = 10
RULES = Rules(ante=2, max_bet=20)
PAR_TRIES = 12
"""The expert mixes its play, so par is its mean over this many tries at each deck."""
LEAST_MEAN, LARGEST_SPREAD = -3, 10
"""In dollars, of the expert's tries at a deck that is used. Giving up costs $2 or $3."""

Decks = tuple[tuple[Card, ...], ...]


@lru_cache(8)  # Everyone at a server asks for the same few days.
def decks_of(day: datetime.date) -> Decks:
    """Decks on which play matters: giving up does not pay, and no one pot decides the day."""
    from thirtyone.bots.expert import Expert  # It brings NumPy, which only this job needs.

    rng, decks = Random(f"the daily deal of {day}"), list[tuple[Card, ...]]()
    policy = cache(Expert().policy)  # Its tries at a deck meet the same positions again and again.
    while len(decks) < GAMES:
        deck = tuple(shuffled(rng))
        dice = Random(" ".join(map(str, deck)))
        nets = _tries(deck, len(decks), partial(_pick, policy, dice))
        if fmean(nets) >= LEAST_MEAN and pstdev(nets) < LARGEST_SPREAD:
            decks.append(deck)
    return tuple(decks)


@lru_cache(8)
def par_of(day: datetime.date, decks: Decks) -> list[int]:
    """For each game, what the expert makes in the player's seat."""
    bots = [make_bot("expert", seed=day.toordinal() * 2 + seat) for seat in range(2)]
    choose = lambda view: bots[view.seat].choose(view)
    return [round(fmean(_tries(deck, number, choose))) for number, deck in enumerate(decks)]


def _pick(policy: Callable[[View], dict[Move, float]], dice: Random, view: View) -> Move:
    """It uses only `random()`, which repeats on every version of Python."""
    moves, chances = zip(*policy(view).items(), strict=True)
    move: Move = moves[bisect(list(accumulate(chances))[:-1], dice.random())]
    return move


def _tries(deck: Sequence[Card], number: int, choose: Callable[[View], Move]) -> list[int]:
    nets = []
    for _ in range(PAR_TRIES):
        game = Game(deck, dealer=number % 2, rules=RULES)
        while game.to_move is not None:
            game.play(choose(game.view(game.to_move)))
        assert game.outcome
        nets.append(game.outcome.net[YOU])
    return nets
