"""The games of one match: dealing them, playing them, and who did best."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from random import Random, SystemRandom
from typing import Self

from thirtyone.engine import Game, Move, Player, Setup, Standings, View, shuffled
from thirtyone.files.record import GameRecord
from thirtyone.stats.games import RunningStats, tallies_of
from thirtyone.store import Store
from thirtyone.words.standings import Highlights


class Match:
    game: GameRecord
    """The game in play, or just ended."""
    position: Game

    def __init__(
        self, setup: Setup, games: Sequence[GameRecord] = (), label: str | None = None
    ) -> None:
        """The match after its `games` so far, or at its first deal. Practice gives it a `label`."""
        self.setup = setup
        self.label = label
        self.earlier_tries = 0
        """How many matches had that label when this one began."""
        self.standings = Standings.start(setup)
        """As it stood before this game, and once the game is over, after it."""
        self.records: list[GameRecord] = []
        """The finished games."""
        self.highlights = [Highlights() for _ in setup.players]
        self.stats = RunningStats()
        self.played = False
        """Whether a person has moved."""
        self.dropped = False

        # How much of it the store has
        self.id: int | None = None
        self.saves = 0
        self.changes = self.changes_saved = 0
        self.unsaved_games: dict[int, GameRecord] = {}

        for game in games[:-1]:
            self._count(game)
        if games:
            self._accept(games[-1])
        else:
            self.deal()

    @classmethod
    def read(cls, store: Store, match_id: int) -> Self:
        saved = store.find(match_id)
        setup, games, saves = store.load(match_id)
        match = cls(setup, games, saved.practice)
        if saved.over and match.records and not match.over:
            match.stop()
        match.id, match.saves = match_id, saves
        match.changes_saved, match.unsaved_games = match.changes, {}
        return match

    @classmethod
    def of_position(cls, game: GameRecord, seat: int, levels: Sequence[str | None]) -> Self:
        """A match of that one unfinished game, with experts in place of any other people."""
        players = [
            Player(name, None if other == seat else levels[other] or "expert")
            for other, name in enumerate(game.players)
        ]
        setup = Setup(tuple(players), rules=game.rules, games=1)
        return cls(setup, [replace(game, from_file=True)])

    @property
    def to_move(self) -> int | None:
        return self.position.to_move

    @property
    def over(self) -> bool:
        return self.standings.over

    @property
    def between_games(self) -> bool:
        return self.to_move is None and not self.over

    @property
    def unsaved(self) -> bool:
        return self.changes != self.changes_saved

    def view(self, seat: int | None) -> View:
        return self.position.view(seat)

    def play(self, move: Move, *, stand_in: bool = False) -> None:
        self._accept(self.game.then(move, stand_in=stand_in))

    def deal(self) -> None:
        """Start the next game, which a dealt 31 ends at once."""
        setup, match = self.setup, self.standings
        number, from_file = match.played + 1, match.played < len(setup.decks)
        # Each game has a generator of its own, so a resumed match deals what it would have.
        rng = SystemRandom() if setup.seed is None else Random(f"{setup.seed} game {number}")
        deck = setup.decks[match.played] if from_file else tuple(shuffled(rng))
        game = GameRecord(setup.names, match.rules, match.stakes, match.dealer, deck)
        self._accept(replace(game, from_file=from_file, number=number, computers=setup.computers))

    def stop(self) -> None:
        """End the match as it stood after its last finished game. With none, it is dropped."""
        self.changes += 1
        if not self.records:
            self.dropped = True
            return
        setup = replace(self.setup, games=self.standings.played)
        self.standings = replace(self.standings, setup=setup)
        self.game = self.records[-1]
        self.position = self.game.end()

    def snapshot(self) -> Self:
        """For a save to write while play goes on. All else that a save reads is immutable."""
        snapshot = copy(self)
        snapshot.unsaved_games = dict(self.unsaved_games)
        return snapshot

    def mark_saved(self, id: int, snapshot: Self) -> None:
        self.id, self.saves, self.changes_saved = id, snapshot.saves + 1, snapshot.changes
        for number, game in snapshot.unsaved_games.items():
            if self.unsaved_games[number] is game:
                del self.unsaved_games[number]

    def _accept(self, game: GameRecord) -> None:
        self.game, self.position = game, game.end()
        self.unsaved_games[game.number] = game
        self.changes += 1
        if self.position.outcome:
            self._count(game)

    def _count(self, game: GameRecord) -> None:
        assert game.outcome
        self.standings = self.standings.after(game.outcome)
        self.records.append(game)
        self.highlights = [each.after(game, seat) for seat, each in enumerate(self.highlights)]
        self.stats.add(tallies_of(game, self.setup.players))
