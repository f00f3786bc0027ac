import json
import pickle
import re
from dataclasses import replace
from unittest.mock import Mock

import pytest
from msgspec import structs
from support import run, stacked

from thirtyone import IllegalMove, Move, Rules, hint
from thirtyone.cli import review as review_command
from thirtyone.coach import GameReview, grade, grading, review_game, review_of, verdict
from thirtyone.coach.analysis import Analysis
from thirtyone.coach.results import Cards
from thirtyone.engine import STANDARD
from thirtyone.files.deckfile import parse_decks
from thirtyone.files.record import GameRecord
from thirtyone.files.recordfile import dump
from thirtyone.practice.lesson_games import GAMES
from thirtyone.table import points_of
from thirtyone.terminal.charts import chance_chart

LIVES = Rules(stakes="lives")
BROKEN_THIRTY = (
    ("KS QS JS", "9C 8C 2D", "5H 2H 3D"),
    "bet 5, call, stock, discard KS, knock, take, discard 2H",
)
PASSED_THIRTY_ONE = (
    ("AS KS 2H", "9C 8C 7C", "QS 3D"),
    "bet 100, call, stock, discard 3D, knock, stand",
)


def game(cards, moves, rules=STANDARD):
    """Alice plays first."""
    *hands, then = cards
    moves = tuple(map(Move.parse, moves.split(",")))
    chips = (rules.starting_chips,) * 2
    return GameRecord(("Alice", "Bob"), rules, chips, 1, stacked(*hands, then=then), moves)


def last_move(record):
    *_, before, _ = record.positions()
    return before.view(before.to_move), record.moves[-1]


@pytest.mark.parametrize(
    ("cards", "moves", "rules"),
    [
        (("AS KS 2S", "9C 8C 7C", "2H QS"), "bet 20, call, stock, discard QS", STANDARD),
        (("9C 8C 2D", "KS QS JS", "5H"), "bet 1, fold", STANDARD),
        (("9C 8C 2D", "2S 5H 9D", "3C"), "bet 100, call", STANDARD),
        (("9C 8C 2D", "10S 5C 10D", "7D"), "bet 100, call", STANDARD),
        (("2S 5H 9D", "9C 8C 2D", "3C"), "bet 30, call, knock", STANDARD),
        (BROKEN_THIRTY[0], "stock, discard KS", LIVES),
    ],
)
def test_a_planted_blunder_is_a_mistake(cards, moves, rules):
    view, move = last_move(game(cards, moves, rules))
    decision = grade(view, move)
    assert (decision.grade, decision.hard) == ("mistake", False)
    assert decision.best != move
    assert re.match(rf"You chose to {move.action}.*\. It was better to", decision.text)


def test_a_hopeless_knock_is_not_called_good_though_it_costs_next_to_nothing():
    view, knock = last_move(game(("4S KH 5D", "9C 8C 2D", "3D"), "bet 1, call, knock"))
    decision = grade(view, knock, rivals=[None, "expert"])
    assert decision.grade == "doubtful"
    assert re.search(
        r"wins about \d+% of the time, against .* spares you later bets", decision.text
    )


def test_a_review_agrees_with_the_hints(hasty):
    record = game(*BROKEN_THIRTY)
    review = pickle.loads(pickle.dumps(review_game(record, 0)))
    assert b"numpy" not in pickle.dumps(review)
    assert [each.step for each in review.decisions] == [0, 2, 3, 5, 6]
    blunder = review.decisions[2]
    advice = hint(blunder.view)
    assert (blunder.best, blunder.best_chance) == (advice.move, advice.win_chance)
    assert blunder.chance < blunder.best_chance - 0.2
    assert 1 < blunder.cost <= advice.values[advice.move] - advice.values[blunder.move]
    assert blunder.habit == "throwing the wrong card"
    assert grade(blunder.view, advice.move).grade == "good"
    assert review.play <= -blunder.cost
    assert review == review_of(record, 0, [grade(d.view, d.move) for d in review.decisions])


def test_a_call_costs_no_more_than_its_price_and_the_next_opening_bet():
    cards = "9S 6H JC", "QS 5S 2D", "JS"
    moves = "bet 1, call, stock, discard 9S, take, discard 2D, bet 1, raise 9, call"
    view, call = last_move(game(cards, moves))
    assert hint(view).values[call] >= -9


