import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import play, stacked

from thirtyone import Game, ParseError
from thirtyone.terminal.prompts.answers import understand

OPENING, FACING_5, MATCHING = "", "bet 5", "bet 5, raise 8"
TURN, LAST_TURN, DISCARD = "bet 5, call", "bet 5, call, knock", "bet 5, call, stock"
PHASES = [OPENING, FACING_5, MATCHING, TURN, LAST_TURN, DISCARD]


def view_after(moves):
    """The first player holds KS 3H 7D; 9C is turned up, and the stock's top card is 7C."""
    game = play(Game(stacked("KS 3H 7D", "2S 4H 5D", then="9C 7C")), moves)
    return game.view(game.to_move)


@pytest.mark.parametrize(
    ("moves", "meant", "answers"),
    [
        (OPENING, "bet 5", ["bet 5", "BET $5", "b 5", "b5", "5", "$5", "5$", " bet  5 dollars "]),
        (OPENING, "bet 1000", ["$1,000", "bet １，０００", "١٬٠٠٠"]),
        (FACING_5, "call", ["call", "C", "call $5", "5"]),
        (FACING_5, "raise 8", ["raise 8", "Raise to $8", "r8", "8", "raise by 3"]),
        (FACING_5, "fold", ["fold", "f"]),
        (MATCHING, "call", ["call", "3", "call 8"]),
        (TURN, "stock", ["stock", "s", "st", "draw stock", "draw from the stock"]),
        (TURN, "take", ["take", "T", "take 9c", "draw discard"]),
        (TURN, "knock", ["knock", "k"]),
        (LAST_TURN, "stand", ["stand", "sta"]),
        (DISCARD, "discard KS", ["discard KS", "d ks", "K♠", "k", "1", "d 1", "king of spades"]),
        (DISCARD, "discard KS", ["discard 13 1", "13 s", "spades 13", "discard King, Spades"]),
        (DISCARD, "discard 3H", ["2", "3h", "3 hearts", "discard 3H"]),
        (DISCARD, "discard 7C", ["4", "7c"]),
    ],
)
def test_moves_have_many_spellings(moves, meant, answers):
    assert {str(understand(answer, view_after(moves))) for answer in answers} == {meant}


@pytest.mark.parametrize(
    ("moves", "answer", "cause"),
    [
        (LAST_TURN, "s", "stock or stand"),
        (TURN, "draw", "which pile"),
        (TURN, "d", "which pile"),
        (TURN, "take 7c", "does not go with take"),
        (DISCARD, "3", r"card 3 \(7D\) and the 3H"),
        (DISCARD, "7", "the 7D and the 7C"),
        (DISCARD, "1 5", "not a move"),
        (DISCARD, "check", "no checking"),
        (DISCARD, "hint please", "type hint by itself"),
        (DISCARD, "discard", "takes one card"),
        (FACING_5, "raise", "takes an amount"),
        (FACING_5, "call 9", "does not go with call"),
        (OPENING, "1,5", "not a whole number"),
        (OPENING, "", "type a move"),
    ],
)
def test_what_could_mean_two_things_or_none_is_never_guessed(moves, answer, cause):
    with pytest.raises(ParseError, match=f"{cause}.*; legal: "):
        understand(answer, view_after(moves))


WORDS = ["bet", "raise", "by", "call", "take", "d", "s", "$", "-", "5", "²", "٣", "K", "♥", " "]


@given(st.sampled_from(PHASES), st.text() | st.lists(st.sampled_from(WORDS)).map("".join))
def test_any_line_is_a_move_or_a_printable_refusal(moves, answer):
    try:
        told = str(understand(answer, view_after(moves)))
    except ParseError as error:
        told = str(error)
    assert told.isprintable()
