"""What an opponent tends to do, as running averages over the games seen."""

from collections import defaultdict
from enum import IntEnum, auto
from math import log2

from thirtyone.engine import Event, View

MEMORY = 200
"""Each average fades over about this many sightings, so a change of style is noticed."""
DOUBT = 4
"""After this many sightings an average is half believed."""


class Habit(IntEnum):
    """Each has sightings from about -1 to 1. To push is to raise, or to open above $1."""

    FOLDS_TO_A_DOLLAR = 0
    FOLDS_TO_A_LITTLE = auto()
    FOLDS_TO_A_LOT = auto()
    FOLDS_TO_A_DOLLAR_LATER = auto()
    FOLDS_TO_A_LITTLE_LATER = auto()
    FOLDS_TO_A_LOT_LATER = auto()
    FOLDS_AFTER_PUSHING = auto()
    OPENS_HIGH = auto()
    OPENS_HIGH_LATER = auto()
    RAISES = auto()
    RAISES_LATER = auto()
    PUSH_SIZE = auto()
    KNOCKS_AT_ONCE = auto()
    KNOCKS_EARLY = auto()
    KNOCKS_LATE = auto()
    TAKES = auto()
    SCORE_AFTER_KNOCKING = auto()
    SCORE_AFTER_PUSHING = auto()
    SCORE_AFTER_CALLING = auto()
    WINS_BIG_POTS = auto()


_STRANGER = [0.0] * (2 * len(Habit))


class Habits:
    """One player's habits."""

    def __init__(self) -> None:
        self._seen = [0] * len(Habit)
        self._mean = [0.0] * len(Habit)
        self._summary = list(_STRANGER)
        self._won_when_read = self._won_as_stranger = 0.0
        self._read = True

    @property
    def summary(self) -> list[float]:
        """Each average as far as it is believed, and then how far that is."""
        return self._summary if self._read else _STRANGER

    def see(self, habit: int, value: float) -> None:
        seen = self._seen[habit] = min(self._seen[habit] + 1, MEMORY)
        self._mean[habit] += (value - self._mean[habit]) / seen
        belief = seen / (seen + DOUBT)
        self._summary[habit] = belief * self._mean[habit]
        self._summary[len(self._seen) + habit] = belief

    def see_result(self, net: int) -> None:
        """A player who wins may be leading the expert on, and is met in the way that costs less."""
        self._won_when_read += net * self._read - self._won_when_read / MEMORY
        self._won_as_stranger += net * (not self._read) - self._won_as_stranger / MEMORY
        self._read = self._won_when_read <= abs(self._won_as_stranger)

    def see_whether(self, habit: int, did: bool) -> None:
        self.see(habit, 1 if did else -1)


class Notebook:
    """Habits by player's name, from public events alone."""

    def __init__(self) -> None:
        self._pages: defaultdict[str, Habits] = defaultdict(Habits)

    def __getitem__(self, name: str) -> Habits:
        return self._pages[name]

    def watch(self, view: View) -> None:
        """Learn from a finished game."""
        if view.outcome is None:
            return
        for player in view.order:
            self[view.players[player]].see_result(view.outcome.net[player])
        pushed: set[int] = set()
        called: set[int] = set()
        spoken: set[tuple[int, int]] = set()
        highest, knocked = 0, False
        for event in view.events:
            kind, seat = event.kind, event.seat
            if seat is None:
                highest = 0
            elif kind in ("bet", "raise", "call", "fold"):
                habits = self[view.players[seat]]
                first_word = (seat, event.round) not in spoken
                spoken.add((seat, event.round))
                _see_betting(habits, event, highest, first_word, seat in pushed)
                if kind == "raise" or (kind == "bet" and event.amount > 1):
                    habits.see(Habit.PUSH_SIZE, min(log2(event.amount - highest) / 3 - 1, 1.5))
                    pushed.add(seat)
                elif kind == "call" and event.paid > 3:
                    called.add(seat)
                highest = highest if kind == "fold" else event.amount
            elif kind in ("stock", "take", "knock") and not knocked:
                _see_turn(self[view.players[seat]], event)
                knocked = kind == "knock"
        self._see_showdown(view, pushed, called)

    def _see_showdown(self, view: View, pushed: set[int], called: set[int]) -> None:
        assert view.outcome is not None
        if view.outcome.ending != "showdown":
            return
        for seat in view.still_in:
            habits, points = self[view.players[seat]], view.outcome.scores[seat] or 0
            strength = (points - 23) / 5
            if seat == view.knocker:
                habits.see(Habit.SCORE_AFTER_KNOCKING, strength)
            if seat in pushed:
                habits.see(Habit.SCORE_AFTER_PUSHING, strength)
            if seat in called:
                habits.see(Habit.SCORE_AFTER_CALLING, strength)
            if view.outcome.pot >= 15 * len(view.still_in):
                habits.see_whether(Habit.WINS_BIG_POTS, seat in view.outcome.winners)


def _see_betting(
    habits: Habits, event: Event, highest: int, first_word: bool, pushed: bool
) -> None:
    later = event.round > 1
    if event.kind == "bet":
        habits.see_whether(Habit.OPENS_HIGH + later, event.amount > 1)
        return
    folded = event.kind == "fold"
    cost = {"fold": event.amount, "call": event.paid, "raise": highest}[event.kind]
    habits.see_whether(Habit.FOLDS_TO_A_DOLLAR + 3 * later + (cost > 1) + (cost > 10), folded)
    if pushed and cost > 1:
        habits.see_whether(Habit.FOLDS_AFTER_PUSHING, folded)
    if first_word and cost <= 10:
        habits.see_whether(Habit.RAISES + later, event.kind == "raise")


def _see_turn(habits: Habits, event: Event) -> None:
    when = Habit.KNOCKS_AT_ONCE + (event.round > 1) + (event.round > 3)
    habits.see_whether(when, event.kind == "knock")
    if event.kind != "knock":
        habits.see_whether(Habit.TAKES, event.kind == "take")
