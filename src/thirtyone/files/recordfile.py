"""Records of games as JSON, which carries them anywhere."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from thirtyone.engine import (
    MOST_CHIPS,
    SEATS,
    Card,
    Move,
    ParseError,
    changed_rules,
    quote,
    rules_from,
)
from thirtyone.engine.players import check_name

from .jsonstream import JsonStream
from .record import GameRecord, outcome_fields
from .text import MB, decode, read_bytes

FORMAT = "thirty-one record"
VERSION = 1

LARGEST = 200 * MB
LARGEST_GAME = 250_000
"""In characters. Nine players raising and drawing for 100 rounds take about 50,000."""
MOST_FIELDS = 100
LONGEST_REASON = 2_000

_NO_RECORD = f'this is not a record from `export`, which has "format": "{FORMAT}"'
_parse_move = lru_cache(maxsize=1024)(Move.parse)  # so that a long match shares its moves

T = TypeVar("T")


class RecordError(ParseError):
    """A record that is broken or breaks the rules. The message says where."""


def dump(records: Sequence[GameRecord]) -> str:
    """`records` as JSON with a line for each field, in ASCII so that any output can carry it."""
    games = [
        ",\n".join(f'      "{name}": {json.dumps(value)}' for name, value in _fields(each).items())
        for each in records
    ]
    body = ",\n".join(f"    {{\n{game}\n    }}" for game in games)
    return f'{{\n  "format": "{FORMAT}",\n  "version": {VERSION},\n  "games": [\n{body}\n  ]\n}}\n'


def read_record_file(path: str | Path) -> list[GameRecord]:
    """As `load`, for a file, which the RecordError names."""
    with _at(str(path)):
        return _games(decode(read_bytes(path, LARGEST)))


def load(data: str | bytes) -> list[GameRecord]:
    """The games of a record, every move checked against the rules, or a RecordError."""
    try:
        return _games(decode(data))
    except ParseError as error:
        raise RecordError(str(error)) from None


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
        fields["cut_short"] = record.cut_short[:LONGEST_REASON]
    return fields


def _games(text: str) -> list[GameRecord]:
    stream = JsonStream(text, largest_value=LARGEST_GAME)
    if stream.peek() != "{":
        stream.value()
        raise RecordError(_NO_RECORD)
    header: dict[str, Any] = {}
    games: list[GameRecord] = []
    for place, name in enumerate(stream.fields(), 1):
        if place > MOST_FIELDS:
            raise RecordError(f"a record has at most {MOST_FIELDS} fields beside its games")
        if name == "games" and stream.peek() == "[":
            _check({"format": FORMAT, "version": VERSION} | header)  # they may come later
            games = [_game(stream.value(), number) for number in stream.items()]
        elif name in ("format", "version"):
            header[name] = stream.value()
        else:
            stream.value()
    stream.end()
    _check(header)
    if not games:
        raise RecordError('the record holds no games; "games" must be a list of them')
    for place, game in enumerate(games[:-1], 1):
        if game.cut_short and not game.outcome:
            raise RecordError(f"game {place}: only the last game can be cut short")
    return games


def _check(header: dict[str, Any]) -> None:
    if header.get("format") != FORMAT:
        raise RecordError(_NO_RECORD)
    with _at("the record"):
        version = _field(header, "version", int)
        if version != VERSION:
            advice = "; upgrade Thirty-One" if version > VERSION else ""
            raise ValueError(f"this release reads version {VERSION}, not {quote(version)}{advice}")


def _game(fields: object, place: int) -> GameRecord:
    where = f"game {place}"
    if not isinstance(fields, dict):
        raise RecordError(f"{where} must be {_KINDS[dict]}")
    with _at(where):
        cut_short = _field(fields, "cut_short", str, "")
        deal = _deal(fields)
        game = GameRecord(**deal).start()
        texts = _list(fields, "moves", str)
    moves = []
    for step, text in enumerate(texts, 1):
        with _at(f"{where}, move {step} ({quote(text)})"):
            moves.append(_parse_move(text))
            game.play(moves[-1])
    with _at(where):
        if game.outcome is None and not cut_short:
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
