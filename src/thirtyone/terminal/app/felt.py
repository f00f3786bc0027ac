"""The picture of a game: seats, cards, piles and the pot."""

from collections.abc import Mapping, Sequence
from itertools import cycle, islice

from msgspec import Struct
from rich.cells import cell_len
from rich.style import Style
from textual.geometry import Region, Size

from thirtyone.engine import THIRTY_ONE, Card, Rules
from thirtyone.table import Felt, SeatState
from thirtyone.words import narration
from thirtyone.words.results import Result

from . import palette
from .art import LARGE, SMALL, TINY, bare_table, draw_back, draw_face
from .canvas import Look, clip, wrap
from .layout import Spot, arrange

CURTAIN_KEY = "v"
"""No move has this key, so no key pressed twice can lift the curtain."""

_POT_WIDTH = 12
_STATES = {"knocked": palette.BAD, "won": palette.BRIGHT, "to move": palette.BRIGHT}


class Scene(Struct, frozen=True):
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
    keys: Mapping[str | Card, str] = {}
    """The key behind each thing that can be clicked: "stock", "discard" or a card."""


class FeltPicture:
    def __init__(self, scene: Scene, size: Size, look: Look) -> None:
        self.scene, self.felt, self.outlines = scene, scene.felt, look.outlines
        self.rules = narration.stakes_of(scene.felt.lives)
        knocked = scene.felt.knocker is not None and not scene.result
        self.canvas = bare_table(size, look, alarm=knocked)
        count = len(scene.felt.seats)
        self.layout = arrange(size, count)
        for place, spot in enumerate(self.layout.spots):
            number = (scene.near + place) % count
            seat, own = scene.felt.seats[number], number == self.felt.seat
            self._plate(seat, spot.plate)
            self._note(seat, spot.note, own)
            (self._own_hand if own else self._hand)(seat, spot)
        if scene.result:
            self._result(scene.result)
        else:
            self._middle()
        if knocked:
            self._knock()
        if scene.curtain:
            self._curtain()

    # Seats

    def _plate(self, seat: SeatState, area: Region) -> None:
        away, lit = seat.status in ("out", "folded"), seat.status in ("to move", "won")
        canvas = self.canvas
        heading = palette.LIT if lit else palette.PANEL + palette.QUIET if away else palette.PLATE
        self._two_lines(area, heading)
        room = area.width - (5 if seat.dealer else 2)
        name = clip(seat.name, room)
        after = canvas.write(area.x + 1, area.y, name, heading)
        level = "" if seat.level == seat.name.lower() else seat.level
        if level and cell_len(f"{name} {level}") <= room:
            canvas.write(after + 1, area.y, level, heading + palette.ASIDE)
        if seat.dealer:
            canvas.write(area.right - 3, area.y, "(D)" if self.outlines else " D ", palette.DEALER)
        if lit and self.outlines:
            canvas.write(area.x, area.y, "▸", heading)
        held = "free ride" if seat.free_ride else _short(seat.chips, self.rules)
        ink = palette.QUIET if away else palette.STRONG
        after = canvas.write(area.x + 1, area.y + 1, held, ink)
        state = clip(seat.status or seat.last_draw, area.right - after - 1)
        x = max(after + 1, area.right - 1 - len(state))
        canvas.write(x, area.y + 1, state, _STATES.get(seat.status, palette.QUIET))

    def _hand(self, seat: SeatState, spot: Spot) -> None:
        places, folded = spot.places(len(seat.cards)), seat.status == "folded"
        for n, (card, area) in enumerate(zip(seat.cards, places, strict=True)):
            if card:
                draw_face(self.canvas, area, card, faded=folded)
                if n and area.x <= places[n - 1].right and not self.outlines:
                    # Set it off from the card that it overlaps. The smallest have their rank there.
                    top = area.y + (area.size in (TINY, SMALL))
                    self.canvas.fill(Region(area.x, top, 1, area.bottom - top), palette.SHADOW, "▏")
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
            draw_face(canvas, lifted, card, faded=folded)
            if key := self.scene.keys.get(card):
                canvas.centre(below, 0, f" {key} ", palette.KEY)
                canvas.link(lifted.union(below), key)
        if hand:
            label = "Best three" if len(hand) > 3 else "Your score"
            style = palette.LIT if (seat.score or 0) >= THIRTY_ONE else palette.PLATE
            self._two_lines(area := self.layout.score, style)
            canvas.centre(area, 0, f"{label} {seat.score}", style)
            canvas.centre(area, 1, narration.hand_label(seat.counting), palette.BRIGHT)

    def _two_lines(self, area: Region, heading: Style) -> None:
        self.canvas.fill(area, palette.PANEL)
        self.canvas.fill(area.crop_size(Size(area.width, 1)), heading)

    def _note(self, seat: SeatState, area: Region, own: bool) -> None:
        canvas = self.canvas
        parts: list[tuple[str, Style, str]] = []
        if seat.score and (seat.shown or not own):
            style = palette.LIT if seat.status == "won" else palette.PLATE
            parts.append((f" {seat.score} ", style, ""))
        if seat.net:
            style = palette.PANEL + (palette.GOOD if seat.net > 0 else palette.BAD)
            parts.append((f" {_short(seat.net, self.rules, signed=True)} ", style, ""))
        elif seat.bet:
            parts.append((f" ● {_short(seat.bet, self.rules)} ", palette.CHIP, ""))
        if area.width < 12:  # beside two-line cards, one above the other
            for line, (text, style, _) in enumerate(parts):
                canvas.centre(area, line, text if len(text) < area.width else text[1:-1], style)
        elif area.height:
            canvas.row(area, *parts)

    # The middle of the table

    def _middle(self) -> None:
        """The stock, the discard pile and the pot."""
        felt, canvas, middle, card = self.felt, self.canvas, self.layout.middle, self.layout.pile
        step = card.width + (4 if card == LARGE else 3)
        width = step + (card.width if felt.lives else step + _POT_WIDTH)
        y = middle.y + max(0, middle.height - card.height - 1) // 2
        stock = Region(middle.x + (middle.width - width) // 2, y, *card)
        discards = stock.translate((step, 0))
        for area, name in ((stock, "stock"), (discards, "discard")):
            canvas.frame(area, palette.PRINTED, "╭╌╮╎╰╯")  # seen if the pile is empty
            canvas.link(area, self.scene.keys.get(name))
            if middle.height > area.height:
                canvas.centre(area.grow((0, 1, 0, 1)), area.height, name, palette.PRINTED)
        if felt.stock:
            draw_back(canvas, stock)
            if not self.outlines:
                canvas.fill(Region(stock.right, y, 1, card.height), palette.TEXT, "▌")
        canvas.centre(stock, card.height // 2, f" {felt.stock} ", palette.COUNT)
        if felt.discard:
            draw_face(canvas, discards, felt.discard)
        if not felt.lives:
            pot = Region(discards.x + step, y + card.height // 2 + 1, _POT_WIDTH, 1)
            canvas.centre(pot, -2, "P O T", palette.PRINTED)
            canvas.centre(pot, -1, f"  {_short(felt.pot, self.rules)}  ", palette.CHIP)
            chips = min(felt.pot.bit_length(), _POT_WIDTH - 2)  # one more each time that it doubles
            canvas.row(pot, *(("●", colour, "") for colour in islice(cycle(palette.CHIPS), chips)))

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
