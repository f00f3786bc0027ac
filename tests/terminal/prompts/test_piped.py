"""Matches in which each line of standard input is a move."""

import pytest
from rich.cells import cell_len
from support import ODD_NAMES, ROOT, stacked

from thirtyone.store import Store

POOR = stacked("AS 8S KC", "KH QD JC", then="2D 3D 4C")
GAME = ["bet 5", "call", "knock", "stand"]

EXAMPLES = {
    "one-suit": "Bob wins the pot of $10 with 19, a gain of $5.",
    "raise-and-fold": "Alice wins the pot of $25, a gain of $5.",
    "three-of-a-kind": "Bob wins the pot of $20 with 30, a gain of $10.",
    "thirty-one": "Alice wins the pot of $10 with 31, a gain of $5.",
    "split-pot": "split the pot of $16 with 20",
}


def unwrapped(text):
    return " ".join(text.split())


@pytest.mark.parametrize("path", sorted(ROOT.glob("examples/*.deck")), ids=lambda path: path.stem)
def test_an_example_ends_as_it_says(command, path):
    moves = path.with_suffix(".moves").read_text().splitlines()
    shown = command("--deck", path, "--games", 1, lines=moves)
    assert EXAMPLES[path.stem] in shown
    assert "left over" not in shown


def test_the_transcript_shows_the_table_and_echoes_each_move(command, deck):
    shown = command(*deck(POOR), "--games", 1, lines=["bet 5", "", "# a comment", *GAME[1:]])
    for fact in (
        *("Bob gets the first card", "Bob holds A♠ 8♠ K♣. Score: 19", "Bob> bet 5", "Alice> call"),
        *("Bob $95 (bet $5)", "Pot: $10", "Top discard: 2♦", "Stock: 45 cards", "Win %"),
    ):
        assert fact in shown
    assert "Enter" not in shown


@pytest.mark.parametrize(
    "bad", ["bet -50", "bet 0", "bet 1.5", "bet ten", "bet 101", "bet " + "9" * 5000, "-5", "fold"]
)
def test_a_bad_bet_is_refused_with_its_line_and_the_legal_range(command, deck, store, bad):
    shown = command(*deck(POOR), "--games", 1, lines=["", bad, *GAME], status=2)
    assert "bet 1..100" in shown.partition("thirty-one: line 2, ")[2]
    assert store.load(1)[1][0].moves == ()


def test_a_refused_line_stops_the_script_and_what_was_played_is_saved(command, deck):
    shown = command(*deck(POOR), lines=["bet 50", "raise 1", "fold"], status=2)
    assert "line 2, 'raise 1', is refused: a raise is the round's new total" in shown
    assert "thirty-one resume 1" in shown
    assert "folds" not in shown
    assert "Bob bets $50." in command("resume")


@pytest.mark.parametrize(
    ("rest", "told"),
    [(["", "# done", "quit", "fold"], False), (["", "bet 7 # again", "call"], True)],
)
def test_lines_left_over_are_told(command, deck, rest, told):
    shown = command(*deck(POOR), "--games", 1, lines=[*GAME, *rest])
    assert ("left over" in shown, "line 6, 'bet 7'" in shown) == (told, told)


def test_a_raise_is_offered_as_a_total_and_a_call_costs_the_difference(command, deck):
    shown = unwrapped(command(*deck(POOR), lines=["bet 50", "raise 58", "call"]))
    assert "raise to a total of $51 to $100; raise 51 costs $51" in shown
    assert "call costs $8" in shown
    assert "Pot: $116" in shown


def test_players_with_no_money_left_play_on_to_the_end_of_the_match(command, deck):
    moves = ["1", "call", "stock", "4", "stock", "4", "knock", "stand"]
    shown = command(*deck(POOR), "--chips", 1, lines=moves)
    assert "Alice $0 (dealer)   Bob $0" in shown
    assert "Bob wins the match after 1 game." in shown
    assert "resume" not in shown