def test_sound_play_is_good_though_more_could_be_won_from_this_rival():
    view, bet = last_move(game(("JS 3H QS", "9C 8C 2D", "QC"), "bet 1"))
    decision = grade(view, bet, rivals=[None, "medium"])
    assert (decision.grade, decision.cost, decision.habit) == ("good", 0, "")
    assert decision.text == "You chose to bet $1, which is sound play."
    assert decision.detail.startswith("At this table the coach would bet $3, which gains about $1.")
    assert grade(view, decision.best, rivals=[None, "medium"]).grade == "good"


def test_a_move_is_charged_the_smaller_of_two_losses():
    view, knock = last_move(game(("2S 5H 9D", "9C 8C 2D", "3C"), "bet 30, call, knock"))
    stranger, expert = (grade(view, knock, rivals=[None, each]) for each in (None, "expert"))
    assert stranger.cost == expert.cost < Analysis(view, None).cost(knock)
    assert "even against sound play" in stranger.text


def test_a_good_move_is_graded_once(hasty, monkeypatch):
    view, take = last_move(game(PASSED_THIRTY_ONE[0], "take", LIVES))
    monkeypatch.setattr(grading, "Analysis", analysis := Mock(wraps=Analysis))
    assert grade(view, take).grade == "good"
    assert analysis.call_count == 1


@pytest.mark.parametrize(("ante", "expected"), [(1, "doubtful"), (50, "mistake")])
def test_a_mistake_never_costs_only_cents(ante, expected):
    rules = Rules(betting="none", ante=ante)
    decision = grade(*last_move(game(("6S QH JS", "9C 8C 2D", "9S"), "stock", rules)))
    assert (decision.grade, decision.cost >= 1) == (expected, expected == "mistake")
    assert decision.clear == (expected == "mistake")
    assert "It was better to take 9♠. That lifts your 16 to 25." in decision.text


def test_advice_that_gives_up_points_says_why():
    cards = ("2D QD QH", "3C 4C 9D", "8C 2C 5C")
    moves = "stock, discard 2C, stock, discard 9D, take, discard QH"
    view, throw = last_move(game(cards, moves, LIVES))
    assert "That keeps 19, not 21, but keeps Q♥ from Bob" in grade(view, throw).text


def test_a_knock_past_a_fine_discard_is_told_what_the_discard_makes(hasty):
    view, knock = last_move(game(("3H JS 9S", "9C 8C 2D", "AS"), "bet 6, call, knock"))
    assert re.search("better to take A♠.* That lifts your 19 to 30", grade(view, knock).text)


@pytest.mark.parametrize("lesson", GAMES, ids=range(len(GAMES)))
def test_the_lesson_asks_for_no_mistake(lesson):
    deck, moves = parse_decks(lesson.deck)[0], [Move.parse(step.move) for step in lesson.steps]
    table = ("You", "Bob"), lesson.rules, (100, 100), int(lesson.you_start)
    review = review_game(GameRecord(*table, tuple(deck), tuple(moves)), 0, rivals=[None, "easy"])
    assert len(review.decisions) == sum(bool(step.says) for step in lesson.steps)
    assert [each.text for each in review.decisions if each.grade == "mistake"] == []


def test_bad_luck_is_no_mistake_and_hidden_cards_do_not_matter():
    rules = Rules(ante=100)
    lost, won = (
        review_game(game(("KS QS JS", hand, "5H QC"), "knock, stock, discard 2D", rules), 0)
        for hand in ("AC KC 2D", "3C 4H 2D")
    )
    assert lost.decisions == won.decisions
    assert (lost.net, lost.play, won.net) == (-100, 0, 100)
    assert verdict([lost], rules) == (
        "You lost $100. You made no mistake. Your deal was better than 99% of all deals."
    )


def test_keeping_a_winning_card_from_the_next_player_gets_credit():
    record = game(
        ("JH 9H 8H", "2C 4D 3H", "2H AS KS QS"),
        "stock, discard AS, take, discard 2C, stock, discard KS, take, discard 4D,"
        "stock, discard 8H",
        Rules(ante=100),
    )
    view, _ = last_move(record)
    decision = grade(view, hint(view).move)
    assert decision.hard
    assert "hard to find" in decision.text


def test_the_verdict_gives_the_result_the_mistakes_and_the_cards(hasty):
    good = grade(*last_move(game(PASSED_THIRTY_ONE[0], "take", LIVES)))
    slip, doubt = (structs.replace(good, cost=0.25, grade=each) for each in ("mistake", "doubtful"))
    first = GameReview(1, -2, (good, slip), Cards(0.2, 1, 0, 0.25))
    second = GameReview(2, 0, (slip, doubt), Cards(0.6, 4, 3, 1.25))
    assert verdict([first, second], LIVES) == (
        "You lost 2 lives over 2 games. "
        "You made 2 mistakes: without them you would have saved about 0.50 lives, on average. "
        "Your average deal was better than 40% of all deals, and 3 of your 5 draws helped, "
        "where 1.5 usually would."
    )
    assert verdict([GameReview(3, 0, ())], LIVES) == (
        "You lost no life. There was no decision of your own to review."
    )


