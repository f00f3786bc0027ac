"""The review, and practice from the start screen."""

import re
import threading
from unittest.mock import Mock

from rigs import BOB_DRAWS_31, BOB_WINS, DEALT_31, one_game
from support import cards

from tests.terminal.app.driver import at_the_app, in_a_loop, margin, moves, strips, table_of
from thirtyone import coach
from thirtyone.engine import Move
from thirtyone.practice.lesson_games import GAMES
from thirtyone.practice.rungs import RUNGS
from thirtyone.table import Guide, Kind, Offer, grades
from thirtyone.terminal.app.palette import GOLD

THROWS_AWAY_31 = "bet 20,call,take,discard AS,knock,stand"


def lit(user):
    """The label of the button that is picked out."""
    return "".join(text for text, style, _ in strips(user.app)[-2] if is_gold(style)).strip()


def is_gold(style):
    return style.bgcolor.get_truecolor().hex == GOLD


@in_a_loop
async def test_stepping_through_a_review_and_trying_a_mistake_again(store):
    table = table_of(store, "Bob:easy,Alice", THROWS_AWAY_31, decks=(BOB_DRAWS_31,), games=1)
    async with at_the_app(table, store) as user:
        await user.press("r")
        await user.sees("Chance of winning")
        await user.pilot.click("#chart", offset=(15, 3))
        await user.sees("Move 3 of 4")
        review = user.app.opened.state.review
        assert f"Mistake. {review.decision.text}" in user.words
        assert review.verdict in margin(user)
        assert "Best three 31" in user.words
        assert not user.face_up(cards("2C 3D 9H"))
        await user.press("left")
        await user.sees("Move 2 of 4")
        await user.press("m")
        await user.sees("Move 3 of 4")
        await user.press("t")
        await user.sees("2♥ makes 31")
        await user.press("question_mark", "escape")
        await user.click("2♥ makes 31")
        await user.sees("Alice makes 31!")
        await user.press("enter")
        await user.sees("Move 3 of 4")
        await user.press("escape")
        await user.sees("Play again")
    assert moves(table) == THROWS_AWAY_31.split(",")
    assert store.stats().games == 1


@in_a_loop
async def test_a_long_review_shows_its_progress_and_can_be_cancelled(monkeypatch):
    done, review = threading.Event(), grades.graded_review
    slowly = lambda game, *rest: (game.number == 2 or done.wait(30)) and review(game, *rest)
    monkeypatch.setattr(grades, "graded_review", slowly)
    table = table_of(None, moves="bet 5,fold", decks=(BOB_WINS, BOB_WINS), games=2)
    async with at_the_app(table) as user:
        await user.press("enter", *"vbvf")
        await user.click("Review match")
        await user.sees("Whose play?")
        await user.press("2")
        await user.sees("This shows Bob's cards.")
        assert not user.face_up(cards("AS 8S KH 2C 3D 9H"))
        await user.press("y")
        await user.sees("Review for Bob · Game 2 · Move 1 of 1 1 of 2 games done")
        await user.click("Cancel")
        done.set()
        await user.sees("Play again")
        assert not user.face_up(cards("AS 8S KH 2C 3D 9H"))


@in_a_loop
async def test_a_newcomer_sees_learn_and_play_and_their_first_match_has_an_end(store):
    async with at_the_app(store=store) as user:
        await user.sees("l Learn")
        assert ("p Play" in user.words, "ladder" in user.words) == (True, False)
        await user.click("More")
        await user.sees("The ladder")
        await user.press("p")
        await user.sees("Game 1 of 5")
        await user.press("e")
        await user.sees("Welcome back, Alice.")


@in_a_loop
async def test_the_lesson_marks_its_move_and_sets_the_amount(store):
    async with at_the_app(store=store) as user:
        await user.press("l")
        await user.sees("The aim")
        assert lit(user) == "Draw from the stock"
        await user.press("s")
        assert lit(user) == "3♣ keeps 28"
        await user.press("enter")
        await user.sees("take it.", within=margin)
        await user.press("t", "enter")
        await user.sees("Next game")
        await user.press("enter")
        await user.sees("$5_")
        assert lit(user) == "Bet $5"


