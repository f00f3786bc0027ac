"""Cards, amounts and events in words. Everything here is plain text, never markup."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from thirtyone.engine import STANDARD, Card, Event, Move, Rules, View

SUIT_SIGNS = {"spades": "♠", "hearts": "♥", "diamonds": "♦", "clubs": "♣"}
_FOR_LIVES = Rules(stakes="lives")


def card_label(card: Card) -> str:
    return card.rank + SUIT_SIGNS[card.suit]


def hand_label(cards: Iterable[Card]) -> str:
    return " ".join(map(card_label, cards))


def count(number: int, one: str, many: str | None = None) -> str:
    """As in "1 game" and "2 games"."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def chips(amount: int, rules: Rules, *, signed: bool = False) -> str:
    """As in "$5" and "2 lives", or if `signed` "+$5" and "-1 life"."""
    sign = "-" if amount < 0 else "+" if signed and amount else ""
    return sign + (count(abs(amount), "life", "lives") if rules.for_lives else f"${abs(amount):,}")


def net_dollars(amount: int) -> str:
    return chips(amount, STANDARD, signed=True)


def stakes_of(lives: bool) -> Rules:
    """Rules that will do for `chips`."""
    return _FOR_LIVES if lives else STANDARD


def with_level(name: str, level: str | None) -> str:
    """As in "Bob (easy)". A computer that is named for its level is not said twice."""
    return f"{name} ({level})" if level and level != name.lower() else name


def listed(words: Sequence[str]) -> str:
    """As in "Alice, Bob and Carol"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def move_label(move: Move, view: View) -> str:
    match move.action:
        case "bet" | "call":
            return f"{move.action} ${view.cost(move):,}"
        case "raise":
            return f"raise to ${move.amount:,}"
        case "stock":
            return "draw from the stock"
        case "take" if view.top_discard:
            return f"take {card_label(view.top_discard)}"
        case "discard" if move.card:
            return f"discard {card_label(move.card)}"
    return move.action


def button_label(move: Move, view: View) -> str:
    """A raise is named by its total, so its button also says what is left to pay."""
    label = move_label(move, view)
    price = f" (costs ${view.cost(move):,})" * (move.action == "raise")
    return label[0].upper() + label[1:] + price


_SENTENCES = {
    "deal": "{name} deals and turns up {card}.",
    "ante": "{name} antes ${paid:,}.",
    "round": "Round {round}.",
    "bet": "{name} bets ${amount:,}.",
    "call": "{name} calls ${paid:,}.",
    "raise": "{name} raises to ${amount:,}.",
    "fold": "{name} folds.",
    "stock": "{name} draws from the stock.",
    "take": "{name} takes {card} from the discard pile.",
    "discard": "{name} discards {card}.",
    "knock": "{name} knocks! Everyone else gets one last turn.",
    "stand": "{name} stands.",
}
_DRAWS = {
    "stock": "{name} draws from the stock and discards {card}.",
    "take": "{name} takes {drawn} from the discard pile and discards {card}.",
}
_IN_TURN = (*_DRAWS, "discard", "knock", "stand")


class Sentence(NamedTuple):
    kind: str
    """The kind of the event that it tells; "discard" if it tells the draw as well."""
    text: str


def describe(event: Event, players: Sequence[str]) -> str | None:
    """A sentence for `event`, or None for the end, which `results.result` tells."""
    if event.kind not in _SENTENCES:
        return None
    sentence = _SENTENCES[event.kind]
    if event.kind == "call" and event.paid < event.amount:
        sentence = "{name} calls ${paid:,} more."
    return sentence.format(
        name="" if event.seat is None else players[event.seat],
        card=event.card and card_label(event.card),
        round=event.round,
        amount=event.amount,
        paid=event.paid,
    )


def news(events: Iterable[Event], players: Sequence[str]) -> list[list[Sentence]]:
    """A line for each turn and for each round's betting; a draw and its discard are a sentence."""

    def topic(event: Event) -> object:
        return (event.round, event.seat if event.kind in _IN_TURN else None, event.kind == "knock")

    lines = (_line(tuple(run), tuple(players)) for _, run in groupby(events, topic))
    return [line for line in lines if line]


@lru_cache(4096)  # The lines of a game are told again after each of its moves.
def _line(events: tuple[Event, ...], players: tuple[str, ...]) -> list[Sentence]:
    line: list[Sentence] = []
    for before, event in zip([None, *events], events, strict=False):
        if before and before.kind in _DRAWS and event.card and event.seat is not None:
            turn = _DRAWS[before.kind].format(
                name=players[event.seat],
                drawn=before.card and card_label(before.card),
                card=card_label(event.card),
            )
            line[-1] = Sentence(event.kind, turn)
        elif text := describe(event, players):
            line.append(Sentence(event.kind, text))
    return line
