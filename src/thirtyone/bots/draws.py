"""What one more card would do for each of the 22,100 hands, exactly."""

import numpy as np

from thirtyone.playout.hands import HANDS, NUMBER, Floats


def after_drawing(values: Floats) -> Floats:
    """By hand and card: the best of `values` that the hand reaches by drawing that card."""
    with_two = values.take(NUMBER)
    with_two[np.arange(52), :, np.arange(52)] = with_two[:, np.arange(52), np.arange(52)] = 0
    a, b, c = HANDS.T
    best: Floats = np.maximum(with_two[a, b], with_two[a, c])
    np.maximum(best, with_two[b, c], out=best)
    return np.maximum(best, values[:, None], out=best)


def after_a_draw(values: Floats) -> Floats:
    """By hand: the mean of `values` after drawing one of the other 49 cards."""
    mean: Floats = (after_drawing(values).sum(axis=1) - 3 * values) / 49
    return mean
