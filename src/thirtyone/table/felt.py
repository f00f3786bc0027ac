"""What lies on the table, as one seat sees it: the seats, their cards, the piles and the pot."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from thirtyone.engine import Card, Ending, Event, Rules, View, best_three, counting, score
from thirtyone.engine.view import Phase
from thirtyone.words import moves, narration
from thirtyone.words.rules import on_free_ride

SeatStatus = Literal["out", "folded", "won", "knocked", "to move", ""]


class SeatState(Struct, frozen=True, kw_only=True):
    name: str
    level: str | None
    chips: int
    bet: int
    """What it has put in, while the round's betting lasts."""
    dealer: bool
    status: SeatStatus
    last_draw: str
    """As in "took 7♥", which is the clue that players watch for."""
    cards: tuple[Card | None, ...]
    """None for a card that is face down."""
    counting: tuple[Card, ...] = ()
    score: float | None = None
    shown: bool
    """Whether the result has turned the cards over for everyone."""
    net: int
    """What it won or lost, once the game is over."""
    free_ride: bool

    def face_up(self, hand: tuple[Card, ...], rules: Rules) -> "SeatState":
        if not hand:
            return self
        cards, points = _scored(hand, rules)
        return replace(self, cards=hand, counting=cards, score=points)


class Felt(Struct, frozen=True, kw_only=True):
    seat: int | None
    """Whose view it is, or None for a watcher's."""
    seats: tuple[SeatState, ...]
    lives: bool
    phase: Phase
    to_move: int | None
    knocker: int | None
    pot: int
    """Once the game is over, what was won."""
    stock: int
    discard: Card | None
    ending: Ending | None


def felt_of(
    view: View,
    hands: Mapping[int, tuple[Card, ...]] = {},
    levels: Sequence[str | None] = (),
    starting_chips: int | None = None,
) -> Felt:
    """As `view` shows it, with any other `hands` face up too."""
    outcome, seats = view.outcome, []
    for seat, name in enumerate(view.players):
        shown = outcome.hands[seat] if outcome else None
        betting = view.phase in ("betting", "matching") and seat in view.still_in
        state = SeatState(
            name=name,
            level=levels[seat] if levels else None,
            chips=view.chips[seat],
            bet=view.bets[seat] if betting else 0,
            dealer=seat == view.dealer,
            status=_status(view, seat),
            last_draw=moves.last_draw(view, seat),
            cards=(None,) * view.hand_size(seat),
            shown=shown is not None,
            net=outcome.net[seat] if outcome else 0,
            free_ride=on_free_ride(view.chips[seat], starting_chips, view.rules),
        )
        hand = shown or (view.hand if seat == view.seat else hands.get(seat, ()))
        seats.append(state.face_up(hand, view.rules))
    return Felt(
        seat=view.seat,
        seats=tuple(seats),
        lives=view.rules.for_lives,
        phase=view.phase,
        to_move=view.to_move,
        knocker=view.knocker,
        pot=outcome.pot if outcome else view.pot,
        stock=view.stock_size,
        discard=view.top_discard,
        ending=outcome.ending if outcome else None,
    )


def news_of(events: Sequence[Event], view: View) -> tuple[str, ...]:
    lines = narration.news(events, view.players)
    return tuple([" ".join([each.text for each in line]) for line in lines])


@lru_cache(4096)  # A hand is shown again after every move at its table.
def _scored(hand: tuple[Card, ...], rules: Rules) -> tuple[tuple[Card, ...], float]:
    return counting(hand, rules), score(best_three(hand, rules), rules=rules)


def _status(view: View, seat: int) -> SeatStatus:
    if seat not in view.order:
        return "out"
    if seat not in view.still_in:
        return "folded"
    if view.outcome and seat in view.outcome.winners:
        return "won"
    if seat == view.knocker:
        return "knocked"
    return "to move" if seat == view.to_move else ""
