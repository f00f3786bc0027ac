"""`thirty-one release`: for someone who has lost the browser that holds their name."""

import argparse

from thirtyone.engine.players import check_name
from thirtyone.store import Store


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="a name that was played under on this server")


def run(arguments: argparse.Namespace) -> int:
    name = check_name(arguments.name)
    with Store.open() as store, store.writing() as ledger:
        held = ledger.names.release(name)
    if held:
        print(f"The next browser to play as {name} gets the name, with its games and progress.")
    else:
        print(f"No browser holds the name {name}.")
    return 0
