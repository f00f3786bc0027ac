"""The terminal app's keys, and the phone's Back."""

from playwright.sync_api import expect
from support import stacked

from tests.browser.page.rig import button, facing_a_bet, hand, has_turn, serving, settled, tap


def press(page, *steps):
    """Each step is a key, or `key: the button that it brings`."""
    for step in steps:
        key, _, brings = step.partition(": ")
        page.keyboard.press(key)
        if brings:
            settled(button(page, brings))


def test_a_game_and_its_review_take_a_key_a_move(visit, port):
    ann, sam = facing_a_bet(visit, port, {"hints": "true"})
    press(ann, "p: Raise to $15", "ArrowUp: Raise to $20", "1", "2: Raise to $12", "R")
    assert sam.until(has_turn).game["pot"] == 17
    sam.do("call").move("knock")
    settled(button(ann, "Stand"))
    press(ann, "t: Put it back", "h: Why?", "Escape")
    expect(ann.locator(".hint")).to_have_count(0)
    press(ann, "Escape: Stand", "s: Discard the", "3: Next game")
    assert hand(ann) == ["ace of spades", "8 of spades", "queen of diamonds"]
    press(ann, "r: Close", "Escape: Next game", "Enter")
    sam.do("ready").until(lambda it: not it.game["result"])


def test_the_keys_are_listed_and_can_be_turned_off(visit, port):
    ann, sam = facing_a_bet(visit, port)
    press(ann, "?")
    expect(ann.get_by_role("dialog")).to_contain_text("cfknCall, fold, knock, stand")
    press(ann, "f")
    settled(ann.get_by_role("switch")).click()
    tap(ann, "Close")
    press(ann, "f")
    tap(ann, "Call")
    assert sam.until(has_turn).game["pot"] == 10


def test_back_closes_one_thing_at_a_time_and_keeps_the_table(visit):
    with serving(decks=(stacked("2H 3C 4D", "AS KS 9S"),)) as port:  # Folding 30 is a mistake.
        ann, _ = facing_a_bet(visit, port)
        table = ann.url
        tap(ann, "Fold", "Review the game", "Try again", "Menu")
        for uncovered in ("Back to the review", "Try again", "Next game"):
            ann.go_back()
            settled(button(ann, uncovered))
        tap(ann, "Review the game", "Close")
        settled(button(ann, "Next game"))
        assert (ann.url, ann.evaluate("history.state")) == (table, None)
