"""The engine against OpenSpiel's gin rummy: whole two-player games, observed at every move.

Both are played at random. In Thirty-One that ends most games within a few moves, by a fold or
a knock, and so mostly times the shuffle and the deal. The main figure is for games in which folds
and knocks are about as rare as in real play; the other figure is printed beside it.

Needs the `bench` extra.
"""

import time
from functools import partial
from random import Random

import pyspiel

from thirtyone.engine import ACTIONS, DECK, WAGERS, Game, Move, shuffled

SPELLS, SECONDS = 20, 0.2
GIN_RUMMY = pyspiel.load_game("gin_rummy")

# OpenSpiel's moves are ready-made numbers, so ours are made beforehand too.
PLAIN = {action: Move(action) for action in ACTIONS if action not in (*WAGERS, "discard")}
BETS = {action: [Move(action, amount=total) for total in range(101)] for action in WAGERS}
DISCARDS = [Move("discard", card=card) for card in DECK]


def thirty_one(rng: Random, patience: float) -> int:
    """Play a game and count its moves. A fold or knock is thought better of with `patience`."""
    game, moves = Game(shuffled(rng)), 0
    while (seat := game.to_move) is not None:
        legal = game.view(seat).legal
        action = rng.choice(legal.actions)
        while action in ("fold", "knock") and rng.random() < patience:
            action = rng.choice(legal.actions)
        if action in WAGERS:
            game.play(BETS[action][rng.choice(legal.amounts[:5])])
        else:
            game.play(DISCARDS[rng.choice(legal.cards).index] if legal.cards else PLAIN[action])
        moves += 1
    return moves


def gin_rummy(rng: Random) -> int:
    """The same for gin rummy. The dealing of a card is not a move in either game."""
    state, moves = GIN_RUMMY.new_initial_state(), 0
    while not state.is_terminal():
        if not state.is_chance_node():
            state.observation_tensor()
            moves += 1
        state.apply_action(rng.choice(state.legal_actions()))
    return moves


def spell(play, rng: Random) -> tuple[float, float]:
    """Moves per CPU-second, and moves a game."""
    start, moves, games = time.process_time(), 0, 0
    while (spent := time.process_time() - start) < SECONDS:
        moves, games = moves + play(rng), games + 1
    return moves / spent, moves / games


def main() -> None:
    rng = Random(1)
    games = {
        "OpenSpiel gin rummy": gin_rummy,
        "Thirty-One": partial(thirty_one, patience=0.8),
        "Thirty-One, hasty": partial(thirty_one, patience=0),
    }
    spells = [[spell(play, rng) for play in games.values()] for _ in range(SPELLS)]
    best = [max(each) for each in zip(*spells, strict=True)]
    for name, (rate, length) in zip(games, best, strict=True):
        print(
            f"{name:20} {length:4.0f} moves a game, {rate:8,.0f} per CPU-second: "
            f"{rate / best[0][0]:.1f} times"
        )


if __name__ == "__main__":
    main()
