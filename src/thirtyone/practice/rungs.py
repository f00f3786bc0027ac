"""The ladder's rungs. `benchmarks/ladder.py` measures that they get harder."""

from typing import NamedTuple

from thirtyone.engine import Rules, Setup


class Rung(NamedTuple):
    name: str
    plays: str
    beaten_by: str
    rivals: tuple[tuple[str, str], ...]
    """Each computer's name and level."""
    setup: Setup


def _money(games: int) -> Setup:
    return Setup(rules=Rules(ante=2, max_bet=20), games=games)


def _lives(lives: int) -> Setup:
    return Setup(rules=Rules(stakes="lives"), chips=lives)


_EXPERTS = ("Hawk", "Fox", "Wolf", "Lynx", "Owl", "Cobra", "Shark", "Viper")

RUNGS = (
    Rung(
        "The Novice",
        "Overlooks good discards, and knocks on a whim.",
        "Build one suit, take the discards that help it, and knock from about 25.",
        (("Novice", "easy"),),
        Setup(rules=Rules(betting="none", ante=4), games=20),
    ),
    Rung(
        "The Sprinter",
        "Knocks as soon as it holds 17.",
        "Expect an early knock: take any card that adds points now, and do not wait for 31.",
        (("Sprinter", "quick"),),
        _lives(4),
    ),
    Rung(
        "The Caller",
        "Calls any bet, with any hand.",
        "Never bluff a caller. Bet the least on a poor hand, and the most on a good one.",
        (("Caller", "caller"),),
        _money(10),
    ),
    Rung(
        "The Bluffer",
        "Bets big on good hands, and on many bad ones.",
        "Call its big bets with any hand above average, and let it bet your good hands for you.",
        (("Bluffer", "bluffer"),),
        _money(10),
    ),
    Rung(
        "The Rock",
        "Bets only on a fine hand, and folds the rest.",
        "A small raise makes the Rock fold most hands. When it bets or calls, believe it.",
        (("Rock", "rock"),),
        _money(10),
    ),
    Rung(
        "The Expert",
        "Counts the cards, reads your suit and learns your habits.",
        "Vary your bets, watch which suit it takes, and starve it. The review shows the rest.",
        (("Expert", "expert"),),
        _money(10),
    ),
    Rung(
        "The Regulars",
        "Three sound players, and only the lowest hand loses.",
        "You need not be best, only not last: knock early on a middling hand.",
        (("Mabel", "medium"), ("Otto", "steady"), ("Pearl", "lookahead")),
        _lives(3),
    ),
    Rung(
        "The Sharks",
        "A full table of experts.",
        "With nine at the table it takes a high hand to win: fold early, and bet when you have it.",
        tuple((name, "expert") for name in _EXPERTS),
        _money(9),
    ),
)
