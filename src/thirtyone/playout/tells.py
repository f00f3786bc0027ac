"""What a player has given away in a game: a summary of their public moves.

Each function updates one player's list of numbers, or an array with a column for each of many
players, so a game that is played here and one read from a view are summed up by the same code.
"""

from typing import Any

import numpy as np

TELLS = range(12)
(
    KNOWN,  # the set of cards taken from the discard pile and still held
    THROWN,  # the set of cards discarded
    PASSED,  # the set of cards left on the discard pile for the stock
    LAST_THROWN,  # its index plus one, or 0
    DRAWS,
    TAKES,
    DRAWS_SINCE_TAKING,
    PUSHES,  # raises, and opening bets above $1
    LAST_PUSH,  # what it added to the highest bet
    PUSH_ROUND,
    MOST_CALLED,
    DECLINED,  # the price of the call that they folded to
) = TELLS


def drew(tells: Any, top: Any) -> None:
    tells[PASSED] |= 1 << top
    tells[DRAWS] += 1
    tells[DRAWS_SINCE_TAKING] += 1


def took(tells: Any, card: Any) -> None:
    tells[KNOWN] |= 1 << card
    tells[TAKES] += 1
    tells[DRAWS_SINCE_TAKING] = 0


def threw(tells: Any, card: Any) -> None:
    tells[KNOWN] &= ~(1 << card)
    tells[THROWN] |= 1 << card
    tells[LAST_THROWN] = card + 1


def pushed(tells: Any, size: Any, round_: Any) -> None:
    tells[PUSHES] += 1
    tells[LAST_PUSH] = size
    tells[PUSH_ROUND] = round_


def called(tells: Any, price: Any) -> None:
    tells[MOST_CALLED] = np.maximum(tells[MOST_CALLED], price)


def folded(tells: Any, price: Any) -> None:
    tells[DECLINED] = price
