"""Are the coach's chances honest? Compares them with what happens in arena positions.

Each position is one decision from its own game among mixed bots. The game is played on from
there with nobody folding, and again from an immediate knock where one is legal.
"""

import argparse
from random import Random

from thirtyone.bots import make_bot
from thirtyone.coach.chances import Chances
from thirtyone.engine import CALL, FOLD, KNOCK, Game, shuffled

KINDS = ("easy", "medium", "expert", "casual", "steady", "lookahead")
SIZES = (2, 2, 2, 2, 3, 4, 4, 6)


def play_on(game, bots):
    """The positions from here to the end."""
    positions = []
    while game.to_move is not None:
        positions.append(game.copy())
        move = bots[game.to_move].choose(game.view(game.to_move))
        game.play(CALL if move == FOLD else move)
    return positions


def forecasts(positions, seed):
    rng = Random(seed)
    made = {kind: make_bot(kind, seed=seed) for kind in KINDS}
    winning, knocking = [], []
    while len(knocking) < positions:
        bots = [made[rng.choice(KINDS)] for _ in range(rng.choice(SIZES))]
        game = Game(shuffled(rng), chips=[100] * len(bots))
        seen = play_on(game, bots)
        if seen:
            view = (position := rng.choice(seen)).view(position.to_move)
            winning.append((Chances(view).of_winning(), view.seat in game.outcome.winners))
        if turns := [each for each in seen if "knock" in each.view(each.to_move).legal.actions]:
            view = (position := rng.choice(turns)).view(position.to_move)
            position.play(KNOCK)
            play_on(position, bots)
            knocking.append((Chances(view).after_knocking(), view.seat in position.outcome.winners))
    return winning[:positions], knocking


def cells(pairs, tenth):
    within = [(said, won) for said, won in pairs if min(int(said * 10), 9) == tenth]
    said, won = (100 * sum(each) / len(within) for each in zip(*within or [(0, 0)], strict=True))
    return f"{len(within):,} | {said:.1f} | {won:.1f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=33)
    arguments = parser.parse_args()
    winning, knocking = forecasts(arguments.positions, arguments.seed)
    print("| Range, % | Playing on: positions | Said | Won | Knocking: positions | Said | Won |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for tenth in range(10):
        row = f"{cells(winning, tenth)} | {cells(knocking, tenth)}"
        print(f"| {10 * tenth} to {10 * tenth + 10} | {row} |")
