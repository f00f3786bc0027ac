"""`thirty-one check`: one student's bot, tried as a tournament would run it."""

import argparse
from collections.abc import Iterator
from os.path import abspath
from pathlib import Path

from rich.console import RenderableType

from thirtyone.arena.results import net_heading, net_text
from thirtyone.bots.external.confine import can_confine
from thirtyone.classroom import report
from thirtyone.classroom.batch import STRIKES
from thirtyone.classroom.check import Check
from thirtyone.classroom.entrants import one_entrant
from thirtyone.classroom.league import Row, league
from thirtyone.classroom.tournament import SPARRERS
from thirtyone.classroom.wording import SCORE, files_text, position_text, title
from thirtyone.terminal.console import Output
from thirtyone.terminal.contests import figures_table, replay_command
from thirtyone.words.narration import count

from .contests import add_class_flags, keep_record, scratch_folder, terms, with_progress

FAILED = 1
KEPT = 1600
"""The games in which rare positions are counted: all, unless --games is raised."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", help="the file, folder or zip that you hand in")
    add_class_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    console, pages = Output(), arguments.report
    if not (confined := not arguments.unconfined and can_confine()):
        print("Your bot is not confined here. In a tournament it has only its own files.")
    if pages:
        report.prepare(pages)
    with scratch_folder() as scratch:
        entrant = one_entrant(Path(abspath(arguments.path)), scratch)  # noqa: PTH100 (keeps links)
        if entrant.files:
            print(files_text(entrant), flush=True)
        check = Check([entrant, *SPARRERS], *terms(arguments, confined), sample_size=KEPT)
        with_progress("Playing", len(SPARRERS) * check.games, check.play(arguments.jobs))
    rows = league(check)
    row = next(row for row in rows if row.entrant == entrant)
    for part in _failure(row, check.seed) if row.faults else _results(row, check):
        console.print(part, soft_wrap=isinstance(part, str))  # A command stays on one line.
    if pages:
        with_progress("Writing the report", 1, report.write(check, rows, pages, arguments.jobs))
        print(f"Your page is {pages / report.STUDENTS / report.page_names(rows)[row.name]}")
    return FAILED if row.faults else 0


def _failure(row: Row, seed: int) -> Iterator[str]:
    fault = row.faults[-1]
    if row.out:
        yield f"Your bot would be out: it {fault.cause}"
    else:
        yield f"Your bot would forfeit a game, and be out after {STRIKES}: it {fault.cause}"
    if "NotFoundError" in fault.cause:
        yield "If it needs other files of yours, check their folder, and hand them in too."
    if "PermissionError" in fault.cause:
        yield "A bot may use only the files in its own folder, and has no network."
    if fault.game:
        record, seat, _ = fault.game
        yield position_text(record.end().view(seat))
        if len(record.players) > 2:
            yield "The stock is empty, which on a turn happens only with three players or more."
        if path := keep_record("check", record):
            yield f"To see the game: {replay_command(path)}"
        yield f"To repeat this check, add --seed {seed}"


def _results(row: Row, check: Check) -> Iterator[RenderableType]:
    table = figures_table("Against", "Score", net_heading(check.rules))
    for name, pairing in sorted(row.against.items()):
        table.add_row(name, pairing.score().text(".0f"), net_text(pairing.net, check.rules))
    yield table
    yield SCORE
    yield from (f"It plays like {title(other)}." for other in row.plays_like)
    rare = ", ".join(f"{name} {moves:,}" for name, moves in check.rare_positions().items())
    yield f"Its moves in rare positions: {rare}."
    games = count(len(SPARRERS) * check.games, "game")
    yield f"Your bot would be entered. It made no fault in {games}, with seed {check.seed}."
