"""Hints, reviews and statistics at a table."""

from types import SimpleNamespace

import pytest
from rigs import BOB_DRAWS_31, BOB_WINS, TO_SHOWDOWN, Rig, start
from support import stacked

from thirtyone import Move, Rules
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
    assert screen.state.hint is None
    assert "2♥" in screen.take("hint").state.hint.text
    assert screen.play("discard 2H").state.hint is None


def test_a_review_gives_the_latest_game_first_and_can_be_cancelled():
    screen = start(None, decks=(BOB_WINS,) * 3, games=3)
    screen.play("bet 1,fold").take("ready").play("bet 1,fold").take("ready").play("bet 1,fold")
    rig, table = screen.rig, screen.rig.table
    rig.stalled = {"review"}
    screen.take("review_match", "Bob")
    job = rig.queue.pop()
    table.finish(job, job.run(), rig.now)
    state = screen.state
    assert ([game.number for game in state.reviewed], state.review.total) == ([3], 3)
    [job] = table.jobs()
    assert (screen.take("close_review").state.review, job.cancelled) == (None, True)


def test_a_review_opens_at_the_mistake_and_trying_again_counts_for_nothing(store):
    rig = Rig(tables.open_lobby(store, "table", decks=(BOB_DRAWS_31,)))
    alice, bob = rig.seat("Alice", "Bob")
    alice.take("start")
    for screen, move in zip((bob, alice) * 2, BLUNDER.split(","), strict=True):
        screen.play(move)
    mistake = bob.take("review", "Bob").state.review.decision
    assert bob.reviewed_move == ("knock", "take Q♠", "mistake")
    assert bob.take("previous").reviewed_move[0] == "bet $100"
    with pytest.raises(Refused):
        bob.take("step", value="1.9")
    before = alice.state, store.stats()
    view = list(bob.records[0].positions())[2].view(1)
    assert bob.take("step", value="1.1").take("try_again").view == view
    assert bob.play("take,discard 2H").view.outcome.ending == "thirty-one"
    assert bob.take("again").view == view
    assert bob.take("return").state.review.decision == mistake
    assert (alice.state, store.stats()) == before


def test_trying_again_does_not_show_another_persons_folded_cards():
    screen = start(None, decks=(BOB_DRAWS_31,)).play("bet 20,call,stock,discard AS,stock")
    screen.play(f"discard {screen.view.hand[3]},bet 1,fold").take("review", "Bob")
    real, hands = screen.match.view(0).hand, set()
    for _ in range(3):
        screen.take("step", value="1.1").take("try_again")
        screen.play("knock")
        hands.add(screen.view.outcome.hands[0])
        screen.take("return")
    assert hands - {real, None}


def test_open_statistics_keep_up_with_the_games(store):
    start(store, decks=(BOB_WINS,)).play(TO_SHOWDOWN)
    screen = start(store, decks=(BOB_WINS,)).take("stats")
    assert (screen.state.stats.match.games, screen.state.stats.saved.games) == (0, 1)
    sheet = screen.play(TO_SHOWDOWN).state.stats
    assert (sheet.match.games, sheet.saved.games) == (1, 2)
    assert screen.take("close_stats").state.stats is None


@pytest.fixture
def blundered(store):
    """Bob's screen, with his review open at the mistake."""
    alice, bob = Rig(tables.open_lobby(store, "table", decks=(BOB_DRAWS_31,))).seat("Alice", "Bob")
    alice.take("start")
    for screen, move in zip((bob, alice) * 2, BLUNDER.split(","), strict=True):
        screen.play(move)
    return bob.take("review", "Bob")


def restarted(store, screen):
    return Rig(tables.reopen(store, "table", None)).open(screen.state.bookmark, key="bob")


def test_a_review_keeps_its_step_through_a_reload_and_a_restart(store, blundered):
    before = blundered.take("previous").state
    assert blundered.go().rig.open(key="bob").state.review == before.review
    assert restarted(store, blundered).state.review == before.review


