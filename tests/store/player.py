"""A process that plays a match flat out, and prints each move as a screen would: once saved.

Usage: player.py new NAME GAMES, or player.py resume. It waits for a line before it starts
a new match, or before the first move of a resumed one.
"""

import sys

from thirtyone.engine import Rules
from thirtyone.engine.setup import Player, Setup
from thirtyone.store import Store
from thirtyone.table.old import Overtaken, Table


def wait():
    print("ready", flush=True)
    sys.stdin.readline()


store = Store.open()
if sys.argv[1] == "new":
    wait()
    players = (Player(sys.argv[2], "easy"), Player("Bob", "easy"))
    setup = Setup(players, rules=Rules(max_bet=5), chips=10**6, games=int(sys.argv[3]))
    table = Table.start(setup, store)
else:
    table = Table.resume(store)
    wait()
try:
    while not table.over:
        if table.to_move is None:
            table.deal()
            continue
        view = table.view(table.to_move)
        made = sum(event.move is not None for event in view.events)
        move = table.think()
        table.play(move)
        sys.stdout.write(f"{table.match_id},{table.number},{made},{move}\n")
        sys.stdout.flush()
except Overtaken:
    sys.exit("overtaken")
sys.exit(" ".join(table.notices()) or None)
