"""What must be the same in a browser as in CPython. This file is run in both."""

import datetime
from random import Random

from thirtyone import Game, Rules, hint, make_bot
from thirtyone.engine import shuffled
from thirtyone.practice.daily import decks_of, par_of

TABLES = [(2, Rules(ante=2)), (4, Rules(stakes="lives")), (9, Rules()), (3, Rules(ante=2))]


def daily(number):
    day = datetime.date(2027, 1, 1) + datetime.timedelta(number)
    decks = decks_of(day)
    return [" ".join(map(str, deck)) for deck in decks], par_of(day, decks)


def positions(seed):
    """The views of a game between experts, each with the move made."""
    players, rules = TABLES[seed % len(TABLES)]
    game = Game(shuffled(Random(seed)), chips=[rules.starting_chips] * players, rules=rules)
    bots = [make_bot("expert", seed=seed * 10 + seat) for seat in range(players)]
    while game.to_move is not None:
        view = game.view(game.to_move)
        move = bots[game.to_move].choose(view)
        yield view, move
        game.play(move)


def moves(seed):
    return [str(move) for _, move in positions(seed)]


def hints(seed):
    found = [hint(view) for view, _ in list(positions(seed))[:12:3]]
    return [(str(each.move), each.text, each.detail) for each in found]
