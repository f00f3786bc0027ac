"""Cards drawn with characters. A drawing is a list of lines."""

from collections.abc import Collection, Sequence
from itertools import zip_longest

from rich.text import Text

from thirtyone.engine import Card
from thirtyone.words.narration import SUIT_SIGNS

Drawing = list[Text]

_SPACE = 3


def face(card: Card, *, counts: bool = False) -> Drawing:
    """A card that `counts` toward the score has a heavier edge."""
    ink = "bold red" if card.suit in ("hearts", "diamonds") else "bold"
    rows = [f"{card.rank:<5}", f"{SUIT_SIGNS[card.suit]:^5}", f"{card.rank:>5}"]
    return _framed(rows, ink, heavy=counts)


def hand(cards: Sequence[Card], counting: Collection[Card], *, numbered: bool = False) -> Drawing:
    faces = [face(card, counts=card in counting) for card in cards]
    if numbered:
        faces = [captioned(each, str(place)) for place, each in enumerate(faces, 1)]
    return beside(faces, space=0)


def captioned(picture: Drawing, caption: str) -> Drawing:
    return [*picture, Text(caption.center(width(picture)), "dim")]


def width(picture: Drawing) -> int:
    return max(line.cell_len for line in picture)


def beside(pictures: Sequence[Drawing], *, space: int, least: int = 0) -> Drawing:
    """`pictures` from left to right, each given at `least` so many columns."""
    widths = [max(least, width(picture)) + space for picture in pictures]
    lines = []
    for parts in zip_longest(*pictures, fillvalue=Text()):
        line = Text()
        for part, room in zip(parts, widths, strict=True):
            line.append_text(part).append(" " * (room - part.cell_len))
        line.rstrip()
        lines.append(line)
    return lines


def in_rows(pictures: Sequence[Drawing], room: int) -> Drawing:
    """`pictures` in even columns, as many to a row as fit in `room`."""
    widest = max(map(width, pictures))
    across = max(1, (room + _SPACE) // (widest + _SPACE))
    rows = [pictures[at : at + across] for at in range(0, len(pictures), across)]
    return [line for row in rows for line in beside(row, space=_SPACE, least=widest)]


def flowed(items: Sequence[Text], room: int, *, space: int = _SPACE) -> Drawing:
    """`items` one after another, like words in a paragraph."""
    lines = [items[0]]
    for item in items[1:]:
        if lines[-1].cell_len + space + item.cell_len <= room:
            lines[-1] = Text.assemble(lines[-1], " " * space, item)
        else:
            lines.append(item)
    return lines


def _framed(rows: Sequence[str], ink: str, *, heavy: bool = False) -> Drawing:
    top, side, bottom = ("┏━━━━━┓", "┃", "┗━━━━━┛") if heavy else ("┌─────┐", "│", "└─────┘")
    edge = "green" if heavy else ""
    inside = [Text.assemble((side, edge), (row, ink), (side, edge)) for row in rows]
    return [Text(top, edge), *inside, Text(bottom, edge)]


BACK = _framed(["▒▒▒▒▒"] * 3, "blue")
GAP = _framed(["     ", "empty", "     "], "dim")
"""Where an empty pile would be."""
