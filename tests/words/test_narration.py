from hypothesis import given
from rigs import BOB_WINS
from support import any_game, any_rng, play, positions

from thirtyone.engine import Game, Move
from thirtyone.terminal.console import ASCII
from thirtyone.words import narration, results
from thirtyone.words.moves import bet_sizes
from thirtyone.words.rules import how_to_play


def test_a_raise_and_a_call_say_what_they_cost():
    game = play(Game(BOB_WINS), "bet 5")
    assert narration.button_label(Move.parse("raise 8"), game.view(0)) == "Raise to $8 (costs $8)"
    assert narration.move_label(Move.parse("raise 8"), game.view(0)) == "raise to $8"
    assert {each.size: each.amount for each in bet_sizes(game.view(0))} == {
        "least": 6,
        "half pot": 10,
        "pot": 15,
        "most": 100,
    }
    view = play(game, "raise 8,call").view(None)
    assert [narration.describe(event, view.players) for event in view.events[-2:]] == [
        "Alice raises to $8.",
        "Bob calls $3 more.",
    ]


@given(any_game(), any_rng)
def test_any_game_can_be_told_in_ascii_with_legal_presets(game, rng):
    for position in positions(game, rng):
        view = position.view(position.to_move)
        if view.legal.amounts:
            assert all(each.amount in view.legal.amounts for each in bet_sizes(view))
    view = game.view(None)
    *told, end = (narration.describe(event, view.players) for event in view.events)
    told += [*results.result(view).lines, *how_to_play(view.rules)]
    assert end is None
    assert all(line.translate(ASCII).isascii() and "None" not in line for line in told)


def test_the_news_has_a_line_for_the_betting_and_a_sentence_for_a_turn():
    view = play(Game(BOB_WINS), "bet 5,call,take,discard KH,knock,stand").view(None)
    lines = narration.news(view.events[1:], view.players)
    assert [[kind for kind, _ in line] for line in lines] == [
        ["round", "bet", "call"],
        ["discard"],
        ["knock"],
        ["stand"],
    ]
    assert lines[1][0].text.startswith("Bob takes ")
    assert lines[1][0].text.endswith(" from the discard pile and discards K♥.")