def test_trying_again_outlasts_a_reload_and_is_said_to_have_ended_after_a_restart(store, blundered):
    before = blundered.take("try_again").play("stock").state
    back = blundered.go().rig.open(before.bookmark, key="bob")
    assert (back.state.retrying, back.view) == (True, before.view)
    assert back.take("stats").state.stats.saved.games == 1
    again = restarted(store, back)
    assert "“Try again” ended" in again.state.notices[-1]
    assert again.reviewed_move[0] == "knock"
    with pytest.raises(Refused, match="moved on"):
        again.take("discard", "2H", at=before.at)


def test_a_discard_that_was_picked_up_can_be_thrown_after_a_restart(store):
    alice, bob = Rig(tables.open_lobby(store, "table", decks=(BOB_DRAWS_31,))).seat("Alice", "Bob")
    alice.take("start")
    bob.play("bet 1")
    alice.play("call")
    at = bob.play("take").state.at
    assert restarted(store, bob).take("discard", "2H", at=at).view.outcome.ending == "thirty-one"


def test_the_coachs_work_goes_when_its_viewer_does_and_is_taken_up_again(blundered):
    rig = blundered.rig
    rig.stalled = {"load"}
    for _ in range(20):
        blundered.take("review", "Bob")
    assert sum(not job.cancelled for job in rig.queue) == 1
    blundered.go()
    assert all(job.cancelled for job in rig.queue)
    rig.stalled = set()
    assert blundered.come().state.review.decision


def test_the_coach_is_told_who_sits_where_and_gives_its_reasons_when_asked(monkeypatch):
    def hint(view, *, rivals):
        return SimpleNamespace(text=f"{rivals}.", detail="Because.", move=None)

    monkeypatch.setattr("thirtyone.coach.hint", hint)
    screen = start(None, "Alice:expert,Bob", decks=(BOB_WINS,)).take("hint")
    assert screen.state.hint.text == "('expert', None)."
    assert screen.take("why").state.hint.text == "('expert', None). Because."
    assert screen.take("close_hint").state.hint is None


def test_trying_again_after_a_knock_that_few_hands_allow_is_a_job_with_other_cards():
    deck = stacked("KS QS JS", "AH KH 2C", then="QH")
    screen = start(None, decks=(deck,), rules=Rules(knock_min=30, stakes="lives"))
    screen.play("knock,take,discard AH").take("review", "Alice").take("step", value="1.1")
    screen.rig.stalled = {"read"}
    assert not screen.take("try_again").state.retrying
    screen.rig.stalled, hands = set(), set()
    for _ in range(4):
        outcome = screen.take("try_again").play("discard KH").view.outcome
        hands.add(outcome.hands[1])
        assert outcome.scores[1] == 30
        screen.take("return")
    assert len(hands) > 1


def test_someone_who_is_removed_while_trying_again_can_sit_down_again(blundered):
    blundered.take("try_again")
    blundered.rig.open(key="alice").take("lobby").take("remove", "Bob")
    assert (blundered.state.retrying, "sit" in blundered.kinds) == (False, True)


def test_a_hint_marks_its_move_and_sets_its_amount(monkeypatch):
    advice = SimpleNamespace(text="Bet.", detail="", move=Move.parse("bet 7"))
    monkeypatch.setattr("thirtyone.coach.hint", lambda *_, **__: advice)
    screen = start(None, "Alice:caller,Bob", decks=(BOB_WINS,))
    marked = lambda: [(o.kind, o.wager and o.wager.first) for o in screen.state.offers if o.marked]
    assert (marked(), screen.take("hint") and marked()) == ([], [("bet", 7)])
    advice.move = Move("knock")
    assert (screen.play("bet 7") and marked(), screen.take("hint") and marked()) == (
        [],
        [("knock", None)],
    )
