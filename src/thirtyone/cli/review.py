"""`thirty-one review`: each decision of a player's games, graded."""

import argparse
import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from rich.console import Console
from rich.text import Text

from thirtyone.coach import GameReview, about, leaks, review_game, verdict
from thirtyone.engine import Rules, quote
from thirtyone.files.record import GameRecord
from thirtyone.store import Store
from thirtyone.table import points_of
from thirtyone.terminal.console import is_ascii, make_console
from thirtyone.terminal.review import KEY, game_report
from thirtyone.words.narration import chips, count

from .export import games_from, is_match_id
from .options import INTERRUPTED, UsageError, whole_number

MOST_RECENT = 1000


class Played(NamedTuple):
    record: GameRecord
    levels: list[str | None] | None
    """By seat. The store knows them, and a record file does not."""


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
    played = [each for each in _games(arguments) if each.record.outcome]
    records = [each.record for each in played]
    if not records:
        nothing = "There is no finished game to review yet. Play one with `thirty-one`."
        print(json.dumps({"games": []}) if arguments.json else nothing)
        return 0
    name = _player(records, arguments.player)
    if arguments.recent:
        with Store.open() as store:
            recent = store.recent_games_by_match(name, limit=arguments.recent)
            played = _with_levels(store, recent) or played
    rules = played[-1].record.rules  # money and lives do not add up, so the latest game decides
    games = [
        (each, seat)
        for each in played
        if (seat := each.record.seat_of(name)) is not None
        and each.record.rules.stakes == rules.stakes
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


def _games(arguments: argparse.Namespace) -> list[Played]:
    """Those of the source, or else of the player's latest match, or of anyone's."""
    source, player = arguments.source, arguments.player
    if source is not None and not is_match_id(source):
        if source.isalpha() and not Path(source).exists():
            raise UsageError(f"there is no such match or file; for a name, use --player {source}")
        return [Played(record, None) for record in games_from(source)]
    with Store.open() as store:
        if source is not None:
            return _with_levels(store, [(int(source), record) for record in games_from(source)])
        if player is None:
            matches = [saved.id for saved in store.history() if saved.games]
        elif not (matches := [each for each, _ in store.recent_games_by_match(player, limit=1)]):
            raise UsageError(f"no finished game of {quote(player)} is saved")
        return _with_levels(store, [(m, game) for m in matches[:1] for game in store.records(m)])


def _with_levels(store: Store, games: Sequence[tuple[int, GameRecord]]) -> list[Played]:
    """`games` has the ID of each one's match."""
    setups = {match_id: store.find(match_id).setup for match_id in dict(games)}
    return [Played(game, [each.level for each in setups[id_].players]) for id_, game in games]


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


def _latest_first(games: Sequence[tuple[Played, int]]) -> Iterator[GameReview]:
    progress = make_console(stderr=True)
    for done, ((record, levels), seat) in enumerate(reversed(games)):
        news = f"Reviewing {done + 1:,} of {len(games):,}. Ctrl-C stops."
        with progress.status(news, spinner="line"):
            review = review_game(record, seat, rivals=levels)
        yield review


def _print_game(console: Console, review: GameReview, rules: Rules) -> None:
    result = chips(review.net, rules, signed=True)
    console.print(Text(f"\nGame {review.number:,}: {result}", "bold"))
    console.print(game_report(points_of(review), width=console.width, ascii=is_ascii(console)))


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
