"""What a person means by a line at the prompt. Whether it is legal is the engine's to say."""

import re
from collections.abc import Sequence
from itertools import takewhile
from unicodedata import normalize

from thirtyone.engine import (
    ACTIONS,
    CALL,
    STOCK,
    TAKE,
    WAGERS,
    Card,
    Move,
    ParseError,
    View,
    quote,
    typed_number,
)
from thirtyone.files.deckfile import parse_card
from thirtyone.table import Kind, Offer
from thirtyone.words.narration import listed

_MISTAKEN = {
    "all": "to go all in, bet or raise the most that is legal",
    "check": "this game has no checking",
    "pass": "this game has no passing",
    **{word: f"type {word} by itself" for word in ("help", "hint", "quit", "rules")},
}
_NAMES = {
    Kind.UNDO: "put it back",
    Kind.READY: "next game",
    Kind.GO_ON: "next game",
    Kind.REVIEW: "game",
    Kind.REMATCH: "play again",
    Kind.AGAIN: "play it once more, for fun",
    Kind.RETURN: "back to review",
    Kind.LADDER: "start, back to",
    Kind.TODAY: "deal",
    Kind.NEXT_PUZZLE: "skip this, see result, five more",
}
"""What may be typed for an offer, besides its kind, its target and its person."""
_PILES = {"stock": STOCK, "deck": STOCK, "discard": TAKE, "discard pile": TAKE}


def understand(answer: str, view: View) -> Move:
    """The move that `answer` means, or a ParseError if it means none or could mean two."""
    text = " ".join(normalize("NFKC", answer).lower().split())
    word = "".join(takewhile(str.isalpha, text))
    rest = text.removeprefix(word).strip()
    try:
        # "d 1" discards the first card, though a deck file would read it as the ace of diamonds.
        if view.legal.cards and word != "d" and (card := _card(text, view)):
            return Move("discard", card=card)
        if word:
            return _move(word, rest, view)
        if view.phase in ("betting", "matching") and rest:
            return _bare_amount(rest, view)
        raise ParseError(f"{quote(answer)} is not a move" if text else "type a move, or help")
    except ParseError as error:
        raise ParseError(f"{error}; legal: {view.legal}") from None


def choose(answer: str, offers: Sequence[Offer], *, loosely: bool) -> Offer | None:
    """The offer that `answer` names: by whole words, or `loosely` by number or first letters."""
    typed = _words(answer)
    if loosely and (number := typed_number(answer) or 0) in range(1, len(offers) + 1):
        return offers[number - 1]

    def fits(offer: Offer) -> bool:
        own = _words(f"{offer.kind} {_NAMES.get(offer.kind, '')} {offer.target} {offer.person}")
        return all(any(w.startswith(t) if loosely else w == t for w in own) for t in typed)

    meant = [offer for offer in offers if fits(offer)]
    if len(meant) > 1 and not loosely:  # as for "next" beside "next mistake"
        meant = [offer for offer in meant if typed == _words(offer.kind)] or meant
    if any(offer.kind == Kind.REVIEW_MATCH for offer in meant):
        meant = [offer for offer in meant if offer.kind != Kind.REVIEW]
    if typed and len(meant) > 1:
        raise ParseError(f"{quote(answer)} could mean {' or '.join(each.label for each in meant)}")
    if typed[:1] == ["review"] and not any(offer.kind == Kind.REVIEW for offer in offers):
        raise ParseError("there is no finished game of yours to review")
    return meant[0] if typed and meant else None


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"\bthe\b|'s\b", "", text.casefold()))


def _move(word: str, rest: str, view: View) -> Move:
    if word == "draw" or (word == "d" and view.phase == "turn"):
        if pile := _PILES.get(rest.removeprefix("from ").removeprefix("the ")):
            return pile
        raise ParseError("say which pile: stock draws from the stock, take from the discard pile")
    action = _action(word, view)
    if action in WAGERS:
        return _wager(action, rest, view)
    if action == "discard":
        if card := _card(rest, view):
            return Move(action, card=card)
        raise ParseError("discard takes one card, by its name or its place in your hand")
    if rest and not _agrees(action, rest, view):
        raise ParseError(f"{quote(rest)} does not go with {action}")
    return Move(action)


def _action(word: str, view: View) -> str:
    """The action that starts with `word`: one that is legal now, if any is."""
    known = [action for action in ACTIONS if action.startswith(word)]
    meant = [action for action in known if action in view.legal.actions] or known
    if not meant and word in _MISTAKEN:
        raise ParseError(_MISTAKEN[word])
    if not meant:
        raise ParseError(f"{quote(word)} is not a move")
    if len(meant) > 1:
        raise ParseError(f"{quote(word)} could mean {' or '.join(meant)}")
    return meant[0]


def _agrees(action: str, rest: str, view: View) -> bool:
    """Whether `rest` only repeats what the action does, as in "call 5" and "take 7H"."""
    if action == "call":
        return _amount(rest) in (view.to_call, max(view.bets))
    return (
        action == "take" and view.top_discard is not None and parse_card(rest) == view.top_discard
    )


def _wager(action: str, rest: str, view: View) -> Move:
    if not rest:
        example = view.legal.amounts[0] if view.legal.amounts else 5
        raise ParseError(f"{action} takes an amount, as in '{action} {example}'")
    if action == "raise" and rest.startswith("by "):
        return Move(action, amount=max(view.bets) + _amount(rest.removeprefix("by ")))
    return Move(action, amount=_amount(rest.removeprefix("to ")))


def _bare_amount(text: str, view: View) -> Move:
    if "call" in view.legal.actions and _agrees("call", text, view):
        return CALL
    return Move("bet" if "bet" in view.legal.actions else "raise", amount=_amount(text))


def _amount(text: str) -> int:
    if (amount := typed_number(re.sub(r"(\$|dollars?)$", "", text))) is not None:
        return amount
    if text.isdecimal():
        raise ParseError(f"{quote(text)} is far too large an amount")
    raise ParseError(f"{quote(text)} is not a whole number of dollars")


def _card(text: str, view: View) -> Card | None:
    """The card that `text` names in full, or by its place or rank in the hand."""
    by_place = [card for place, card in enumerate(view.hand, 1) if typed_number(text) == place]
    by_rank = [card for card in view.hand if text == card.rank.lower() and card not in by_place]
    meant = by_place + by_rank
    if len(meant) > 1:
        names = [f"card {text} ({card})" for card in by_place] + [f"the {card}" for card in by_rank]
        raise ParseError(f"{quote(text)} fits {listed(names)}, so type the card's name")
    return meant[0] if meant else parse_card(text)
