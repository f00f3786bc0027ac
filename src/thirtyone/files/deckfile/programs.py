"""Decks as programs write them: which parts of JSON, or of code, are the cards."""

import re
from collections.abc import Iterable
from itertools import groupby

from thirtyone.engine import DECK, Card, ParseError, quote

from .lines import (
    NUMBERING,
    SUIT_NUMBERS,
    Line,
    is_title,
    no_value,
    parse_card,
    read_line,
    refuse_jokers,
)
from .literals import Atom, Group, parse
from .tokens import Token, tokens_of, words_of

_CODE = re.compile(r"^[^#\n]*?([\[{=]|\w\()", re.MULTILINE)
_DECK_KEY = re.compile("deck|cards", re.IGNORECASE)
_SUIT_KEYS = ("suit", "suite", "suitname")
_NAME_KEYS = ("rank", "face", "name", "card", "label", "rankname")
_VALUE_KEYS = ("value", "val", "number", "num", "facevalue")
"""These often hold a card's points, so they count only where there is no name."""
_CODE_KEYS = ("code", "id")
"""These count as a name where they spell a whole card."""
_CARD_KEYS = (*_SUIT_KEYS, *_NAME_KEYS, *_VALUE_KEYS, *_CODE_KEYS)
_NOTHING = ("", "null", "none", "nil", "true", "false")

Node = Atom | Group


def read_entry(node: Node) -> Line:
    """The card that `node` stands for, or the cards if it is a string of several."""
    if not node.tokens:
        raise ParseError("is empty")
    if isinstance(node, Atom):
        return read_line(node.tokens)
    if not _is_card(node):
        inner = _holders(node)
        if len(inner) != 1:
            raise ParseError("is a list of cards" if inner else "has no suit and rank")
        return read_entry(inner[0][1])
    if node.fields:
        return _from_fields(node.fields)
    return read_line(_as_one_line(part for _, part in node.items if isinstance(part, Atom)))


def decks_in(text: str) -> list[list[Node]]:
    """The entries of each deck, or none if `text` is not written as a program would."""
    if not _CODE.search(text):
        return []
    top = parse(text)
    loose = [node for key, node in top.items if not key and isinstance(node, Atom)]
    for _, atoms in groupby(loose, lambda atom: atom.line):
        if (tokens := _as_one_line(atoms)) and not is_title(tokens):
            return []  # Cards stand outside the brackets, so this is a plain file.
    top.items = [(key, node) for key, node in top.items if key or isinstance(node, Group)]
    if not (held := _holders(top)):
        return []
    if len(held) > 1 and not any(key for key, _ in held):
        held = [("", Group(1, top.items))]  # a card on each line, or in each statement
    return [deck for deck in _decks(_only(held)) if deck]


def _as_one_line(atoms: Iterable[Atom]) -> list[Token]:
    return tokens_of(words_of(" ".join(atom.text for atom in atoms)))


def _decks(node: Node) -> list[list[Node]]:
    if isinstance(node, Atom) or _is_card(node):
        return [[node]]
    if node.fields:
        return _decks(_only(held)) if (held := _holders(node)) else [[node]]
    items = [item for _, item in node.items]
    if not all(isinstance(item, Group) and not _is_card(item) for item in items):
        return [items]
    decks = [deck for item in items for deck in _decks(item)]
    if all(len(deck) == 1 and isinstance(deck[0], Group) for deck in decks):
        return [items]  # Each is one card in a wrapper.
    if len(decks) > 1 and any(len(deck) != len(DECK) for deck in decks):
        raise ParseError(
            f"line {node.line}: could be read two ways, as its {len(decks)} lists may be decks or "
            f"parts of one; give one list, or {len(DECK)} cards in each"
        )
    return decks


def _holders(group: Group) -> list[tuple[str, Node]]:
    """The items that name cards, or else those that may give them by number."""
    return [item for item in group.items if _speaks_of_cards(item[1])] or [
        (key, node) for key, node in group.items if _is_named_a_deck(key, node)
    ]


def _is_named_a_deck(key: str, node: Node) -> bool:
    if isinstance(node, Atom) or not node.tokens:
        return False
    return any(map(_DECK_KEY.search, (key, *node.keys)))


def _only(held: list[tuple[str, Node]]) -> Node:
    if len(held) > 1:
        first, second = (quote(key) if key else f"line {node.line}" for key, node in held[:2])
        raise ParseError(
            f"line {held[1][1].line}: could be read two ways, as both {first} and {second} hold "
            "cards; keep only the deck"
        )
    return held[0][1]


def _speaks_of_cards(node: Node) -> bool:
    if any(token.suit for token in node.tokens) and any(token.value for token in node.tokens):
        return True
    return isinstance(node, Group) and not node.keys.isdisjoint(_SUIT_KEYS)


def _is_card(group: Group) -> bool:
    """Whether `group` stands for one card, as {"suit": ...} and ("A", "Hearts") do."""
    fields = group.fields
    if any(key in _SUIT_KEYS for key, _ in fields):
        return True
    if fields:
        return not any(isinstance(node, Group) for _, node in _holders(group)) and any(
            key in _CARD_KEYS for key, _ in fields
        )
    parts = [node for _, node in group.items]
    if not 1 < len(parts) <= 3 or any(isinstance(part, Group) for part in parts):
        return False
    if not any(map(_spells_a_card, parts)):
        return True
    return len(parts) == 2 and isinstance(parts[1], Atom) and parts[1].text.isdecimal()


def _from_fields(fields: list[tuple[str, Node]]) -> Line:
    def under(keys: tuple[str, ...]) -> list[Node]:
        nodes = [node for key, node in fields if key in keys]
        return [n for n in nodes if isinstance(n, Group) or n.text.lower() not in _NOTHING]

    refuse_jokers([token for node in under(_CARD_KEYS) for token in node.tokens])
    codes = [node for node in under(_CODE_KEYS) if _spells_a_card(node)]
    suits, values, numbered = set(), set(), False
    for node in under(_SUIT_KEYS):
        text = " ".join(token.text for token in node.tokens)
        named = [token.suit for token in node.tokens]
        if len(named) != 1 or not (suit := named[0] or SUIT_NUMBERS.get(text)):
            raise ParseError(f"{quote(text)} is no suit; write s, h, d, c or {NUMBERING}")
        suits.add(suit)
        numbered |= not named[0]
    for node in under(_NAME_KEYS) + codes or under(_VALUE_KEYS):
        tokens = node.tokens
        if len(tokens) == 1 and tokens[0].value:
            values.add(tokens[0].value)
        elif len(tokens) == 1:
            raise no_value(tokens[0])
        else:
            cards = read_line(tokens).cards
            suits |= {card.suit for card in cards}
            values |= {card.value for card in cards}
    for what, given in (("suit", suits), ("rank", values)):
        if len(given) != 1:
            raise ParseError(f"its fields disagree on its {what}" if given else f"has no {what}")
    return Line([Card(suits.pop(), values.pop())], numbered=numbered)


def _spells_a_card(node: Node) -> bool:
    return isinstance(node, Atom) and parse_card(node.text) is not None
