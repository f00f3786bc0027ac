"""Print the tables of docs/strategy.md. Takes some minutes."""

from random import Random

import numpy as np

from thirtyone import Game, Rules, make_bot, score
from thirtyone.bots import greedy
from thirtyone.bots.expert import options as outputs
from thirtyone.bots.expert.policy import pick, policy
from thirtyone.bots.styles import Sparrer, Style
from thirtyone.engine import KNOCK, TAKE, THIRTY_ONE, shuffled
from thirtyone.playout import Moves, deal, leads, moves, play, settle
from thirtyone.playout.batch import NOBODY, TURN
from thirtyone.playout.hands import NUMBER, scores

NO_BETTING, LIVES = Rules(betting="none", ante=10), Rules(stakes="lives")
SIZES = (2, 3, 4, 6)
ROUNDS = ("Round 1", "Round 2", "Round 3", "Later")
BANDS = {"Up to 14": range(15), "15 to 21": range(15, 22), "22 or more": range(22, THIRTY_ONE)}
KNOCK_BANDS = {f"{a} to {b}": range(a, b + 1) for a, b in ((17, 21), (22, 26), (27, 29))}
KNOCK_BANDS["30"] = (30,)
BETS = (1, 2, 5, 20)
HANDS = 40_000
STUDY = {17: 56, 19: 67, 20: 78, 21: 85, 22: 87}
RNG = np.random.default_rng(31)


