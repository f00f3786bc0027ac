"""`thirty-one export`."""

import argparse

from thirtyone.files.record import GameRecord, dump
from thirtyone.store import Store

from .options import Refusal, whole_number


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", type=whole_number(1), metavar="ID", help="as listed by `history`")


def run(arguments: argparse.Namespace) -> int:
    print(dump(finished_games(arguments.id)), end="")
    return 0


def finished_games(match_id: int) -> list[GameRecord]:
    with Store.open() as store:
        records = store.records(match_id)
    if not records:
        raise Refusal(f"match {match_id} has no finished game yet, and one in play is never shown")
    return records
