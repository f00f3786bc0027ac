"""The computer players of one match: asking them, showing them games, and containing faults."""

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from random import Random

from msgspec import Struct

from thirtyone.bots import Bot, BotFailed, Tallies, dismiss, finish, is_external, load_bot
from thirtyone.engine import Move, Setup, SetupError, View
from thirtyone.engine.players import LEVELS, name_key
from thirtyone.files.record import GameRecord
from thirtyone.stats.games import NOBODY
from thirtyone.store import PlayedGame, Store, StoreError, records_of

from .jobs import Failed, Jobs
from .match import Match

REMEMBERED = 200
"""How many stored games a learning bot is shown."""

Games = Sequence[GameRecord]
"""Those of this match, of which the last may be in play."""


class SeatedBot(Struct):
    bot: Bot
    seat: int
    level: str
    setup: Setup
    knows_history: bool = False
    games_seen: int = 0
    """The number of the last game of this match that it was shown."""
    asked: tuple[int, int] = (0, 0)
    """In a seeded match: the game and the step at which it last chose, and what it chose."""
    answer: Move | None = None

    @property
    def learns(self) -> bool:
        return hasattr(self.bot, "finish")

    def catch_up(self, history: Sequence[GameRecord], games: Games) -> None:
        """Show it people's `history`, and then whatever it has not seen of `games`."""
        for game in history:
            self._show(game)
        self.knows_history = True
        for game in games[bisect(games, self.games_seen, key=lambda each: each.number) :]:
            if self.setup.seed is not None:
                self._ask_along(game)
            if game.outcome:
                self.games_seen = game.number
                if not self.setup.open_hands:
                    self._show(game)

    def _ask_along(self, game: GameRecord) -> None:
        """Put each of the seat's decisions to a seeded bot exactly once.

        Its random choices then follow from the match, wherever that was broken off.
        """
        for step, position in enumerate(game.positions()):
            if position.to_move == self.seat and (game.number, step) > self.asked:
                self.asked = game.number, step
                self.answer = self.bot.choose(position.view(self.seat))

    def _show(self, game: GameRecord) -> None:
        """The end of `game`, naming only those who are at this table."""
        if not self.learns or game.from_file:
            return
        here = {(name_key(each.name), bool(each.level)): each.name for each in self.setup.players}
        names = tuple(
            here.get((name_key(name), seat in game.computers), NOBODY)
            if seat not in game.stand_ins
            else NOBODY
            for seat, name in enumerate(game.players)
        )
        me = self.setup.names[self.seat]
        # Our own bots can learn as watchers; a user's is promised its own seat's views.
        if me in names or not is_external(self.level):
            view = game.end().view(names.index(me) if me in names else None)
            finish(self.bot, view._replace(players=names))


