"""Decks as programs write them: which parts of JSON, or of code, are the cards."""

import re
from itertools import groupby

from thirtyone.engine import DECK, ParseError, quote
from thirtyone.files.text import errors_at

from .brackets import Node, parse
from .rows import read_cells, read_fields, role_of
from .spelling import Reading, looks_like_a_card, parse_card, words_of

CODE = re.compile(r"^[^#\n]*?[\[{(=]", re.MULTILINE)


def read(text: str) -> list[list[tuple[str, Reading]]]:
    """Each deck's entries with their places, or none if `text` is not JSON or code."""
    decks = _decks_in(text) if CODE.search(text) else []
    return [[_read_entry(node, number) for number, node in enumerate(deck, 1)] for deck in decks]


def _decks_in(text: str) -> list[list[Node]]:
    top = parse(text)
    loose = [node for node in top.items if not node.key and node.text]
    for _, line in groupby(loose, lambda node: node.line):
        if looks_like_a_card(" ".join(node.text for node in line)):
            return []  # Cards stand outside the brackets, so this is a plain file.
    top.items = [node for node in top.items if node.key or node.items]
    held = _holding_cards(top)
    if len(held) > 1 and not any(node.key for node in held):
        return _decks(Node(1, items=top.items))  # a card on each line, or in each statement
    return _decks(_only(held)) if held else []


def _read_entry(node: Node, number: int) -> tuple[str, Reading]:
    """The card that `node` stands for, or the cards if it is a string of several."""
    with errors_at(place := f"line {node.line}, card {number}"):
        if not _is_entry(node):
            raise ParseError(
                "is a list of cards" if _holding_cards(node) else "has no suit or rank"
            )
        if not (fields := [field for field in _fields(node, "") if words_of(field[1])]):
            raise ParseError("has no suit or rank" if node.items else "is empty")
        named = any(role for role, _ in fields)
        return place, read_fields(fields) if named else read_cells([text for _, text in fields])


def _fields(node: Node, role: str) -> list[tuple[str, str]]:
    """The texts within `node`, each with the role of its key. Other keys are ignored."""
    roles = [(role_of(item.key) if item.key else role, item) for item in node.items]
    inner = [field for its, item in roles if its is not None for field in _fields(item, its)]
    return inner if node.items else [(role, node.text)]


def _decks(node: Node) -> list[list[Node]]:
    keyed = [item for item in node.items if item.key]
    if sum(bool(parse_card(item.key)) for item in keyed) > max(1, len(node.items) / 2):
        return [[_named_by_its_key(item) for item in node.items]]
    if _is_entry(node) or not (held := _holding_cards(node)):
        return [[node]]
    if keyed:
        return _decks(_only(held))
    decks = [deck for item in node.items for deck in _decks(item)]
    if all(len(deck) == 1 for deck in decks):
        return [[entry for (entry,) in decks]]
    if any(map(_is_entry, node.items)):
        return [node.items]
    if len(decks) > 1 and any(len(deck) != len(DECK) for deck in decks):
        raise ParseError(
            f"line {node.line}: could be read two ways, as its {len(decks)} lists may be decks or "
            f"parts of one; give one list, or {len(DECK)} cards in each"
        )
    return decks


def _named_by_its_key(node: Node) -> Node:
    parts = [Node(node.line, "name", node.key), Node(node.line, "", node.text, node.items)]
    return Node(node.line, items=parts)


def _is_entry(node: Node) -> bool:
    """Whether `node` is one item of a deck, as "AH", ("A", "Hearts") and {"suit": ...} are."""
    if any(item.key for item in node.items):
        if _has_a_suit_key(node):
            return True
        wraps = any(
            item.items and item.key and not role_of(item.key) for item in _holding_cards(node)
        )
        return not wraps and any(role_of(item.key) for item in node.items)
    cards = {parse_card(item.text) for item in node.items} - {None}
    return len(cards) < 2 and not any(item.items for item in node.items)


def _holding_cards(node: Node) -> list[Node]:
    """The items that name cards, or else those that may give them by number, or wrongly."""
    return [*filter(_names_cards, node.items)] or [*filter(_may_be_cards, node.items)]


def _names_cards(node: Node) -> bool:
    return any(word.suit for word in node.words) and any(word.value for word in node.words)


def _may_be_cards(node: Node) -> bool:
    pair = len(node.items) == 2 and all(item.text.isdecimal() for item in node.items)
    return pair or _has_a_suit_key(node) or any(map(_may_be_cards, node.items))


def _has_a_suit_key(node: Node) -> bool:
    return any(role_of(item.key) == "suit" and item.text for item in node.items)


def _only(held: list[Node]) -> Node:
    if len(held) > 1:
        first, second = (quote(node.key) if node.key else f"line {node.line}" for node in held[:2])
        raise ParseError(
            f"line {held[1].line}: could be read two ways, as both {first} and {second} hold "
            "cards; keep only the deck"
        )
    return held[0]
