"""What a viewer may do, and what they did."""

from collections.abc import Callable, Iterator
from enum import StrEnum, auto

from msgspec import Struct

from thirtyone.engine import Card, Move
from thirtyone.words.moves import BetSize

Kind = StrEnum(
    "Kind",
    "BET CALL RAISE FOLD STOCK TAKE DISCARD KNOCK STAND UNDO "  # the moves, as the engine has them
    "LOOK READY SKIP PACE "  # getting on with a match
    "SIT BACK LEAVE SIT_OUT PLAY_IN STAND_IN HAND_OVER TAKE_CHARGE "  # who is at the table
    "OPTION DECK ADD ADD_PERSON REMOVE START REMATCH END LOBBY "  # the host's
    "HINT CLOSE_HINT WHY STATS CLOSE_STATS REVIEW REVIEW_MATCH "  # the coach, and a review's own
    "PREVIOUS NEXT NEXT_MISTAKE STEP TRY_AGAIN CLOSE_REVIEW AGAIN RETURN "
    "GO_ON RUNG LADDER TODAY DEAL NEXT_PUZZLE",  # practice
)


class Place(StrEnum):
    """Where an offer belongs. A screen that does not know its kind shows its label there."""

    MOVE = auto()
    NEXT = auto()
    """The ways on, which stay in sight."""
    MENU = auto()
    REVIEW = auto()
    CONTROL = auto()
    """It needs a control of its own, such as a field, so a screen with none leaves it out."""


class Refused(ValueError):
    """An act that changed nothing. The message says why."""

    def __init__(self, reason: str, *, suggestion: str | None = None) -> None:
        super().__init__(reason)
        self.suggestion = suggestion
        """A value that would be accepted."""


class Act(Struct, frozen=True):
    """The taking of an offer."""

    kind: str
    target: str = ""
    value: str = ""
    """What the offer left open: an amount, a name, an option's text."""
    at: str | None = None
    """The moment that it answers, from a screen that may have fallen behind."""

    @classmethod
    def of(cls, move: Move) -> "Act":
        amount = "" if move.amount is None else str(move.amount)
        return cls(move.action, str(move.card or ""), amount)


class Wager(Struct, frozen=True):
    """The totals that a bet or raise may name."""

    least: int
    most: int
    first: int
    """The one to show before any is chosen."""
    paid: int
    """What is in already, so that a total costs that much less."""
    all_in: int | None
    """The total that takes the player's last dollar, if another choice is open to them."""
    confirm: str
    """The question to ask before that total."""
    sizes: tuple[BetSize, ...]


class Offer(Struct, frozen=True):
    kind: Kind
    label: str
    place: Place = Place.NEXT
    target: str = ""
    """Which card, person, level or option, among offers of one kind."""
    value: str = ""
    """Set where the offer leaves nothing open."""
    about: str = ""
    confirm: str = ""
    """A question to ask first."""
    main: bool = False
    """Whether this is the one for the Enter key."""
    marked: bool = False
    """Whether it is the move that a hint or the lesson means."""
    person: str = ""
    """Beside whose name it can stand, in a list of those at the table."""
    group: str = ""
    """One label for all the offers of its kind, on a screen with no room for each."""
    cost: int = 0
    all_in: bool = False
    wager: Wager | None = None
    card: Card | None = None
    """The card to be taken or thrown."""
    score: float | None = None
    """What throwing the card leaves."""
    wins: bool = False

    def act(self, value: str = "") -> Act:
        return Act(self.kind, self.target, self.value or value)

    def answered_by(self, act: Act) -> bool:
        return (self.kind, self.target) == (act.kind, act.target) and self.value in ("", act.value)


Offers = Iterator[tuple[Offer, Callable[[Act], object]]]
"""Each with what taking it does, so that the line which makes an offer also permits the act."""
