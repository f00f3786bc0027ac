"""A game written down: enough to play it again, and the JSON that carries it anywhere."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from thirtyone.engine import (
    MOST_CHIPS,
    SEATS,
    Card,
    Event,
    Game,
    Move,
    Outcome,
    ParseError,
    Rules,
    View,
    changed_rules,
    quote,
    rules_from,
)
from thirtyone.engine.setup import check_name, name_key

FORMAT = "thirty-one record"
VERSION = 1

T = TypeVar("T")


class RecordError(ParseError):
    """A record that is broken or breaks the rules. The message says where."""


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
        return self._end.copy()

    @property
    def outcome(self) -> Outcome | None:
        return self._end.outcome

    def seat_of(self, name: str) -> int | None:
        """The seat of `name`, in any letter case."""
        keys = [name_key(player) for player in self.players]
        return keys.index(name_key(name)) if name_key(name) in keys else None

    def played_by(self, seat: int) -> bool:
        """Whether the player at `seat` was dealt in and made all their own moves."""
        return self.chips[seat] > 0 and seat not in self.stand_ins

    @cached_property
    def _end(self) -> Game:
        game = self.start()
        for move in self.moves:
            game.play(move)
        return game


class Frame(NamedTuple):
    """A moment of a replay."""

    view: View
    """A watcher's."""
    seats: tuple[View, ...]
    """Each seat's own view, for its hand and score."""
    events: tuple[Event, ...]
    """What has happened since the frame before."""


def frames(record: GameRecord) -> Iterator[Frame]:
    """The deal and each move, with every hand face up."""
    told = 0
    for game in record.positions():
        view = game.view(None)
        yield Frame(view, tuple(map(game.view, range(len(view.players)))), view.events[told:])
        told = len(view.events)


def dump(records: Sequence[GameRecord]) -> str:
    """`records` as JSON with a line for each field, in ASCII so that any output can carry it."""
    games = [
        ",\n".join(f'      "{name}": {json.dumps(value)}' for name, value in _fields(each).items())
        for each in records
    ]
    body = ",\n".join(f"    {{\n{game}\n    }}" for game in games)
    return f'{{\n  "format": "{FORMAT}",\n  "version": {VERSION},\n  "games": [\n{body}\n  ]\n}}\n'


def load(data: str | bytes) -> list[GameRecord]:
    """The games of a record, every move checked against the rules, or a RecordError."""
    document = _parse(data)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise RecordError(f'this is not a record from `export`, which has "format": "{FORMAT}"')
    with _at("the record"):
        version = _field(document, "version", int)
        if version != VERSION:
            advice = "; upgrade Thirty-One" if version > VERSION else ""
            raise ValueError(f"this release reads version {VERSION}, not {quote(version)}{advice}")
        games = _list(document, "games", dict)
        if not games:
            raise ValueError("it holds no games")
    return [_game(game, place, place == len(games)) for place, game in enumerate(games, 1)]


def outcome_fields(outcome: Outcome) -> dict[str, Any]:
    """An outcome as records and the store write it."""
    return {
        "ending": outcome.ending,
        "winners": list(outcome.winners),
        "scores": list(outcome.scores),
        "chips": list(outcome.chips),
    }


def _fields(record: GameRecord) -> dict[str, Any]:
    fields = {
        "number": record.number,
        "players": record.players,
        "computers": record.computers,
        "stand_ins": record.stand_ins,
        "rules": changed_rules(record.rules),
        "chips": record.chips,
        "dealer": record.dealer,
        "from_file": record.from_file,
        "deck": " ".join(map(str, record.deck)),
        "moves": [str(move) for move in record.moves],
    }
    if record.outcome:
        fields["outcome"] = outcome_fields(record.outcome)
    if record.cut_short:
        fields["cut_short"] = record.cut_short
    return fields


def _parse(data: str | bytes) -> object:
    try:
        return json.loads(data if isinstance(data, str) else _decode(data))
    except json.JSONDecodeError as error:
        raise RecordError(f"line {error.lineno} is not valid JSON: {error.msg}") from None
    except (ValueError, RecursionError):
        raise RecordError("this cannot be read as JSON") from None


def _decode(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        return data.decode("cp1252")


def _game(fields: dict[str, Any], place: int, last: bool) -> GameRecord:
    where = f"game {place}"
    with _at(where):
        cut_short = _field(fields, "cut_short", str, "")
        deal = _deal(fields)
        game = GameRecord(**deal).start()
        texts = _list(fields, "moves", str)
    moves = []
    for step, text in enumerate(texts, 1):
        with _at(f"{where}, move {step} ({quote(text)})"):
            moves.append(Move.parse(text))
            game.play(moves[-1])
    with _at(where):
        if game.outcome is None and not (cut_short and last):
            raise ValueError(f"it stops after move {len(moves)}, before the game is over")
        for name, told in _field(fields, "outcome", dict, {}).items():
            if game.outcome and told != (real := outcome_fields(game.outcome).get(name, told)):
                raise ValueError(f'the moves give "{name}": {json.dumps(real)}, unlike its outcome')
        return GameRecord(
            **deal,
            moves=tuple(moves),
            from_file=_field(fields, "from_file", bool, False),
            number=_field(fields, "number", int, place),
            computers=_list(fields, "computers", int, []),
            stand_ins=_list(fields, "stand_ins", int, []),
            cut_short="".join(c if c.isprintable() else " " for c in cut_short) or None,
        )


def _deal(fields: dict[str, Any]) -> dict[str, Any]:
    names = _list(fields, "players", str)
    if len(names) not in SEATS:
        raise ValueError(f"a game has {SEATS[0]} to {SEATS[-1]} players, not {len(names)}")
    chips = _list(fields, "chips", int)
    if sum(chips) > MOST_CHIPS * SEATS[-1]:
        raise ValueError('"chips" holds more than any table can')
    deck = tuple(map(Card.parse, _field(fields, "deck", str).split()))
    for card, times in Counter(deck).most_common(1):
        if times > 1:
            raise ValueError(f"the deck holds {card} more than once")
    return {
        "players": tuple(check_name(name, taken=names[:seat]) for seat, name in enumerate(names)),
        "rules": rules_from(_field(fields, "rules", dict, {})),
        "chips": chips,
        "dealer": _field(fields, "dealer", int),
        "deck": deck,
    }


_KINDS = {
    int: "a whole number",
    str: "text",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


def _field(fields: dict[str, Any], name: str, kind: type[T], default: T | None = None) -> T:
    value = fields.get(name, default)
    if type(value) is not kind:
        fault = f"must be {_KINDS[kind]}" if name in fields else "is missing"
        raise ValueError(f'"{name}" {fault}')
    return value


def _list(
    fields: dict[str, Any], name: str, kind: type[T], default: list[T] | None = None
) -> tuple[T, ...]:
    items = tuple(_field(fields, name, list, default))
    for place, item in enumerate(items, 1):
        if type(item) is not kind:
            raise ValueError(f'item {place} of "{name}" must be {_KINDS[kind]}')
    return items


@contextmanager
def _at(where: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise RecordError(f"{where}: {error}") from None
