"""Records of games as JSON, which carries them anywhere."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Raw, Struct

from thirtyone.engine import (
    DECK,
    MOST_CHIPS,
    SEATS,
    Card,
    Move,
    ParseError,
    changed_rules,
    printable,
    quote,
    rules_from,
)
from thirtyone.engine.players import check_name

from .record import GameRecord, outcome_fields
from .text import MB, decode, errors_at, read_bytes

FORMAT = "thirty-one record"
VERSION = 1

LARGEST = 200 * MB
LARGEST_GAME = 250_000
"""In bytes. Nine players raising and drawing for 100 rounds take about 50,000."""
LONGEST_REASON = 2_000

_parse_move = lru_cache(maxsize=1024)(Move.parse)  # so that a long match shares its moves

T = TypeVar("T")


class _Record(Struct):
    """Its fields stay unread until the format and the version are known to be ours."""

    format: Raw = Raw(b"null")
    version: Raw = Raw(b"null")
    games: Raw = Raw(b"[]")


class _WithDeck(Struct):
    deck: str

    def __post_init__(self) -> None:
        if len(self.deck) < 2 * len(DECK):
            raise ValueError(f"a deck has {len(DECK)} different cards")


class _Game(Struct):
    players: tuple[str, ...]
    chips: tuple[int, ...]
    dealer: int
    deck: str
    moves: tuple[str, ...]
    rules: dict[str, Any] = {}
    number: int | None = None
    computers: tuple[int, ...] = ()
    stand_ins: tuple[int, ...] = ()
    from_file: bool = False
    outcome: dict[str, Any] = {}
    cut_short: str = ""


def dump(records: Sequence[GameRecord]) -> str:
    """`records` as JSON with a line for each field, in ASCII so that any output can carry it."""
    games = [
        ",\n".join(f'      "{name}": {json.dumps(value)}' for name, value in _fields(each).items())
        for each in records
    ]
    body = ",\n".join(f"    {{\n{game}\n    }}" for game in games)
    return f'{{\n  "format": "{FORMAT}",\n  "version": {VERSION},\n  "games": [\n{body}\n  ]\n}}\n'


def read_record_file(path: str | Path) -> list[GameRecord]:
    """As `load`, for a file, which the ParseError names."""
    with errors_at(str(path)):
        return _games(decode(read_bytes(path, LARGEST)))


def load(data: str | bytes) -> list[GameRecord]:
    """The games of a record, every move checked against the rules, or a ParseError saying where."""
    return _games(decode(data))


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
        fields["cut_short"] = printable(record.cut_short[:LONGEST_REASON])
    return fields


def _games(text: str) -> list[GameRecord]:
    record = _record(text)
    with errors_at('"version"'):
        version = _typed(record.version, int)
    if version != VERSION:
        advice = "; upgrade Thirty-One" if version > VERSION else ""
        raise ParseError(f"this release reads version {VERSION}, not {quote(version)}{advice}")
    # This stops at the first item that is no game. Listing millions of those would fill memory.
    if not _typed(record.games, list[_WithDeck], item="game"):
        raise ParseError('the record holds no games; "games" must be a list of them')
    games = [_game(raw, place) for place, raw in enumerate(_typed(record.games, list[Raw]), 1)]
    for place, game in enumerate(games[:-1], 1):
        if game.cut_short and not game.outcome:
            raise ParseError(f"game {place}: only the last game can be cut short")
    return games


def _record(text: str) -> _Record:
    try:
        record = msgspec.json.decode(text, type=_Record)
        if msgspec.json.decode(record.format, type=str) == FORMAT:
            return record
    except (msgspec.ValidationError, RecursionError):
        pass
    except msgspec.DecodeError as error:
        cause, _, byte = str(error).removesuffix(")").partition(" (byte ")
        line = text.encode().count(b"\n", 0, int(byte) if byte else None) + 1
        raise ParseError(f"line {line} is not valid JSON: {cause.rpartition(': ')[2]}") from None
    raise ParseError(f'this is not a record from `export`, which has "format": "{FORMAT}"')


def _typed(raw: Raw, kind: type[T], item: str = "item") -> T:
    """`raw` as a `kind`, or a ParseError that counts from 1 where msgspec counts from 0."""
    try:
        return msgspec.json.decode(raw, type=kind)
    except (msgspec.ValidationError, RecursionError) as error:
        cause, _, path = str(error).partition(" - at `$")
        steps = re.findall(r"\w+", path)
        places = [f"{item} {int(step) + 1}" if step.isdigit() else f'"{step}"' for step in steps]
        raise ParseError(": ".join([*places, cause])) from None


def _game(raw: Raw, place: int) -> GameRecord:
    with errors_at(where := f"game {place}"):
        if len(raw) > LARGEST_GAME:
            raise ParseError(
                f"is over {LARGEST_GAME // 1000} KB, which is more than any game takes"
            )
        written = _typed(raw, _Game)
        dealt = _as_dealt(written, place)
        game = dealt.start()
    for step, text in enumerate(written.moves, 1):
        with errors_at(f"{where}, move {step} ({quote(text)})"):
            game.play(_parse_move(text))
    if not (game.outcome or written.cut_short):
        raise ParseError(
            f"{where}: it stops after move {len(written.moves)}, before the game is over"
        )
    for name, real in outcome_fields(game.outcome).items() if game.outcome else ():
        if written.outcome.get(name, real) != real:
            raise ParseError(
                f'{where}: the moves give "{name}": {json.dumps(real)}, unlike its outcome'
            )
    return replace(dealt, moves=tuple(map(_parse_move, written.moves)))


def _as_dealt(written: _Game, place: int) -> GameRecord:
    names, deck = written.players, tuple(map(Card.parse, written.deck.split()))
    if len(names) not in SEATS:
        raise ParseError(f"a game has {SEATS[0]} to {SEATS[-1]} players, not {len(names)}")
    if sum(written.chips) > MOST_CHIPS * SEATS[-1]:
        raise ParseError('"chips" holds more than any table can')
    for card, times in Counter(deck).most_common(1):
        if times > 1:
            raise ParseError(f"the deck holds {card} more than once")
    return GameRecord(
        tuple(check_name(name, taken=names[:seat]) for seat, name in enumerate(names)),
        rules_from(written.rules),
        written.chips,
        written.dealer,
        deck,
        from_file=written.from_file,
        number=place if written.number is None else written.number,
        computers=written.computers,
        stand_ins=written.stand_ins,
        cut_short=printable(written.cut_short) or None,
    )
