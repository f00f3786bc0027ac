"""The picture of a game: seats, cards, piles and the pot."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rich.cells import cell_len
from rich.style import Style
from textual.geometry import Region, Size

from thirtyone.engine import THIRTY_ONE, Card, Rules
from thirtyone.table import Felt, SeatState
from thirtyone.words import narration
from thirtyone.words.results import Result

from . import palette
from .canvas import clip, wrap
from .cards import LARGE, draw_back, draw_edge, draw_face, draw_gap
from .cloth import bare_table
from .layout import Spot, arrange

CURTAIN_KEY = "v"
"""No move has this key, so no key pressed twice can lift the curtain."""

_STATES = {"knocked": palette.BAD, "won": palette.BRIGHT, "to move": palette.BRIGHT}


@dataclass(frozen=True)
class Scene:
    felt: Felt
    near: int
    """The seat at the bottom of the screen."""
    result: Result | None = None
    """Once it is to be told."""
    finale: str = ""
    """How the match ended, to head the last game's result."""
    curtain: bool = False
    """Whether the near seat's player has yet to take the keyboard."""
    cursor: Card | None = None
    keys: Mapping[str | Card, str] = field(default_factory=dict)
    """The key behind each thing that can be clicked: "stock", "discards" or a card."""


class FeltPicture:
    def __init__(self, scene: Scene, size: Size, *, colour: bool, ascii: bool) -> None:
        self.scene, self.felt = scene, scene.felt
        self.rules = narration.stakes_of(scene.felt.lives)
        self.outlines = ascii or not colour
        knocked = scene.felt.knocker is not None and not scene.result
        self.canvas = bare_table(size, colour=colour, alarm=knocked)
        count = len(scene.felt.seats)
        self.layout = arrange(size, count)
        for place, spot in enumerate(self.layout.spots):
            number = (scene.near + place) % count
            seat, own = scene.felt.seats[number], number == self.felt.seat
            self._plate(seat, spot.plate)
            self._note(seat, spot.note, own)
            (self._own_hand if own else self._hand)(seat, spot)
            if own and seat.cards:
                self._own_score(seat)
        if scene.result:
            self._result(scene.result)
        else:
            self._piles()
            self._pot()
        if knocked:
            self._knock()
        if scene.curtain:
            self._curtain()

    # Seats

    def _plate(self, seat: SeatState, area: Region) -> None:
        away, lit = seat.status in ("out", "folded"), seat.status in ("to move", "won")
        canvas = self.canvas
        canvas.fill(area, palette.PANEL)
        heading = palette.LIT if lit else palette.PANEL + palette.QUIET if away else palette.PLATE
        canvas.fill(area.crop_size(Size(area.width, 1)), heading)
        room = area.width - (5 if seat.dealer else 2)
        name = clip(seat.name, room)
        after = canvas.write(area.x + 1, area.y, name, heading)
        if (
            seat.level
            and seat.level != seat.name.lower()
            and cell_len(f"{name} {seat.level}") <= room
        ):
            canvas.write(after + 1, area.y, seat.level, heading + palette.ASIDE)
        if seat.dealer:
            canvas.write(area.right - 3, area.y, "(D)" if self.outlines else " D ", palette.DEALER)
        if lit and self.outlines:
            canvas.write(area.x, area.y, "▸", heading)
        held = "free ride" if seat.free_ride else _short(seat.chips, self.rules)
        after = canvas.write(
            area.x + 1, area.y + 1, held, palette.QUIET if away else palette.STRONG
        )
        state = clip(seat.status or seat.last_draw, area.right - after - 1)
        x = max(after + 1, area.right - 1 - len(state))
        canvas.write(x, area.y + 1, state, _STATES.get(seat.status, palette.QUIET))

    def _hand(self, seat: SeatState, spot: Spot) -> None:
        places, folded = spot.places(len(seat.cards)), seat.status == "folded"
        for n, (card, area) in enumerate(zip(seat.cards, places, strict=True)):
            if card:
                draw_face(self.canvas, area, card, outlines=self.outlines, faded=folded)
                if n and area.x <= places[n - 1].right and not self.outlines:
                    draw_edge(self.canvas, area)
            elif not folded:
                draw_back(self.canvas, area)

    def _own_hand(self, seat: SeatState, spot: Spot) -> None:
        canvas, folded = self.canvas, seat.status == "folded"
        hand = [card for card in seat.cards if card]
        for card, area in zip(hand, spot.places(len(hand)), strict=True):
            below = Region(area.x, area.bottom, area.width, 1)
            if card in seat.counting and not folded:
                canvas.fill(below, palette.BRIGHT, "=" if self.outlines else "▀")
            lifted = area.translate((0, -1)) if card == self.scene.cursor else area
            draw_face(canvas, lifted, card, outlines=self.outlines, faded=folded)
            if key := self.scene.keys.get(card):
                canvas.centre(below, 0, f" {key} ", palette.KEY)
                canvas.link(lifted.union(below), key)

    def _note(self, seat: SeatState, area: Region, own: bool) -> None:
        rules, canvas = self.rules, self.canvas
        parts: list[tuple[str, Style]] = []
        if seat.score and (seat.shown or not own):
            parts.append(
                (f" {seat.score} ", palette.LIT if seat.status == "won" else palette.PLATE)
            )
        if seat.net:
            colour = palette.GOOD if seat.net > 0 else palette.BAD
            parts.append((f" {_short(seat.net, rules, signed=True)} ", palette.PANEL + colour))
        elif seat.bet:
            parts.append((f" ● {_short(seat.bet, rules)} ", palette.CHIP))
        if area.width < 12:  # beside two-line cards, one above the other
            for line, (text, style) in enumerate(parts):
                canvas.centre(area, line, text if len(text) < area.width else text.strip(), style)
        elif area.height:
            x = area.x + (area.width - sum(len(text) for text, _ in parts)) // 2
            for text, style in parts:
                x = canvas.write(x, area.y, text, style)

    def _own_score(self, seat: SeatState) -> None:
        area = self.layout.score
        self.canvas.fill(area, palette.PANEL)
        label = "Best three" if len(seat.cards) > 3 else "Your score"
        style = palette.LIT if (seat.score or 0) >= THIRTY_ONE else palette.PLATE
        self.canvas.fill(area.crop_size(Size(area.width, 1)), style)
        self.canvas.centre(area, 0, f"{label} {seat.score}", style)
        self.canvas.centre(area, 1, narration.hand_label(seat.counting), palette.BRIGHT)

    # The middle of the table

    def _places(self) -> list[Region]:
        """Those of the stock, the discard pile and the pot."""
        middle, card = self.layout.middle, self.layout.pile
        widths = [card.width, card.width] + [12] * (not self.felt.lives)
        gap = 4 if card == LARGE else 3
        x = middle.x + (middle.width - sum(widths) - gap * (len(widths) - 1)) // 2
        y = middle.y + max(0, middle.height - card.height - 1) // 2
        lefts = [x + sum(widths[:n]) + gap * n for n in range(len(widths))]
        return [
            Region(left, y, wide, card.height) for left, wide in zip(lefts, widths, strict=True)
        ]

    def _piles(self) -> None:
        felt, canvas = self.felt, self.canvas
        stock, discards, *_ = self._places()
        if felt.stock:
            draw_back(canvas, stock)
            if not self.outlines:
                canvas.fill(Region(stock.right, stock.y, 1, stock.height), palette.TEXT, "▌")
        else:
            draw_gap(canvas, stock)
        canvas.centre(stock, stock.height // 2, f" {felt.stock} ", palette.COUNT)
        if felt.discard:
            draw_face(canvas, discards, felt.discard, outlines=self.outlines)
        else:
            draw_gap(canvas, discards)
        for area, thing, label in ((stock, "stock", "stock"), (discards, "discards", "discard")):
            if self.layout.middle.height > area.height:
                canvas.centre(area.grow((0, 1, 0, 1)), area.height, label, palette.PRINTED)
            if key := self.scene.keys.get(thing):
                canvas.link(area, key)

    def _pot(self) -> None:
        felt = self.felt
        if felt.lives:
            return
        area = self._places()[-1]
        pot = felt.pot
        line = area.height // 2
        self.canvas.centre(area, line - 1, "P O T", palette.PRINTED)
        self.canvas.centre(area, line, f"  {_short(pot, self.rules)}  ", palette.CHIP)
        # One more chip each time that the pot doubles.
        chips = min(pot.bit_length(), area.width - 2)
        for chip in range(chips):
            colour = palette.CHIPS[chip % len(palette.CHIPS)]
            self.canvas.write(
                area.x + (area.width - chips) // 2 + chip, area.y + line + 1, "●", colour
            )

    def _knock(self) -> None:
        assert self.felt.knocker is not None
        middle = self.layout.middle
        tail = " KNOCKED! " + ("Showdown" if self.felt.ending else "Last turns")
        name = clip(self.felt.seats[self.felt.knocker].name, middle.width - len(tail) - 2)
        banner = Region(middle.x, middle.y - 1, middle.width, 1)
        self.canvas.fill(banner, palette.WARNING, "!" if self.outlines else " ")
        self.canvas.centre(banner, 0, f" {name}{tail} ", palette.WARNING)

    def _result(self, result: Result) -> None:
        why, headline, more = result.why, result.headline, result.more
        middle = self.layout.middle
        if self.felt.ending == "thirty-one":
            why, headline, more = "", why, (headline, *more)
        width = min(middle.width - 2, 56)
        room = middle.height - 1
        lines = [(line, palette.GOOD) for line in wrap(self.scene.finale, width - 4)]
        lines += [(line, palette.BRIGHT) for line in wrap(headline, width - 4)]
        lines += [(line, palette.TEXT) for text in more for line in wrap(text, width - 4)]
        reason = wrap(why, width - 4)
        if len(lines) + len(reason) <= room:  # If not, the scores are on the felt and in the log.
            lines += [(line, palette.QUIET) for line in reason]
        if len(lines) > room:
            lines[room - 1 :] = [(clip(lines[room - 1][0] + " …", width - 4), lines[room - 1][1])]
        height = len(lines) + 2
        x, y = middle.x + (middle.width - width) // 2, middle.y + (middle.height - height) // 2
        self._card(Region(x, y, width, height), lines)

    def _curtain(self) -> None:
        hand = self.layout.spots[0].hand
        lines = [
            ("Pass the keyboard to", palette.TEXT),
            (self.felt.seats[self.scene.near].name, palette.BRIGHT),
            (f"Press {CURTAIN_KEY} to see your cards", palette.TEXT),
        ]
        self._card(hand, lines)
        self.canvas.link(hand, CURTAIN_KEY)

    def _card(self, area: Region, lines: Sequence[tuple[str, Style]]) -> None:
        """A framed notice that lies on the felt."""
        self.canvas.fill(area, palette.PANEL)
        self.canvas.frame(area, palette.BRIGHT)
        for line, (text, style) in enumerate(lines, (area.height - len(lines)) // 2):
            self.canvas.centre(area.shrink((0, 1, 0, 1)), line, text, style)


def _short(amount: int, rules: Rules, *, signed: bool = False) -> str:
    """Chips in few enough cells for a seat; the log has the exact figures."""
    for unit, letter in ((10**9, "B"), (10**6, "M"), (10**3, "K")):
        if abs(amount) >= max(unit, 10**4):
            sign = "-" if amount < 0 else "+" * signed
            return f"{sign}{'$' * (not rules.for_lives)}{abs(amount) / unit:.4g}{letter}"
    return narration.chips(amount, rules, signed=signed)
