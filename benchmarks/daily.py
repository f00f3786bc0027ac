"""Whether the daily deal rewards play: each player's score against par, over many dates.

python benchmarks/daily.py [DATES]
"""

import datetime
import sys
import time
from statistics import fmean, median, stdev

from thirtyone import Game, Move, make_bot
from thirtyone.practice import daily

DATES = int(sys.argv[1]) if sys.argv[1:] else 100
FIRST = datetime.date(2027, 1, 1)


class GivingUp:
    """It folds at the first chance. To get one, it bets the least and plays as `medium` does."""

    def choose(self, view):
        if "fold" in view.legal.actions:
            return Move("fold")
        if "bet" in view.legal.actions:
            return view.legal.wager(0)
        return make_bot("medium", seed=0).choose(view)


def result(player, decks, seed):
    bots, total = [player, make_bot("expert", seed=seed)], 0
    for number, deck in enumerate(decks):
        game = Game(deck, dealer=number % 2, rules=daily.RULES)
        while game.to_move is not None:
            game.play(bots[game.to_move].choose(game.view(game.to_move)))
        total += game.outcome.net[0]
    return total


def main():
    scores, seconds = {"giving up": [], "easy": [], "medium": [], "expert": []}, []
    for number in range(DATES):
        day, began = FIRST + datetime.timedelta(number), time.process_time()
        decks = daily.decks_of(day)
        seconds.append(time.process_time() - began)
        par = sum(daily.par_of(day, decks))
        for name, own in scores.items():
            player = GivingUp() if name == "giving up" else make_bot(name, seed=number)
            own.append(result(player, decks, number) - par)
    print(f"choosing a day's decks: {median(seconds):.2f} CPU-seconds, {max(seconds):.2f} at most")
    for name, own in scores.items():
        ahead, spread = sum(score > 0 for score in own), f"s.d. {stdev(own):.0f}"
        print(f"{name}: {fmean(own):+.0f} ({spread}), ahead of par on {ahead} of {DATES}")


if __name__ == "__main__":
    main()
