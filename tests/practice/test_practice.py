import sqlite3
from contextlib import closing
from datetime import date, timedelta
from random import Random

import pytest
from rigs import Rig, keyboard

from thirtyone import Move, make_bot, practice
from thirtyone import table as tables
from thirtyone.practice import daily
from thirtyone.practice.lesson_games import GAMES
from thirtyone.practice.rungs import RUNGS
from thirtyone.store import StoreError
from thirtyone.table import KEYBOARD

DAY = date(2026, 3, 1)


def opened(name, store, player="Ann", *, day=DAY, script=True):
    return keyboard(practice.open_table(name, player, store, date=day), script=script)


def says(screen):
    return " ".join(screen.state.guide.says)


def progress(store, player="Ann"):
    return store.stats(player).progress[0]


def play_match(screen, level):
    bot = make_bot(level, seed=1)
    while screen.view.legal.actions or "ready" in screen.kinds:
        if screen.view.legal.actions:
            screen.move(bot.choose(screen.view))
        else:
            screen.take("ready")
    return screen


@pytest.mark.parametrize("script", [True, False])
def test_the_lesson_turns_down_other_moves_kindly_and_counts_in_no_statistics(store, script):
    screen, made, nets = opened("learn", store, "Bob", script=script), set(), []
    for game in GAMES:
        for step in (step for step in game.steps if step.says):
            view, meant = screen.view, Move.parse(step.move)
            for other in view.legal.moves():
                if other != meant and other.amount in (None, 21):
                    assert screen.play(str(other)).view == view
                    assert step.again in says(screen)
            screen.play(step.move)
            made.add(meant.action)
        nets.append(screen.view.outcome.net[0])
        if game is not GAMES[-1]:
            screen.take("go_on")
    assert made == {"stock", "take", "discard", "knock", "bet", "call", "raise", "fold"}
    assert nets == [1, 5, -8]
    assert screen.match.view(1).score == 30
    assert (store.history(), store.stats().games, progress(store, "bob").lesson) == ([], 0, True)


@pytest.mark.parametrize("amount", [1, 20])
def test_the_lesson_goes_on_after_any_modest_wager(amount):
    screen = opened("learn", None)
    for game in GAMES:
        for step in (step for step in game.steps if step.says):
            legal = screen.view.legal
            screen.play(str(legal.wager(amount)) if step.move[-1].isdigit() else step.move)
        assert screen.match.over
        if "go_on" in screen.kinds:
            screen.take("go_on")


def rungs(screen):
    return [offer.label for offer in screen.state.offers if offer.kind == "rung"]


def test_winning_a_rung_opens_the_next_and_a_loss_says_what_beats_it(store):
    screen = opened("ladder", None)
    assert rungs(screen) == ["The Novice"]
    screen.take("rung", "1").play_out()
    while 0 in screen.match.standings.winners:
        screen = opened("ladder", None).take("rung", "1").play_out()
    assert RUNGS[0].beaten_by in says(screen)
    screen = play_match(opened("ladder", store).take("rung", "1"), "medium")
    while 0 not in screen.match.standings.winners:
        play_match(screen.take("rung", "1"), "medium")
    assert rungs(opened("ladder", store, "ANN")) == ["The Novice (won)", "The Sprinter"]
    assert rungs(opened("ladder", store, "Ben")) == ["The Novice"]
    assert progress(store).rungs == 1
    first, second, third, *_ = opened("ladder", store).state.guide.panel.rungs
    assert [each.status for each in (first, second, third)] == ["won", "open", "locked"]
    assert (first.wins, first.wins + first.losses) == (
        1,
        len(store.practice_matches("ladder 1 ann")),
    )


def test_a_rung_goes_on_where_it_was_left_even_in_a_browser(store):
    table = practice.open_table("ladder", "Ann", store, key="table", holder="ann")
    screen, rng = Rig(table).open(key="ann").take("rung", "1"), Random(1)
    screen.step(rng)
    again = Rig(tables.reopen(store, "table", practice.restore_guide)).open(key="ann")
    assert again.view == screen.view
    assert rungs(opened("ladder", store)) == ["The Novice (go on)"]
    with pytest.raises(StoreError, match="thirty-one ladder"):
        tables.resume(store, 1)


def test_the_daily_deal_is_the_same_for_all_resumes_and_counts_once(store):
    ann, ben = opened("daily", store), opened("daily", None, "Ben")
    assert ann.view.hand == ben.view.hand != opened("daily", None, day=DAY + timedelta(1)).view.hand
    assert "hint" not in ann.kinds
    rng = Random(2)
    while len(ann.records) < 3:
        ann.step(rng)
    ann = opened("daily", store)
    assert len(ann.records) == 3
    play_match(ann, "steady")
    assert {game.chips for game in ann.records} == {(100, 100)}
    assert [game.deck for game in ann.records] == list(ben.match.setup.decks)
    line, score = ann.state.guide.share, progress(store).daily_score
    assert f"${abs(score)} against par" in line
    assert not set(line) & set("♠♥♦♣")
    assert "review_match" in ann.kinds
    again = opened("daily", store)
    assert again.state.guide.share == line
    play_match(again.take("again"), "caller")
    assert (again.state.guide.share, progress(store).daily_score) == (None, score)
    assert (store.stats().games, store.hands_shown()) == (10, {})


def test_a_days_decks_are_the_same_everywhere():
    assert [str(deck[0]) for deck in daily.decks_of(DAY)] == [
        "5C",
        "QS",
        "4H",
        "2H",
        "3S",
        "6D",
        "4H",
        "AC",
        "AC",
        "KH",
    ]


def test_a_damaged_match_costs_no_progress(store):
    opened("ladder", store).take("rung", "1")
    with store.writing() as ledger:
        ledger.progress("Ann", "ladder 1", True)
    with closing(sqlite3.connect(store.path)) as sql, sql:
        sql.execute("UPDATE games SET chips = 'x'")
    screen = opened("ladder", store)
    assert [each.status for each in screen.state.guide.panel.rungs[:2]] == ["won", "open"]
    assert screen.take("rung", "1").view.hand


@pytest.mark.parametrize("nonsense", [7, {"game": "x", "par": ["x"]}])
def test_progress_that_holds_nonsense_is_passed_over(store, monkeypatch, nonsense):
    monkeypatch.setattr(daily, "par_of", lambda day, decks: [0] * daily.GAMES)
    opened("daily", store).play_out()
    with store.writing() as ledger:
        for entry in (f"daily {DAY}", "puzzle 1.1"):
            ledger.progress("Ann", entry, nonsense)
    assert opened("daily", store).state.guide.panel.par == 0
    rig = Rig(practice.open_table("puzzles", "Ann", store))
    rig.stalled = {"hint"}
    assert says(rig.open(key=KEYBOARD)) == "Looking for a puzzle…"
