"""The bar under the table: a line that says what is wanted, and a row of buttons."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.style import Style
from textual.geometry import Region, Size

from . import palette
from .canvas import Canvas, clip
from .decision import Decision, Offer

_KEY_NAMES = {"escape": "esc", "left": "←", "right": "→", "up": "↑", "down": "↓"}


def draw_bar(size: Size, prompt: str, offers: Sequence[Offer], *, outlines: bool) -> Canvas:
    canvas = Canvas(size, palette.PANEL)
    canvas.centre(
        size.region, 0, prompt, palette.BRIGHT if prompt.endswith("!") else palette.STRONG
    )
    draw_buttons(canvas, Region(0, 1, size.width, size.height - 1), offers, outlines=outlines)
    return canvas


def draw_decision(size: Size, decision: Decision, *, outlines: bool) -> Canvas:
    if not decision.wagering:
        return draw_bar(size, decision.prompt, decision.offers, outlines=outlines)
    canvas = draw_bar(size, "", decision.offers, outlines=outlines)
    pieces: list[tuple[str, Style, str]] = [
        (f"{decision.prompt} ", palette.STRONG, ""),
        (" ← ", palette.KEY, "left"),
        (f" ${decision.amount}_ ", palette.DEALER, ""),
        (" → ", palette.KEY, "right"),
    ]
    if decision.problem:
        pieces.append((f" {decision.problem}", palette.BAD, ""))
    else:
        presets = decision.presets
        room = size.width - sum(len(text) for text, _, _ in pieces)
        with_amounts = sum(len(offer.label) + 4 for offer in presets) <= room
        for offer in presets:
            label = offer.label if with_amounts else offer.label.partition(" $")[0]
            pieces.append((f"  {offer.key} ", palette.BRIGHT, offer.key))
            pieces.append((label, palette.STRONG if offer.lit else palette.QUIET, offer.key))
    x = max(0, size.width - sum(len(text) for text, _, _ in pieces)) // 2
    for text, style, key in pieces:
        canvas.link(Region(x, 0, len(text), 1), key)
        x = canvas.write(x, 0, text, style)
    return canvas


def draw_buttons(canvas: Canvas, area: Region, offers: Sequence[Offer], *, outlines: bool) -> None:
    """A centred row. With three lines to fill, the buttons grow."""
    if not offers:
        return
    keys = [_KEY_NAMES.get(offer.key, offer.key) for offer in offers]
    labels = [offer.label for offer in offers]
    spare = area.width - sum(cell_len(f" {k} {t}  ") for k, t in zip(keys, labels, strict=True))
    while spare < -1:
        longest = max(range(len(labels)), key=lambda n: cell_len(labels[n]))
        labels[longest] = clip(labels[longest], cell_len(labels[longest]) - 1)
        spare += 1
    # Room permitting, the key gets a tab of its own, and then the label gets margins.
    tab, margin = spare >= len(offers), spare >= 5 * len(offers)
    x = area.x + (spare + 1 - (tab + 2 * margin) * len(offers)) // 2
    y = area.y + area.height // 2
    for offer, key, label in zip(offers, keys, labels, strict=True):
        face = palette.LIT if offer.lit else palette.BUTTON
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
        canvas.link(Region(left, area.y, x - left, area.height), offer.key)
        x += 1
