"""How set-ups and games are written in the store's columns, and read back."""

import json
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any, Literal, get_args

from msgspec import Struct

from thirtyone.engine import Card, Move, Player, Setup, Standings, changed_rules, quote, rules_from
from thirtyone.engine.setup import MATCH_OPTIONS
from thirtyone.files.record import GameRecord, outcome_fields

GAME_COLUMNS = "number, chips, dealer, deck, from_file, moves, stand_ins"
MATCHES = """
    SELECT matches.id, origin, practice, setup, started, over, number, standing, outcome IS NULL
    FROM matches JOIN games
    ON games.id = (SELECT id FROM games WHERE match = matches.id ORDER BY number DESC LIMIT 1)"""
NOTE = "SELECT note FROM notes WHERE key = ? AND NOT ifnull(expires < ?, 0)"

Origin = Literal["terminal", "browser", "practice"]


class MatchSummary(Struct, frozen=True):
    """A line of the history."""

    id: int
    origin: Origin
    practice: str | None
    setup: Setup
    """Without its decks."""
    started: datetime
    over: bool
    games: int
    """How many were finished."""
    chips: tuple[int, ...]
    """What each seat had after the last of them."""

    @property
    def standings(self) -> Standings:
        return Standings(self.setup, self.chips, played=self.games)


def match_summary(row: Sequence[Any]) -> MatchSummary:
    """From a row of `MATCHES`."""
    match_id, origin, practice, text, started, over, number, standing, in_play = row
    setup, chips = setup_from(text), json.loads(standing)
    if len(chips) != len(setup.players) or origin not in get_args(Origin):
        raise ValueError("its chips or its origin make no sense")
    return MatchSummary(
        match_id,
        origin,
        practice and str(practice),
        setup,
        datetime.fromtimestamp(started),
        bool(over),
        games=whole(number) - in_play,
        chips=tuple(map(whole, chips)),
    )


def whole(value: object) -> int:
    if type(value) is not int:
        raise ValueError(f"{quote(value)} is not a whole number")
    return value


_move_from = lru_cache(1024)(Move.parse)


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
            **{name: getattr(setup, name) for name in MATCH_OPTIONS},
        }
    )


def setup_from(text: str, decks: Iterable[str] = ()) -> Setup:
    fields = json.loads(text)
    fields["players"] = tuple(Player(*each) for each in fields["players"])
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


def games_from(rows: Iterable[Sequence[Any]], setup: Setup) -> list[GameRecord]:
    """All the games of a match, each of which must follow from the one before."""
    games, match = [game_from(row, setup) for row in rows], Standings.start(setup)
    for place, game in enumerate(games, 1):
        if (game.number, game.chips) != (place, match.stakes) or match.played + 1 != place:
            raise ValueError(f"game {place} does not follow from the one before")
        match = match.after(game.outcome) if game.outcome else match
    return games


def game_from(row: Sequence[Any], setup: Setup) -> GameRecord:
    number, chips, dealer, deck, from_file, moves, stand_ins = row
    record = GameRecord(
        setup.names,
        setup.rules_of_game(number),
        tuple(json.loads(chips)),
        dealer,
        deck_from(deck),
        tuple(_move_from(move) for move in moves.split(",") if move),
        bool(from_file),
        number=number,
        computers=setup.computers,
        stand_ins=tuple(map(whole, json.loads(stand_ins))),
    )
    _ = record.outcome  # so that a damaged game is found here, and not by whoever uses it
    return record
