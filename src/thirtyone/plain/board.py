"""What the prompts show: the news, the table as one seat sees it, its moves, and the result."""

from collections.abc import Sequence

from rich.text import Text

from thirtyone.engine import ACTIONS, THIRTY_ONE, Event, Move, View, counting
from thirtyone.words import narration

from . import art
from .art import Picture

HELP = {
    "bet 5": "or b 5, or just 5 or $5",
    "raise 8": "make this round's bet $8 in all; or r 8, or just 8",
    "call": "match the highest bet; or c",
    "fold": "give up this game; or f",
    "stock": "draw the top card of the stock; or s",
    "take": "draw the top card of the discard pile; or t",
    "discard 7H": "or just 7h, or the card's place in your hand, 1 to 4",
    "knock": "give the others one last turn, then compare hands; or k",
    "stand": "keep your hand on a last turn",
    "hint": "what the expert would do, and why",
    "review": "where your last game was won or lost",
    "stats": "this match's figures; stats all for every saved game",
    "rules": "how to play, and the house rules in force",
    "quit": "leave the table",
}
_MEANINGS = {
    "stock": "draw an unseen card",
    "fold": "give up this game",
    "knock": "give the others one last turn, then compare hands",
    "stand": "keep your hand",
}
_STYLES = {"round": "bold", "knock": "bold yellow"}
_TALLEST_SEATS = 5
_TALLEST_SHOWDOWN = 12


def news(events: Sequence[Event], view: View, ascii: bool) -> list[Text]:
    """A line for each turn, and one for each round's betting."""
    return [
        Text(" ").join(Text(text, _STYLES.get(kind, "")) for kind, text in line)
        for line in narration.news(events, view, ascii=ascii)
    ]


def table(view: View, room: int, ascii: bool) -> Picture:
    """The seats, then the hand of `view` beside the piles."""
    assert view.seat is not None
    top = view.top_discard
    piles = [
        art.captioned(art.face(top, ascii) if top else art.gap(ascii), "discard"),
        art.captioned(art.back(ascii) if view.stock_size else art.gap(ascii), "stock"),
    ]
    facts = [
        Text(),
        Text("" if view.rules.for_lives else f"Pot: ${view.pot:,}", "bold"),
        Text(f"Top discard: {narration.card_label(top, ascii=ascii) if top else 'none'}"),
        Text(f"Stock: {narration.count(view.stock_size, 'card')}"),
    ]
    hand = art.hand(view.hand, view.counting, ascii, numbered=bool(view.legal.cards))
    hand[0].pad_right(28 - hand[0].cell_len)  # so that the piles stay put when a card is drawn
    cards = art.beside([hand, art.beside([*piles, facts], space=2)], space=5)
    if art.width(cards) > room:
        cards = [*hand, *facts[1:]]
    holds = Text.assemble(
        f"{view.players[view.seat]} holds {narration.hand_label(view.hand, ascii=ascii)}. ",
        (f"{'Best score' if view.legal.cards else 'Score'}: {view.score}", "bold green"),
    )
    seats = [_seat(view, seat) for seat in range(len(view.players))]
    in_columns = art.in_rows([[seat] for seat in seats], room)
    if len(in_columns) > _TALLEST_SEATS:
        in_columns = art.flowed(seats, room)
    return [*in_columns, holds, *cards]


def moves(view: View, ascii: bool) -> Picture:
    """The legal moves, with what each costs or leaves."""
    offers = {}
    for action in sorted(view.legal.actions, key=ACTIONS.index):
        if action == "discard":
            for card in view.legal.cards:
                left = view.score_without(card)
                offers[f"discard {card}"] = (
                    f"makes {left}!" if left == THIRTY_ONE else f"scores {left}"
                )
        elif action in ("bet", "raise"):
            offers[f"{action} N"] = _wager(action, view)
        elif action == "call":
            offers[action] = f"costs ${view.to_call:,}"
        elif action == "take" and view.top_discard:
            offers[action] = f"pick up the {narration.card_label(view.top_discard, ascii=ascii)}"
        else:
            offers[action] = _MEANINGS[action]
    return menu(offers)


def menu(offers: dict[str, str]) -> Picture:
    return [Text.assemble((f"  {words:<12} ", "cyan"), about) for words, about in offers.items()]


def shown_hands(view: View, room: int, ascii: bool) -> Picture:
    """The hands on the table at a game's end, the best first: as cards, if there is room."""
    outcome = view.outcome
    assert outcome
    pictures, rows = [], []
    for seat in sorted(view.order, key=lambda seat: -(outcome.scores[seat] or 0)):
        if cards := outcome.hands[seat]:
            style = "bold green" if seat in outcome.winners else ""
            caption = Text(f"{view.players[seat]}: {outcome.scores[seat]}", style)
            pictures.append([caption, *art.hand(cards, counting(cards, view.rules), ascii)])
            labels = "".join(f"{narration.card_label(card, ascii=ascii):>3} " for card in cards)
            rows.append([Text.assemble(labels, " ", caption)])
    if not pictures:
        return []
    drawn = art.in_rows(pictures, room)
    return drawn if len(drawn) <= _TALLEST_SHOWDOWN else art.in_rows(rows, room)


def _seat(view: View, seat: int) -> Text:
    state = narration.seat_state(view, seat)
    notes = ["dealer"] if seat == view.dealer else []
    if state in ("out", "folded", "knocked"):
        notes.append(state)
    elif view.bets[seat] and view.phase in ("betting", "matching"):
        notes.append(f"bet ${view.bets[seat]:,}")
    line = f"{view.players[seat]} {narration.chips(view.chips[seat], view.rules)}"
    style = {"out": "dim", "folded": "dim", "knocked": "yellow", "to move": "bold"}.get(state, "")
    return Text(f"{line} ({', '.join(notes)})" if notes else line, style)


def _wager(action: str, view: View) -> str:
    least, most = view.legal.amounts[0], view.legal.amounts[-1]
    span = f"${least:,}" if least == most else f"${least:,} to ${most:,}"
    if action == "bet":
        return f"bet {span}"
    cost = view.cost(Move(action, amount=least))
    return f"raise to a total of {span}; raise {least} costs ${cost:,}"
