"""Scores a room's players on the real engine, with many games side by side for speed."""

from random import Random

import numpy as np

from thirtyone.engine import Game, Rules, shuffled
from thirtyone.playout import seen_in
from thirtyone.playout.hands import Floats

from .room import Room, Seating


def score(room: Room, rules: Rules, *, games: int, warmup: int, seed: int) -> tuple[float, float]:
    """The first chair's lead a game, and half its 95% interval, which comes from the tables.

    Each table plays `warmup` games and then `games` that count. Neighbouring tables share their
    decks, so that each deck is played from every chair.
    """
    rng, players = Random(seed), len(room.chairs)
    leads = np.array([_sit(room, rules, rng)[:, 0] for _ in range(warmup + games)])[warmup:]
    by_decks = leads.mean(axis=0).reshape(-1, players).mean(axis=1)
    return float(by_decks.mean()), float(1.96 * by_decks.std(ddof=1) / np.sqrt(len(by_decks)))


def _sit(room: Room, rules: Rules, rng: Random) -> Floats:
    players, seating = len(room.chairs), room.seat(room.tables)
    chips = [rules.starting_chips] * players
    dealt = [
        Game(shuffled(rng), chips=chips, dealer=players - 1, rules=rules)
        for _ in range(room.tables // players)
    ]
    games = [game.copy() for game in dealt for _ in range(players)]
    while rows := [row for row, game in enumerate(games) if game.outcome is None]:
        batch = seen_in(*(games[row].view(games[row].to_move) for row in rows))
        moves = room.moves(batch, np.arange(len(rows)), Seating(*(each[rows] for each in seating)))
        for line, row in enumerate(rows):
            games[row].play(moves.move(line))
    ends = [game.view(None) for game in games]
    return room.finish(seen_in(*ends), np.array([end.outcome.net for end in ends]), seating)
