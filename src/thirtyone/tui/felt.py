"""The picture of a game: seats, cards, piles and the pot."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rich.cells import cell_len
from rich.style import Style
from textual.geometry import Region, Size

from thirtyone.engine import THIRTY_ONE, Card, Rules, View, score
from thirtyone.words import narration, results

from . import palette
from .canvas import clip, wrap
from .cards import LARGE, draw_back, draw_edge, draw_face, draw_gap
from .cloth import bare_table
from .seating import Spot, arrange

CURTAIN_KEY = "v"

_DID = {
    "bet": "bet",
    "call": "called",
    "raise": "raised",
    "stock": "drew",
    "take": "took",
    "stand": "stood",
}


@dataclass(frozen=True)
class Scene:
    """What to draw. A card is face up only if it is in `view` or in `hands`."""

    view: View
    near: int
    """The seat at the bottom of the screen."""
    hands: Mapping[int, Sequence[Card]] = field(default_factory=dict)
    """Hands that lie face up for everyone."""
    settled: bool = True
    """False while the hands of a finished game are still being turned over."""
    levels: Sequence[str | None] = ()
    finale: str = ""
    """How the match ended, to head the last game's result."""
    curtain: bool = False
    """Whether the near seat's player has yet to take the keyboard."""
    cursor: Card | None = None
    keys: Mapping[str | Card, str] = field(default_factory=dict)
    """The key behind each thing that can be clicked: "stock", "discards" or a card."""


