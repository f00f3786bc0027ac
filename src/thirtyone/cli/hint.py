"""`thirty-one hint`: advice in a game with real cards."""

import argparse
import json

from thirtyone.engine import LAST_ROUND, MOST_CHIPS, SEATS, quote
from thirtyone.engine.players import LEVELS
from thirtyone.files.deckfile import parse_cards
from thirtyone.terminal.console import Output

from .options import UsageError, add_ascii_flag, add_number, add_rule_flags, setup_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "hand",
        nargs="+",
        metavar="CARD",
        help="your three cards, as in AS KS 2H; to ask which to throw, four, the drawn one last",
    )
    add("--top", metavar="CARD", help="the top card of the discard pile, which a turn needs")
    add(
        "--known",
        nargs="+",
        action="extend",
        default=[],
        metavar="CARD",
        help="cards that the next player was seen to take, and still holds",
    )
    add("--knocked", action="store_true", help="the player before you has knocked")
    about = "the dollars in the pot, counting any bet that you face (default: the least possible)"
    add_number(parser, "--pot", about, most=SEATS[-1] * MOST_CHIPS)
    add_number(parser, "--to-call", "ask about a bet: what a call would cost, or 0 if you open")
    add_number(parser, "--players", "how many are still in", SEATS[0], SEATS[-1], default=2)
    add_number(parser, "--round", "which of your turns this is", 1, LAST_ROUND, default=1)
    add(
        "--against",
        type=str.lower,
        choices=LEVELS,
        metavar="LEVEL",
        help="expert, if the others are; easy and medium are taken for ordinary players",
    )
    add("--why", action="store_true", help="give the rest of the reasons too")
    add("--json", action="store_true", help="print the advice as JSON")
    add_ascii_flag(parser)
    add_rule_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    from thirtyone.coach.position import Position, advise  # NumPy, which --help does without

    setup = setup_of(arguments)
    tops = [None] if arguments.top is None else parse_cards(arguments.top)
    if len(tops) != 1:
        raise UsageError(f"--top takes one card, not {quote(arguments.top)}")
    advice = advise(
        Position(
            hand=tuple(parse_cards(" ".join(arguments.hand))),
            top=tops[0],
            known=tuple(parse_cards(" ".join(arguments.known))),
            players=arguments.players,
            round=arguments.round,
            knocked=arguments.knocked,
            pot=arguments.pot,
            to_call=arguments.to_call,
            chips=setup.starting_chips,
            rules=setup.rules,
            against=arguments.against,
        )
    )
    if arguments.json:
        print(json.dumps(advice, indent=2))
        return 0
    text = advice["text"] + f"\n\n{advice['detail']}" * (arguments.why and bool(advice["detail"]))
    if arguments.pot is None and not setup.rules.for_lives:
        text += f"\n\nThis supposes the least pot, ${advice['pot']:,}. If it is more, give --pot."
    Output(arguments.ascii).print(text)
    return 0