@in_a_loop
async def test_a_hint_marks_its_move_and_closing_it_keeps_the_amount(monkeypatch):
    advice = Mock(text="Bet seven.", detail="", move=Move.parse("bet 7"))
    monkeypatch.setattr(coach, "hint", lambda view, rivals: advice)
    async with at_the_app(table_of(None, "Bob:easy,Alice", decks=(BOB_WINS,))) as user:
        assert lit(user) == ""
        await user.press("h")
        await user.sees("$7_")
        assert lit(user) == "Bet $7"
        await user.press("escape")
        assert ("$7_" in user.screen, lit(user)) == (True, "")


@in_a_loop
async def test_the_lesson_says_what_the_cards_beside_it_show(store):
    first_game = [
        ("your A♥ and 7♥ make 18", "A♥ 7♥ 3♣", "Your score 18", "k"),
        ("allowed in a real game, but this time, draw from", "A♥ 7♥ 3♣", "Your score 18", "s"),
        ("The K♥! You always keep three cards, so throw", "A♥ 7♥ 3♣ K♥", "Best three 28", "3"),
        ("Bob threw the Q♥: take it.", "A♥ 7♥ K♥", "Your score 28", "t"),
        ("Throw the 7♥.", "A♥ 7♥ K♥ Q♥", "Best three 31", "2"),
        ("A 31 wins on the spot.", "A♥ K♥ Q♥", "Alice makes 31!", "enter"),
    ]
    async with at_the_app(store=store) as user:
        await user.press("l")
        for says, hand, score, key in first_game:
            await user.sees(says, within=margin)
            await user.sees(score)
            corners = " ".join(line[20:52] for line in user.lines[14:16])  # One card may be lifted.
            assert set(re.findall(r"\w[♠♥♦♣]", corners)) == set(hand.split())
            await user.press(key)
        await user.sees("2 of 3. Now for money.", within=margin)


@in_a_loop
async def test_every_word_of_the_lesson_fits_beside_the_table(store):
    keys = {"stock": "s", "take": "t", "knock": "k", "call": "c", "fold": "f"}
    async with at_the_app(store=store) as user:
        await user.press("l")
        for game in GAMES:
            for step in filter(lambda step: step.says, game.steps):
                await user.sees(step.says.format(rival="Bob"), within=margin)
                action, _, what = step.move.partition(" ")
                if action == "discard":
                    await user.press(str(user.app.opened.state.view.hand.index(*cards(what)) + 1))
                else:
                    await user.press(*keys.get(action, f"{what}{action[0]}"))
            await user.sees(game.ending.format(rival="Bob"), within=margin)
            await user.press("enter")
        await user.sees("Rung 1")


@in_a_loop
async def test_the_ladder_and_the_daily_deal_are_played_under_the_last_name(store):
    one_game(store, DEALT_31, "", "Zoë,Bob:easy")
    async with at_the_app(store=store) as user:
        await user.click("The ladder")
        await user.sees("Zoë has won 0 of 8 rungs.")
        rungs = [line for line in user.lines if "╟" in line]
        assert all(rung.name in line for rung, line in zip(RUNGS[::-1], rungs, strict=True))
        assert ["locked" in line for line in rungs] == [True] * 7 + [False]
        assert all(rung.plays in user.screen for rung in RUNGS)
        await user.press("enter")
        await user.sees("Rung 1")
        await user.press("e")
        await user.click("The daily deal")
        await user.sees("Game 1 of 10")
        assert "Hint" not in user.screen


@in_a_loop
async def test_a_puzzle_is_answered_beside_its_table():
    async with at_the_app() as user:
        await user.press("z")
        await user.sees("Skip this puzzle")
        await user.press(user.lines[-2].split()[0])
        await user.sees("Right!", "Not that.")
        await user.sees("enter Next puzzle")
        await user.sees("1 of 5 ✓ ○ ○ ○ ○", "1 of 5 ✗ ○ ○ ○ ○")


@in_a_loop
async def test_any_guides_offer_works_and_its_line_can_be_copied():
    class Party(Guide):
        title, done = "Party", False

        def says(self):
            return ["Danced [/]."] * self.done

        def share(self):
            return "a line for friends", ""

        def offers(self):
            yield Offer(Kind.GO_ON, "Dance", confirm="Now?"), lambda _: setattr(self, "done", True)

    table = table_of(None, decks=(DEALT_31,), games=1)
    table.set_guide(Party())
    table.begin(table.match)
    async with at_the_app(table) as user:
        await user.click("Dance")
        await user.click("Yes")
        await user.sees("Danced [/].")
        await user.click("Copy")
        assert user.app.clipboard == "a line for friends"
    assert user.app.opened.parting == ["a line for friends"]
