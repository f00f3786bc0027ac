"""All that one device can do."""

import datetime
import re

import pytest
from playwright.sync_api import expect

from tests.browser.page.rig import button, hand, tap
from tests.browser.page.test_play import test_the_lesson_is_played_to_its_end  # noqa: F401
from tests.website import samples
from tests.website.rig import (
    Coach,
    play_until,
    sit_down_together,
    stack,
    wait_until_installed,
    with_script,
)
from thirtyone.practice.daily import decks_of, par_of

ENDLESS_GRADE = """
addEventListener("message", ({ ports }) => {
  if (self.name !== "grader" || !ports.length) return;
  new BroadcastChannel("grade").postMessage(null);
  self.onmessage = null;
});"""
SET_HIDDEN = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_two_people_play_a_stacked_match_through_a_reload_and_a_lost_network(visit, host):
    page = visit()
    sit_down_together(page)
    assert hand(page) == ["ace of spades", "8 of spades", "king of clubs"]
    tap(page, "Most", "Bet $100", "Bet $100")
    expect(button(page, "I am Alice")).to_be_visible()
    expect(page.get_by_role("img", name=re.compile("of (spades|hearts|clubs)"))).to_have_count(0)
    wait_until_installed(page)
    host.withheld = ("",)
    page.reload()
    tap(page, "I am Alice", "Call $100", "Call $100", "I am Bob", "Knock", "I am Alice", "Stand")
    expect(page.get_by_role("heading", name="Bob wins the match")).to_be_visible()
    assert max(host.sent[name] / len(host.files[name]) for name in host.sent) == 1


def test_a_deck_file_gets_the_readers_messages_and_friends_are_told_of_the_server(visit):
    page = visit()
    tap(page, "Options", "Set up a table")
    expect(page.get_by_text("need a server")).to_contain_text("thirty-one serve --lan")
    tap(page, "Stack the deck")
    for text, shown in [("A♠ K♥\nA♠", "line 2"), ("A♠ K♥", "The deck is stacked")]:
        file = {"name": "deck.txt", "mimeType": "text/plain", "buffer": text.encode("utf-16")}
        page.get_by_label("Or a deck file").set_input_files(file)
        expect(page.locator(".toast, .notice").filter(has_text=shown)).to_be_visible()


def test_after_one_visit_the_expert_and_the_coach_work_offline(visit, host, grading):
    page = visit()
    wait_until_installed(page)
    host.withheld = ("",)
    page.reload()
    tap(page, "Menu")
    expect(page.get_by_text("Ready to play offline")).to_be_visible()
    tap(page, "Close")
    tap(page, "Options", "Puzzles")
    expect(page.locator(".guide")).to_contain_text("From a made-up game")
    page.goto(host.url)
    tap(page, "Options", "Set up a table", "Add a computer player: expert")
    stack(page, "KS KH QS QH 5S JH 2D")
    tap(page, "Deal for 2", "Hint")
    expect(page.locator(".hint p").first).to_contain_text(re.compile("^(Call|Raise)"))
    tap(page, "Fold", "Review", "Try again")
    expect(button(page, "Back to the review")).to_be_visible()


def test_grading_waits_while_the_page_is_hidden_and_no_hint_waits_for_it(visit, host, grading):
    host.files = with_script(host.files, "coach-worker.js", ENDLESS_GRADE)
    page = visit(script='new BroadcastChannel("grade").onmessage = () => { window.graded = true; }')
    tap(page, "Options", "Set up a table", "Add a computer player: medium")
    stack(page, "KS KH QS QH 5S JH 2D 3C")
    page.evaluate(SET_HIDDEN, True)
    tap(page, "Deal for 2", "Call")
    expect(button(page, "Draw")).to_be_enabled()
    tap(page, "Hint")
    expect(page.locator(".hint p").first).to_contain_text(re.compile("^(Knock|Draw)"))
    assert not page.evaluate("window.graded")
    page.evaluate(SET_HIDDEN, False)
    page.wait_for_function("() => window.graded")
    tap(page, "Draw")
    expect(button(page, "Discard the 3")).to_be_enabled()
    tap(page, "Hint")
    expect(page.locator(".hint p").first).to_contain_text(re.compile("^Discard"))


def test_a_link_opens_a_daily_deal_whose_line_ends_with_that_link(visit, host):
    day = datetime.date.today()
    page = visit(query=f"?daily={day}")
    tap(page, "Play the deal")
    play_until(page, "See your score")
    tap(page, "See your score")
    line = page.get_by_role("textbox", name="Your line for friends").input_value()
    assert line.endswith(f" {host.url}?daily={day}")
    expect(page.locator("main")).to_contain_text(
        re.compile(rf"par is .?\${abs(sum(par_of(day, decks_of(day))))}\b")
    )


def test_the_daily_deal_the_expert_and_the_coach_are_those_of_cpython(visit, host):
    coach = Coach(visit(), host)
    for name, count in {"daily": 2, "moves": 20, "hints": 3}.items():
        for number in range(count):
            assert coach.sample(name, number) == getattr(samples, name)(number), (name, number)


@pytest.mark.parametrize(
    ("missing", "named"), [("WebAssembly", "WebAssembly"), ("Worker", "web workers")]
)
def test_a_browser_is_told_what_it_lacks(visit, missing, named):
    page = visit(script=f"delete window.{missing}")
    expect(page.get_by_role("alert")).to_contain_text(f"needs {named}, which this browser lacks")
