"""Decks as programs write them: which parts of JSON, or of code, are the cards."""

import re
from collections.abc import Iterable
from itertools import groupby

from thirtyone.engine import DECK, ParseError, quote

from .fields import CARD_KEYS, SUIT_KEYS, read_fields
from .lines import Reading, is_joker, is_title, one_card, parse_card, read_line
from .literals import Atom, Group, parse
from .tokens import Token, tokens_of, words_of

_CODE = re.compile(r"^[^#\n]*?([\[{=]|\w\()", re.MULTILINE)
_DECK_KEY = re.compile("deck|cards", re.IGNORECASE)

Node = Atom | Group


def read_entry(node: Node) -> Reading:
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
        return read_fields([(key, part.tokens) for key, part in node.fields])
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
    _list_named_cards(top)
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
    suited, valued = any(t.suit for t in node.tokens), any(t.value for t in node.tokens)
    if isinstance(node, Group) and not node.keys.isdisjoint(SUIT_KEYS):
        # A class has the keys of a card, but nothing of one under them.
        return suited or valued or any(map(is_joker, node.tokens))
    return suited and valued


def _is_card(group: Group) -> bool:
    """Whether `group` stands for one card, as {"suit": ...} and ("A", "Hearts") do."""
    fields = group.fields
    if any(key in SUIT_KEYS for key, _ in fields):
        return True
    if fields:
        return not any(isinstance(node, Group) for _, node in _holders(group)) and any(
            key in CARD_KEYS for key, _ in fields
        )
    parts = [node for _, node in group.items]
    if not 1 < len(parts) <= 3 or any(isinstance(part, Group) for part in parts):
        return False
    if not any(map(_spells_a_card, parts)):
        return True
    return len(parts) == 2 and isinstance(parts[1], Atom) and parts[1].text.isdecimal()


def _spells_a_card(node: Node) -> bool:
    return isinstance(node, Atom) and one_card(node.tokens) is not None


def _list_named_cards(group: Group) -> None:
    """Turn each object within it that is keyed by cards into a list of cards with those names."""
    for _, node in group.items:
        if isinstance(node, Group):
            _list_named_cards(node)
            cards = sum(parse_card(key) is not None for key, _ in node.items if key)
            if cards > max(1, len(node.items) / 2):
                node.items = [("", _named(key, part)) for key, part in node.items]


def _named(name: str, node: Node) -> Group:
    """What stands under the name must not give another card. A bare number may be its points."""
    items = node.items if isinstance(node, Group) else [("", node)]
    fields: list[tuple[str, Node]] = [("name", Atom(name, node.line))]
    for key, part in items:
        names_a_suit = len(part.tokens) == 1 and part.tokens[0].suit
        fields.append((key or ("suit" if names_a_suit else "code"), part))
    return Group(node.line, fields)
