import pytest
from hypothesis import given
from support import any_game, any_rng, play, positions, stacked
from tables import BOB_DRAWS_31, BOB_WINS, DEALT_31, SPLIT

from thirtyone.engine import Game, Move, Rules
from thirtyone.words import narration, results
from thirtyone.words.rules import how_to_play, rules_in_force

LIVES = Rules(stakes="lives")


@pytest.mark.parametrize(
    ("game", "moves", "told"),
    [
        (
            Game(BOB_WINS),
            "bet 100,call,knock,stand",
            "Showdown after the knock by Bob: Bob has 19 and Alice has 9. "
            "Bob wins the pot of $200 with 19. Alice is out.",
        ),
        (
            Game(BOB_WINS),
            "bet 5,fold",
            "Alice has folded, so no hand is shown. Bob wins the pot of $5.",
        ),
        (Game(DEALT_31), "", "Bob is dealt 31! Bob wins, but there is nothing in the pot yet."),
        (
            Game(stacked("AS 8S 2H", "2C 3D 9H", "AD 8D 3H"), chips=(9, 9, 9)),
            "bet 1,call,call,knock,stand,stand",
            "Alice and Bob split the pot of $3 with 19: $1 to Alice and $2 to Bob.",
        ),
        (Game(BOB_DRAWS_31, rules=LIVES), "take,discard 2H", "Bob makes 31! Alice loses 1 life."),
        (
            Game(BOB_WINS, rules=LIVES),
            "take,discard KH,knock,stand",
            "Bob wins with 19. Alice loses 2 lives for knocking with the lowest hand.",
        ),
        (Game(SPLIT, rules=LIVES), "knock,stand", "Bob knocked, and is safe in a tie."),
    ],
)
def test_a_result_says_who_won_what_and_why(game, moves, told):
    assert " ".join(results.result(play(game, moves).view(None))).endswith(told)


def test_a_raise_and_a_call_say_what_they_cost():
    game = play(Game(BOB_WINS), "bet 5")
    assert narration.move_label(Move.parse("raise 8"), game.view(0)) == "raise to $8 (costs $8)"
    assert narration.bet_presets(game.view(0)) == {
        "least": 6,
        "half pot": 10,
        "pot": 15,
        "most": 100,
    }
    view = play(game, "raise 8,call").view(None)
    assert [narration.describe(event, view) for event in view.events[-2:]] == [
        "Alice raises to $8.",
        "Bob calls $3 more.",
    ]


@given(any_game(), any_rng)
def test_any_game_can_be_told_in_ascii_with_legal_presets(game, rng):
    for position in positions(game, rng):
        view = position.view(position.to_move)
        assert all(amount in view.legal.amounts for amount in narration.bet_presets(view).values())
        assert narration.seat_state(view, view.seat) == "to move"
    view = game.view(None)
    *told, end = (narration.describe(event, view, ascii=True) for event in view.events)
    told += results.result(view) + how_to_play(view.rules)
    assert end is None
    assert all(line.isascii() and "None" not in line for line in told)


def test_only_house_rules_with_an_effect_are_listed():
    lines = rules_in_force(Rules(stakes="lives", ante=5, put_back=True))
    assert [line.split(" (")[0] for line in lines] == ["Stakes: lives", "Put back: yes"]


def test_the_news_has_a_line_for_the_betting_and_a_sentence_for_a_turn():
    view = play(Game(BOB_WINS), "bet 5,call,take,discard KH,knock,stand").view(None)
    lines = narration.news(view.events[1:], view, ascii=True)
    assert [[kind for kind, _ in line] for line in lines] == [
        ["round", "bet", "call"],
        ["discard"],
        ["knock"],
        ["stand"],
    ]
    assert lines[1][0].text.startswith("Bob takes ")
    assert lines[1][0].text.endswith(" from the discard pile and discards KH.")
