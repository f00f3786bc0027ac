"""Playing a finished game again from one of its decisions, for nothing."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random

from thirtyone.engine import IllegalMove, Player, Setup, shuffled
from thirtyone.files.record import GameRecord

from .course import Course
from .guide import Guide
from .offers import Offer
from .table import Table
from .viewer import Viewer


def position(record: GameRecord, seat: int, step: int, levels: Sequence[str | None]) -> Course:
    """A match of that one game, just before move `step`, with experts for any other people."""
    players = [
        Player(name, None if other == seat else levels[other] or "expert")
        for other, name in enumerate(record.players)
    ]
    setup = Setup(tuple(players), rules=record.rules, games=1)
    game = replace(record, moves=record.moves[:step], from_file=True)
    if len(record.players) - len(record.computers) > 1:
        game = _redealt(game, seat)
    return Course(setup, [game])


def retry_table(home: Table, viewer: Viewer, record: GameRecord, seat: int, step: int) -> Table:
    levels = {member.name: member.level for member in home.seating.members}
    course = position(record, seat, step, [levels.get(name) for name in record.players])
    table = Table(None)
    table.guide = _Retry(table, viewer, course.game)
    table.begin(course)
    table.arrive(Viewer(keyboard=True, script=viewer.script, pace=viewer.pace), home.now)
    return table


class _Retry(Guide):
    title = "Try again"
    standings = False

    def __init__(self, table: Table, viewer: Viewer, start: GameRecord) -> None:
        super().__init__(table)
        self._viewer, self._start = viewer, start

    def says(self) -> Sequence[str]:
        return [f"Game {self._start.number} again, from that decision. It counts for nothing."]

    def offers(self) -> Iterator[Offer]:
        assert self.table.flow
        course, start = self.table.flow.course, self._start
        if course.over:
            yield Offer(
                "again", "Once more", lambda _: self.table.begin(Course(course.setup, [start]))
            )
        back = lambda _: setattr(self._viewer, "aside", None)
        yield Offer("return", "Back to the review", back, main=course.over)


def _redealt(game: GameRecord, seat: int) -> GameRecord:
    """`game` with the cards that `seat` has not seen shuffled, so that no person's are shown."""
    view, rng = game.end().view(seat), Random()
    while True:
        swaps = dict(zip(view.unseen, shuffled(rng, view.unseen), strict=True))
        other = replace(game, deck=tuple(swaps.get(card, card) for card in game.deck))
        with suppress(IllegalMove):  # The new cards may make a 31, or too little for a knock.
            if other.end().view(seat) == view:
                return other
