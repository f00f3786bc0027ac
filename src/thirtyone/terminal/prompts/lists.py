"""The stock and the discard pile, drawn as the linked lists that they are."""

from collections.abc import Sequence
from textwrap import wrap

from thirtyone.engine import Card
from thirtyone.engine.pile import cards_in
from thirtyone.words.narration import card_label

Heads = tuple[Card | None, Card | None]
"""The first nodes of the stock and of the discard pile, as `Game.piles` gives them."""

_NAMES = ("stock", "discard")
_GLUE = "\0"  # a space at which a line must not break


def lists(before: Heads | None, after: Heads, *, arrow: str = "→", width: int = 80) -> list[str]:
    """Lines that show both lists `after` a move, and the nodes that it deleted or added.

    `before` is None at the deal.
    """
    indent = max(map(len, _NAMES))
    lines = []
    for name, old, new in zip(_NAMES, before or after, after, strict=True):
        deleted, added = _changes(list(cards_in(old)), list(cards_in(new)))
        nodes = [card_label(card) for card in cards_in(new)]
        nodes[:added] = [f"[added {node}]" for node in nodes[:added]]
        words = [f"{arrow} {node}" for node in (*nodes, "None")]
        # A deleted node gets no arrow, as nothing points to it any more.
        words[:0] = [f"[deleted {card_label(card)}]" for card in deleted]
        lines += wrap(
            " ".join(word.replace(" ", _GLUE) for word in words),
            width,
            initial_indent=f"{name:>{indent}} ",
            subsequent_indent=" " * (indent + 1),
            break_on_hyphens=False,
            break_long_words=False,
        )
    return [line.replace(_GLUE, " ") for line in lines]


def _changes(old: Sequence[Card], new: Sequence[Card]) -> tuple[Sequence[Card], int]:
    """The nodes that left the head of a list, and how many joined it."""
    kept = 0
    while kept < min(len(old), len(new)) and old[-1 - kept] == new[-1 - kept]:
        kept += 1
    return old[: len(old) - kept], len(new) - kept