def new_games(rules, players):
    decks = RNG.permuted(np.tile(np.arange(52), (HANDS // players, 1)), axis=1)
    return deal(decks, np.full((len(decks), players), rules.starting_chips), rules)


def steps(batch):
    """Let experts play to the end, yielding the rows in play and their chances at each move."""
    while len(rows := batch.in_play()):
        offers, chances = policy(batch, rows)
        yield rows, chances
        chosen = range(len(rows)), pick(chances.T, RNG.random(len(rows)))
        play(batch, rows, Moves(offers.action[chosen], offers.detail[chosen]))


def turns(batch):
    """Yield the rows at a turn before any knock, their scores, the discard's gain, and chances."""
    for rows, chances in steps(batch):
        here = (batch.phase[rows] == TURN) & (batch.knocker[rows] == NOBODY)
        rows = rows[here]
        (a, b, c, _), top = batch.hands[rows, batch.mover[rows]].T, batch.top[rows]
        held, *taking = scores(batch.rules)[NUMBER[[a, top, a, a], [b, b, top, b], [c, c, c, top]]]
        yield rows, held.astype(int), (np.max(taking, axis=0) - held).astype(int), chances[here]


def result_of(action, batch, rows):
    """The money or lives that the mover ends with after that move, with experts playing on."""
    trial, every = batch.take(rows), np.arange(len(rows))
    play(trial, every, Moves(np.full(len(rows), action), every))
    for _ in steps(trial):
        pass
    return settle(trial).net[every, batch.mover[rows]]


def best_cut(values, gains):
    """The least of `values` to act on, such that acting on all from there up gains most."""
    return max(range(1, THIRTY_ONE + 1), key=lambda cut: (gains[values >= cut].sum(), cut))


def knocks_tried(rules, players):
    """By turn: its round, the score, and how much better a knock did than a draw, pot for pot."""
    batch, tried = new_games(rules, players), []
    for rows, held, gain, _ in turns(batch):
        worth_trying = (held >= 14) & (gain <= 0)
        if worth_trying.sum() >= 50:
            rows = rows[worth_trying]
            better = result_of(moves.KNOCK, batch, rows) - result_of(moves.STOCK, batch, rows)
            better = better / np.maximum(batch.pot[rows], 1)
            tried.append([np.minimum(batch.round[rows], len(ROUNDS)), held[worth_trying], better])
    return np.concatenate(tried, axis=1)


def knock_scores(rules, players):
    """By round: the score from which knocking does better than drawing."""
    round_, held, better = knocks_tried(rules, players)
    return [best_cut(held[round_ == n + 1], better[round_ == n + 1]) for n in range(len(ROUNDS))]


def knock_gains(players, runs=10):
    """By band of scores and round, with bets to come: a knock's lead, in percent of the pot."""
    round_, held, better = np.hstack([knocks_tried(Rules(), players) for _ in range(runs)])
    for name, band in KNOCK_BANDS.items():
        cells = (100 * better[np.isin(held, band) & (round_ == n + 1)] for n in range(len(ROUNDS)))
        yield [name, *(f"{c.mean():+.0f} ± {1.96 * c.std() / len(c) ** 0.5:.0f}" for c in cells)]


def take_gains(rules):
    """By band of scores: the gain from which the expert mostly takes the discard."""
    seen = [
        [held, gain, chances[:, outputs.TAKE] - chances[:, outputs.DRAW]]
        for _, held, gain, chances in turns(new_games(rules, 2))
    ]
    held, gain, leaning = np.concatenate(seen, axis=1)
    return [best_cut(gain, leaning * np.isin(held, band)) for band in BANDS.values()]


def call_score(rules, bet):
    """The score from which the dealer mostly stays in against an opening bet."""
    batch = new_games(rules, 2)
    rows = batch.in_play()
    play(batch, rows, Moves(np.full(len(rows), moves.BET), np.full(len(rows), bet)))
    folds = policy(batch, rows).chances[:, outputs.FOLD]
    cut = best_cut(batch.scores(rows)[:, 1], 0.5 - folds)
    return cut if (batch.scores(rows)[:, 1] < cut).any() else "Anything"


class ByTheBook(Sparrer):
    """Follows the tables and nothing else."""

    def __init__(self, knocks, takes):
        super().__init__(Style())
        self._knocks, self._takes = knocks, takes

    def knocks(self, view):
        least = self._knocks[min(view.round, len(ROUNDS)) - 1]
        return view.score >= least and self.draw(view) != TAKE

    def draw(self, view):
        least = next(
            n for n, band in zip(self._takes, BANDS.values(), strict=True) if view.score in band
        )
        taking = greedy.score_with_discard(view)
        return TAKE if taking >= min(view.score + least, THIRTY_ONE) else greedy.draw_blind(view)


def lead_of(bot, rival, rules, decks=1000):
    """On the real engine, with each deck played from both seats."""
    rng, results = Random(31), []
    for _ in range(decks):
        deck = shuffled(rng)
        for dealer in (0, 1):
            game = Game(deck, dealer=dealer, rules=rules)
            while (seat := game.to_move) is not None:
                game.play((bot, rival)[seat].choose(game.view(seat)))
            results.append(leads(np.array([game.outcome.net]), rules)[0, 0])
    pairs = np.reshape(results, (-1, 2)).mean(axis=1)
    return f"{pairs.mean():+.2f} ± {1.96 * pairs.std() / decks**0.5:.2f}"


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


def main():
    games = {"Lives": LIVES, "Money": NO_BETTING}
    takes = {name: take_gains(rules) for name, rules in games.items()}
    print_table(["Your score", *BANDS], [[name, *gains] for name, gains in takes.items()])
    tried = []
    for name, rules in games.items():
        knocks = {players: knock_scores(rules, players) for players in SIZES}
        print_table(["Players", *ROUNDS], [[players, *cuts] for players, cuts in knocks.items()])
        book = ByTheBook(knocks[2], takes[name])
        rivals = [make_bot(level, seed=31) for level in ("easy", "medium", "expert")]
        tried.append([name, *(lead_of(book, rival, rules) for rival in rivals)])
    print_table(["Against", "`easy`", "`medium`", "`expert`"], tried)
    calls = [[f"${ante}", *(call_score(Rules(ante=ante), n) for n in BETS)] for ante in (0, 2)]
    print_table(["Ante", *(f"${bet}" for bet in BETS)], calls)
    print_table(["Your score", *ROUNDS], knock_gains(2))
    ours = [f"{percent:.1f}" for percent in opening_knock_safety(30_000).values()]
    print_table(["Knock on", *STUDY], [["Safe here, %", *ours], ["Study, %", *STUDY.values()]])


if __name__ == "__main__":
    main()
