"""`thirty-one rules`: how to play, under any house rules."""

import argparse

from thirtyone.terminal.console import make_console
from thirtyone.words.rules import how_to_play, match_terms, rules_in_force

from .options import add_option_flags, terms_of

WIDEST = 80


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_option_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    terms = terms_of(arguments)
    sections = {
        "How to play": "\n\n".join(how_to_play(terms.rules)),
        "The match": "\n".join(match_terms(terms)),
        "Rules in force": "\n".join(rules_in_force(terms.rules)),
    }
    console = make_console()
    for place, (heading, text) in enumerate(sections.items()):
        console.print("\n" * bool(place) + heading, style="bold")
        # Piped, a paragraph stays on one line, so that a sentence can be searched for.
        console.print(text, width=WIDEST, soft_wrap=not console.is_terminal)
    return 0