def test_a_dealt_31_is_explained(command, deck):
    shown = command(*deck(stacked("AS KS QS", "2H 3D 4C")), "--games", 1)
    assert "Bob is dealt 31!" in shown
    assert "nothing in the pot" in shown
    assert "Round 0" not in shown


def test_four_play_a_match_from_a_deck_file_to_its_end(command, deck):
    cards = stacked("AS KS 9S", "2H 3D 4C", "5H 6D 7C", "8H 9D 2C")
    moves = ["bet 100", "call", "call", "call", "knock", "stand", "stand", "stand"]
    assert "B wins the match" in command("--players", "A,B,C,D", *deck(cards), lines=moves)


def test_input_that_ends_early_is_reported_and_the_match_resumes(command, deck):
    shown = command(*deck(POOR), "--games", 1, lines=GAME[:3])
    assert "The input ended before game 1 was over." in shown
    assert "thirty-one resume 1" in shown
    shown = command("resume", lines=GAME[3:])
    assert "Bob knocks!" in shown
    assert "Bob wins the pot of $10 with 19, a gain of $5." in shown
    assert "no unfinished match" in command("resume", status=2)


def test_games_are_shuffled_once_the_decks_are_used_up(command, deck):
    assert "decks are used up" in command(*deck(POOR), "--seed", 1, lines=GAME)


def test_no_save_leaves_nothing_behind(command, deck, home):
    shown = command(*deck(POOR), "--no-save", lines=[*GAME, "stats", "stats all"], status=2)
    assert "Wins by hand value" in shown
    assert "not read when nothing is being saved" in shown
    assert "resume" not in shown
    assert not home.exists()


def test_a_damaged_store_is_flagged_at_every_prompt_and_play_goes_on(command, deck, home):
    home.mkdir()
    Store.open().path.write_text("not a database " * 100)
    shown = command(*deck(POOR), "--games", 1, lines=GAME)
    assert shown.count("This match is not saved") == 1
    assert shown.count("(not saved) ") == len(GAME)
    assert "Not saved: a whole match of 1 game" in shown
    assert "Bob wins the pot" in shown


def test_asides_change_nothing(command, deck):
    asides = ["help", "RULES", "stats", "stats all"]
    shown = command(*deck(POOR), "--games", 1, "--knock-min", 5, lines=[*asides, *GAME])
    for fact in ("leave the table", "score of 5 to knock", "No finished games"):
        assert fact in unwrapped(shown)
    assert "Bob $105, Alice $95" in shown


@pytest.mark.parametrize(("aside", "cause"), [("hint", "--hints"), ("review", "no finished game")])
def test_an_aside_that_cannot_be_answered_says_why(command, deck, aside, cause):
    assert cause in command(*deck(POOR), lines=[aside], status=2)


def test_a_hint_points_out_a_31(command, deck):
    cards = stacked("AS KS 2C", "KH QD JC", then="QS")
    shown = command(*deck(cards), "--hints", lines=["1", "call", "hint"])
    assert "31" in shown.partition("Bob> hint")[2]


@pytest.mark.parametrize("name", ODD_NAMES)
def test_a_name_is_shown_as_typed(command, deck, name):
    shown = command("--players", f"Ann,{name}", *deck(POOR), "--games", 1, lines=GAME)
    for sentence in ("{} gets the first", "{} holds A♠", "{}> knock", "{}: 19", "{} wins the pot"):
        assert sentence.format(name) in shown


def test_seats_line_up_whatever_the_names(command):
    shown = command("--players", ",".join(ODD_NAMES), "--seed", 1).splitlines()
    places = [
        cell_len(line.partition(f"{name} $100")[0])
        for name in ODD_NAMES
        for line in shown
        if f"{name} $100" in line
    ]
    assert places == [0, 20, 40, 60, 0, 20, 40]


def test_a_title_from_a_deck_file_is_quoted_as_text(command, tmp_path):
    path = tmp_path / "[red].txt"
    path.write_text("<b>Zoë</b> :smile: 李明\nAH", encoding="utf-8")
    shown = command("--deck", path)
    assert "'<b>Zoë</b> :smile: 李明'" in shown
    assert "Added 51 missing cards" in shown
    assert "[red].txt" in shown.replace("\n", "")


