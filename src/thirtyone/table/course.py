"""The games of one match: dealing them, playing them, and who did best."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random, SystemRandom

from thirtyone.engine import Card, Match, Move, Setup, View, shuffled
from thirtyone.files.record import GameRecord
from thirtyone.words.standings import Feats


class Course:
    game: GameRecord
    """The game in play, or just ended."""
    to_move: int | None

    def __init__(self, setup: Setup, games: Sequence[GameRecord] = ()) -> None:
        """The match after its `games` so far, or with none, at its first deal."""
        self.setup = setup
        self.match = Match.start(setup)
        """As it stood before this game, and once the game is over, after it."""
        self.records: list[GameRecord] = []
        """The finished games."""
        self.feats = [Feats() for _ in setup.players]
        for game in games[:-1]:
            self._count(game)
        if games:
            self._accept(games[-1])
        else:
            self.deal()

    @property
    def over(self) -> bool:
        return self.match.over

    @property
    def between_games(self) -> bool:
        return self.to_move is None and not self.over

    @property
    def piles(self) -> tuple[Card | None, Card | None]:
        return self._position.piles

    def view(self, seat: int | None) -> View:
        return self._position.view(seat)

    def play(self, move: Move, *, stand_in: bool = False) -> None:
        self._accept(self.game.then(move, stand_in=stand_in))

    def deal(self) -> None:
        """Start the next game, which a dealt 31 ends at once."""
        setup, match = self.setup, self.match
        number, from_file = match.played + 1, match.played < len(setup.decks)
        # Each game has a generator of its own, so a resumed match deals what it would have.
        rng = SystemRandom() if setup.seed is None else Random(f"{setup.seed} game {number}")
        deck = setup.decks[match.played] if from_file else tuple(shuffled(rng))
        game = GameRecord(setup.names, match.rules, match.stakes, match.dealer, deck)
        self._accept(replace(game, from_file=from_file, number=number, computers=setup.computers))

    def _accept(self, game: GameRecord) -> None:
        self.game, self._position = game, game.end()
        self.to_move = self._position.to_move
        self._count(game)

    def _count(self, game: GameRecord) -> None:
        if outcome := game.outcome:
            self.match = self.match.after(outcome)
            self.records.append(game)
            self.feats = [feats.after(game, seat) for seat, feats in enumerate(self.feats)]
