"""A bot at a seat, and showing it the games that it may learn from."""

from bisect import bisect
from collections.abc import Sequence

from msgspec import Struct

from thirtyone.bots import Bot, finish, is_own
from thirtyone.engine import Move, Setup, View
from thirtyone.engine.players import name_key
from thirtyone.files.record import GameRecord
from thirtyone.stats.games import NOBODY
from thirtyone.store import PlayedGame, records_of


class Pupil(Struct):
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

    def follow(self, games: Sequence[GameRecord]) -> None:
        """Catch up with this match's `games`, of which the last may be in play."""
        for game in games[bisect(games, self.games_seen, key=lambda each: each.number) :]:
            if self.setup.seed is not None:
                self._ask_along(game)
            if game.outcome:
                self.games_seen = game.number
                if not self.setup.open_hands:
                    self.show(game)

    def show(self, game: GameRecord) -> None:
        if self.learns and not game.from_file:
            view = self._last_view(game)
            # Our own bots can learn as watchers; a user's is promised its own seat's views.
            if view.seat is not None or not is_own(self.level):
                finish(self.bot, view)

    def _ask_along(self, game: GameRecord) -> None:
        """Put each of the seat's decisions to a seeded bot exactly once.

        Its random choices then follow from the match, wherever that was broken off.
        """
        for step, position in enumerate(game.positions()):
            if position.to_move == self.seat and (game.number, step) > self.asked:
                self.asked = game.number, step
                self.answer = self.bot.choose(position.view(self.seat))

    def _last_view(self, game: GameRecord) -> View:
        """The end of `game`, naming only those who are at this table."""
        here = {(name_key(each.name), bool(each.level)): each.name for each in self.setup.players}
        names = [
            NOBODY
            if other in game.stand_ins
            else here.get((name_key(name), other in game.computers))
            for other, name in enumerate(game.players)
        ]
        me = self.setup.names[self.seat]
        view = game.end().view(names.index(me) if me in names else None)
        return view._replace(players=tuple(name or NOBODY for name in names))


def taught(
    pupils: list[Pupil], history: Sequence[PlayedGame], games: Sequence[GameRecord]
) -> list[Pupil]:
    """The `pupils`, once they have seen people's `history` and this match's `games`. It is slow."""
    records = records_of(history)
    for pupil in pupils:
        for game in records:
            pupil.show(game)
        pupil.knows_history = True
        pupil.follow(games)
    return pupils
