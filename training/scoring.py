"""Scores a hall's players on the real engine, with many games side by side for speed."""

from random import Random

import numpy as np

from thirtyone.engine import Game, Rules, shuffled
from thirtyone.playout import seen_in
from thirtyone.playout.hands import Floats

from .hall import Hall, Lineup


def score(hall: Hall, rules: Rules, *, games: int, warmup: int, seed: int) -> tuple[float, float]:
    """The first chair's lead a game, and half its 95% interval, which comes from the tables.

    Each table plays `warmup` games and then `games` that count. Neighbouring tables share their
    decks, so that each deck is played from every chair.
    """
    rng, players = Random(seed), len(hall.chairs)
    leads = np.array([_sit(hall, rules, rng)[:, 0] for _ in range(warmup + games)])[warmup:]
    by_decks = leads.mean(axis=0).reshape(-1, players).mean(axis=1)
    return float(by_decks.mean()), float(1.96 * by_decks.std(ddof=1) / np.sqrt(len(by_decks)))


def _sit(hall: Hall, rules: Rules, rng: Random) -> Floats:
    players, lineup = len(hall.chairs), hall.seat(hall.tables)
    chips = [rules.starting_chips] * players
    dealt = [
        Game(shuffled(rng), chips=chips, dealer=players - 1, rules=rules)
        for _ in range(hall.tables // players)
    ]
    games = [game.copy() for game in dealt for _ in range(players)]
    while rows := [row for row, game in enumerate(games) if game.outcome is None]:
        batch = seen_in(*(games[row].view(games[row].to_move) for row in rows))
        moves = hall.moves(batch, np.arange(len(rows)), Lineup(*(each[rows] for each in lineup)))
        for line, row in enumerate(rows):
            games[row].play(moves.move(line))
    ends = [game.view(None) for game in games]
    return hall.finish(seen_in(*ends), np.array([end.outcome.net for end in ends]), lineup)
