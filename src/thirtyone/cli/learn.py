"""`thirty-one learn`."""

import argparse

from .practice import add_practice_flags, practise

add_arguments = add_practice_flags


def run(arguments: argparse.Namespace) -> int:
    return practise("learn", arguments)
