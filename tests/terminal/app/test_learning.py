"""The review, and practice from the start screen."""

import threading

from rigs import BOB_DRAWS_31, BOB_WINS, DEALT_31, one_game
from support import cards

from tests.terminal.app.driver import at_the_app, in_a_loop, margin, moves, table_of
from thirtyone import coach
from thirtyone.practice.lesson_games import GAMES
from thirtyone.practice.rungs import RUNGS
from thirtyone.table import Guide, Kind, Offer

THROWS_AWAY_31 = "bet 20,call,take,discard AS,knock,stand"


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
    done, review_game = threading.Event(), coach.review_game
    slowly = lambda game, seat, rivals: (
        (game.number == 2 or done.wait(30)) and review_game(game, seat)
    )
    monkeypatch.setattr(coach, "review_game", slowly)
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
async def test_the_lesson_is_offered_once_and_only_to_a_newcomer(store):
    for offered in (True, False):
        async with at_the_app(store=store) as user:
            await user.app.workers.wait_for_complete()
            await user.settle()
            assert ("New to Thirty-One?" in user.screen) == offered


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
            corners = next(line for line in user.lines[14:] if "A♥" in line[20:52])
            assert corners[20:52].replace("▀", " ").split() == hand.split()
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
        await user.sees(RUNGS[0].plays[:20])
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
        await user.sees("Next puzzle")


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
