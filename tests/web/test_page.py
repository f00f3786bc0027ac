"""The page itself, in Chromium."""

import json
import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright
from support import ODD_NAMES, stacked

from tests.web.rig import CHROMIUM, DECK, QUIET, Phone, command, serving
from thirtyone.web import messages

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def visit(chromium):
    """Opens an address on a small phone of its own. No page may raise or break its policy."""
    faults = []
    with ExitStack() as stack:

        def visit(url, *, prepare=lambda page: None):
            size = {"width": 360, "height": 640}
            phone = stack.enter_context(
                chromium.new_context(viewport=size, reduced_motion="reduce")
            )
            page = phone.new_page()
            page.on("pageerror", lambda error: faults.append(error))
            page.on("console", lambda said: "Policy" in said.text and faults.append(said.text))
            prepare(page)
            page.goto(url)
            return page

        yield visit
    assert not faults


def button(page, name):
    return page.get_by_role("button", name=re.compile(f"^{re.escape(name)}"))


def tap(page, *names):
    for name in names:
        button(page, name).first.click()


def hand(page):
    cards = page.get_by_role("group", name="Your hand").get_by_role("img")
    cards.first.wait_for()
    return [card.get_attribute("aria-label") for card in cards.all()]


def host_at(visit, port, **options):
    page = visit(f"http://127.0.0.1:{port}/", **options)
    page.get_by_label("Your name").fill("Ann")
    tap(page, "Open a table")
    page.wait_for_url("**/?table=*")
    return page


def guest_of(host, port, name="Sam"):
    """A guest without a browser, which is quicker."""
    return Phone(port).do("enter", table=host.url.partition("=")[2], key="").do("sit", name=name)


def facing_a_bet(visit, port, **options):
    ann = host_at(visit, port, **options)
    sam = guest_of(ann, port)
    tap(ann, "Deal")
    sam.until(lambda it: it.game)
    sam.move("bet 5")
    return ann, sam


def test_three_browsers_play_a_match_through_a_reload_and_a_killed_server(visit, tmp_path):
    decks = [stacked("KH QH 2C", "2D 3H 4C", "AS 8S 3D", then="9C QD"), DECK]
    (file := tmp_path / "deck.txt").write_text("\n---\n".join(" ".join(map(str, d)) for d in decks))
    with command("--deck", file) as port:
        ann = host_at(visit, port)
        expect(ann.get_by_text("The deck is stacked")).to_be_visible()
        sam, kim = (visit(ann.get_by_label("Link to play", exact=True).input_value()) for _ in "12")
        for page, name in ((sam, "Sam"), (kim, "ann")):
            page.get_by_label("Your name").fill(name)
            tap(page, "Sit down")
            expect(
                page.get_by_text(re.compile("Waiting for the host|already called"))
            ).to_be_visible()
        tap(kim, "Sit down as ann 2")
        tap(ann, "Deal for 3")
        tap(sam, "Most", "Bet $100")
        tap(kim, "Call $100")
        tap(ann, "Call $100")
        tap(sam, "Draw")
        expect(button(sam, "Discard the")).to_have_count(4)
        held = hand(sam)
        sam.reload()
        assert hand(sam) == held
    expect(ann.get_by_text("Connection lost")).to_be_visible()
    with command("--deck", file, port=port):
        tap(sam, "Discard the queen of diamonds")
        tap(kim, "Knock")
        tap(ann, "Stand")
        tap(sam, "Stand")
        for page in (ann, sam, kim):
            expect(page.get_by_role("heading", name="Sam wins the match")).to_be_visible()
        tap(kim, "Stats")
        expect(kim.get_by_role("row", name="Sam")).to_contain_text("+$200")
        tap(kim, "Close", "Review match")
        expect(kim.get_by_role("img", name="Your chance at each decision")).to_be_visible()
        tap(ann, "Rematch")
        expect(button(sam, "Bet $1")).to_be_visible()


def test_the_computer_is_two_taps_away_and_gives_hints(visit, port):
    page = visit(f"http://127.0.0.1:{port}/")
    tap(page, "Easy", "Play the computer")
    assert hand(page) == ["ace of spades", "8 of spades", "3 of diamonds"]
    tap(page, "Hint")
    expect(page.locator(".hint")).to_contain_text(re.compile("call|fold|raise", re.I))