@pytest.mark.parametrize("name", ["N", "Wolfeschlegelstein ", "李明" * 9 + "李"])
def test_a_table_of_nine_fits_80_by_24(command, name):
    players = ",".join(f"{name}{seat}" for seat in range(9))
    moves = ["1", *["call"] * 8, "stock", "4", "knock", *["stand"] * 8]
    shown = command("--players", players, "--seed", 1, "--chips", 1000, "--games", 1, lines=moves)
    assert "Showdown" in shown
    assert max(map(cell_len, shown.splitlines())) <= 80
    tables = [part.partition("> ")[0] for part in shown.split("\n\n") if "Stock:" in part]
    assert max(len(table.splitlines()) for table in tables) <= 24


def test_ascii_is_all_ascii(command, deck):
    shown = command(*deck(POOR), "--ascii", lines=["help", *GAME, "stats", "review", "rules"])
    assert "|  S  |" in shown
    assert shown.isascii()


def test_a_computers_hand_and_draws_stay_hidden(command, deck, tmp_path):
    bot = tmp_path / "bot.py"
    bot.write_text(
        "from thirtyone import Move\n"
        "class Keeper:\n"
        "    def __init__(self, seed): pass\n"
        "    def choose(self, view):\n"
        "        if view.legal.cards: return Move('discard', card=view.hand[2])\n"
        "        return Move('stock') if view.phase == 'turn' else view.legal.wager(1)\n"
    )
    players = f"Alice,Bob:{bot}:Keeper"
    shown = command("--players", players, *deck(POOR), "--ascii", lines=["call", "hint", "quit"])
    assert "Bob draws from the stock and discards KC." in shown
    assert not any(card in shown for card in ("AS", "8S", "3D"))


def test_a_failing_bot_is_named_and_the_match_is_kept(command, tmp_path):
    bot = tmp_path / "bot.py"
    bot.write_text("class Bad:\n def __init__(self, seed): pass\n def choose(self, view): 1 / 0\n")
    shown = command("--players", f"Alice,Bob:{bot}:Bad", "--seed", 1, status=2)
    assert "ZeroDivisionError" in shown
    assert "thirty-one resume 1" in shown


def test_computers_alone_repeat_for_a_seed(command):
    flags = ("--players", "A:easy,B:medium,C:easy", "--stakes", "lives", "--seed", 7)
    shown = command(*flags)
    assert "wins the match" in shown
    assert command(*flags) == shown


def test_a_piped_take_is_final(command, deck):
    shown = command(*deck(POOR), lines=["1", "call", "take", "put back"], status=2)
    assert "line 4, 'put back', is refused" in shown
    assert "Bob holds A♠ 8♠ K♣ 2♦" in command("resume")


def test_a_review_is_printed_whole_and_the_next_line_is_a_move(command, deck):
    shown = command(*deck(POOR), "--seed", 1, lines=[*GAME, "review", "bet 7"])
    assert "Chance of winning" in shown
    assert "Alice bets $7" in shown


def test_open_hands_are_drawn_and_announced(command, deck):
    shown = command("--players", "Alice,Bob:easy", *deck(POOR), "--open-hands")
    assert "Hands are open" in shown
    assert "Bob: 19" in shown


def test_the_lists_are_drawn_after_every_move_the_computers_too(command, deck, store):
    flags = ("--players", "Alice,Bob:medium", *deck(POOR), "--seed", 1, "--show-lists")
    shown = command(*flags, lines=["call", "take"])
    assert "stock → 3♦ → 4♣ →" in shown
    assert "stock [deleted 3♦] → 4♣ →" in shown
    assert "discard → [added " in shown
    assert shown.count("  stock →") + shown.count("  stock [") == 1 + len(store.load(1)[1][0].moves)
    assert "→ None" in command("resume", "--show-lists")


def test_the_lists_never_open_a_match_whose_hands_are_hidden(command):
    command("--seed", 1)
    shown = command("resume", "--show-lists", status=2)
    assert "not begun with --open-hands" in shown
    assert "None" not in shown
