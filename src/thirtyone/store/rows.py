"""How set-ups and games are written in the store's columns, and read back."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from thirtyone.engine import Card, Move, changed_rules, rules_from
from thirtyone.engine.setup import TERMS, Player, Setup
from thirtyone.files.record import GameRecord, outcome_fields

GAME_COLUMNS = "number, chips, dealer, deck, from_file, moves, stand_ins"


def deck_text(deck: Iterable[Card]) -> str:
    return " ".join(map(str, deck))


def deck_from(text: str) -> tuple[Card, ...]:
    return tuple(map(Card.parse, text.split()))


def setup_text(setup: Setup) -> str:
    """All but the decks, which have a table of their own."""
    return json.dumps(
        {
            "players": [[player.name, player.level] for player in setup.players],
            "rules": changed_rules(setup.rules),
            "seed": setup.seed,
            "dealer": setup.dealer,
            "afresh": setup.afresh,
            **{name: getattr(setup, name) for name in TERMS},
        }
    )


def setup_from(text: str, decks: Iterable[str] = ()) -> Setup:
    fields = json.loads(text)
    fields["players"] = tuple(Player(name, level) for name, level in fields["players"])
    fields["rules"] = rules_from(fields["rules"])
    return Setup(**fields, decks=tuple(map(deck_from, decks)))


def game_row(record: GameRecord) -> tuple[Any, ...]:
    """The values of `GAME_COLUMNS`, and then the outcome."""
    return (
        record.number,
        json.dumps(record.chips),
        record.dealer,
        deck_text(record.deck),
        record.from_file,
        ",".join(map(str, record.moves)),
        json.dumps(record.stand_ins),
        record.outcome and json.dumps(outcome_fields(record.outcome)),
    )


def game_from(row: Sequence[Any], setup: Setup) -> GameRecord:
    number, chips, dealer, deck, from_file, moves, stand_ins = row
    record = GameRecord(
        setup.names,
        setup.rules_of_game(number),
        tuple(json.loads(chips)),
        dealer,
        deck_from(deck),
        tuple(Move.parse(move) for move in moves.split(",") if move),
        bool(from_file),
        number=number,
        computers=tuple(seat for seat, player in enumerate(setup.players) if player.level),
        stand_ins=tuple(json.loads(stand_ins)),
    )
    record.end()  # so that a damaged game is found here, and not by whoever uses it
    return record
