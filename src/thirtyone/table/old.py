"""A match in play."""

from __future__ import annotations

from dataclasses import replace
from random import Random, SystemRandom
from typing import TYPE_CHECKING

from thirtyone.bots import BotFailed
from thirtyone.engine import Event, IllegalMove, Match, Move, View, shuffled
from thirtyone.engine.setup import Setup
from thirtyone.files.record import GameRecord
from thirtyone.store import Origin, Overtaken, Store, StoreError
from thirtyone.words.stats import Stats, stats_of

from .old_computers import Computers, anchored

if TYPE_CHECKING:
    from thirtyone.coach import Hint
    from thirtyone.coach.old import Review


class Table:
    """Made by `start` or `resume`.

    One thread at a time may `play` and `deal`; others may `think`, `hint` and `review` meanwhile.
    """

    match: Match
    """As it stood before this game, and once the game is over, after it."""
    _game: GameRecord

    def __init__(self, setup: Setup, store: Store | None, origin: Origin) -> None:
        self.setup = setup
        self.match_id: int | None = None
        self.records: list[GameRecord] = []
        """The finished games."""
        self.stand_ins: dict[int, str] = {}
        """The level that is playing each absent person's seat."""
        self._store = store
        self._origin = origin
        self._saves = 0
        self._notices: list[str] = []
        self._computers = Computers(setup, None if self.stacked else store)
        self._starting = bool(setup.people)  # Bots put off learning until after the first prompt.

    @classmethod
    def start(cls, setup: Setup, store: Store | None, *, origin: Origin = "terminal") -> Table:
        """A new match with its first game dealt, or a SetupError for a bad bot."""
        table = cls(anchored(setup), store, origin)
        table.match = Match.start(setup)
        table._deal()
        return table

    @classmethod
    def resume(
        cls, store: Store, match_id: int | None = None, *, origin: Origin = "terminal"
    ) -> Table:
        """That match or the latest unfinished one, or a StoreError with the cause.

        A terminal's match that stopped between games has its next game dealt. A browser's
        comes back just as it was, even if over, since its pages still show the result.
        """
        saved = store.latest_unfinished() if match_id is None else store.find(match_id)
        if saved is None:
            raise StoreError("there is no unfinished match to resume")
        if saved.origin != origin:
            raise StoreError(f"match {saved.id} is played in the {saved.origin}, and resumes there")
        setup, (*finished, last), saves = store.load(saved.id)
        table = cls(setup, store, origin)
        table.match_id = table._computers.match_id = saved.id
        table.records, table._saves = finished, saves
        table.match = Match(setup, last.chips, last.dealer, len(finished))
        table._accept(last, table._match_after(last))
        if origin == "terminal" and last.outcome:
            if table.over:
                raise StoreError(
                    f"match {saved.id} is over; `thirty-one replay {saved.id}` shows it"
                )
            table.deal()
        return table

    @property
    def number(self) -> int:
        """This game's number, from 1."""
        return self._game.number

    @property
    def over(self) -> bool:
        """Whether the match is."""
        return self.match.over

    @property
    def saved(self) -> bool:
        """Whether every move so far is in the store."""
        return self._store is not None

    @property
    def stacked(self) -> bool:
        """Whether the cards follow from a deck file or a seed."""
        return bool(self.setup.decks) or self.setup.seed is not None

    @property
    def to_move(self) -> int | None:
        return self._game.end().to_move

    @property
    def computer_to_move(self) -> bool:
        return self._level(self.to_move) is not None

    @property
    def may_hint(self) -> bool:
        return self.setup.hints or len(self.setup.people) == 1

    def view(self, seat: int | None) -> View:
        return self._game.end().view(seat)

    def think(self) -> Move:
        """The choice of the computer that is to move, or BotFailed. The game does not change."""
        game = self._game.end()
        level = self._level(game.to_move)
        if level is None:
            raise IllegalMove("it is not the computer's move")
        view = game.view(game.to_move)
        return self._computers.choose(level, view, self.records[:], hurry=self._starting)

    def play(self, move: Move) -> tuple[Event, ...]:
        """Make and save `move` for the seat to move. IllegalMove and Overtaken change nothing."""
        seat, before = self.to_move, len(self.view(None).events)
        self._advance(self._game.then(move, stand_in=seat in self.stand_ins))
        if seat in self.setup.people or self.to_move is None:
            self._starting = False
        return self.view(None).events[before:]

    def deal(self) -> None:
        """Start the next game, which a dealt 31 ends at once. May raise Overtaken."""
        if self.over or self.to_move is not None:
            raise IllegalMove("the match is over" if self.over else "this game is not over")
        self._deal()

    def stand_in(self, seat: int, level: str | None) -> None:
        """Have the computer play a person's seat, or with None give it back."""
        if seat not in self.setup.people:
            raise ValueError(f"seat {seat} is not a person's")
        if level is None:
            self.stand_ins.pop(seat, None)
        else:
            self._computers.check(seat, level)
            self.stand_ins[seat] = level

    def notices(self) -> list[str]:
        """What the players should be told, each sentence once."""
        notices, self._notices = self._notices, []
        return notices

    def stats(self) -> Stats:
        """This match's statistics, whether or not it is saved."""
        return stats_of(self.records)

    def hint(self, seat: int) -> Hint:
        from thirtyone.coach import hint

        return hint(self.view(seat))

    def review(self, seat: int, *, whole_match: bool = False) -> Review:
        """The coach on the last finished game, or on all of them."""
        from thirtyone.coach import review

        return review(self.records[:] if whole_match else self.records[-1:], seat)

    def _level(self, seat: int | None) -> str | None:
        return None if seat is None else self.setup.players[seat].level or self.stand_ins.get(seat)

    def _deal(self) -> None:
        setup, match = self.setup, self.match
        number, from_file = match.played + 1, match.played < len(setup.decks)
        # Each game has a generator of its own, so a resumed match deals what it would have.
        rng = SystemRandom() if setup.seed is None else Random(f"{setup.seed} game {number}")
        deck = setup.decks[match.played] if from_file else tuple(shuffled(rng))
        game = GameRecord(setup.names, match.rules, match.chips, match.dealer, deck)
        computers = tuple(seat for seat, player in enumerate(setup.players) if player.level)
        self._advance(replace(game, from_file=from_file, number=number, computers=computers))
        if setup.decks and match.played == len(setup.decks):
            self._notices.append("The file's decks are used up, so games are now shuffled.")

    def _advance(self, game: GameRecord) -> None:
        match = self._match_after(game)
        self._save(game, match.over)
        self._accept(game, match)
        if game.outcome:
            try:
                self._computers.finish(self.records)
            except BotFailed as error:
                self._notices.append(f"{error} when shown the finished game.")

    def _match_after(self, game: GameRecord) -> Match:
        return self.match.after(game.outcome) if game.outcome else self.match

    def _accept(self, game: GameRecord, match: Match) -> None:
        self._game, self.match = game, match
        if game.outcome:
            self.records.append(game)

    def _save(self, game: GameRecord, over: bool) -> None:
        if self._store is None:
            return
        try:
            with self._store.writing() as ledger:
                match_id = self.match_id or ledger.begin(self.setup, self._origin)
                ledger.advance(match_id, self._saves, self._match_after(game), [game])
            self.match_id = self._computers.match_id = match_id
            self._saves += 1
        except Overtaken:
            raise
        except StoreError as error:
            self._store = None
            self._notices.append(f"This match is not being saved, because {error}.")


__all__ = ["BotFailed", "Overtaken", "Table"]
