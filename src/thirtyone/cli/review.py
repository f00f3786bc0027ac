"""`thirty-one review`: where a match turned, and a player's costliest habits."""

import argparse

from rich.text import Text

from thirtyone.coach.reviews import about, habits, review
from thirtyone.engine import quote
from thirtyone.files.record import GameRecord
from thirtyone.store import Store
from thirtyone.terminal.charts import review_report
from thirtyone.terminal.console import is_ascii, make_console
from thirtyone.words.narration import count

from .export import finished_games
from .options import Refusal, whole_number

RECENT = 30
"""How many of a player's games are searched for habits."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("id", nargs="?", type=_match_id, metavar="ID", help="a match (default: the latest)")
    add("--player", metavar="NAME", help="whose play (default: the match's only person)")
    add("--ascii", action="store_true", help="draw the chart in plain ASCII")


def run(arguments: argparse.Namespace) -> int:
    console = make_console(arguments.ascii)
    match_id = arguments.id or _latest(arguments.player)
    if match_id is None:
        console.print("There is no finished game to review yet. Play one with `thirty-one`.")
        return 0
    records = finished_games(match_id)
    seat = _seat(records[0], arguments.player, match_id)
    name, rules = records[0].players[seat], records[0].rules
    console.print(Text(f"Match {match_id}: {name}, {count(len(records), 'game')}\n", "bold"))
    with console.status("Thinking", spinner="line"):
        found = review(records, seat)
    console.print(review_report(found, width=console.width, ascii=is_ascii(console)))

    with Store.open() as store:
        recent = store.recent_games(name, limit=RECENT)
    games = [
        (record, place)
        for record in recent
        if record.rules.stakes == rules.stakes
        and (place := record.seat_of(name)) is not None
        and record.played_by(place)
    ]
    with console.status("Looking for habits", spinner="line"):
        costly = habits(games)
    if len(games) > 1:
        console.print(Text(f"\nHabits over {name}'s last {len(games)} games", "bold"))
        for habit, times, cost in costly:
            console.print(f"  {habit}: {count(times, 'time')}, about {about(cost, rules)} in all")
        if not costly:
            console.print("  None that costs anything clear.")
    return 0


def _match_id(text: str) -> int:
    if text.isalpha():
        raise argparse.ArgumentTypeError(f"is a match's number; for a name, use --player {text}")
    return whole_number(1)(text)


def _latest(player: str | None) -> int | None:
    with Store.open() as store:
        if player is None:
            return next((saved.id for saved in store.history() if saved.games), None)
        games = store.recent_games_by_match(player, limit=1)
    if not games:
        raise Refusal(f"no finished game of {quote(player)} is saved")
    return games[0][0]


def _seat(record: GameRecord, player: str | None, match_id: int) -> int:
    people = [seat for seat in range(len(record.players)) if seat not in record.computers]
    if player is None and len(people) == 1:
        return people[0]
    seat = None if player is None else record.seat_of(player)
    if seat is None:
        raise Refusal(
            f"name a player of match {match_id} with --player: {', '.join(record.players)}"
        )
    return seat