def test_a_stand_ins_game_is_not_put_down_to_the_person():
    assert review_game(replace(game(*BROKEN_THIRTY), stand_ins=(0,)), 0).decisions == ()


def test_only_legal_moves_and_finished_games_are_judged():
    record = game(BROKEN_THIRTY[0], "bet 5")
    with pytest.raises(IllegalMove, match="legal: bet"):
        grade(last_move(record)[0], Move("knock"))
    with pytest.raises(ValueError, match="finished"):
        review_game(record, 0)


@pytest.mark.parametrize(("count", "width"), [(1, 40), (9, 80), (30, 40), (200, 30)])
def test_a_click_on_a_marked_column_leads_to_its_decision(hasty, count, width):
    good = grade(*last_move(game(PASSED_THIRTY_ONE[0], "take", LIVES)))
    decisions = [structs.replace(good, chance=0.1)] * count
    decisions[count // 2] = structs.replace(good, cost=1, grade="mistake")
    review = points_of(GameReview(1, 0, tuple(decisions)))
    lines = chance_chart(review, at=None, width=width).plain.split("\n")
    title, top, *_, marks, numbers = lines
    assert (title, top[:6], numbers[:7]) == ("Chance of winning", "100% │", "Move  1")
    assert max(map(len, lines)) <= width
    assert top.index("█") == marks.index("?")
    assert "^" in chance_chart(review, at=count - 1, width=width).plain


@pytest.fixture
def record_file(tmp_path):
    path = tmp_path / "games.json"
    path.write_text(dump([replace(game(*PASSED_THIRTY_ONE), number=n) for n in (1, 2, 3)]))
    return path


def test_in_json_the_chance_is_that_of_the_move_made(hasty):
    fields = grade(*last_move(game(PASSED_THIRTY_ONE[0], "stock", LIVES))).as_json()
    assert json.loads(json.dumps(fields)) == fields
    assert (fields["move"], fields["best"]) == ("stock", "take")
    assert fields["chance"] < fields["best_chance"] == 1


def test_a_file_is_reviewed_as_json(command, hasty, record_file):
    status, text = command("review", record_file, "--player", "alice", "--json")
    games = json.loads(text)["games"]
    assert (status, [each["number"] for each in games]) == (0, [1, 2, 3])
    passed = games[0]["decisions"][1]
    assert [passed[name] for name in ("step", "move", "best", "grade")] == [
        *(2, "stock", "take", "mistake")
    ]


def test_ctrl_c_keeps_the_latest_games(command, hasty, record_file, monkeypatch):
    def until_the_first(record, seat, levels, known):
        if record.number == 1:
            raise KeyboardInterrupt
        return review_game(record, seat)

    monkeypatch.setattr(review_command.grades, "graded_review", until_the_first)
    status, text = command("review", record_file, "--player", "Alice")
    assert status == 130
    assert text.index("Game 3") < text.index("Game 2") < text.index("Stopped after 2 of 3 games")
    assert "passing up good discards: 2 times" in text


def test_saved_matches_are_reviewed(command, hasty, tmp_path):
    assert "no finished game" in command("review")[1]
    deck = tmp_path / "deck.txt"
    deck.write_text("9C KS 8C QS 2H JS 3D")
    for _ in range(2):
        run("--players", "Alice,Bob", "--deck", deck, "--games", 1, stdin="bet 1\nfold")
    assert "--player: Alice, Bob" in command("review")[1]
    assert "--player Bob" in command("review", "Bob")[1]
    assert "'Zed'" in command("review", "--player", "Zed")[1]
    assert "You chose to fold" in command("review", 1, "--player", "alice")[1]
    assert "too much: 2 times" in command("review", "--recent", 5, "--player", "Alice")[1]


def test_a_saved_match_is_reviewed_against_its_levels(command, hasty, tmp_path):
    deck = tmp_path / "deck.txt"
    deck.write_text("9C 2S 8C 5H 2D 9D 3C")
    run("--players", "Alice,Bob:expert", "--deck", deck, "--games", 1, stdin="fold")
    for source in ([], [1], ["--recent", 1]):
        (decision,) = json.loads(command("review", *source, "--json")[1])["games"][0]["decisions"]
        assert "expert play by Bob" in decision["detail"]
