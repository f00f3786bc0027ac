"""`thirty-one review`: each decision of a player's games, graded."""

import argparse
import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.text import Text

from thirtyone.coach import GameReview, about, leaks, review_game, verdict
from thirtyone.engine import Rules, quote
from thirtyone.files.record import GameRecord
from thirtyone.store import Store
from thirtyone.terminal.console import is_ascii, make_console
from thirtyone.terminal.review import KEY, game_report
from thirtyone.words.narration import chips, count

from .export import games_from
from .options import Refusal, whole_number

INTERRUPTED = 130
MOST_RECENT = 1000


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
    add("--ascii", action="store_true", help="draw the charts in plain ASCII")


def run(arguments: argparse.Namespace) -> int:
    console = make_console(arguments.ascii)
    records = [record for record in _records(arguments) if record.outcome]
    if not records:
        nothing = "There is no finished game to review yet. Play one with `thirty-one`."
        print(json.dumps({"games": []}) if arguments.json else nothing)
        return 0
    name = _player(records, arguments.player)
    if arguments.recent:
        with Store.open() as store:
            records = store.recent_games(name, limit=arguments.recent) or records
    rules = records[-1].rules  # money and lives do not add up, so the latest game decides
    games = [
        (record, seat)
        for record in records
        if (seat := record.seat_of(name)) is not None and record.rules.stakes == rules.stakes
    ]

    if not arguments.json:
        console.print(Text.assemble((f"{name}, {count(len(games), 'game')}. ", "bold"), KEY))
    reviews: list[GameReview] = []
    with suppress(KeyboardInterrupt):  # what is done by then is still summed up
        for review in _latest_first(games):
            reviews.append(review)
            if not arguments.json:
                _print_game(console, review, rules)
    complete = len(reviews) == len(games)
    if arguments.json:
        summary = {"player": name, "complete": complete, "verdict": verdict(reviews, rules)}
        print(json.dumps(summary | {"games": list(map(_fields, reviews[::-1]))}, indent=2))
    else:
        _print_summary(console, reviews, rules, len(games))
    return 0 if complete else INTERRUPTED


def _records(arguments: argparse.Namespace) -> list[GameRecord]:
    """Those of the source, or else of the player's latest match, or of anyone's."""
    source, player = arguments.source, arguments.player
    if source is not None:
        if source.isalpha() and not Path(source).exists():
            raise Refusal(f"there is no such match or file; for a name, use --player {source}")
        return games_from(source)
    with Store.open() as store:
        if player is None:
            return next((store.records(saved.id) for saved in store.history() if saved.games), [])
        for match_id, _ in store.recent_games_by_match(player, limit=1):
            return store.records(match_id)
    raise Refusal(f"no finished game of {quote(player)} is saved")


def _player(records: Sequence[GameRecord], asked: str | None) -> str:
    """The name as the records spell it."""
    latest = records[-1]
    people = [name for seat, name in enumerate(latest.players) if seat not in latest.computers]
    if asked is None and len(people) == 1:
        return people[0]
    for record in records:
        if asked is not None and (seat := record.seat_of(asked)) is not None:
            return record.players[seat]
    raise Refusal(f"name one of the players with --player: {', '.join(latest.players)}")


def _latest_first(games: Sequence[tuple[GameRecord, int]]) -> Iterator[GameReview]:
    progress = make_console(stderr=True)
    for done, (record, seat) in enumerate(reversed(games)):
        news = f"Reviewing {done + 1:,} of {len(games):,}. Ctrl-C stops."
        with progress.status(news, spinner="line"):
            review = review_game(record, seat)
        yield review


def _print_game(console: Console, review: GameReview, rules: Rules) -> None:
    result = chips(review.net, rules, signed=True)
    console.print(Text(f"\nGame {review.number:,}: {result}", "bold"))
    console.print(game_report(review, width=console.width, ascii=is_ascii(console)))


def _print_summary(console: Console, reviews: list[GameReview], rules: Rules, games: int) -> None:
    console.print()
    if len(reviews) < games:
        console.print(f"Stopped after {len(reviews):,} of {count(games, 'game')}.")
    if reviews:
        console.print(Text(verdict(reviews, rules), "bold"))
    for name, times, cost in leaks(reviews):
        console.print(f"  {name}: {times:,} times, about {about(cost, rules)} in all")


def _fields(review: GameReview) -> dict[str, Any]:
    decisions = [
        {
            "step": each.step,
            "move": str(each.move),
            "best": str(each.best),
            "cost": round(each.cost, 3),
            "grade": each.grade,
            "hard": each.hard,
            "chance": round(each.best_chance, 3),
            "chance_after_move": round(each.chance, 3),
            "text": each.text,
            "detail": each.detail,
        }
        for each in review.decisions
    ]
    return {
        "number": review.number,
        "net": review.net,
        "play": round(review.play, 3),
        "luck": round(review.luck, 3),
        "decisions": decisions,
    }
