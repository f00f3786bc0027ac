"""What a viewer may do, and what they did."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field
from typing import NamedTuple

from thirtyone.engine import Card, Move


class Refused(ValueError):
    """An act that changed nothing. The message says why."""

    def __init__(self, reason: str, *, suggestion: str | None = None) -> None:
        super().__init__(reason)
        self.suggestion = suggestion
        """A value that would be accepted."""


class Act(NamedTuple):
    """The taking of an offer."""

    kind: str
    target: str = ""
    value: str = ""
    """What the offer left open: an amount, a name, an option's text."""
    at: str | None = None
    """The moment that it answers, from a screen that may have fallen behind."""

    @classmethod
    def of(cls, move: Move) -> "Act":
        return cls(
            move.action, str(move.card or ""), "" if move.amount is None else str(move.amount)
        )


class Wager(NamedTuple):
    """The totals that a bet or raise may name."""

    least: int
    most: int
    paid: int
    """What is in already, so that a total costs that much less."""
    all_in: int | None
    """The total that takes the player's last dollar, if another choice is open to them."""
    presets: dict[str, int]


@dataclass  # Freezing it would add a twentieth to what a move costs the server.
class Offer:
    """Something that a viewer may do now. A screen that does not know a `kind` shows its label."""

    kind: str
    label: str
    do: Callable[[Act], object] = field(repr=False, compare=False)
    """For the table to call."""
    _: KW_ONLY
    target: str = ""
    """Which card, person, level or option, among offers of one kind."""
    value: str = ""
    """Set where the offer leaves nothing open."""
    about: str = ""
    confirm: str = ""
    """A question to ask first."""
    main: bool = False
    """Whether this is the way on, for the Enter key."""
    cost: int = 0
    wager: Wager | None = None
    card: Card | None = None
    """The card to be taken or thrown."""
    score: float | None = None
    """What throwing the card leaves."""
    wins: bool = False

    def act(self, value: str = "") -> Act:
        return Act(self.kind, self.target, self.value or value)

    def answers(self, act: Act) -> bool:
        return (self.kind, self.target) == act[:2] and self.value in ("", act.value)
