"""What the critic may peek at. It only judges moves afterwards, so play stays honest."""

import numpy as np

from thirtyone.bots.expert.options import THROWS, Options
from thirtyone.bots.expert.prospects import prospects
from thirtyone.engine import THIRTY_ONE
from thirtyone.playout import Batch
from thirtyone.playout.batch import DISCARDING
from thirtyone.playout.hands import Floats, numbers

SECRETS = 18


def secrets(batch: Batch, found: Options) -> Floats:
    """By secret and position: the hand to beat, and what the next cards would do for both."""
    rows, table = found.rows, prospects(batch.rules)
    hands = numbers(batch.hands.take(rows, axis=0)).T
    others = batch.members(rows).T & (np.arange(batch.players)[:, None] != batch.mover[rows])
    worth = np.where(others, table.in_one.take(hands), np.nan)
    # For lives it is enough to beat the worst hand.
    worst = batch.rules.for_lives and batch.rules.showdown_costs == "lowest"
    theirs = hands[(np.nanargmin if worst else np.nanargmax)(worth, axis=0), np.arange(len(rows))]
    discarding = batch.phase[rows] == DISCARDING
    mine = np.where(discarding, found.hands[1], found.hands[0])
    top = np.where(discarding, found.detail[THROWS.start], batch.top[rows])
    coming = batch.stock[rows, batch.stock_size[rows] - 1]
    my_now, their_now = table.score.take([mine, theirs])
    my_next = np.maximum(table.after[mine, coming], table.score.take(found.hands[1]))
    taking, drawing = table.after[theirs, top], table.after[theirs, coming]
    their_next = np.where(taking > their_now + 2, taking, drawing)
    leads = np.array([my_now - their_now, my_now - their_next, my_next - their_now])
    return np.concatenate(
        [
            np.sign(leads),
            np.tanh(leads / 4),
            (np.array([their_now, taking, drawing, my_next, np.nanmax(worth, axis=0)]) - 22) / 5,
            np.array([taking, drawing, my_next]) >= THIRTY_ONE,
            np.tanh((np.array([their_now - 21, their_now - 26])) / 2),
            [table.worth.take(theirs) / 2 - 12.5, np.tanh(table.worth[mine] - table.worth[theirs])],
        ],
        dtype=np.float32,
    )
