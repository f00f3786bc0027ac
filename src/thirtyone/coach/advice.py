"""What the coach hands back. It is plain data, so a screen needs no NumPy to show it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from thirtyone.engine import Card, Move, View

Grade = Literal["good", "close", "mistake"]
GRADE_WORDS: dict[Grade, str] = {"good": "Good", "close": "Doubtful", "mistake": "Mistake"}

Rivals = Sequence[str | None]
"""By seat: the level that plays there, or None where that is not known."""


@dataclass(frozen=True)
class Hint:
    """The advised `move`, and in `text` the reasons for it."""

    move: Move
    text: str
    win_chance: float
    """Of winning the game after `move`, or after a call if `move` is a fold."""
    outs: tuple[Card, ...]
    """On a turn, the unseen cards that would raise the score."""
    values: Mapping[Move, float]
    """The money or lives that each candidate move is expected to gain from here."""
    detail: str = ""
    """The rest of the reasons, for a player who asks why."""
    clear: bool = field(default=False, repr=False)
    """Private: whether `move` is clearly better than every move of another kind or card."""
    figures: Mapping[str, Any] = field(default_factory=dict, repr=False)
    """Private: the numbers behind `text`, as plain JSON values."""


@dataclass(frozen=True)
class Decision:
    """A move, judged only by what its player could know."""

    step: int
    """Its place in the record's moves."""
    view: View
    move: Move
    best: Move
    cost: float
    """The money or lives that `move` gives up against `best`, on average."""
    grade: Grade
    hard: bool
    """Whether it was good play that was hard to find."""
    chance: float
    """Of winning the game after `move`."""
    text: str
    detail: str
    """The rest of the reasons, for a player who asks why."""
    best_chance: float
    """Of winning the game after `best`, or after a call if `best` is a fold."""


@dataclass(frozen=True)
class GameReview:
    number: int
    net: int
    """The money or lives won in the game, which is `play` plus `luck`."""
    won: bool
    decisions: tuple[Decision, ...]
    """Empty if the seat was out, had a stand-in or never had to move."""

    @property
    def play(self) -> float:
        """What the decisions gained against the best ones, so never more than nothing."""
        return 0.0 - sum(decision.cost for decision in self.decisions)

    @property
    def luck(self) -> float:
        """The rest of the result: the cards, and what the others did."""
        return self.net - self.play
