"""The brackets of JSON or of a line of code, in any language, as a tree. Nothing is run."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from thirtyone.engine import ParseError

from .spelling import Word, parse_card, words_of

DEEPEST = 20
MOST_PIECES = 100_000
"""Enough for 40 decks whose cards have eight fields each."""

_CLOSING = {"[": "]", "(": ")", "{": "}"}
_PIECE = re.compile(
    r"""(?P<ignored>\n | (?:\#|//).* | /\*[\s\S]*?(?:\*/|\Z) | new(?=\ \w)
        # The declaration of a type may name suits and ranks, but holds no card.
        | (?:(?:interface|struct)\b[\w\s<>,]{0,80}|type\ \w+[\s=]*+)\{[^{}]{0,2000}\}
        | type\ \w+\ ?=(?:[\s|]*+(?:["'][\w♠-♧]*+["']|\d+))++
        | as\ const\b)
    | (?P<text>"(?:[^"\\\n]|\\.)*+"? | '(?:[^'\\\n]|\\.)*+'? | `[^`\n]*`? | “[^”\n]*”?)
    | (?P<open>[\[({]) | (?P<close>[\])}]) | (?P<comma>[,;])
    | (?P<names>:?=>?|:(?!:))
    | (?P<word>(?:::|[^\s\[\](){},;:="'`“\#])+)""",
    re.VERBOSE,
)
_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})")
_QUALIFIER = re.compile(r"^[^\W\d]\w*(\.|::)")  # as in Suit.HEARTS


@dataclass
class Node:
    """A string, number or bare word, or else the items between a pair of brackets."""

    line: int
    key: str = ""
    text: str = ""
    items: list["Node"] = field(default_factory=list)

    @cached_property
    def words(self) -> set[Word]:
        """All the words within it, and those of keys that are cards."""
        keys = (words_of(item.key) for item in self.items if item.key and parse_card(item.key))
        return set(words_of(self.text)).union(*keys, *(item.words for item in self.items))


def parse(text: str) -> Node:
    """The whole of `text` as one node, or a ParseError if its brackets do not pair."""
    inside = [(Node(1), "")]
    key, line, last = "", 1, ""
    for count, piece in enumerate(_PIECE.finditer(text), 1):
        if count > MOST_PIECES:
            raise ParseError(f"JSON or code may hold at most {MOST_PIECES:,} values and marks")
        kind, found, items = piece.lastgroup or "", piece[0], inside[-1][0].items
        if kind == "ignored":
            line += found.count("\n")
            continue
        if last in ("text", "word") and (kind == "names" or (last, found) == ("word", "(")):
            before = items.pop()  # It was no value, but a key or the name of a function.
            key = before.text if kind == "names" else before.key
        if kind == "open":
            if len(inside) > DEEPEST:
                raise ParseError(f"line {line}: brackets are nested over {DEEPEST} deep")
            items.append(Node(line, key))
            inside.append((items[-1], _CLOSING[found]))
        elif kind == "close" and inside.pop()[1] != found:
            raise ParseError(f"line {line}: {found} closes no bracket of its kind")
        elif kind in ("text", "word"):
            items.append(Node(line, key, _unquoted(found, kind)))
        key, last = key if kind == "names" else "", kind
    node, closing = inside[-1]
    if closing:
        raise ParseError(f"line {node.line}: a bracket opens that no {closing} closes")
    return node


def _unquoted(found: str, kind: str) -> str:
    if kind == "word":
        return _QUALIFIER.sub("", found)
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), found.strip("\"'`“”"))
