"""Can the coach be trusted? Each of these measures is taken in real games.

claims    every statement in hints under random house rules, checked against the engine
money     a player who always follows the hints, beside the expert on the same decks
lives     the same, for lives
blunders  planted blunders that are graded as mistakes
skill     the moves of each level that are graded as mistakes, on the same decks
"""

import argparse
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import islice, product
from random import Random
from statistics import fmean, stdev
from unittest.mock import patch

import numpy as np
from claims import faults

from thirtyone import Game, Move, Rules, hint, make_bot
from thirtyone.bots.greedy import score_with_discard
from thirtyone.bots.styles import STYLES
from thirtyone.coach import grade, trials
from thirtyone.engine import CALL, FOLD, HOUSE_RULES, KNOCK, SEATS, THIRTY_ONE, shuffled
from thirtyone.playout import leads

STAKES = (Rules(), Rules(stakes="lives"))
LEVELS = ("easy", "medium", "expert")
KINDS = (*LEVELS, "lookahead", *STYLES)
FIELDS = {"the expert": ("expert",), "all kinds": KINDS}
SIZES = (2, 2, 2, 2, 3, 4, 6, 9)
FEW_DEALS = 8
"""Whether a statement is true does not depend on how many deals are imagined."""


class Follower:
    """Does as it is told, and checks what it is told."""

    def __init__(self):
        self.rivals, self.claims, self.untrue, self.words = None, 0, [], []

    def choose(self, view):
        advice = hint(view, rivals=self.rivals)
        self.check(view, advice)
        return advice.move

    def check(self, view, advice):
        wrong, checked = faults(view, advice)
        self.untrue += [(statement, advice.text, advice.detail) for statement in wrong]
        self.words.append(len(advice.text.split()))
        self.claims += checked

    def report(self):
        hints, claims = len(self.words), self.claims
        print(f"{hints:,} hints made {claims:,} claims, of which {len(self.untrue)} were untrue")
        print(f"words in a hint: mean {fmean(self.words):.1f}, most {max(self.words)}")
        print(*self.untrue, sep="\n")


def deal(rng, rules, players, chips=None):
    chips = chips or [rules.starting_chips] * players
    return Game(shuffled(rng), chips=chips, dealer=rng.randrange(players), rules=rules)


def decisions(game, bots):
    """Play `game`, yielding each view with the move that is then made."""
    while (seat := game.to_move) is not None:
        move = bots[seat].choose(view := game.view(seat))
        yield view, move
        game.play(move)


def bots_of(rng, kinds):
    return [make_bot(kind, seed=rng.getrandbits(32)) for kind in kinds]


def any_rules(rng):
    names = [name for name in HOUSE_RULES if rng.random() < 0.3]
    values = {name: rng.choice(HOUSE_RULES[name].values[:24]) for name in names}
    values["stakes"] = rng.choice(["money", "money", "lives"])
    if values.get("betting") == "none":
        values["ante"] = values.get("ante") or 1
    return Rules(**values)


def views(rng, some_rules, share, chips=()):
    """A `share` of the decisions in endless games among all kinds of player."""
    while True:
        players = rng.choice(SIZES)
        held = [rng.choice(chips) for _ in range(players)] if chips else None
        game = deal(rng, some_rules(rng), players, held)
        for view, _ in decisions(game, bots_of(rng, rng.choices(KINDS, k=players))):
            if rng.random() < share:
                yield view


def check_claims(hints, rng):
    follower = Follower()
    with patch.dict(trials.DEALS, dict.fromkeys(SEATS, FEW_DEALS)):
        for view in islice(views(rng, any_rules, 0.3, (1, 3, 30, 100, 100, 10**9)), hints):
            follower.choose(view)
    return follower


