"""The computer players of one match: making them, teaching them, and containing their faults."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from random import Random

from thirtyone.bots import Bot, BotFailed, Tallies, finish, is_own, load_bot
from thirtyone.engine import Move, View
from thirtyone.engine.setup import LEVELS, Player, Setup, name_key
from thirtyone.files.record import GameRecord
from thirtyone.store import Store, StoreError
from thirtyone.words.stats import NOBODY

REMEMBERED = 200
"""How many stored games a learning bot is shown."""


@dataclass
class _Pupil:
    bot: Bot
    games_seen: int = 0
    knows_history: bool = False


class Computers:
    """The levels are made and taught only when asked to move, so that a match starts at once."""

    def __init__(self, setup: Setup, store: Store | None) -> None:
        """With no `store` the bots get no history. Raises SetupError for a bad bot."""
        self._setup = setup
        self._store = store
        self._pupils: dict[tuple[int, str], _Pupil] = {}
        self._lock = threading.Lock()
        self.match_id: int | None = None
        for seat, player in enumerate(setup.players):
            if player.level is not None:
                self.check(seat, player.level)

    def check(self, seat: int, level: str) -> None:
        """Raise SetupError unless `level` can play."""
        if level not in LEVELS:
            self._pupil(seat, level)

    def choose(self, level: str, view: View, games: Sequence[GameRecord], *, hurry: bool) -> Move:
        """The move of `level`, which first learns from `games` and history unless in a `hurry`."""
        seat = view.seat
        assert seat is not None
        with self._lock:
            pupil = self._pupil(seat, level)
            with self._contained(seat, level):
                self._teach(pupil, seat, level, games, hurry=hurry and not is_own(level))
                return pupil.bot.choose(view)

    def finish(self, games: Sequence[GameRecord]) -> None:
        """Show users' own bots the game just ended, as they may not be asked to move again."""
        for seat, player in enumerate(self._setup.players):
            if player.level and is_own(player.level):
                with self._lock, self._contained(seat, player.level):
                    self._teach(self._pupil(seat, player.level), seat, player.level, games)

    def _pupil(self, seat: int, level: str) -> _Pupil:
        if (seat, level) not in self._pupils:
            seed = self._setup.seed
            if seed is not None:
                seed = int(Random(f"{seed} seat {seat}").random() * 2**32)
            self._pupils[seat, level] = _Pupil(load_bot(level, seed=seed, tallies=self._tallies))
        return self._pupils[seat, level]

    def _teach(
        self, pupil: _Pupil, seat: int, level: str, games: Sequence[GameRecord], hurry: bool = False
    ) -> None:
        if hurry or not hasattr(pupil.bot, "finish"):
            return
        lessons = [] if pupil.knows_history else list(self._history)
        lessons += games[pupil.games_seen :]
        pupil.knows_history, pupil.games_seen = True, len(games)
        for game in lessons:
            if not game.from_file:
                view = self._last_view(game, seat)
                # Our own bots can learn as watchers; a user's is promised its own seat's views.
                if view.seat is not None or not is_own(level):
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

    @cached_property
    def _history(self) -> list[GameRecord]:
        if self._store:
            people = [self._setup.names[seat] for seat in self._setup.people]
            with suppress(StoreError):
                found = self._store.recent_games_by_match(*people, limit=REMEMBERED)
                return [game for match_id, game in found if match_id != self.match_id]
        return []

    def _title(self, seat: int, level: str) -> str:
        return f"{self._setup.names[seat]}'s bot ({level})"

    @contextmanager
    def _contained(self, seat: int, level: str) -> Iterator[None]:
        try:
            yield
        except BotFailed as error:
            raise BotFailed(f"{self._title(seat, level)} {error}") from None


def anchored(setup: Setup) -> Setup:
    """`setup` with the full path of each bot file, so that it resumes from any folder."""

    def anchor(player: Player) -> Player:
        if player.level is None or not is_own(player.level):
            return player
        path, _, name = player.level.rpartition(":")
        with suppress(RuntimeError):  # "~" before the name of no user
            path = str(Path(path).expanduser())
        return replace(player, level=f"{Path(path).absolute()}:{name}")

    return replace(setup, players=tuple(map(anchor, setup.players)))
