"""`thirty-one deck FILE`: the cards as they are read, a deck a line."""

import argparse
import sys

from thirtyone.files.deckfile import read_deck_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a deck file, top card first")


def run(arguments: argparse.Namespace) -> int:
    file = read_deck_file(arguments.file)
    for deck in file.decks:
        print(" ".join(map(str, deck)))
    sys.stdout.flush()
    first = "The first card goes to the player after the dealer: in a first game, the second named."
    print(*file.notes, first, sep="\n", file=sys.stderr)
    return 0