def planted(rng):
    """Endless pairs of a blunder's name and a view, with the move that makes it."""
    for view in views(rng, lambda rng: replace(rng.choice(STAKES), ante=rng.choice([0, 0, 20])), 1):
        for card in view.legal.cards if view.score >= THIRTY_ONE else ():
            if view.score_without(card) < THIRTY_ONE and rng.random() < 0.3:
                yield "throwing away a 31", view, Move("discard", card=card)
        if view.to_call and "call" in view.legal.actions:
            if view.score >= 30 and view.to_call <= 5:
                yield "folding 30 to $5 or less", view, FOLD
            # The first player is sure of the top discard, so it is as good as in their hand.
            reach = score_with_discard(view) * (view.seat == view.still_in[0])
            if max(view.score, reach) <= 12 and view.to_call == view.chips[view.seat] >= 50:
                odds = "even money" if view.pot <= 1.1 * view.to_call else "better odds"
                yield f"calling all in on 12 or less, at {odds}", view, CALL
        if view.legal.allows(KNOCK) and view.score <= 10 and view.pot >= 40:
            yield "knocking on 10 or less in a pot of $40 or more", view, KNOCK


def share(part, whole):
    """With Wilson's 95% interval."""
    if not whole:
        return "none to count"
    middle, spread = part + 1.92, 1.96 * (part * (whole - part) / whole + 0.96) ** 0.5
    low, high = ((middle + each) / (whole + 3.84) for each in (-spread, spread))
    return f"{part:,} of {whole:,}, {part / whole:.1%} ({max(low, 0):.1%} to {high:.1%})"


def claims(size, rng):
    check_claims(size, rng).report()


def follow(rules, size, rng):
    player = Follower()
    for rival in ("medium", "expert"):
        seed, player.rivals = rng.getrandbits(32), [None, rival]
        ours, theirs = (
            list(results(bot, rival, rules, size, seed))
            for bot in (player, make_bot("expert", seed=seed))
        )
        gaps = [a - b for a, b in zip(ours, theirs, strict=True)]
        margin = 1.96 * stdev(gaps) / size**0.5
        print(
            f"for {rules.stakes} against {rival}: follower {fmean(ours):+.2f}, expert "
            f"{fmean(theirs):+.2f}, difference {fmean(gaps):+.2f} ± {margin:.2f}",
            flush=True,
        )
    player.report()


def results(bot, kind, rules, games, seed):
    """What `bot` wins in each game, or its lead in lives. Each rival is new, so nobody learns."""
    rng = Random(seed)
    for _ in range(games):
        game = deal(rng, rules, 2)
        list(decisions(game, [bot, make_bot(kind, seed=rng.getrandbits(32))]))
        yield leads(np.array([game.outcome.net]), rules)[0, 0].item()


def blunders(size, rng):
    tried, caught = Counter(), Counter()
    for kind, view, move in planted(rng):
        if tried[kind] < size:
            tried[kind] += 1
            caught[kind] += grade(view, move).grade == "mistake"
        if tried.total() == 5 * size:
            break
    for kind in sorted(tried):
        print(f"{kind}: {share(caught[kind], size)}")


def skill(size, rng):
    seed = rng.getrandbits(32)
    for rules, rival, level in product(STAKES, LEVELS[1:], LEVELS):
        games = [graded_game(level, rival, rules, Random(f"{seed} {n}")) for n in range(size)]
        mistakes = [sum(each.grade == "mistake" for each in game) for game in games]
        cost = sum(each.cost for game in games for each in game if each.grade == "mistake") / size
        print(
            f"for {rules.stakes}, {level} against {rival}: "
            f"{share(sum(mistakes), sum(map(len, games)))}, costing {cost:.2f} a game",
            flush=True,
        )


def graded_game(level, rival, rules, rng):
    played = decisions(deal(rng, rules, 2), bots_of(rng, [level, rival]))
    return [grade(view, move, rivals=[None, rival]) for view, move in played if view.seat == 0]


if __name__ == "__main__":
    measures = {each.__name__: each for each in (claims, blunders, skill)}
    measures |= {rules.stakes: partial(follow, rules) for rules in STAKES}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measure", choices=measures)
    parser.add_argument("size", type=int, help="hints, games at each table, or moves of each kind")
    parser.add_argument("--seed", type=int, default=31)
    arguments = parser.parse_args()
    measures[arguments.measure](arguments.size, Random(arguments.seed))