def test_a_double_tap_makes_one_move_and_a_pick_up_can_be_cancelled(visit, port):
    ann, sam = facing_a_bet(visit, port)
    expect(button(ann, "Raise to $6")).to_contain_text("costs $6")
    expect(button(ann, "Knock")).to_have_count(0)
    button(ann, "Call $5").dblclick()
    sam.until(lambda it: it.game["moves"])
    sam.move("stock")
    sam.move("discard QD")
    at = sam.game["at"]
    tap(ann, "Discard pile: queen of diamonds")
    expect(button(ann, "Discard the")).to_have_count(3)
    tap(ann, "Put it back")
    assert len(hand(ann)) == 3
    sam.catch_up()
    assert (sam.game["at"], sam.game["pot"]) == (at, "$10")
    tap(ann, "Take discard", "Discard the 3 of diamonds")
    sam.until(lambda it: it.game["discard"] == "3D")


def test_a_game_is_played_by_keyboard_and_spoken(visit, port):
    ann, sam = facing_a_bet(visit, port)

    def press(name):
        expect(target := button(ann, name).first).to_be_enabled()
        for _ in range(30):
            if target.evaluate("it => it === document.activeElement"):
                return ann.keyboard.press("Enter")
            ann.keyboard.press("Tab")
        pytest.fail(f"Tab does not reach {name}")

    spoken = ann.get_by_role("log")
    expect(spoken).to_contain_text("Sam bets $5.")
    expect(spoken).to_contain_text("You hold ace of spades, 8 of spades, 3 of diamonds. Score 19.")
    press("Call")
    sam.until(lambda it: it.game["moves"])
    sam.move("knock")
    press("Draw")
    press("Discard the queen")
    expect(spoken).to_contain_text("Sam wins the pot of $10 with 20, a gain of $5.")


def test_two_messages_back_to_back_still_reach_the_result(visit, port):
    lines = []

    def bunch(route):
        """Hold back the last but one state of the game, and deliver it with the last."""
        held = []

        def from_server(text):
            held.append(text)
            game = json.loads(text).get("game")
            if not game or not game["knock"] or game["result"]:
                while held:
                    route.send(held.pop(0))

        lines.append(route.connect_to_server())
        lines[-1].on_message(from_server)

    ann, sam = facing_a_bet(visit, port, prepare=lambda page: page.route_web_socket("**/ws", bunch))
    tap(ann, "Call")
    expect(ann.get_by_text("Waiting for Sam")).to_be_visible()
    sam.move("knock")
    lines[0].send(json.dumps({"type": "move", "at": sam.game["at"], "moves": ["stand"]}))
    expect(ann.locator(".result")).to_contain_text("Sam wins the pot")


def test_the_host_has_the_computer_play_for_someone_who_left(visit, port):
    ann = host_at(visit, port)
    guest_of(ann, port).close()
    tap(ann, "Deal for 2", "Let the computer play for Sam")
    expect(button(ann, "Fold")).to_be_visible()


def test_nine_odd_names_stay_text_and_fit_a_phone_and_a_tv(visit):
    names = [*ODD_NAMES, "W" * 20]
    with serving(seed=1) as port:
        ann = host_at(visit, port)
        _guests = [guest_of(ann, port, name) for name in names]
        tv = visit(ann.get_by_label("Link to watch, for a TV", exact=True).input_value())
        tv.set_viewport_size({"width": 1280, "height": 720})
        tap(ann, "Deal for 9")
        expect(ann.locator(".name")).to_have_text([*names, "Ann"])
        expect(tv.locator(".name")).to_have_text(["Ann", *names])
        expect(tv.locator("svg.card")).to_have_count(1)  # the discard
        for page in (ann, tv):
            size = page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]")
            assert size == list(page.viewport_size.values())


def test_a_page_left_open_across_an_upgrade_reloads_and_keeps_the_name(visit, monkeypatch):
    with serving() as port:
        page = host_at(visit, port)
    welcome = messages.welcome
    monkeypatch.setattr(messages, "welcome", lambda settings, _: welcome(settings, "newer"))
    with serving(port=port):
        page.wait_for_event("load")
        expect(page.get_by_text("you · host")).to_be_visible()
        page.get_by_role("link", name="Thirty-One").click()
        expect(page.get_by_label("Your name")).to_have_value("Ann")
