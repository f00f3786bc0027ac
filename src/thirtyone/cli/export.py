"""`thirty-one export`."""

import argparse
import sys

from thirtyone.engine import typed_number
from thirtyone.files.record import GameRecord
from thirtyone.files.recordfile import LARGEST, dump, read_record_file
from thirtyone.files.text import MB
from thirtyone.store import Store

from .options import UsageError, whole_number


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", type=whole_number(1), metavar="ID", help="as listed by `history`")


def run(arguments: argparse.Namespace) -> int:
    record = dump(finished_games(arguments.id))
    print(record, end="")
    if len(record) > LARGEST:
        limit = f"the {LARGEST // MB} MB that `replay FILE` reads"
        print(f"This record is over {limit}; use `replay {arguments.id}`.", file=sys.stderr)
    return 0


def games_from(source: str) -> list[GameRecord]:
    """The finished games of the saved match with that ID, or else of that record file."""
    match_id = typed_number(source)
    return read_record_file(source) if match_id is None else finished_games(match_id)


def finished_games(match_id: int) -> list[GameRecord]:
    with Store.open() as store:
        if records := store.records(match_id):
            return records
    raise UsageError(f"match {match_id} has no finished game yet, and one in play is never shown")
