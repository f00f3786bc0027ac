"""The computer players of one match: making them, teaching them, and containing their faults."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from random import Random
from typing import NamedTuple

from msgspec import Struct

from thirtyone.bots import Bot, BotFailed, Tallies, dismiss, finish, is_own, load_bot
from thirtyone.engine import Move, Setup, SetupError, View
from thirtyone.engine.players import LEVELS, name_key
from thirtyone.files.record import GameRecord
from thirtyone.stats.games import NOBODY
from thirtyone.store import Store, StoreError, records_of

REMEMBERED = 200
"""How many stored games a learning bot is shown."""


class Past(NamedTuple):
    """What a match has to teach so far."""

    match_id: int | None
    games: Sequence[GameRecord]
    """The last may be in play."""


class Pupil(Struct):
    bot: Bot
    seat: int
    level: str
    games_seen: int = 0
    """The number of the last game of this match that it was shown."""
    knows_history: bool = False
    asked: tuple[int, int] = (0, 0)
    """In a seeded match: the game and the step at which it last chose, and what it chose."""
    answer: Move | None = None


class Computers:
    """Bots learn, so they live on between jobs; but only jobs of the kind "think" touch them.

    The levels are made only when asked to move, so that a match starts at once. Reading people's
    history is slow, so `learn` teaches it to new bots while the first ones play on.
    """

    def __init__(self, setup: Setup, store: Store | None) -> None:
        self._setup = setup
        self._store = None if setup.stacked else store  # so that a stacked match repeats
        self._pupils: dict[tuple[int, str], Pupil] = {}
        self._history: list[GameRecord] | None = None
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

    def learn(self, past: Past) -> list[Pupil]:
        """New bots that know the people here, for `seat`."""
        levels = [(seat, each.level) for seat, each in enumerate(self._setup.players) if each.level]
        pupils = [self._new_pupil(seat, level) for seat, level in levels]
        learners = [pupil for pupil in pupils if hasattr(pupil.bot, "finish")]
        for pupil in learners:
            self._teach(pupil, past)
        return learners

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
        return Pupil(load_bot(level, seed=seed, tallies=self._tallies), seat, level)

    def _teach(self, pupil: Pupil, past: Past) -> None:
        if hasattr(pupil.bot, "finish") and not pupil.knows_history:
            for game in self._stored_games(past.match_id):
                self._show(pupil, game)
        pupil.knows_history = True
        for game in past.games[bisect(past.games, pupil.games_seen, key=lambda g: g.number) :]:
            if self._setup.seed is not None:
                self._ask_along(pupil, game)
            if game.outcome:
                pupil.games_seen = game.number
                if not self._setup.open_hands:
                    self._show(pupil, game)

    def _ask_along(self, pupil: Pupil, game: GameRecord) -> None:
        """Put each of the seat's decisions to a seeded bot exactly once.

        Its random choices then follow from the match, wherever that was broken off.
        """
        for step, position in enumerate(game.positions()):
            if position.to_move == pupil.seat and (game.number, step) > pupil.asked:
                pupil.asked = game.number, step
                pupil.answer = pupil.bot.choose(position.view(pupil.seat))

    def _show(self, pupil: Pupil, game: GameRecord) -> None:
        if hasattr(pupil.bot, "finish") and not game.from_file:
            view = self._last_view(game, pupil.seat)
            # Our own bots can learn as watchers; a user's is promised its own seat's views.
            if view.seat is not None or not is_own(pupil.level):
                finish(pupil.bot, view)

    def _last_view(self, game: GameRecord, seat: int) -> View:
        """The end of `game` for the bot at `seat`, naming only those who are at this table."""
        here = {(name_key(each.name), bool(each.level)): each.name for each in self._setup.players}
        names = [
            NOBODY
            if other in game.stand_ins
            else here.get((name_key(name), other in game.computers))
            for other, name in enumerate(game.players)
        ]
        me = self._setup.names[seat]
        view = game.end().view(names.index(me) if me in names else None)
        return view._replace(players=tuple(name or NOBODY for name in names))

    @cached_property
    def _tallies(self) -> Tallies | None:
        with suppress(StoreError):  # The table reports a bad store when it saves.
            return self._store.hands_shown() if self._store else None
        return None

    def _stored_games(self, but_match: int | None) -> list[GameRecord]:
        if self._history is None and self._store:
            self._history = []
            with suppress(StoreError):
                people = [self._setup.names[seat] for seat in self._setup.people]
                played = [g for name in people for g in self._store.played_games(name, REMEMBERED)]
                fair = {
                    g.id: g for g in played if g.match_id != but_match and not g.setup.open_hands
                }
                self._history = records_of([fair[id] for id in sorted(fair)[-REMEMBERED:]])
        return self._history or []

    @contextmanager
    def _contained(self, seat: int, level: str) -> Iterator[None]:
        try:
            yield
        except BotFailed as error:
            raise BotFailed(f"{self._setup.names[seat]}'s bot ({level}) {error}") from None
        except SetupError as error:  # A rematch loads the bot's file afresh.
            raise BotFailed(str(error)) from None
