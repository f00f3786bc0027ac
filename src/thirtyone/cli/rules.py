"""`thirty-one rules`: how to play, under any house rules."""

import argparse

from thirtyone.terminal.console import Output
from thirtyone.words.rules import how_to_play, match_options, rules_in_force

from .options import add_option_flags, setup_of

WIDEST = 80


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_option_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    setup = setup_of(arguments)
    sections = {
        "How to play": "\n\n".join(how_to_play(setup.rules)),
        "The match": "\n".join(match_options(setup)),
        "Rules in force": "\n".join(rules_in_force(setup.rules)),
    }
    console = Output()
    for place, (heading, text) in enumerate(sections.items()):
        console.print("\n" * bool(place) + heading, style="bold")
        # Piped, a paragraph stays on one line, so that a sentence can be searched for.
        console.print(text, width=WIDEST, soft_wrap=not console.is_terminal)
    return 0
