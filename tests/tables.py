"""Ways to play at a `Table`, for the tests of the table, the store and statistics."""

from random import Random

from support import play, random_move, stacked

from thirtyone.engine.setup import Setup, parse_players
from thirtyone.table.old import Table

# Bob is dealt first, and Alice deals.
BOB_WINS = stacked("AS 8S KH", "2C 3D 9H", then="4D")
SPLIT = stacked("AS 8S 2H", "AD 8D 3H", then="4C")
BOB_DRAWS_31 = stacked("AS KS 2H", "2C 3D 9H", then="QS")
DEALT_31 = stacked("AS KS QS", "2C 3D 9H")
TO_SHOWDOWN = "bet 5,call,knock,stand"


def start(store, players="Alice,Bob", *, origin="terminal", **options):
    return Table.start(Setup(parse_players(players), **options), store, origin=origin)


def one_game(store, deck, moves, players="Alice,Bob", **options):
    return play(start(store, players, decks=(deck,), games=1, **options), moves)


def step(table, rng):
    """Make one move, the computer's or a random one, or deal the next game."""
    if table.to_move is None:
        table.deal()
    elif table.computer_to_move:
        table.play(table.think())
    else:
        table.play(random_move(table.view(table.to_move), rng))


def play_out(table, seed=0):
    rng = Random(seed)
    while not table.over:
        step(table, rng)
    return table


def views(table):
    return [table.view(seat) for seat in range(len(table.setup.players))]
