"""Every control is tapped twice, and the second tap does nothing wherever it lands."""

import json
import time

import pytest
from playwright.sync_api import expect
from support import stacked

from tests.browser.page.rig import (
    button,
    facing_a_bet,
    has_turn,
    in_place_of,
    known,
    serving,
    settled,
)
from tests.browser.server.rig import DECK, table_of

BETWEEN_TAPS = 0.2
COUNT_TAPS = """
addEventListener("click", ({ target }) => {
  if (target.closest("button, a, summary") || target.matches("dialog")) window.taken++;
});
window.taken = 0;
"""
SETTLED = """() => !document.querySelector("[data-unsettled], .sending")"""


class Thumb:
    """Taps twice. The second tap is held back until the page shows what the first did, and has
    settled, but it bears the time at which the thumb came down: as on a phone that is busy."""

    def __init__(self):
        self.taken = []

    def hold(self, page):
        self.page, self._screen = page, page.context.new_cdp_session(page)
        page.add_init_script(COUNT_TAPS)
        page.on("websocket", self._listen)

    def __call__(self, *controls):
        for control in controls:
            target = settled(button(self.page, control) if isinstance(control, str) else control)
            target.scroll_into_view_if_needed()
            box, taken = target.bounding_box(), self.page.evaluate("taken")
            spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
            first = time.time()
            for count, when in enumerate((first, first + BETWEEN_TAPS), 1):
                for kind in ("mousePressed", "mouseReleased"):
                    press = {"type": kind, "button": "left", "clickCount": count, "timestamp": when}
                    self._screen.send("Input.dispatchMouseEvent", press | spot)
                self.page.wait_for_function(SETTLED, polling=100)
            assert self.page.evaluate("taken") == taken + 1, control

    def _listen(self, socket):
        socket.on("framesent", lambda text: self.taken.append(json.loads(text).get("kind")))


@pytest.fixture
def twice():
    return Thumb()


def names(phone):
    return [member["name"] for member in phone.catch_up().state["members"]]


def test_on_the_start_page_and_against_the_computer(visit, port, twice):
    page = visit(port, prepare=twice.hold)
    twice("Options", "Pub", "Standard", "Easy", "How to play", "Close", "Menu", "Slow")
    twice(*page.get_by_role("switch").all())
    expect(page.get_by_role("switch", checked=True)).to_have_count(5)
    twice("Close", "Play the computer")
    expect(page.get_by_role("alert")).to_have_count(0)
    twice("Hint")
    expect(button(page, "Why?")).to_be_visible()  # The box moves as its words arrive.
    twice("Close the hint", "Half pot", "Raise to", "Stats", "Close")
    assert twice.taken.count("raise") == 1


def test_in_the_lobby(visit, port, twice):
    ann, sam, *_guests = table_of(port, "Ann", "Sam", "Kim", "Lee", start=False)
    page = in_place_of(visit, ann, prepare=twice.hold)
    twice("Scat", page.get_by_text("Change single rules"), "Copy: Link to play")
    twice("Remove Kim", "Cancel", "Remove Kim", "Remove Kim")
    assert names(sam) == ["Ann", "Sam", "Lee"]
    adder = button(page, "Add a computer player: easy")
    adder.scroll_into_view_if_needed()
    place = adder.bounding_box()
    twice(adder, adder)
    assert (len(names(sam)), adder.bounding_box()) == (5, place)
    twice(f"Remove {names(sam)[3]}", "Sit the next out", "Deal me in", "Deal for 4")
    twice("Menu", "End the match", "End the match", "Leave", "Leave")
    assert names(sam)[:2] == ["Sam", "Lee"]


def test_letting_the_computer_play_hands_no_seat_over(visit, port, twice):
    ann, sam = table_of(port, "Ann", "Sam")
    late = ann.friend("Late")
    sam.close()
    in_place_of(visit, ann, prepare=twice.hold)
    twice("Let the computer play for Sam")
    assert late.catch_up().game["seat"] is None
    twice("Menu", "Give Sam's seat to Late", "Give Sam's seat to Late")
    assert late.catch_up().hand == ["KH", "QH", "2C"]


def test_sitting_down_and_coming_back(visit, port, twice):
    (ann,) = table_of(port, "Ann", start=False)
    page = visit(port, f"?table={ann.table}", stored={"name": "Sam"}, prepare=twice.hold)
    twice("Sit down")
    ann.do("start")
    page.goto("about:blank")
    ann.until(lambda it: "stand_in" in it.offers).do("stand_in", "Sam")
    page.go_back()
    expect(page.locator(".notes")).to_contain_text("The computer is playing for you.")
    twice("I'm back")
    assert not ann.catch_up().member("Sam")["stand_in"]
    page.goto(f"http://127.0.0.1:{port}/")
    known(page)
    twice("Options", "The ladder", "1 The Novice")
    assert twice.taken.count("rung") == 1


def test_in_a_match_and_its_review(visit, twice):
    with serving(decks=(stacked("KH QH 2C", "AS KS 3D", then="9C 4D QS"), DECK)) as port:
        page, sam = facing_a_bet(visit, port, {"games": 2}, prepare=twice.hold)
        twice("Call")
        sam.until(has_turn).do("stock").move("discard 4D")
        twice("Discard pile", "Put it back", "Take 4♦", "Put it back", "Stock")
        twice("Discard the queen of spades")  # which throws a 31 away
        sam.until(has_turn).move("bet 1")
        twice("Fold", "Review the game", "Decision 1:", "Next", "Previous", "Decision 3:")
        expect(page.locator(".judgement")).to_contain_text("Mistake")
        expect(page.get_by_role("definition").nth(1)).to_contain_text("3♦")
        twice("Next mistake", "Try again", "Back to the review", "Close", "Next game")
        sam.do("ready")
        twice("Bet $1")
        sam.until(has_turn).move("call")
        twice("Knock")
        sam.until(has_turn).move("stand")
        twice("Review the match", "Game 1", "Close", "Rematch")
        sam.until(lambda it: not it.game["over"])
