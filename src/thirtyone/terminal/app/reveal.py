"""The hands of a finished game, turned over one by one before its result is told."""

import asyncio
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from thirtyone.table import GameState, SeatState

_BEAT = 0.7
"""The pause for each hand, as a share of that before a computer's move."""


class Reveal:
    def __init__(self, changed: Callable[[], object]) -> None:
        self._changed = changed
        self._before: Sequence[SeatState] = ()
        self._face_down: list[int] = []
        self._timer: asyncio.TimerHandle | None = None

    @property
    def settled(self) -> bool:
        return self._timer is None

    def follow(self, before: GameState, game: GameState, pause: float) -> None:
        if not game.result:
            self.stop()
        elif pause and not before.result and len(before.seats) == len(game.seats):
            self._before = before.seats
            first = next(at for at, seat in enumerate(game.seats) if seat.dealer) + 1
            order = [*range(first, len(game.seats)), *range(first)]
            hidden = [seat for seat in order if not any(before.seats[seat].cards)]
            self._face_down = [seat for seat in hidden if game.seats[seat].shown]
            self._wait(_BEAT * pause)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def seats(self, game: GameState) -> Sequence[SeatState]:
        """The seats of `game`, with what is yet to be told kept back."""
        if self.settled:
            return game.seats
        return [
            replace(old, status="knocked" if old.status == "knocked" else "")
            if place in self._face_down
            else replace(
                seat,
                chips=old.chips,
                free_ride=old.free_ride,
                net=0,
                status="" if seat.status == "won" else seat.status,
            )
            for place, (old, seat) in enumerate(zip(self._before, game.seats, strict=True))
        ]

    def _wait(self, pause: float) -> None:
        self._timer = asyncio.get_running_loop().call_later(pause, self._turn_one, pause)

    def _turn_one(self, pause: float) -> None:
        if self._face_down:
            self._face_down.pop(0)
            self._wait(pause)
        else:
            self.stop()
        self._changed()
