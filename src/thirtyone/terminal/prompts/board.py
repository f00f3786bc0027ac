"""What the prompts show: the news, the table as one seat sees it, and what it may do."""

from collections.abc import Sequence

from rich.text import Text

from thirtyone.engine import ACTIONS, Event, View
from thirtyone.table import Felt, Offer, SeatState, TableState
from thirtyone.terminal.console import Output
from thirtyone.words import narration

from . import art
from .art import Drawing
from .lists import Heads, lists

_NEWS_STYLES = {"round": "bold", "knock": "bold yellow"}
_SEAT_STYLES = {"out": "dim", "folded": "dim", "knocked": "yellow", "to move": "bold"}
_TALLEST_SEATS = 5
_TALLEST_SHOWDOWN = 12
_TALLEST_OPEN_HANDS = 6
_FOUR_CARDS_WIDE = 28


def news(events: Sequence[Event], view: View) -> Drawing:
    """A line for each turn, and one for each round's betting."""
    return [
        Text(" ").join(Text(text, _NEWS_STYLES.get(kind, "")) for kind, text in line)
        for line in narration.news(events, view.players)
    ]


def heading(state: TableState) -> Text:
    parts = [state.game.title, *state.game.details] if state.game else []
    parts += [flag.label.capitalize() for flag in state.flags]
    return Text(". ".join(parts) + ".", "dim")


def table(felt: Felt, room: int) -> Drawing:
    """The seats and any open hands, then the own hand beside the piles."""
    assert felt.seat is not None
    top, seats, own = felt.discard, felt.seats, felt.seats[felt.seat]
    held = [card for card in own.cards if card]
    piles = [
        art.captioned(art.face(top) if top else art.GAP, "discard"),
        art.captioned(art.BACK if felt.stock else art.GAP, "stock"),
    ]
    facts = [
        Text(),
        Text("" if felt.lives else f"Pot: ${felt.pot:,}", "bold"),
        Text(f"Top discard: {narration.card_label(top) if top else 'none'}"),
        Text(f"Stock: {narration.count(felt.stock, 'card')}"),
    ]
    hand = art.hand(held, own.counting, numbered=len(held) > 3)
    hand[0].pad_right(_FOUR_CARDS_WIDE - hand[0].cell_len)  # so that the piles stay put
    cards = art.beside([hand, art.beside([*piles, facts], space=2)], space=5)
    if art.width(cards) > room:
        cards = [*hand, *facts[1:]]
    holds = Text.assemble(
        f"{own.name} holds {narration.hand_label(held)}. ",
        (f"{'Best score' if len(held) > 3 else 'Score'}: {own.score}", "bold green"),
    )
    labels = [_seat(seat, felt.lives) for seat in seats]
    in_columns = art.in_rows([[label] for label in labels], room)
    if len(in_columns) > _TALLEST_SEATS:
        in_columns = art.flowed(labels, room)
    others = [*seats[: felt.seat], *seats[felt.seat + 1 :]]
    return [*in_columns, *hands(others, room, _TALLEST_OPEN_HANDS), holds, *cards]


def hands(seats: Sequence[SeatState], room: int, tallest: int = _TALLEST_SHOWDOWN) -> Drawing:
    """The hands that are face up, the best first: as cards, if there is room."""
    pictures, rows = [], []
    for seat in sorted(seats, key=lambda seat: -(seat.score or 0)):
        if cards := [card for card in seat.cards if card]:
            caption = Text(f"{seat.name}: {seat.score}", "bold green" * (seat.status == "won"))
            pictures.append([caption, *art.hand(cards, seat.counting)])
            labels = "".join(f"{narration.card_label(card):>3} " for card in cards)
            rows.append([Text.assemble(labels, " ", caption)])
    if not pictures:
        return []
    drawn = art.in_rows(pictures, room)
    return drawn if len(drawn) <= tallest else art.in_rows(rows, room)


def linked_lists(console: Output, before: Heads | None, after: Heads) -> Drawing:
    """The stock and the discard pile, with the nodes that have changed picked out."""
    drawn = lists(before, after, arrow="->" if console.ascii else "→", width=console.width)
    lines = list(map(Text, drawn))
    for line in lines:
        line.highlight_regex(r"\[.*?\]", "reverse")
    return lines


def moves(offers: Sequence[Offer]) -> Drawing:
    """What to type for each offer in mid-game, and what it costs or leaves."""
    rows = {}
    for offer in sorted(offers, key=lambda each: (*ACTIONS, each.kind).index(each.kind)):
        what = (offer.wager.first if offer.marked else "N") if offer.wager else offer.target
        words = f"{offer.kind.replace('_', ' ')} {what}"
        about = (offer.about or offer.label) + ", which is all you have" * offer.all_in
        rows[words] = about + "  ← this one" * offer.marked
    return menu(rows)


def choices(offers: Sequence[Offer], room: int) -> Drawing:
    """Numbered offers: side by side, unless there is more to say of them."""
    items = [
        Text.assemble((f"{n} ", "cyan"), offer.label, (offer.about and f": {offer.about}", "dim"))
        for n, offer in enumerate(offers, 1)
    ]
    return items if any(offer.about for offer in offers) else art.flowed(items, room)


def menu(offers: dict[str, str]) -> Drawing:
    return [Text.assemble((f"  {words:<12} ", "cyan"), about) for words, about in offers.items()]


def _seat(seat: SeatState, lives: bool) -> Text:
    notes = ["dealer"] * seat.dealer + ["free ride"] * seat.free_ride
    if seat.status in ("out", "folded", "knocked"):
        notes.append(seat.status)
    elif seat.bet:
        notes.append(f"bet ${seat.bet:,}")
    line = f"{seat.name} {narration.chips(seat.chips, narration.stakes_of(lives))}"
    return Text(
        f"{line} ({', '.join(notes)})" if notes else line, _SEAT_STYLES.get(seat.status, "")
    )