class Computers:
    """Bots learn, so they live on between jobs; but only jobs of the kind "think" touch them.

    The levels are made only when asked to move, so that a match starts at once. Reading people's
    history is slow, so `learn` has new bots do it while the first ones play on.
    """

    def __init__(self, match: Match, jobs: Jobs, store: Store | None) -> None:
        self._match, self._setup, self._jobs = match, match.setup, jobs
        self._store = None if match.setup.stacked else store  # so that a stacked match repeats
        self._bots: dict[tuple[int, str], SeatedBot] = {}
        self._levels = {seat: it for seat, it in enumerate(match.setup.levels) if it is not None}
        self._external = {seat: level for seat, level in self._levels.items() if is_external(level)}
        self._whole_past = bool(self._external) or match.setup.seed is not None
        """Whether its bots must be shown every game of the match, and at once."""
        self._must_learn = bool(self._levels) and not self._whole_past

    def check(self) -> None:
        """Load all but the levels now, which is slow, or raise SetupError for a bad bot."""
        for seat, level in self._levels.items():
            if level not in LEVELS:
                self._bot(seat, level)

    def think(self, level: str, view: View, then: Callable[[Move], object], failed: Failed) -> None:
        choose = partial(self._choose, level, view, self._games)
        self._jobs.add("think", choose, then, failed, owner=self)

    def learn(self) -> None:
        """Once, and not before the first move, which should come at once."""
        if self._must_learn:
            self._must_learn = False
            prepare = partial(self._prepare_learning, self._games)
            self._jobs.add("load", prepare, self._start_learning, owner=self)

    def show_result(self, failed: Failed) -> None:
        """Show users' own bots a game that has ended, as they may not be asked to move again."""
        if self._match.to_move is None and self._external:
            self._jobs.add("think", partial(self._finish, self._games), failed=failed)

    def close(self) -> None:
        self._jobs.cancel(self)
        if self._external:
            self._jobs.add("think", partial(self._dismiss))

    @property
    def _games(self) -> Games:
        match = self._match
        games = match.records[0 if self._whole_past else -REMEMBERED :]
        return games if match.to_move is None else [*games, match.game]

    def _start_learning(self, learning: partial[list[SeatedBot]] | None) -> None:
        if learning:
            self._jobs.add("learn", learning, self._seat, owner=self)

    def _seat(self, bots: list[SeatedBot]) -> None:
        self._bots.update({(bot.seat, bot.level): bot for bot in bots})

    # In jobs

    def _prepare_learning(self, games: Games) -> partial[list[SeatedBot]] | None:
        bots = [bot for each in self._levels.items() if (bot := self._new_bot(*each)).learns]
        return partial(_caught_up, bots, self._stored_games(), games) if bots else None

    def _choose(self, level: str, view: View, games: Games) -> Move:
        assert view.seat is not None
        with self._contained(view.seat, level):
            seated = self._bot(view.seat, level)
            if self._whole_past or seated.knows_history:
                self._catch_up(seated, games)
            return seated.answer or seated.bot.choose(view)

    def _finish(self, games: Games) -> None:
        for seat, level in self._external.items():
            with self._contained(seat, level):
                self._catch_up(self._bot(seat, level), games)

    def _dismiss(self) -> None:
        for seated in list(self._bots.values()):
            dismiss(seated.bot)

    def _catch_up(self, seated: SeatedBot, games: Games) -> None:
        seated.catch_up(self._history if seated.learns and not seated.knows_history else (), games)

    def _bot(self, seat: int, level: str) -> SeatedBot:
        seated = self._bots.get((seat, level))
        return seated or self._bots.setdefault((seat, level), self._new_bot(seat, level))

    def _new_bot(self, seat: int, level: str) -> SeatedBot:
        seed = self._setup.seed
        if seed is not None:
            seed = int(Random(f"{seed} seat {seat}").random() * 2**32)
        bot = load_bot(level, seed=seed, tallies=self._tallies)
        return SeatedBot(bot, seat, level, self._setup)

    @cached_property
    def _tallies(self) -> Tallies | None:
        with suppress(StoreError):  # The table reports a bad store when it saves.
            return self._store.hands_shown() if self._store else None
        return None

    @cached_property
    def _history(self) -> list[GameRecord]:
        """Kept only where users' own bots play, as each of them is shown it."""
        return records_of(self._stored_games())

    def _stored_games(self) -> list[PlayedGame]:
        """The latest games of the people here, oldest first."""
        played: list[PlayedGame] = []
        with suppress(StoreError):
            for seat in self._setup.people if self._store else ():
                assert self._store
                played += self._store.played_games(self._setup.names[seat], REMEMBERED)
        fair = {g.id: g for g in played if g.match_id != self._match.id and not g.setup.open_hands}
        return [fair[id] for id in sorted(fair)[-REMEMBERED:]]

    @contextmanager
    def _contained(self, seat: int, level: str) -> Iterator[None]:
        try:
            yield
        except BotFailed as error:
            raise BotFailed(f"{self._setup.names[seat]}'s bot ({level}) {error}") from None
        except SetupError as error:  # A rematch loads the bot's file afresh.
            raise BotFailed(str(error)) from None


def _caught_up(bots: list[SeatedBot], history: list[PlayedGame], games: Games) -> list[SeatedBot]:
    """A job for any process."""
    records = records_of(history)
    for bot in bots:
        bot.catch_up(records, games)
    return bots
