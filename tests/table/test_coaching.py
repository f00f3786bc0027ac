"""Hints, reviews and statistics at a table."""

import pytest
from rigs import BOB_DRAWS_31, BOB_WINS, TO_SHOWDOWN, Rig, start

from thirtyone import table as tables
from thirtyone.table import Refused

BLUNDER = "bet 100,call,knock,stand"  # Bob knocks with a 31 there for the taking.


@pytest.mark.parametrize(
    ("players", "hints", "allowed"),
    [("Bob:easy,Ann", False, True), ("Ann,Bob", False, False), ("Ann,Bob", True, True)],
)
def test_hints_need_consent_among_several_people(players, hints, allowed):
    assert ("hint" in start(None, players, hints=hints, decks=(BOB_WINS,)).kinds) == allowed


def test_a_hint_is_for_its_moment_the_throw_after_a_pick_up_included():
    screen = start(None, "Alice:caller,Bob", decks=(BOB_DRAWS_31,), script=False).play("bet 1")
    screen.rig.stalled = {"hint"}
    screen.take("hint").play("take")
    screen.rig.stalled = set()
    screen.rig.settle()
    assert screen.sight.hint is None
    assert "2♥" in screen.take("hint").sight.hint
    assert screen.play("discard 2H").sight.hint is None


def test_a_review_gives_the_latest_game_first_and_can_be_cancelled():
    screen = start(None, decks=(BOB_WINS,) * 3, games=3)
    screen.play("bet 1,fold").take("ready").play("bet 1,fold").take("ready").play("bet 1,fold")
    rig, table = screen.rig, screen.rig.table
    rig.stalled = {"review"}
    screen.take("review_match", "Bob")
    job = rig.queue.pop()
    table.finish(job, job.run(), rig.now)
    review = screen.sight.review
    assert ([game.number for game in review.games], review.total) == ([3], 3)
    assert screen.take("close_review").sight.review is None
    assert [job.wanted() for job in rig.queue] == [False]


def test_a_review_opens_at_the_mistake_and_trying_again_counts_for_nothing(store):
    rig = Rig(tables.open_lobby(store, "table", decks=(BOB_DRAWS_31,)))
    alice, bob = rig.seat("Alice", "Bob")
    alice.take("start")
    for screen, move in zip((bob, alice) * 2, BLUNDER.split(","), strict=True):
        screen.play(move)
    mistake = bob.take("review", "Bob").sight.review.decision
    assert (str(mistake.move), str(mistake.best), mistake.grade) == ("knock", "take", "mistake")
    assert str(bob.take("previous").sight.review.decision.move) == "bet 100"
    with pytest.raises(Refused):
        bob.take("step", value="1.9")
    before = alice.sight, store.stats()
    assert bob.take("step", value="1.1").take("try_again").view == mistake.view
    assert bob.play("take,discard 2H").view.outcome.ending == "thirty-one"
    assert bob.take("again").view == mistake.view
    assert bob.take("return").sight.review.decision == mistake
    assert (alice.sight, store.stats()) == before


def test_trying_again_does_not_show_another_persons_folded_cards():
    screen = start(None, decks=(BOB_DRAWS_31,)).play("bet 20,call,stock,discard AS,stock")
    screen.play(f"discard {screen.view.hand[3]},bet 1,fold").take("review", "Bob")
    real, hands = screen.course.view(0).hand, set()
    for _ in range(3):
        screen.take("step", value="1.1").take("try_again")
        hands.add(screen.viewer.aside.flow.course.view(0).hand)
        screen.take("return")
    assert hands - {real}


def test_open_statistics_keep_up_with_the_games(store):
    start(store, decks=(BOB_WINS,)).play(TO_SHOWDOWN)
    screen = start(store, decks=(BOB_WINS,)).take("stats")
    assert (screen.sight.stats.match.games, screen.sight.stats.saved.games) == (0, 1)
    sheet = screen.play(TO_SHOWDOWN).sight.stats
    assert (sheet.match.games, sheet.saved.games) == (1, 2)
    assert screen.take("close_stats").sight.stats is None
