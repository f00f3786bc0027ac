"""`thirty-one review`: each decision of a player's games, graded."""

import argparse
import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from rich.text import Text

from thirtyone.coach import GameReview, about, leaks, verdict
from thirtyone.engine import quote, typed_number
from thirtyone.files.record import GameRecord
from thirtyone.store import Store, records_of
from thirtyone.table import grades, points_of
from thirtyone.terminal.charts import KEY, game_report
from thirtyone.terminal.console import Output
from thirtyone.words.narration import chips, count

from .export import finished_games, games_from
from .options import INTERRUPTED, UsageError, add_ascii_flag, whole_number

MOST_RECENT = 1000

MatchGame = tuple[int | None, GameRecord]
"""A game, with the ID of its match unless it is from a file."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    which = parser.add_mutually_exclusive_group().add_argument
    which("source", nargs="?", metavar="ID|FILE", help="a match or a record (default: the latest)")
    which(
        "--recent",
        type=whole_number(1, MOST_RECENT),
        metavar="N",
        help="the player's last N games instead, whatever their matches",
    )
    add = parser.add_argument
    add("--player", metavar="NAME", help="whose play (default: the match's only person)")
    add("--json", action="store_true", help="print every decision as JSON")
    add_ascii_flag(parser)


def run(arguments: argparse.Namespace) -> int:
    with Store.open() as store:
        return _report(store, arguments)


def _report(store: Store, arguments: argparse.Namespace) -> int:
    if not (played := _games(store, arguments.source, arguments.player)):
        nothing = "There is no finished game to review yet. Play one with `thirty-one`."
        print(json.dumps({"games": []}) if arguments.json else nothing)
        return 0
    name = _player([record for _, record in played], arguments.player)
    if arguments.recent:
        recent = store.played_games(name, arguments.recent)
        played = [(g.match_id, record) for g in recent for record in records_of([g])] or played
    rules = played[-1][1].rules  # money and lives do not add up, so the latest game decides
    games = [
        (match_id, record, seat)
        for match_id, record in reversed(played)
        if (seat := record.seat_of(name)) is not None and record.rules.stakes == rules.stakes
    ]

    console, progress = Output(arguments.ascii), Output(stderr=True)
    console.quiet = arguments.json
    console.print(Text.assemble((f"{name}, {count(len(games), 'game')}. ", "bold"), KEY))
    reviews: list[GameReview] = []
    with suppress(KeyboardInterrupt):  # what is done by then is still summed up
        for number, game in enumerate(games, 1):
            news = f"Reviewing {number:,} of {len(games):,}. Ctrl-C stops."
            with progress.status(news, spinner="line"):
                reviews.append(review := _review(store, *game))
            result = chips(review.net, rules, signed=True)
            console.print(f"\nGame {review.number:,}: {result}", style="bold")
            console.print(game_report(points_of(review), width=console.width))
    complete = len(reviews) == len(games)
    console.print()
    if not complete:
        console.print(f"Stopped after {len(reviews):,} of {count(len(games), 'game')}.")
    if reviews:
        console.print(verdict(reviews, rules), style="bold")
    for habit, times, cost in leaks(reviews):
        console.print(f"  {habit}: {times:,} times, about {about(cost, rules)} in all")
    if arguments.json:
        summary = {"player": name, "complete": complete, "verdict": verdict(reviews, rules)}
        print(json.dumps(summary | {"games": [each.as_json() for each in reviews[::-1]]}, indent=2))
    return 0 if complete else INTERRUPTED


def _games(store: Store, source: str | None, player: str | None) -> list[MatchGame]:
    """Those of the source, or else of the player's latest match, or of anyone's."""
    match_id = None if source is None else typed_number(source)
    if source is not None and match_id is None:
        if source.isalpha() and not Path(source).exists():
            raise UsageError(f"there is no such match or file; for a name, use --player {source}")
        return [(None, record) for record in games_from(source) if record.outcome]
    if match_id is not None:
        matches = [match_id]
    elif player is None:
        matches = [saved.id for saved in store.history() if saved.games][:1]
    elif not (matches := [game.match_id for game in store.played_games(player, 1)]):
        raise UsageError(f"no finished game of {quote(player)} is saved")
    return [(each, game) for each in matches for game in finished_games(each)]


def _review(store: Store, match_id: int | None, record: GameRecord, seat: int) -> GameReview:
    """From the stored grades. A game that has none is graded, and they are stored."""
    if stored := grades.ready_reviews(store, match_id, [record], seat):
        return stored[0]
    levels = store.find(match_id).setup.levels if match_id else [None] * len(record.players)
    review = grades.graded_review(record, seat, levels, [])
    grades.save_grades(store, match_id, record.number, seat, grades.as_graded(review))
    return review


def _player(records: Sequence[GameRecord], asked: str | None) -> str:
    """The name as the records spell it."""
    latest = records[-1]
    people = [name for seat, name in enumerate(latest.players) if seat not in latest.computers]
    if asked is None and len(people) == 1:
        return people[0]
    for record in records:
        if asked is not None and (seat := record.seat_of(asked)) is not None:
            return record.players[seat]
    raise UsageError(f"name one of the players with --player: {', '.join(latest.players)}")
