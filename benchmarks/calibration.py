"""Are the coach's chances honest? Compares them with what happens in real games.

From each position the advised move is made, or a call in place of a fold. The game is then played
on several times, with the real hands and the stock shuffled: the rivals as themselves, and the
expert in the advised seat. The coach is told the rivals' levels.
"""

import argparse
from itertools import islice
from random import Random
from statistics import fmean, stdev

from trust import FIELDS, SIZES, STAKES, Follower, bots_of, deal, decisions

from thirtyone import Game, hint, make_bot
from thirtyone.engine import CALL, FOLD, shuffled

SHARE = 0.1
"""Of the decisions. Picking one from each game would favour the hands that end games early."""
REPLAYS = 8


def forecasts(rng, rival_kinds, follower):
    """Endless pairs of a stated chance and the share of the replays that were won."""
    expert = make_bot("expert", seed=rng.getrandbits(32))
    while True:
        kinds = rng.choices(rival_kinds, k=rng.choice(SIZES))
        game, bots = deal(rng, rng.choice(STAKES), len(kinds)), bots_of(rng, kinds)
        for view, _ in decisions(game, bots):
            if rng.random() < SHARE:
                advice = hint(view, rivals=kinds)
                follower.check(view, advice)
                move = CALL if advice.move == FOLD else advice.move
                table = [expert if seat == view.seat else bot for seat, bot in enumerate(bots)]
                yield advice.win_chance, fmean(wins(game, move, table, rng) for _ in range(REPLAYS))


def wins(game, move, bots, rng):
    view = game.view(game.to_move)
    hands = {seat: game.view(seat).hand for seat in view.order}
    stock = set(view.unseen).difference(*hands.values())
    again = Game.at(
        view, hands, shuffled(rng, tuple(card for card in view.unseen if card in stock))
    )
    again.play(move)
    list(decisions(again, bots))
    return view.seat in again.outcome.winners


def print_table(pairs):
    print("| Range, % | Positions | Said | Won | Won less said |\n|---|--:|--:|--:|--:|")
    for fifth in range(5):
        within = [(100 * said, 100 * won) for said, won in pairs if min(said * 5 // 1, 4) == fifth]
        if len(within) > 1:
            said, won = map(fmean, zip(*within, strict=True))
            margin = 1.96 * stdev(b - a for a, b in within) / len(within) ** 0.5
            cells = f"{len(within):,} | {said:.1f} | {won:.1f} | {won - said:+.1f} ± {margin:.1f}"
            print(f"| {20 * fifth} to {20 * fifth + 20} | {cells} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("positions", type=int, help="against each field")
    parser.add_argument("--seed", type=int, default=33)
    arguments, follower = parser.parse_args(), Follower()
    for name, rival_kinds in FIELDS.items():
        pairs = forecasts(Random(arguments.seed), rival_kinds, follower)
        print(f"Against {name}:")
        print_table(list(islice(pairs, arguments.positions)))
    follower.report()
