"""Matches with a person at the keyboard."""

import re
import sqlite3
import time
from concurrent.futures import Future
from contextlib import closing
from unittest.mock import Mock

import pytest
from support import stacked

from thirtyone import coach
from thirtyone.engine import Player
from thirtyone.store import Store
from thirtyone.table import grades

WIPE = "\x1b[2J\x1b[H\x1b[3J"
CARDS = stacked("AS 8S KC", "KH QD JC", then="2D 3D 4C")
SHARED = ("--players", "Alice,Bob", "--ascii")
SHARED_GAME = ["", "bet 5", "", "call", "", "knock", "", "stand"]


def latest_setup():
    with Store.open() as store:
        return store.history()[0].setup


@pytest.fixture
def terminal(command, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    return lambda *flags, lines: command("--plain", *flags, lines=lines, typed=True)


def screens(shown):
    """What could be seen, scrollback included, between one wipe and the next."""
    return [re.sub(r"\x1b\[[0-9;]*m", "", screen) for screen in shown.split(WIPE)]


def test_enter_takes_each_default(command):
    command(lines=[""] * 6, typed=True)
    setup = latest_setup()
    assert setup.players == (Player("Alice"), Player("Bob", "medium"))
    assert not setup.decks


def test_a_bad_answer_is_asked_again_with_the_cause(command, deck):
    answers = [
        *("10", "3"),
        *("x" * 500, "a\x1b[2Jb", "a,b", "bob", "person"),
        *("BOB", "", "e", "EASY"),
        *("[/]", "c"),
        *("nowhere.txt", f"'{deck(CARDS)[1]}'"),
    ]
    shown = " ".join(command(lines=answers, typed=True).split())
    for cause in ("2 to 9, not '10'", "at most 20", "control", "comma", "taken", "easy or expert"):
        assert cause in shown
    assert "nowhere.txt: cannot be read" in shown
    assert "Alice gets the first card" in shown
    players = (Player("bob"), Player("Alice", "easy"), Player("[/]", "medium"))
    assert latest_setup().players == players


def test_flags_answer_the_questions(command, deck):
    assert "?" not in command("--players", "3", typed=True)
    assert "deck file?" not in command(*deck(CARDS), lines=[""] * 5, typed=True)


def test_an_unfinished_match_is_offered_only_when_no_flag_sets_one_up(command, deck):
    command("--players", "Ann,Ben", *deck(CARDS), lines=["bet 7"])
    assert "Ben bets $7" in command("--plain", lines=[""], typed=True)
    assert "How many players" in command(lines=["no"], typed=True)
    assert "unfinished" not in command("--ante", "0", typed=True)
    command("--players", "Cy,Di")
    shown = command(lines=["1"], typed=True)
    assert "Game 1 for Cy and Di" in shown
    assert "Ben bets $7" in shown


@pytest.mark.parametrize(
    ("answered", "way_out"),
    [(answered, [[], ["^C"], ["QUIT"]][answered % 3]) for answered in range(15)],
)
def test_every_prompt_can_be_left_and_a_match_begun_is_kept(command, deck, way_out, answered):
    lines = ["2", "Alice", "person", "Bob", "person", *SHARED_GAME, ""][:answered]
    shown = command("--seed", 1, *deck(CARDS), lines=[*lines, *way_out], typed=True)
    assert ("thirty-one resume 1" in shown) == (answered >= 5)
    command("resume", status=0 if answered >= 5 else 2)


def test_two_hands_never_share_a_screen(terminal, deck):
    lines = ["", "5", "", "c", "", "s", "8s", "", "s", "4c", "", "5", "", "f", "quit"]
    seen = screens(terminal(*SHARED, *deck(CARDS), lines=lines))
    for screen in seen:
        before, _, after = screen.partition("Press Enter when nobody else can see")
        assert not re.search("AS|KC|3D|KH|QD|JC", before)
        assert not (re.search("AS|KC|3D", after) and re.search("KH|QD|JC", after))
    assert "what Alice missed" in seen[3]
    assert "Bob draws from the stock and discards 8S." in seen[3]
    assert "Alice holds KH QD JC" in seen[3]
    assert "Bob wins the pot of $15, a gain of $5." in seen[-1]


def test_only_enter_lifts_the_curtain_and_leaving_drops_it(terminal, deck):
    seen = screens(terminal(*SHARED, *deck(CARDS), lines=["", "5", "call", "quit"]))
    assert "holds" not in seen[-1]
    seen = screens(terminal(*SHARED, *deck(CARDS), lines=["", "^C"]))
    assert "Bob holds" in seen[0]
    assert "holds" not in seen[-1]


def test_the_last_person_left_needs_no_curtain(terminal, deck):
    cards = stacked("2H 3D 4C", "AS KS QS", "AH KH QH")
    flags = ("--players", "Ann,Ben,Cy:easy", "--stakes", "lives", "--chips", 1, "--seed", 1)
    shown = terminal(*flags, *deck(cards), lines=[""])
    assert "Ben is out" in shown
    assert "Ann holds" in shown
    assert "Pass the keyboard" not in shown


def test_a_terminal_that_cannot_be_wiped_is_scrolled(terminal, deck, monkeypatch):
    monkeypatch.setenv("TERM", "dumb")
    shown = terminal(*SHARED, *deck(CARDS), lines=["", "5"])
    assert "\x1b" not in shown
    assert "\n" * 24 in shown.partition("Bob holds")[2].partition("Pass the keyboard to Alice")[0]


def test_a_review_is_offered_after_a_game_and_kept_behind_the_curtain(terminal, deck):
    lines = [*SHARED_GAME, "review", "review bob", "", "c", "quit"]
    *_, review, last = screens(terminal(*SHARED, *deck(CARDS), lines=lines))
    assert "2 Review Alice's game   3 Review Bob's game" in review
    assert "could mean Review Alice's game or Review Bob's game" in review
    assert "Bob holds" in review.partition("Press Enter when nobody else can see")[2]
    assert "holds" not in last


def test_a_match_ends_with_its_summary_and_the_offer_of_a_review(command, deck):
    flags = ("--players", "Alice,Bob:easy", *deck(CARDS), "--games", 1)
    shown = command(*flags, lines=["fold", "review", ""], typed=True)
    assert "Won or lost" in shown
    assert "Biggest pot" in shown
    assert "Chance of winning" in shown
    assert "Pass the keyboard" not in shown


def test_red_suits_are_red_unless_colour_is_turned_off(terminal, deck, monkeypatch):
    flags = ("--players", "Alice,Bob:easy", *deck(CARDS))
    assert "\x1b[31mK♥" in terminal(*flags, lines=[])
    monkeypatch.setenv("NO_COLOR", "1")
    assert not re.search(r"\x1b\[([0-9]+;)*3[0-9]", terminal(*flags, lines=[]))


def test_a_preset_is_named_at_the_first_question_and_flags_still_override_it(command):
    shown = command("--ante", 3, "--seed", 1, lines=["Quick", *[""] * 5], typed=True)
    assert (latest_setup().rules.ante, latest_setup().rising_ante) == (3, 5)
    assert "Ante $3, doubles in game 6" in shown
    assert "quick " not in command("--preset", "pub", typed=True)


def test_a_take_can_be_put_back_and_nobody_hears_of_it(terminal, deck):
    lines = [*SHARED_GAME[:5], "take", "put back", "knock"]
    *_, bobs, alices = screens(terminal(*SHARED, *deck(CARDS), lines=lines))
    assert "Bob holds AS 8S KC 2D" in bobs
    assert "Bob knocks" in alices
    assert "takes" not in alices


def test_a_rematch_is_dealt_by_the_next_player(command, deck):
    flags = ("--players", "Alice,Bob:easy", *deck(CARDS), "--games", 1)
    first, _, second = command(*flags, lines=["fold", "rematch"], typed=True).partition("> rem")
    assert "Alice deals" in first
    assert "Bob deals" in second


def test_prompts_say_not_saved_until_the_store_has_caught_up(command, deck, store, monkeypatch):
    monkeypatch.setattr("thirtyone.table.saving.RETRY", 0.01)
    monkeypatch.setattr("thirtyone.table.saving.SAVE_WAIT", 0.01)

    def lines():
        with closing(sqlite3.connect(store.path)) as other:
            other.execute("BEGIN IMMEDIATE")
            yield from ["bet 5", "nonsense"]
        deadline = time.monotonic() + 60
        while not store.load(1)[1][0].moves and time.monotonic() < deadline:
            time.sleep(0.01)  # Nothing is typed meanwhile.
        yield "nonsense"

    shown = command(*SHARED, "--open-hands", *deck(CARDS), lines=lines(), typed=True)
    behind, _, after = shown.partition("Saving has caught up")
    assert behind.count("(not saved) Alice>") == 2
    assert "Alice>" in after
    assert "not saved" not in after.lower()


def test_a_review_is_stepped_through_and_a_mistake_tried_again(command, deck, store):
    cards = stacked("AS KS 2C", "KH QD JC", then="QS 3D")
    game = ["bet 5", "call", "stock", "3d", "knock", "stand"]
    flags = (*SHARED, "--open-hands", *deck(cards), "--games", 1)
    review = ["review bob", "", "1", "9", "", "t", "take", "2c", "", "c", "quit"]
    shown = command(*flags, lines=[*game, *review], typed=True)
    assert re.findall(r"move (.) of 4", shown)[1:3] == ["1", "2"]
    assert "Mistake." in shown
    assert "no such decision" in shown
    assert "Bob makes 31!" in shown.partition("It counts for nothing")[2]
    assert store.stats().games == 1


@pytest.mark.parametrize("done", [0, 1])
def test_ctrl_c_stops_only_the_coach(command, monkeypatch, done):
    review, reviewed = grades.graded_review, []

    def interrupted(record, *rest):
        if len(reviewed) == done:
            raise KeyboardInterrupt
        reviewed.append(record.number)
        return review(record, *rest)

    monkeypatch.setattr(grades, "graded_review", interrupted)
    games = ["1", "fold", "", "1", "fold"]
    lines = [*games, "review bob", "", *["^C"] * done, "rematch"]
    shown = command(*SHARED, "--open-hands", "--games", 2, "--seed", 1, lines=lines, typed=True)
    assert f"Reviewed {done} of 2 games" in shown
    assert ("Bob's game 2" if done else "The review was cancelled.") in shown
    assert "Game 1 of 2" in shown.partition("> rematch")[2]


def test_moves_are_graded_while_a_person_thinks(command, deck, store, grading):
    def lines():
        yield "fold"
        deadline = time.monotonic() + 120
        while not store.grades(1, 1, 0) and time.monotonic() < deadline:
            time.sleep(0.02)

    command("--players", "Alice,Bob:caller", *deck(CARDS), lines=lines(), typed=True)
    assert [each["move"] for each in store.grades(1, 1, 0)] == ["fold"]


@pytest.mark.parametrize("typed", [True, False])
def test_no_grade_is_waited_for_and_a_script_has_none(command, deck, grading, monkeypatch, typed):
    thread = Mock(**{"submit.return_value": Future()})  # which never finishes
    monkeypatch.setattr("thirtyone.driver.thread_for", lambda kind: thread)
    flags = ("--players", "Alice,Bob:caller", *deck(CARDS), "--games", 1)
    assert "Bob wins the pot" in command(*flags, lines=["fold"], typed=typed)
    assert thread.submit.called == typed


def test_the_review_command_stores_its_grades_and_reads_them_again(command, deck, monkeypatch):
    command("--players", "Alice,Bob:caller", *deck(CARDS), "--games", 1, lines=["fold"])
    first = command("review")
    monkeypatch.delattr(coach, "grade")
    assert command("review") == first
    assert "Alice's form: 149 more moves" in command("stats")
