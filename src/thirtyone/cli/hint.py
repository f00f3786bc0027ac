"""`thirty-one hint`: advice on a turn in a game with real cards."""

import argparse
import json

from thirtyone.coach.position import advise
from thirtyone.engine import LAST_ROUND, SEATS, Card
from thirtyone.terminal.console import is_ascii, make_console
from thirtyone.words.narration import spelled

from .options import Refusal, add_rule_flags, rules_of, terms_of, whole_number


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("hand", nargs="+", metavar="CARD", help="your three cards, as in AS KS 2H")
    add("--top", required=True, metavar="CARD", help="the top card of the discard pile")
    add(
        "--players",
        type=whole_number(SEATS[0], SEATS[-1]),
        default=2,
        metavar="N",
        help="how many are still in (default: 2)",
    )
    add(
        "--round",
        type=whole_number(1, LAST_ROUND),
        default=1,
        metavar="N",
        help="which of your turns this is (default: 1)",
    )
    add("--json", action="store_true", help="print the advice as JSON")
    add("--ascii", action="store_true", help="write suits as letters")
    add_rule_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    hand = [Card.parse(word) for word in " ".join(arguments.hand).replace(",", " ").split()]
    if len(hand) != 3:
        raise Refusal(f"a hand has three cards, not {len(hand)}")
    hint = advise(
        hand,
        Card.parse(arguments.top),
        players=arguments.players,
        round_=arguments.round,
        rules=rules_of(arguments),
        chips=terms_of(arguments).chips,
    )
    if arguments.json:
        print(json.dumps({"move": str(hint.move), "text": hint.text, **hint.figures}, indent=2))
    else:
        console = make_console(arguments.ascii)
        console.print(spelled(hint.text, ascii=is_ascii(console)))
    return 0
