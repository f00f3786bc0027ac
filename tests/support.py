"""Helpers and generators that the tests share."""

import os
import subprocess
import sys
from pathlib import Path
from random import Random

from hypothesis import strategies as st

from thirtyone.engine import DECK, HOUSE_RULES, Card, Game, Move, Rules, shuffled

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "thirtyone"]
ODD_NAMES = ["[/]", "[Bob]", "<b>Al</b>", "=1+1", "O'Neil", "Zoë", "李明"]


def cards(text):
    return tuple(Card.parse(word) for word in text.split())


def deck_of(text):
    """A deck that starts with the cards in `text`."""
    top = cards(text)
    return (*top, *(card for card in DECK if card not in top))


def stacked(*hands, then=""):
    """A deck that deals `hands` in order, the dealer's last; `then` starts with the discard."""
    dealt = zip(*(hand.split() for hand in hands), strict=True)
    return deck_of(" ".join(card for lap in dealt for card in lap) + " " + then)


def play(game, moves):
    """Make the comma-separated `moves` and return the game."""
    for text in filter(None, moves.split(",")):
        game.play(Move.parse(text))
    return game


def random_move(view, rng):
    legal = view.legal
    weights = [0.2 if action in ("fold", "knock") else 1 for action in legal.actions]
    (action,) = rng.choices(legal.actions, weights)
    if action == "discard":
        return Move(action, card=rng.choice(legal.cards))
    if action in ("bet", "raise"):
        return Move(action, amount=rng.choice(legal.amounts[: rng.choice([3, 3, 3, 1000])]))
    return Move(action)


def positions(game, rng):
    """Play `game` out at random, yielding it before each move."""
    while game.to_move is not None:
        yield game
        game.play(random_move(game.view(game.to_move), rng))


def run(*arguments, stdin="", **env):
    """Run the command in a process of its own."""
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONIOENCODING": "utf-8"} | env,
        timeout=120,
    )


def _values(rule):
    likely = st.sampled_from(rule.values[:31])
    return likely | st.none() if rule.optional else likely


def _workable(values):
    if values.get("betting") == "none":
        values["ante"] = values.get("ante") or 1
    return Rules(**values)


any_rules = st.fixed_dictionaries(
    {}, optional={name: _values(rule) for name, rule in HOUSE_RULES.items()}
).map(_workable)

any_rng = st.integers(0, 2**32).map(Random)


@st.composite
def any_game(draw):
    """A freshly dealt game, for any table and house rules."""
    some = st.integers(1, 4) | st.integers(1, 300) | st.just(10**9)
    chips = [draw(some), draw(some), *draw(st.lists(some | st.just(0), max_size=7))]
    chips = draw(st.permutations(chips))
    dealer = draw(st.sampled_from([seat for seat, each in enumerate(chips) if each]))
    return Game(shuffled(draw(any_rng)), chips=chips, dealer=dealer, rules=draw(any_rules))
