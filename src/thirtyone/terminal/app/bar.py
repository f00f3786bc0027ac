"""The bar under the table: a line that says what is wanted, and a row of buttons."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from rich.style import Style
from textual.geometry import Region, Size

from . import palette
from .canvas import Canvas, clip

_KEY_NAMES = {"escape": "esc", "left": "←", "right": "→", "up": "↑", "down": "↓"}


@dataclass(frozen=True)
class Button:
    """Something that a key, or a click on its label, does now."""

    key: str
    label: str
    do: Callable[[], object]
    lit: bool = False
    about: str = ""


def free_key(wishes: Iterable[str], taken: Container[str]) -> str:
    return next(key for key in wishes if key.isascii() and key.isalpha() and key not in taken)


def draw_bar(size: Size, prompt: str, buttons: Sequence[Button], *, outlines: bool) -> Canvas:
    """In a single line there are only the buttons."""
    canvas, top = Canvas(size, palette.PANEL), int(size.height > 1)
    canvas.centre(size.region, 0, prompt, palette.STRONG)
    draw_buttons(canvas, Region(0, top, size.width, size.height - top), buttons, outlines=outlines)
    return canvas


def draw_amount(
    canvas: Canvas, label: str, amount: str, presets: Mapping[str, Button], problem: str | None
) -> None:
    """The line on which a bet or raise is set."""
    size = canvas.size
    pieces: list[tuple[str, Style, str]] = [
        (f"{label} ", palette.STRONG, ""),
        (" ← ", palette.KEY, "left"),
        (f" ${amount}_ ", palette.DEALER, ""),
        (" → ", palette.KEY, "right"),
    ]
    if problem:
        pieces.append((f" {problem}", palette.BAD, ""))
    else:
        room = size.width - sum(len(text) for text, _, _ in pieces)
        with_amounts = sum(len(each.label) + 4 for each in presets.values()) <= room
        for name, each in presets.items():
            style = palette.STRONG if each.lit else palette.QUIET
            pieces.append((f"  {each.key} ", palette.BRIGHT, each.key))
            pieces.append((each.label if with_amounts else name, style, each.key))
    x = max(0, size.width - sum(len(text) for text, _, _ in pieces)) // 2
    for text, style, key in pieces:
        canvas.link(Region(x, 0, len(text), 1), key)
        x = canvas.write(x, 0, text, style)


def draw_buttons(
    canvas: Canvas, area: Region, buttons: Sequence[Button], *, outlines: bool
) -> None:
    """A centred row. With three lines to fill, the buttons grow."""
    if not buttons:
        return
    keys = [_KEY_NAMES.get(button.key, button.key) for button in buttons]
    labels = [button.label for button in buttons]
    spare = area.width - sum(cell_len(f" {k} {t}  ") for k, t in zip(keys, labels, strict=True))
    while spare < -1:
        longest = max(range(len(labels)), key=lambda n: cell_len(labels[n]))
        labels[longest] = clip(labels[longest], cell_len(labels[longest]) - 1)
        spare += 1
    # Room permitting, the key gets a tab of its own, and then the label gets margins.
    tab, margin = spare >= len(buttons), spare >= 5 * len(buttons)
    x = area.x + (spare + 1 - (tab + 2 * margin) * len(buttons)) // 2
    y = area.y + area.height // 2
    for button, key, label in zip(buttons, keys, labels, strict=True):
        face = palette.LIT if button.lit else palette.BUTTON
        gap = " " * (tab + margin)
        parts = [(f" {key} ", palette.KEY), (f"{gap}{label}{' ' * (1 + margin)}", face)]
        if outlines:
            parts[0] = (f"[{key}]", palette.KEY)
        left = x
        for text, style in parts:
            if area.height >= 3 and not outlines:
                canvas.write(x, y - 1, "▄" * cell_len(text), Style(color=style.bgcolor))
                canvas.write(x, y + 1, "▀" * cell_len(text), Style(color=style.bgcolor))
            x = canvas.write(x, y, text, style)
        canvas.link(Region(left, area.y, x - left, area.height), button.key)
        x += 1
