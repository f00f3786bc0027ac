"""Print the tables of docs/strategy.md."""

from collections import defaultdict
from itertools import combinations_with_replacement
from random import Random
from statistics import mean

from thirtyone import Game, Rules, make_bot, score
from thirtyone.bots import greedy
from thirtyone.engine import KNOCK, shuffled

SIZES = (2, 3, 4, 6, 9)
ROUNDS = range(1, 7)
GAMES = 1500
STUDY = {17: 56, 19: 67, 20: 78, 21: 85, 22: 87}


def knock_scores(players, rules):
    """By round: the range of scores to knock on that best matches what the expert does."""
    rng, expert = Random(31), make_bot("expert", seed=31)
    leanings = defaultdict(list)
    for _ in range(GAMES):
        game = Game(shuffled(rng), chips=[rules.starting_chips] * players, rules=rules)
        while game.to_move is not None:
            view = game.view(game.to_move)
            if "knock" in view.legal.actions and greedy.score_with_discard(view) <= view.score:
                leanings[view.round].append((view.score, expert.policy(view).get(KNOCK, 0) - 0.5))
            game.play(expert.choose(view))
    return [best_match(leanings[n]) if len(leanings[n]) >= 150 else "" for n in ROUNDS]


def best_match(turns):
    """The range of scores that leans most toward a knock, each common score counting once."""
    by_score = defaultdict(list)
    for held, lean in turns:
        by_score[int(held)].append(lean)
    leans = {held: mean(each) for held, each in by_score.items() if len(each) >= 10}
    lean, low, high = max(
        (sum(leans.get(held, 0) for held in range(low, high + 1)), low, high)
        for low, high in combinations_with_replacement(sorted(leans), 2)
    )
    if lean < 0.1:
        return "Wait"
    return f"{low} to {high}" if low < high else low


def opening_knock_safety(deals):
    """By score: the percentage of opening knocks that cost no life, with two players."""
    rng, rules = Random(31), Rules(stakes="lives", three_of_a_kind=0)
    safe = {points: [] for points in STUDY}
    while any(len(results) < deals for results in safe.values()):
        deck = shuffled(rng)
        results = safe.get(score(deck[0:6:2], rules=rules))
        if results is None or len(results) == deals:
            continue
        game = Game(deck, rules=rules)
        view = game.view(1)
        if game.outcome is None and greedy.score_with_discard(view) <= view.score:
            game.play(KNOCK)
            game.play(greedy.draw(game.view(0)))
            game.play(greedy.discard(game.view(0)))
            results.append(game.outcome.net[1] == 0)
    return {points: 100 * sum(results) / deals for points, results in safe.items()}


def print_table(heading, rows):
    for row in (heading, ["--:"] * len(heading), *rows):
        print("|", " | ".join(map(str, row)), "|")
    print()


if __name__ == "__main__":
    for stakes in (Rules(ante=100), Rules(stakes="lives")):
        rows = [[players, *knock_scores(players, stakes)] for players in SIZES]
        print_table(["Players", *(f"Round {n}" for n in ROUNDS)], rows)
    ours = [f"{percent:.1f}" for percent in opening_knock_safety(30_000).values()]
    print_table(["Knock on", *STUDY], [["Safe here, %", *ours], ["Study, %", *STUDY.values()]])