class Felt:
    def __init__(self, scene: Scene, size: Size, *, colour: bool, ascii: bool) -> None:
        self.scene, self.view = scene, scene.view
        self.outlines = ascii or not colour
        self.outcome = scene.view.outcome if scene.settled else None
        self.knocked = scene.view.knocker is not None and not self.outcome
        self.canvas = bare_table(size, colour=colour, alarm=self.knocked)
        count = len(self.view.players)
        self.seating = arrange(size, count)
        for place, spot in enumerate(self.seating.spots):
            seat = (scene.near + place) % count
            self._plate(seat, spot.plate)
            self._hand(seat, spot)
            self._note(seat, spot.note)
        if self.outcome:
            self._result()
        else:
            self._piles()
            self._pot()
        if self.knocked:
            self._knock()
        if scene.curtain:
            self._curtain()
        elif self.view.hand:
            self._own_score()

    # Seats

    def _plate(self, seat: int, area: Region) -> None:
        state, state_style = self._state(seat)
        away = seat not in self.view.still_in
        lit = seat == self.view.to_move or state == "won"
        canvas = self.canvas
        canvas.fill(area, palette.PANEL)
        heading = palette.LIT if lit else palette.PANEL + palette.QUIET if away else palette.PLATE
        canvas.fill(area.crop_size(Size(area.width, 1)), heading)
        dealer = seat == self.view.dealer
        room = area.width - (5 if dealer else 2)
        name = clip(self.view.players[seat], room)
        after = canvas.write(area.x + 1, area.y, name, heading)
        level = self.scene.levels[seat] if self.scene.levels else None
        if level and cell_len(f"{name} {level}") <= room:
            canvas.write(after + 1, area.y, level, heading + palette.ASIDE)
        if dealer:
            canvas.write(area.right - 3, area.y, "(D)" if self.outlines else " D ", palette.DEALER)
        if lit and self.outlines:
            canvas.write(area.x, area.y, "▸", heading)
        held = _short(self._chips(seat), self.view.rules)
        canvas.write(area.x + 1, area.y + 1, held, palette.QUIET if away else palette.STRONG)
        canvas.write(area.right - 1 - len(state), area.y + 1, state, state_style)

    def _state(self, seat: int) -> tuple[str, Style]:
        view = self.view if self.scene.settled else self.view._replace(outcome=None)
        state = narration.seat_state(view, seat)
        if state == "knocked":
            return state, palette.BAD
        if state:
            return state, palette.QUIET if state in ("out", "folded") else palette.BRIGHT
        did = [event for event in view.events[-40:] if event.seat == seat and event.kind in _DID]
        if not did or self.view.outcome:
            return "", palette.QUIET
        card = f" {narration.card_label(did[-1].card)}" if did[-1].card else ""
        return _DID[did[-1].kind] + card, palette.QUIET

    def _chips(self, seat: int) -> int:
        """What `seat` has, with the result kept back until the last hand is shown."""
        outcome = self.view.outcome
        if outcome is None or self.scene.settled:
            return self.view.chips[seat]
        paid = sum(event.paid for event in self.view.events if event.seat == seat)
        return outcome.chips[seat] - outcome.net[seat] - paid

    def _hand(self, seat: int, spot: Spot) -> None:
        view = self.view
        if seat == view.seat and view.hand:
            self._own_hand(spot)
        elif cards := self.scene.hands.get(seat):
            places, folded = spot.places(len(cards)), seat not in view.still_in
            for n, (card, area) in enumerate(zip(cards, places, strict=True)):
                draw_face(self.canvas, area, card, outlines=self.outlines, faded=folded)
                if n and area.x <= places[n - 1].right and not self.outlines:
                    draw_edge(self.canvas, area)
        elif seat in view.still_in:
            for area in spot.places(4 if view.phase == "discard" and seat == view.to_move else 3):
                draw_back(self.canvas, area)

    def _own_hand(self, spot: Spot) -> None:
        view, canvas = self.view, self.canvas
        folded = view.seat not in view.still_in
        for card, area in zip(view.hand, spot.places(len(view.hand)), strict=True):
            below = Region(area.x, area.bottom, area.width, 1)
            if card in view.counting and not folded:
                canvas.fill(below, palette.BRIGHT, "=" if self.outlines else "▀")
            lifted = area.translate((0, -1)) if card == self.scene.cursor else area
            draw_face(canvas, lifted, card, outlines=self.outlines, faded=folded)
            if key := self.scene.keys.get(card):
                canvas.centre(below, 0, f" {key} ", palette.KEY)
                canvas.link(lifted.union(below), key)

    def _note(self, seat: int, area: Region) -> None:
        view, canvas = self.view, self.canvas
        parts: list[tuple[str, Style]] = []
        if len(cards := self.scene.hands.get(seat, ())) == 3:
            won = self.outcome and seat in self.outcome.winners
            parts.append(
                (f" {score(cards, rules=view.rules)} ", palette.LIT if won else palette.PLATE)
            )
        if self.outcome and (net := self.outcome.net[seat]):
            change = _short(net, view.rules, signed=True)
            parts.append(
                (f" {change} ", palette.PANEL + (palette.GOOD if net > 0 else palette.BAD))
            )
        elif view.bets[seat] and not (seat == view.seat and self.scene.cursor):
            parts.append((f" ● {_short(view.bets[seat], view.rules)} ", palette.CHIP))
        if area.width < 12:  # beside two-line cards, one above the other
            for line, (text, style) in enumerate(parts):
                canvas.centre(area, line, text if len(text) < area.width else text.strip(), style)
        else:
            x = area.x + (area.width - sum(len(text) for text, _ in parts)) // 2
            for text, style in parts:
                x = canvas.write(x, area.y, text, style)

    def _own_score(self) -> None:
        view, area = self.view, self.seating.score
        self.canvas.fill(area, palette.PANEL)
        label = "Your score" if len(view.hand) == 3 else "Best three"
        style = palette.LIT if view.score == THIRTY_ONE else palette.PLATE
        self.canvas.fill(area.crop_size(Size(area.width, 1)), style)
        self.canvas.centre(area, 0, f"{label} {view.score}", style)
        self.canvas.centre(area, 1, narration.hand_label(view.counting), palette.BRIGHT)

    # The middle of the table

    def _places(self) -> list[Region]:
        """Those of the stock, the discard pile and the pot."""
        middle, card = self.seating.middle, self.seating.pile
        widths = [card.width, card.width] + [12] * (not self.view.rules.for_lives)
        gap = 4 if card == LARGE else 3
        x = middle.x + (middle.width - sum(widths) - gap * (len(widths) - 1)) // 2
        y = middle.y + max(0, middle.height - card.height - 1) // 2
        lefts = [x + sum(widths[:n]) + gap * n for n in range(len(widths))]
        return [
            Region(left, y, wide, card.height) for left, wide in zip(lefts, widths, strict=True)
        ]

    def _piles(self) -> None:
        view, canvas = self.view, self.canvas
        stock, discards, *_ = self._places()
        if view.stock_size:
            draw_back(canvas, stock)
            if not self.outlines:
                canvas.fill(Region(stock.right, stock.y, 1, stock.height), palette.TEXT, "▌")
        else:
            draw_gap(canvas, stock)
        canvas.centre(stock, stock.height // 2, f" {view.stock_size} ", palette.COUNT)
        if view.top_discard:
            draw_face(canvas, discards, view.top_discard, outlines=self.outlines)
        else:
            draw_gap(canvas, discards)
        for area, thing, label in ((stock, "stock", "stock"), (discards, "discards", "discard")):
            if self.seating.middle.height > area.height:
                canvas.centre(area, area.height, label, palette.PRINTED)
            if key := self.scene.keys.get(thing):
                canvas.link(area, key)

    def _pot(self) -> None:
        view = self.view
        if view.rules.for_lives:
            return
        area = self._places()[-1]
        pot = view.outcome.pot if view.outcome else view.pot
        line = area.height // 2
        self.canvas.centre(area, line - 1, "P O T", palette.PRINTED)
        self.canvas.centre(area, line, f"  {_short(pot, view.rules)}  ", palette.CHIP)
        # One more chip each time that the pot doubles.
        chips = min(pot.bit_length(), area.width - 2)
        for chip in range(chips):
            colour = palette.CHIPS[chip % len(palette.CHIPS)]
            self.canvas.write(
                area.x + (area.width - chips) // 2 + chip, area.y + line + 1, "●", colour
            )

    def _knock(self) -> None:
        assert self.view.knocker is not None
        middle = self.seating.middle
        tail = " KNOCKED! " + ("Showdown" if self.view.outcome else "Last turns")
        name = clip(self.view.players[self.view.knocker], middle.width - len(tail) - 2)
        banner = Region(middle.x, middle.y - 1, middle.width, 1)
        self.canvas.fill(banner, palette.WARNING, "!" if self.outlines else " ")
        self.canvas.centre(banner, 0, f" {name}{tail} ", palette.WARNING)

    def _result(self) -> None:
        middle = self.seating.middle
        why, headline, *more = results.result(self.view)
        if self.outcome and self.outcome.ending == "thirty-one":
            why, headline, more = "", why, [headline, *more]
        width = min(middle.width - 2, 56)
        room = middle.height - 1
        lines = [(line, palette.GOOD) for line in wrap(self.scene.finale, width - 4)]
        lines += [(line, palette.BRIGHT) for line in wrap(headline, width - 4)]
        lines += [(line, palette.TEXT) for text in more for line in wrap(text, width - 4)]
        reason = wrap(why, width - 4)
        if len(lines) + len(reason) > room or len(reason) > 3:
            # The scores are on the felt, and the whole sentence is in the log.
            reason = wrap(why.partition(":")[0], width - 4)
        lines += [(line, palette.QUIET) for line in reason]
        if len(lines) > room:
            lines[room - 1 :] = [(clip(lines[room - 1][0] + " …", width - 4), lines[room - 1][1])]
        height = len(lines) + 2
        x, y = middle.x + (middle.width - width) // 2, middle.y + (middle.height - height) // 2
        self._card(Region(x, y, width, height), lines)

    def _curtain(self) -> None:
        hand = self.seating.spots[0].hand
        lines = [
            ("Pass the keyboard to", palette.TEXT),
            (self.view.players[self.scene.near], palette.BRIGHT),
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
