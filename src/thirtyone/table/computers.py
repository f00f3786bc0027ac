"""The computer players of one match: making them, asking them, and containing their faults."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from random import Random
from typing import NamedTuple

from thirtyone.bots import BotFailed, Tallies, dismiss, is_own, load_bot
from thirtyone.engine import Move, Setup, SetupError, View
from thirtyone.engine.players import LEVELS
from thirtyone.files.record import GameRecord
from thirtyone.store import PlayedGame, Store, StoreError

from .pupil import Pupil, taught

REMEMBERED = 200
"""How many stored games a learning bot is shown."""


class Past(NamedTuple):
    """What a match has to teach so far."""

    match_id: int | None
    games: Sequence[GameRecord]
    """The last may be in play."""


class Computers:
    """Bots learn, so they live on between jobs; but only jobs of the kind "think" touch them.

    The levels are made only when asked to move, so that a match starts at once. Reading people's
    history is slow, so `lessons` has new bots learn it while the first ones play on.
    """

    def __init__(self, setup: Setup, store: Store | None) -> None:
        self._setup = setup
        self._store = None if setup.stacked else store  # so that a stacked match repeats
        self._pupils: dict[tuple[int, str], Pupil] = {}
        levels = [(seat, player.level) for seat, player in enumerate(setup.players)]
        self.users_own = [(seat, level) for seat, level in levels if level and is_own(level)]
        self.whole_past = bool(self.users_own) or setup.seed is not None
        """Whether its bots must be shown every game of the match, and at once."""

    def check(self) -> None:
        """Load all but the levels now, which is slow, or raise SetupError for a bad bot."""
        for seat, player in enumerate(self._setup.players):
            if player.level is not None and player.level not in LEVELS:
                self._pupil(seat, player.level)

    def choose(self, level: str, view: View, past: Past) -> Move:
        seat = view.seat
        assert seat is not None
        with self._contained(seat, level):
            pupil = self._pupil(seat, level)
            if self.whole_past or pupil.knows_history:
                self._teach(pupil, past)
            return pupil.answer or pupil.bot.choose(view)

    def finish(self, past: Past) -> None:
        """Show users' own bots the game just ended, as they may not be asked to move again."""
        for seat, level in self.users_own:
            with self._contained(seat, level):
                self._teach(self._pupil(seat, level), past)

    def lessons(self, past: Past) -> partial[list[Pupil]] | None:
        """A job for any process, which gives new bots that know the people here, for `seat`."""
        levels = [(seat, each.level) for seat, each in enumerate(self._setup.players) if each.level]
        pupils = [pupil for each in levels if (pupil := self._new_pupil(*each)).learns]
        return partial(taught, pupils, self._history(past.match_id), past.games) if pupils else None

    def seat(self, pupils: list[Pupil] | Exception) -> None:
        for pupil in () if isinstance(pupils, Exception) else pupils:
            self._pupils[pupil.seat, pupil.level] = pupil

    def dismiss(self) -> None:
        for pupil in list(self._pupils.values()):
            dismiss(pupil.bot)

    def _pupil(self, seat: int, level: str) -> Pupil:
        pupil = self._pupils.get((seat, level))
        return pupil or self._pupils.setdefault((seat, level), self._new_pupil(seat, level))

    def _new_pupil(self, seat: int, level: str) -> Pupil:
        seed = self._setup.seed
        if seed is not None:
            seed = int(Random(f"{seed} seat {seat}").random() * 2**32)
        return Pupil(load_bot(level, seed=seed, tallies=self._tallies), seat, level, self._setup)

    def _teach(self, pupil: Pupil, past: Past) -> None:
        new = pupil.learns and not pupil.knows_history
        taught([pupil], self._history(past.match_id) if new else (), past.games)

    @cached_property
    def _tallies(self) -> Tallies | None:
        with suppress(StoreError):  # The table reports a bad store when it saves.
            return self._store.hands_shown() if self._store else None
        return None

    def _history(self, but_match: int | None) -> list[PlayedGame]:
        """The latest games of the people here, oldest first."""
        played: list[PlayedGame] = []
        with suppress(StoreError):
            for seat in self._setup.people if self._store else ():
                assert self._store
                played += self._store.played_games(self._setup.names[seat], REMEMBERED)
        fair = {g.id: g for g in played if g.match_id != but_match and not g.setup.open_hands}
        return [fair[id] for id in sorted(fair)[-REMEMBERED:]]

    @contextmanager
    def _contained(self, seat: int, level: str) -> Iterator[None]:
        try:
            yield
        except BotFailed as error:
            raise BotFailed(f"{self._setup.names[seat]}'s bot ({level}) {error}") from None
        except SetupError as error:  # A rematch loads the bot's file afresh.
            raise BotFailed(str(error)) from None
