"""The `medium` level."""

from collections.abc import Mapping

from .styles import STYLES, Sparrer

Tallies = Mapping[tuple[str, int, float], tuple[int, int]]
"""By stakes, number of players dealt in and score: how many hands were shown, and how many won."""


class Medium(Sparrer):
    def __init__(self, *, seed: int | None = None, tallies: Tallies | None = None) -> None:
        super().__init__(STYLES["casual"], seed=seed)
