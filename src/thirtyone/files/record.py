"""A game written down: enough to play it again."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from thirtyone.engine import Card, Event, Game, Move, Outcome, Rules, View
from thirtyone.engine.players import name_key


@dataclass(frozen=True)
class GameRecord:
    players: tuple[str, ...]
    rules: Rules
    chips: tuple[int, ...]
    """What each seat had at the deal."""
    dealer: int
    deck: tuple[Card, ...]
    moves: tuple[Move, ...] = ()
    from_file: bool = False
    _: KW_ONLY
    number: int = 1
    """The game's place in its match."""
    computers: tuple[int, ...] = ()
    """The seats of computer players."""
    stand_ins: tuple[int, ...] = ()
    """The people's seats at which the computer made a move."""
    cut_short: str | None = None
    """Why the game was never finished."""

    def start(self) -> Game:
        return Game(
            self.deck, chips=self.chips, dealer=self.dealer, rules=self.rules, players=self.players
        )

    def positions(self) -> Iterator[Game]:
        """The game as dealt and after each move, so that `moves[n]` is made in position n."""
        game = self.start()
        for move in self.moves:
            yield game.copy()
            game.play(move)
        yield game

    def choices(self, seat: int) -> Iterator[tuple[View, Move]]:
        """Each move that `seat` made, with what it could see at the time."""
        for position, move in zip(self.positions(), self.moves, strict=False):
            if position.to_move == seat:
                yield position.view(seat), move

    def then(self, move: Move, *, stand_in: bool = False) -> "GameRecord":
        """This record with one more move, or IllegalMove."""
        game = self.end()
        stand_ins = {*self.stand_ins, game.to_move} if stand_in else {*self.stand_ins}
        game.play(move)
        seats = tuple(seat for seat in range(len(self.players)) if seat in stand_ins)
        record = replace(self, moves=(*self.moves, move), stand_ins=seats)
        vars(record)["_end"] = game  # spares playing the whole game again for each move
        return record

    def end(self) -> Game:
        """The game after its last move."""
        game: Game | None = vars(self).get("_end")
        if game is None:
            game = self.start()
            for move in self.moves:
                game.play(move)
            if game.outcome is None:
                vars(self)["_end"] = game
        return game.copy()

    @cached_property
    def outcome(self) -> Outcome | None:
        if outcome := self.end().outcome:
            vars(self).pop("_end", None)  # It is most of a record's size, and a match has many.
        return outcome

    def seat_of(self, name: str) -> int | None:
        """The seat of `name`, in any letter case."""
        keys = [name_key(player) for player in self.players]
        return keys.index(name_key(name)) if name_key(name) in keys else None

    def played_by(self, seat: int) -> bool:
        """Whether the player at `seat` was dealt in and made all their own moves."""
        return self.chips[seat] > 0 and seat not in self.stand_ins


class Frame(NamedTuple):
    """A moment of a replay."""

    view: View
    """A watcher's."""
    seats: tuple[View, ...]
    """Each seat's own view, for its hand and score."""
    events: tuple[Event, ...]
    """What has happened since the frame before."""
    piles: tuple[Card | None, Card | None]


def frames(record: GameRecord) -> Iterator[Frame]:
    """The deal and each move, with every hand face up."""
    told = 0
    for game in record.positions():
        view = game.view(None)
        seats = tuple(map(game.view, range(len(view.players))))
        yield Frame(view, seats, view.events[told:], game.piles)
        told = len(view.events)


def outcome_fields(outcome: Outcome) -> dict[str, Any]:
    """An outcome as records and the store write it."""
    return {
        "ending": outcome.ending,
        "winners": list(outcome.winners),
        "scores": list(outcome.scores),
        "chips": list(outcome.chips),
    }
