import re

from hypothesis import given
from rigs import BOB_WINS, one_game
from support import any_game, any_rng, play, positions

from thirtyone.cli import main
from thirtyone.engine import Game
from thirtyone.terminal.console import ASCII
from thirtyone.terminal.prompts.lists import lists


def test_a_move_marks_the_node_that_it_deleted_or_added():
    game = play(Game(BOB_WINS), "bet 5,call")
    drawn = []
    for move in ("stock", "discard KH", "take"):
        before = game.piles
        drawn.append(lists(before, play(game, move).piles, width=1000))
    assert drawn[0][0].startswith("  stock [deleted 2♠] → 3♠ → 4♠ → ")
    assert drawn[1][0].startswith("  stock → 3♠ → 4♠ → ")
    assert [discards for _, discards in drawn] == [
        "discard → 4♦ → None",
        "discard → [added K♥] → 4♦ → None",
        "discard [deleted K♥] → 4♦ → None",
    ]


@given(any_game(), any_rng)
def test_the_lists_hold_the_cards_of_the_piles_and_fit_the_width(game, rng):
    for position in positions(game, rng):
        lines, view = lists(None, position.piles, arrow="->", width=40), position.view(None)
        lines = [line.translate(ASCII) for line in lines]
        stock, discards = (
            re.findall(r"-> (\w+)", each) for each in "".join(lines).split("discard")
        )
        assert len(stock) == view.stock_size + 1
        assert discards == [*map(str, view.discards), "None"]
        assert all(len(line) <= 40 and line.isascii() for line in lines)


def test_a_replay_draws_the_lists_at_the_deal_and_after_every_move(store, capsys):
    one_game(store, BOB_WINS, "bet 5,call,stock,discard KH,knock,stand")
    assert main(["replay", "1", "--show-lists", "--ascii"]) == 0
    shown = capsys.readouterr().out
    assert shown.count("discard -> ") == 7
    assert re.findall(r"\[.*?\]", shown) == ["[deleted 2S]", "[added KH]"]
