"""A process that plays a match flat out, and prints each move as a screen would.

Usage: player.py new NAME GAMES, or player.py resume. It waits for a line before it starts
a new match, or before the first move of a resumed one.
"""

import sys

from thirtyone import table as tables
from thirtyone.engine import Player, Rules, Setup
from thirtyone.store import Overtaken, Store
from thirtyone.table import KEYBOARD, Act, Viewer, saving
from thirtyone.terminal.prompts.driver import BlockingDriver

saving.SAVE_WAIT = 60  # However loaded the machine, the store is well and a move waits for it.


def wait():
    print("ready", flush=True)
    sys.stdin.readline()


def show(state):
    global shown
    moves = [event.move for event in state.view.events if event.move]
    if moves and shown not in (None, state.at):
        sys.stdout.write(f"{state.match_id},{state.game.number},{len(moves) - 1},{moves[-1]}\n")
        sys.stdout.flush()
    shown = state.at


store, shown = Store.open(), None
if sys.argv[1] == "new":
    wait()
    players = (Player(sys.argv[2], "easy"), Player("Bob", "easy"))
    setup = Setup(players, rules=Rules(max_bet=5), chips=10**6, games=int(sys.argv[3]))
    table = tables.start(setup, store)
else:
    table = tables.resume(store)
    wait()
try:
    driver = BlockingDriver(table, Viewer(key=KEYBOARD, script=True), show)
    state = driver.settle()
    while not state.game.over:
        state = driver.take(Act("ready"))
except Overtaken:
    sys.exit("overtaken")
sys.exit(driver.close())
