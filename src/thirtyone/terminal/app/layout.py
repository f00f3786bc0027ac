"""Where everything goes on a felt of a given size."""

from functools import lru_cache
from itertools import product
from math import ceil

from msgspec import Struct
from textual.geometry import Region, Size

from .art import LARGE, MEDIUM, SMALL, TINY

_NARROWEST_OVAL = 80
"""A felt that is narrower, as words stand beside it, has the opponents in rows."""
_NARROWEST_PLATE = 19
_NARROWEST_MIDDLE = 42
_EACH_SIDE = {1: 0, 2: 0, 3: 1, 4: 1, 5: 1, 6: 2, 7: 2, 8: 2}
"""Of so many opponents, how many sit at each side. The rest sit across the table."""


class Spot(Struct, frozen=True):
    """One seat's part of the table."""

    plate: Region
    """Two lines: name and dealer button, then chips and state."""
    hand: Region
    card: Size
    note: Region
    """A line for the bet, or for the score once the hand is shown."""

    @property
    def extent(self) -> Region:
        return Region.from_union([self.plate, self.hand, self.note])

    def at(self, x: int, y: int) -> "Spot":
        plate, hand, note = (each.translate((x, y)) for each in (self.plate, self.hand, self.note))
        return Spot(plate, hand, self.card, note)

    def places(self, count: int) -> list[Region]:
        """Where each of `count` cards lies. They overlap if they must."""
        width = self.card.width
        step = min(width + 1, (self.hand.width - width) // max(1, count - 1))
        left = self.hand.x + (self.hand.width - width - step * (count - 1)) // 2
        return [Region(left + step * n, self.hand.y, *self.card) for n in range(count)]


class Layout(Struct, frozen=True):
    spots: tuple[Spot, ...]
    """Clockwise from the near seat."""
    middle: Region
    """For the piles and the pot, or for the result."""
    pile: Size
    score: Region


@lru_cache(16)
def arrange(felt: Size, players: int) -> Layout:
    """The arrangement with the largest cards that fits, or else the most compact."""
    if felt.width < _NARROWEST_OVAL:
        return _in_rows(felt, players - 1)
    for own, pile in ((LARGE, LARGE), (LARGE, MEDIUM), (MEDIUM, MEDIUM)):
        for theirs in (LARGE, MEDIUM, SMALL, TINY):
            for beside in (False, True):
                layout, fits = _attempt(felt, players - 1, own, pile, theirs, beside)
                if fits and not (theirs == TINY and pile == LARGE):
                    return layout
    return _attempt(felt, players - 1, MEDIUM, MEDIUM, TINY, beside=False)[0]


def _attempt(
    felt: Size, opponents: int, own: Size, pile: Size, theirs: Size, beside: bool
) -> tuple[Layout, bool]:
    each_side = _EACH_SIDE[opponents]
    across = opponents - 2 * each_side
    roomy = own == LARGE
    plate = max(_NARROWEST_PLATE, min(25, felt.width // (across + 1), (felt.width - 44) // 2))
    plate -= 1 - plate % 2  # odd, as hands are, so that the two share a centre
    near, score = _near_spot(felt, own, plate)
    side_spot = _stacked(theirs, plate)
    far_spot = _beside(theirs, plate, _span(theirs)) if beside else side_spot
    far, side = far_spot.extent, side_spot.extent
    margin = min(max(0, (felt.width - _NARROWEST_MIDDLE) // 2 - side.width), felt.width // 25)
    inset = margin + side.width if each_side else max(0, (felt.width - 64) // 2)
    middle = Region.from_corners(inset, far.height + 1, felt.width - inset, near.hand.y - 1)
    flank = range(far.height, near.plate.y if not roomy else near.hand.y + 2)

    xs = _spread(range(felt.width), far.width, across)
    ys = _spread(flank, side.height, each_side)
    spots = (
        near,
        *(side_spot.at(margin, y) for y in reversed(ys)),
        *(far_spot.at(x, 0) for x in xs),
        *(side_spot.at(felt.width - inset, y) for y in ys),
    )
    fits = (
        across * (far.width + 1) - 1 <= felt.width
        and each_side * (side.height + 1) <= len(flank)
        and middle.width >= _NARROWEST_MIDDLE
        and middle.height >= pile.height + 2 * roomy
        and theirs.height < own.height + (felt.height > 40)
    )
    return Layout(spots, middle, pile, score), fits


def _in_rows(felt: Size, opponents: int) -> Layout:
    shapes = [_stacked(MEDIUM, 21), _stacked(SMALL, 21), _beside(SMALL, 21, _span(SMALL))]
    shapes += [_stacked(TINY, 21), _beside(TINY, 17, 9), _beside(TINY, 17, 9, notes=0)]
    sizes = ((MEDIUM, MEDIUM), (MEDIUM, SMALL), (SMALL, SMALL))
    for (own, pile), shape in product(sizes, shapes):
        each = shape.extent
        across = max(1, min(opponents, felt.width // each.width))
        top, bottom = ceil(opponents / across) * each.height + 1, felt.height - own.height - 2
        if bottom - top >= pile.height + (pile == MEDIUM):
            break
    xs = _spread(range(felt.width), each.width, across)
    far = (shape.at(xs[n % across], n // across * each.height) for n in range(opponents))
    span = 4 * own.width + 3
    left = (felt.width - _NARROWEST_PLATE - 1 - span) // 2
    plate = Region(left, felt.height - 2, _NARROWEST_PLATE, 2)
    hand = Region(plate.right + 1, bottom + 1, span, own.height)
    near = Spot(plate, hand, own, Region(hand.x, bottom, span, 1))
    middle = Region(2, top, felt.width - 4, bottom - top)
    return Layout((near, *far), middle, pile, plate.translate((0, -2)))


def _near_spot(felt: Size, card: Size, plate: int) -> tuple[Spot, Region]:
    """The spot of the one who is looking, and the place for their score."""
    span = 4 * card.width + 3
    left = (felt.width - span) // 2
    if card == LARGE:
        hand = Region(left, felt.height - card.height - 3, span, card.height)
        name = Region((felt.width - plate) // 2, felt.height - 2, plate, 2)
        score = Region(hand.right + 1, hand.y + 3, 15, 2)
    else:
        hand = Region(left, felt.height - card.height - 1, span, card.height)
        name = Region(left - plate - 1, felt.height - 2, plate, 2)
        score = Region(hand.right + 1, name.y, plate, 2)
    return Spot(name, hand, card, Region(left, hand.y - 1, span, 1)), score


def _stacked(card: Size, plate: int) -> Spot:
    """The cards below the plate."""
    span = _span(card)
    width = max(plate, span)
    name = Region((width - plate) // 2, 0, plate, 2)
    if card == TINY:
        hand = Region((width - span - 8) // 2, name.bottom, span, card.height)
        return Spot(name, hand, card, Region(hand.right, hand.y, 8, 1))
    hand = Region((width - span) // 2, name.bottom, span, card.height)
    return Spot(name, hand, card, Region(0, hand.bottom, width, 1))


def _beside(card: Size, plate: int, span: int, notes: int = 1) -> Spot:
    """The cards to the right of the plate, which takes fewer lines."""
    hand = Region(plate, 0, span, card.height)
    return Spot(Region(0, 0, plate, 2), hand, card, Region(0, 2, plate, notes))


def _span(card: Size) -> int:
    """The width of an opponent's three cards. Larger ones overlap, as if held in a fan."""
    return 3 * card.width + (2 if card.width < MEDIUM.width else -2)


def _spread(room: range, length: int, count: int) -> list[int]:
    """Starts for `count` things of `length`, each in the middle of its share of `room`."""
    share = len(room) / max(1, count)
    return [room.start + round(share * (n + 0.5) - length / 2) for n in range(count)]
