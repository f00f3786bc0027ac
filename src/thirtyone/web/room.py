"""One table on the server: its people, its match, and the clock that keeps it moving.

Everything here runs on the event loop and changes the table without waiting in between, so
requests take effect whole and one at a time.
"""

import asyncio
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from thirtyone.engine import IllegalMove, Move, after_taking
from thirtyone.engine.setup import DEFAULT_LEVEL
from thirtyone.files.record import GameRecord
from thirtyone.store import Store, StoreError
from thirtyone.table.old import Overtaken, Table

from .browser import Browser, Refused, TurnedAway
from .seating import Member, Seating
from .settings import Settings


class Room:
    def __init__(
        self,
        watch: str,
        seating: Seating,
        settings: Settings,
        store: Store | None,
        show: Callable[["Room"], None],
    ) -> None:
        """`show` tells every browser in the room how things stand."""
        self.watch = watch
        self.seating = seating
        self.settings = settings
        self.table: Table | None = None
        self.browsers: set[Browser] = set()
        self.ready: set[Member] = set()
        self.notices: list[str] = []
        self.last_used = time.monotonic()
        self._store = store
        self._show = show
        self._waits = 0
        """How many spells of patience have run out since the last move."""
        self._moment: object = None
        self._clock: asyncio.Task[None] | None = None
        self._resume()

    # How things stand

    @property
    def at(self) -> str:
        """A name for this moment of play, which is the same after a restart."""
        if self.table is None:
            return ""
        return f"{self.seating.matches}.{self.table.number}.{len(self.table.view(None).events)}"

    @property
    def playing(self) -> Table:
        if self.table is None:
            raise Refused("no match is being played")
        return self.table

    def seat_of(self, member: Member | None) -> int | None:
        if self.table is None or member is None:
            return None
        seat = self.seating.members.index(member)
        return seat if seat < len(self.table.setup.players) else None

    def reviewable(self, seat: int | None, *, whole: bool) -> list[GameRecord]:
        """The last finished game, or if `whole` all of them, unless `seat` played none itself."""
        games = self.playing.records[0 if whole else -1 :]
        return games if seat is not None and any(game.played_by(seat) for game in games) else []

    def connected(self, member: Member) -> bool:
        return any(browser.key and browser.key == member.key for browser in self.browsers)

    def absent(self, member: Member) -> bool:
        if member.level:
            return False
        slow = self._waits > 0 and self.seating.members.index(member) == self.playing.to_move
        return slow or member.stand_in or not self.connected(member)

    def in_charge(self, member: Member | None) -> bool:
        """Whether `member` may see to absent players and start a rematch."""
        if member is self.seating.host:
            return True
        # A host who leaves the table waiting on someone else, or on a rematch, is absent too.
        ignored = self.table is not None and self._waits >= (1 if self.table.over else 2)
        return self.seat_of(member) is not None and (ignored or self.absent(self.seating.host))

    # Coming and going

    def admit(self, browser: Browser) -> None:
        member, most = self.seating.holder(browser.key), self.settings.connections_a_table
        # Watchers must not be able to keep a player from their seat.
        if len(self.browsers) >= most and (member is None or self.connected(member)):
            raise TurnedAway(f"This table is full: {most} pages have it open.")
        self.browsers.add(browser)
        if member and member.stand_in:
            self.set_stand_in(member, False)
        self.changed()

    def release(self, browser: Browser) -> None:
        self.browsers.discard(browser)
        self.changed()

    def set_stand_in(self, member: Member, wanted: bool) -> None:
        if (seat := self.seat_of(member)) is not None:
            member.stand_in = wanted
            self.playing.stand_in(seat, DEFAULT_LEVEL if wanted else None)
            self.save()

    def hand_over(self, member: Member, newcomer: Member) -> None:
        """Give `member`'s seat to the phone on which `newcomer` sat down."""
        if self.seat_of(newcomer) is not None or newcomer.level:
            raise Refused(f"{newcomer.name} has a seat already")
        self.seating.members.remove(newcomer)
        member.key = newcomer.key
        self._moment = None  # The new phone gets a full spell of patience.
        self.set_stand_in(member, False)

    # The match

    def start(self) -> None:
        self.table = Table.start(self.seating.setup(self.settings), self._store, origin="browser")
        self.seating.matches += 1
        self._open(self.table.match_id)
        self._seat_stand_ins()

    def end(self) -> None:
        self.table = None
        self._seat_stand_ins()
        self._open(None)

    def play(self, seat: int | None, at: str, moves: Sequence[Move]) -> None:
        """Make one move, or take the discard and throw a card, whole or not at all."""
        table = self.playing
        if at != self.at:
            raise Refused("the game has moved on, so that move was not made")
        if seat is None or seat != table.to_move or table.computer_to_move:
            raise Refused("it is not your turn")
        view = table.view(seat)
        if len(moves) > 1 and view.legal.allows(moves[0]):
            legal = after_taking(view).legal
            if not legal.allows(moves[1]):
                raise IllegalMove(f"you cannot {moves[1]} then; legal: {legal}")
        with self._catching_up():
            for move in moves:
                table.play(move)

    def set_ready(self, member: Member, at: str) -> None:
        table = self.playing
        if at != self.at or table.to_move is not None or table.over:
            return  # The next game was dealt while the tap was on its way.
        self.ready.add(member)
        dealt_in = [self.seating.members[seat] for seat in table.view(None).order]
        if all(each in self.ready or each.level or self.absent(each) for each in dealt_in):
            self._deal()

    def save(self) -> None:
        if self._store:
            with suppress(StoreError):  # The table gives the warning, once a match starts.
                self._store.save_note(self.watch, self.seating.note)

    def changed(self) -> None:
        """Set the clock for whatever is awaited now, and tell everyone."""
        self.last_used = time.monotonic()
        table = self.table
        attended = any(map(self.connected, self.seating.members))
        moment = (self.at, table.computer_to_move) if table and attended else None
        if moment is None or moment != self._moment:
            self._moment, self._waits = moment, 0
            if self._clock:
                self._clock.cancel()
            self._clock = asyncio.create_task(self._wait(table)) if table and moment else None
        if table:
            self.notices += table.notices()
        self._show(self)

    async def _wait(self, table: Table) -> None:
        if table.computer_to_move:
            await asyncio.sleep(self.settings.computer_pause)
            move = await asyncio.to_thread(table.think)
            with self._catching_up():
                table.play(move)
        elif table.to_move is None and not table.over:
            await asyncio.sleep(self.settings.result_pause)
            self._deal()
        else:
            while self._waits < 2:
                await asyncio.sleep(self.settings.patience)
                self._waits += 1
                self._show(self)
        self.changed()

    def _deal(self) -> None:
        self.ready.clear()
        with self._catching_up():
            self.playing.deal()

    def _open(self, match_id: int | None) -> None:
        self.seating.match_id = match_id
        self.ready.clear()
        self.notices.clear()
        self._waits = 0
        self.save()

    def _resume(self) -> None:
        self.table, self._waits = None, 0
        if self._store and self.seating.match_id:
            try:
                self.table = Table.resume(self._store, self.seating.match_id, origin="browser")
            except StoreError as error:
                self.notices.append(f"The match cannot go on, because {error}.")
        self._seat_stand_ins()

    def _seat_stand_ins(self) -> None:
        for seat, member in enumerate(self.seating.members):
            member.stand_in &= self.table is not None
            if member.stand_in:
                self.playing.stand_in(seat, DEFAULT_LEVEL)

    @contextmanager
    def _catching_up(self) -> Iterator[None]:
        """Follow another server on the same data folder, if it has moved this match on."""
        try:
            yield
        except Overtaken:
            self._resume()
