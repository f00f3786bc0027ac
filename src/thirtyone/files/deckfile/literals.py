"""The brackets of JSON or of a line of code, in any language, as a tree. Nothing is run."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from thirtyone.engine import ParseError

from .fields import key_of
from .tokens import Token, tokens_of, words_of

DEEPEST = 20
MOST_PIECES = 100_000
"""Enough for 40 decks whose cards have eight fields each."""

_CLOSING = {"[": "]", "(": ")", "{": "}"}
_PIECE = re.compile(
    r"""(?P<newline>\n)
    | (?P<comment>(?:\#|//).* | /\*[\s\S]*?(?:\*/|\Z))
    | (?P<declaration>  # of a type, which may name suits and ranks but holds no card
        (?:(?:interface|struct)\b[\w\s<>,]{0,80}|type\ \w+[\s=]*+)\{[^{}]{0,2000}\}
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
class Atom:
    """A string, a number or a bare word."""

    text: str
    line: int

    @cached_property
    def tokens(self) -> list[Token]:
        return tokens_of(words_of(self.text))


@dataclass
class Group:
    """What stands between a pair of brackets, each item with its key or "" for none."""

    line: int
    items: list[tuple[str, "Atom | Group"]] = field(default_factory=list)

    @cached_property
    def tokens(self) -> list[Token]:
        return [token for _, node in self.items for token in node.tokens]

    @cached_property
    def fields(self) -> list[tuple[str, "Atom | Group"]]:
        """The items that have a key."""
        return [(key_of(key), node) for key, node in self.items if key]

    @cached_property
    def keys(self) -> set[str]:
        """The keys of its fields, and of all within them."""
        inner = (node.keys for _, node in self.items if isinstance(node, Group))
        return {key for key, _ in self.fields}.union(*inner)


def parse(text: str) -> Group:
    """The whole of `text` as one group, or a ParseError if its brackets do not pair."""
    inside = [(Group(1), "")]
    key, line, last = "", 1, ""
    for piece in _pieces(text):
        kind, found, items = piece.lastgroup or "", piece[0], inside[-1][0].items
        if kind in ("newline", "comment", "declaration"):
            line += found.count("\n")
            continue
        if last in ("text", "word") and (kind == "names" or (last, found) == ("word", "(")):
            # The atom before was no value, but a key or the name of a function.
            its_key, atom = items.pop()
            key = atom.text if kind == "names" and isinstance(atom, Atom) else its_key
        if kind == "open":
            if len(inside) > DEEPEST:
                raise ParseError(f"line {line}: brackets are nested over {DEEPEST} deep")
            items.append((key, group := Group(line)))
            inside.append((group, _CLOSING[found]))
        elif kind == "close" and inside.pop()[1] != found:
            raise ParseError(f"line {line}: {found} closes no bracket of its kind")
        elif found == "new":
            continue
        elif kind in ("text", "word"):
            items.append((key, Atom(_unquoted(found, kind), line)))
        key, last = key if kind == "names" else "", kind
    group, closing = inside[-1]
    if closing:
        raise ParseError(f"line {group.line}: a bracket opens that no {closing} closes")
    return group


def _pieces(text: str) -> list[re.Match[str]]:
    pieces = list(islice(_PIECE.finditer(text), MOST_PIECES + 1))
    if len(pieces) > MOST_PIECES:
        raise ParseError(f"as JSON or code, a file holds at most {MOST_PIECES:,} values and marks")
    return pieces


def _unquoted(found: str, kind: str) -> str:
    if kind == "word":
        return _QUALIFIER.sub("", found)
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), found.strip("\"'`“”"))
