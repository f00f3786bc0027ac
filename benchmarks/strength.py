"""How strong the computer players are: the tables of docs/bots.md. Takes some minutes."""

import argparse
from random import Random
from statistics import median

from thirtyone import Rules, make_bot
from thirtyone.arena import Contest, run
from thirtyone.engine import Game, Player, Setup, Standings, shuffled

STYLES = ("caller", "quick", "shover", "rock", "bluffer", "steady")
STAKES = {"Money": Rules(), "Ante of $2": Rules(ante=2), "Lives": Rules(stakes="lives")}


def sparring(games):
    print("| Against | The expert wins |\n|---|--:|")
    for style in STYLES:
        mean, margin = run(Contest(("expert", style), games, seed=31, warmup=200)).net(0)
        print(f"| `{style}` | ${mean:.2f} ± {margin:.2f} a game |", flush=True)
    contest = Contest(("expert", "lookahead"), games, 31, Rules(ante=100), warmup=200)
    mean, margin = run(contest).win_percent(0)
    print(f"| `lookahead`, with `--ante 100` | {mean:.1f} ± {margin:.1f}% of games |")


def lead(strong, weak, players, rules, games):
    """Chips a game by which the first seat beats the second, the two levels sitting by turns.

    The margins are added, which is right even if one's gain is all the other's loss.
    """
    results = run(Contest((strong, weak) * (players // 2), games, 31, rules))
    first, second = results.net(0), results.net(1)
    return f"{first.mean - second.mean:.2f} ± {first.margin + second.margin:.2f}"


def levels(games):
    print(f"| Lead | Players | {' | '.join(STAKES)} |\n|---|--:|--:|--:|--:|")
    for strong, weak in (("expert", "medium"), ("medium", "easy")):
        for players in (2, 4, 6):
            leads = [lead(strong, weak, players, rules, games) for rules in STAKES.values()]
            print(f"| `{strong}` over `{weak}` | {players} | {' | '.join(leads)} |", flush=True)


def company(matches):
    """Whole matches of `medium` against `casual`."""
    rng, lengths, won, folded = Random(31), [], 0, 0
    for number in range(matches):
        kinds = ("medium", "casual") if number % 2 else ("casual", "medium")
        bots = [make_bot(kind, seed=number) for kind in kinds]
        match = Standings.start(Setup(tuple(map(Player, kinds))))
        while not match.over:
            game = Game(shuffled(rng), chips=match.chips, dealer=match.dealer)
            while game.to_move is not None:
                game.play(bots[game.to_move].choose(game.view(game.to_move)))
            match = match.after(game.outcome)
            folded += game.outcome.ending == "fold"
        lengths.append(match.played)
        won += kinds[match.winners[0]] == "casual"
    print(f"Games that reach a showdown or a 31: {1 - folded / sum(lengths):.0%}")
    print(f"Games in the median match: {median(lengths):g}")
    print(f"Matches that casual wins: {won / matches:.0%}")


PARTS = {"sparring": (sparring, 5000), "levels": (levels, 2000), "company": (company, 1000)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("--size", type=int, help="games for each figure, or matches")
    arguments = parser.parse_args()
    part, size = PARTS[arguments.part]
    part(arguments.size or size)
