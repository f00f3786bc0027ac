import pytest

from thirtyone.cli import main
from thirtyone.engine import HOUSE_RULES, Rules
from thirtyone.words.rules import how_to_play, rules_in_force

CHANGES = [
    (name, value)
    for name, rule in HOUSE_RULES.items()
    for value in (rule.values if isinstance(rule.values, tuple) else [7])
    if value != rule.default
]


@pytest.mark.parametrize(("name", "value"), CHANGES)
def test_every_house_rule_has_its_sentence_and_changes_how_to_play(name, value):
    table = {"stakes": HOUSE_RULES[name].stakes or "money", "ante": 1}
    before, after = Rules(**table), Rules(**table | {name: value})
    (sentence,) = set(rules_in_force(after)) - set(rules_in_force(before))
    assert "{" not in sentence
    assert how_to_play(after) != how_to_play(before)


def test_only_house_rules_with_an_effect_are_listed():
    assert rules_in_force(Rules(stakes="lives", ante=5, put_back=True)) == [
        "The game is for lives, not money.",
        "A card taken from the discard pile may go straight back.",
    ]


@pytest.mark.parametrize(
    ("flags", "said", "unsaid"),
    [
        ("", "Each round starts with betting", "life"),
        ("--preset pub", "The ante doubles after every 5 games", "must bet"),
        ("--preset scat --three-aces", "4 lives, the last of them a free ride", "pot"),
        ("--stakes lives --tied-knocker loses", "even a knocker", "free ride"),
        ("--stakes lives --knocker-must-win", "a knocker who is beaten", "except a knocker"),
        ("--games 10", "After 10 games, whoever has the most money", "ante"),
    ],
)
def test_the_command_tells_the_game_that_its_flags_make(capsys, flags, said, unsaid):
    assert main(["rules", *flags.split()]) == 0
    shown = capsys.readouterr().out
    assert said in shown
    assert unsaid not in shown
