"""Matches played on the page."""

import json
import re
import shutil
import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect
from strange import PLACES, nonsense, speak_nonsense, with_a_new_offer
from support import ODD_NAMES, ROOT, stacked

from tests.browser.page.rig import (
    button,
    facing_a_bet,
    hand,
    has_turn,
    in_place_of,
    known,
    serving,
    settled,
    tap,
)
from tests.browser.server.rig import BROWSER, DECK, Phone, command, eventually, play, table_of
from thirtyone.browser.server import app


def test_two_browsers_play_a_match_through_a_reload_and_a_killed_server(visit, tmp_path):
    (file := tmp_path / "deck.txt").write_text("\n---\n".join([" ".join(map(str, DECK))] * 2))
    with command("--deck", file) as port:
        ann = visit(port)
        tap(ann, "Options")
        ann.get_by_label("Your name").fill("Ann")
        tap(ann, "Open a table")
        expect(ann.locator(".notice")).to_contain_text("The deck is stacked")
        invite = ann.get_by_label("Link to play", exact=True).input_value()
        sam = visit(port, invite.rpartition("/")[2])
        sam.get_by_label("Your name").fill("ann")
        sam.keyboard.press("Enter")
        tap(sam, "Play as ann 2")
        tap(ann, "Deal for 2")
        tap(sam, "Most", "Bet $100", "Bet $100")
        tap(ann, "Call $100", "Call $100")
        tap(sam, "Draw")
        expect(button(sam, "Discard the queen of diamonds")).to_be_visible()
        held = hand(sam)
        sam.reload()
        assert hand(sam) == held
    expect(sam.get_by_text("Connection lost")).to_be_visible()
    tap(sam, "Discard the queen of diamonds")
    expect(sam.get_by_text("“Discard Q♦” is waiting to be sent")).to_be_visible()
    with command("--deck", file, port=port):
        tap(ann, "Knock")
        tap(sam, "Stand")
        for page in (ann, sam):
            expect(page.get_by_role("heading", name="ann 2 wins the match")).to_be_visible()
        expect(ann.get_by_role("row", name="ann 2")).to_have_text(re.compile(r"\$200.*20\$200"))
        tap(ann, "Rematch", "Bet $1")


def test_a_game_is_played_by_keyboard_and_spoken(visit, port):
    ann, sam = facing_a_bet(visit, port, {"hints": "true"})

    def press(name):
        expect(target := button(ann, name)).to_be_enabled()
        for _ in range(30):
            if target.evaluate("it => it === document.activeElement"):
                return ann.keyboard.press("Enter")
            ann.keyboard.press("Tab")
        pytest.fail(f"Tab does not reach {name}")

    spoken = ann.get_by_role("log")
    expect(spoken).to_contain_text("Sam bets $5.")
    expect(spoken).to_contain_text("You hold ace of spades, 8 of spades, 3 of diamonds. Score 19.")
    press("Call")
    sam.until(has_turn).move("knock")
    press("Take")
    press("Hint")
    expect(ann.locator(".hint")).to_contain_text("3♦")
    expect(spoken).to_contain_text(ann.locator(".hint p").inner_text())
    ann.keyboard.press("Escape")
    expect(ann.locator(".hint")).to_have_count(0)
    assert len(hand(ann)) == 4
    ann.keyboard.press("Escape")
    press("Draw")
    press("Discard the queen")
    expect(spoken).to_contain_text("Sam wins the pot of $10 with 20, a gain of $5.")


def test_only_a_legal_amount_is_named_or_sent(visit, port):
    ann, sam = facing_a_bet(visit, port, {"chips": "2,000"})
    amount = ann.get_by_label("Amount in dollars")
    for typed in ("-3", "", "5", "7.5", "2001", "1e2", "1,5"):
        amount.fill(typed)
        amount.press("Enter")
        expect(button(ann, "Choose from $6 to $2,000")).to_be_disabled()
    for typed in ("１５", "١٥"):
        amount.fill(typed)
        expect(button(ann, "Raise to $15")).to_be_enabled()
    amount.fill("1,000")
    expect(button(ann, "Raise to $1,000")).to_be_enabled()
    amount.fill("$12")
    tap(ann, "Raise to $12")
    assert sam.until(has_turn).game["pot"] == 17


def test_a_refused_option_leaves_its_field_and_stops_the_deal(visit, port):
    ann, sam = table_of(port, "Ann", "Sam", start=False)
    page = in_place_of(visit, ann)
    page.get_by_text("Change single rules").click()
    chips = page.get_by_label("Start with")
    chips.fill("0")
    button(page, "Deal for 2").tap()
    expect(page.get_by_role("alert")).to_contain_text("must be a whole number")
    expect(chips).to_have_value("")
    assert sam.catch_up().game is None
    chips.fill("50")
    button(page, "Deal for 2").tap()
    assert sam.until(lambda it: it.game).game["seats"][0]["chips"] == 50


class Network:
    """Stands between a page and the server, and can lose what either says."""

    def __init__(self):
        self.deaf = self.mute = False
        self.lost = []

    def lay(self, page):
        page.route_web_socket("**/ws", self._join)

    def cut(self, page):
        while not any(json.loads(text).get("id") for text in self.lost):
            page.evaluate("0")  # Routes are served only while Playwright is being called.
        self.deaf = self.mute = False
        self._page.close()
        self._server.close()

    def _join(self, route):
        self._page, self._server = route, (server := route.connect_to_server())
        route.on_message(lambda text: self.lost.append(text) if self.mute else server.send(text))
        server.on_message(lambda text: self.lost.append(text) if self.deaf else route.send(text))


def test_a_move_that_came_too_late_is_said_not_to_have_been_made(visit, port):
    network, (ann, sam) = Network(), table_of(port, "Ann", "Sam")
    page = in_place_of(visit, sam, prepare=network.lay)
    network.mute = network.deaf = True
    tap(page, "Bet $1")
    expect(button(page, "Bet $1")).to_have_attribute("aria-busy", "true")
    expect(page.get_by_text(re.compile("Sending “Bet|“Bet .1” is waiting"))).to_be_visible()
    ann.friend(key=sam.key).move("bet 7")
    network.cut(page)
    expect(page.get_by_role("alert")).to_contain_text("Bet $1: the game has moved on")
    assert ann.catch_up().game["pot"] == 7


def test_sitting_down_with_the_answer_lost_leaves_no_ghost(visit, port):
    network, (ann,) = Network(), table_of(port, "Ann", start=False)
    page = visit(port, f"?table={ann.table}", stored={"name": "Sam"}, prepare=network.lay)
    expect(button(page, "Sit down")).to_be_visible()
    network.deaf = True
    tap(page, "Sit down")
    network.cut(page)
    expect(page.get_by_text("Waiting for the host")).to_be_visible()
    expect(page.locator(".toast")).to_have_count(0)
    seated = [(each["name"], each["away"]) for each in ann.catch_up().state["members"]]
    assert seated == [("Ann", False), ("Sam", False)]


def test_the_countdown_is_the_servers_after_a_reload(visit):
    with serving(decks=(DECK,)) as port:
        ann, sam = table_of(port, "Ann", "Sam")
        play([ann, sam], "bet 5, fold")
        page = in_place_of(visit, ann)
        countdown = page.locator(".countdown")
        expect(countdown).to_have_text(re.compile(r" 9(9[0-8]|[0-8]\d) s"))
        page.reload()
        assert 900 < int(countdown.inner_text().split()[-2]) < 999


def test_the_statistics_keep_up_and_close_with_no_server(visit):
    with serving(decks=(DECK,)) as port:
        page, sam = facing_a_bet(visit, port, stored={"browser": BROWSER})
        tap(page, "Call")
        sam.until(has_turn).move("knock")
        tap(page, "Stats")
        sam.friend(key=page.evaluate(f"localStorage['thirty-one key {sam.table}']")).move("stand")
        expect(page.get_by_role("row", name="Sam")).to_have_text([re.compile(r"\+\$5")] * 2)
    expect(page.get_by_text("Connection lost")).to_be_visible()
    tap(page, "Close")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_not_saved_is_shown_while_it_is_so(visit, port, home):
    page, _ = facing_a_bet(visit, port)
    with closing(sqlite3.connect(home / "thirty-one.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        tap(page, "Call")
        expect(page.get_by_role("heading")).to_contain_text("not saved")
        expect(page.locator(".trouble")).to_contain_text("not saved, because")
    expect(page.get_by_text("not saved")).to_have_count(0)


def test_a_seat_moves_to_a_new_phone_and_the_old_one_is_told(visit, port):
    old, sam = facing_a_bet(visit, port)
    new = sam.friend("Ann's new phone")
    tap(old, "Menu", "Move my seat to Ann's new phone")
    expect(old.get_by_role("alertdialog")).to_contain_text("Give your seat to Ann's new")
    tap(old, "Move my seat")
    expect(old.locator(".notice").first).to_have_text("Ann's seat has moved to another page.")
    assert new.catch_up().hand == ["AS", "8S", "3D"]


def test_odd_names_stay_text_and_a_latecomer_is_told_of_a_full_table(visit):
    names = [*ODD_NAMES, "W" * 20, "Ann"]
    with serving() as port:
        phones = table_of(port, *names)
        page = visit(port, f"?table={phones[0].table}")
        page.get_by_label("Your name").fill("Late")
        tap(page, "Sit down")
        expect(page.locator(".name")).to_have_text(names)
        expect(page.locator("svg.card")).to_have_count(1)  # the discard
        expect(page.locator(".notice")).to_contain_text("All 9 seats are taken")
        phones[0].do("end")
        expect(page.locator(".notice").last).to_contain_text(f"{names[0]} ended the match.")


def test_the_lesson_is_played_to_its_end(visit, port):
    page = visit(port)
    tap(page, "Learn to play", "Knock")
    guide = page.locator(".guide")
    expect(guide).to_contain_text(re.compile("The aim is.*That is allowed in a real game"))
    tap(page, "Draw")
    expect(button(page, "Discard the 3")).to_have_attribute("data-marked", "true")
    tap(page, "Discard the 3", "Take Q♥", "Discard the 7", "Next game")
    tap(page, "Bet $5", "Take 8♥", "Discard the king", "Knock", "Next game")
    tap(page, "Call", "Draw", "Discard the king", "Raise to $6", "Draw", "Discard the 2", "Fold")
    expect(guide).to_contain_text("That is the whole game")
    tap(page, "Stats")
    expect(page.get_by_role("dialog")).to_contain_text(re.compile("Practice.*lesson"))
    tap(page, "Close")
    tap(page, "Start the ladder")
    expect(guide).to_contain_text("Rung 1")
    page.goto(page.url.partition("?")[0])
    tap(page, "The ladder Rung 1", "1 The Novice")
    expect(guide).to_contain_text("Rung 1")


def test_a_seat_that_the_first_release_stored_opens(visit, home):
    home.mkdir()
    shutil.copy(ROOT / "tests/data/store-v1-table.sqlite3", home / "thirty-one.sqlite3")
    kept = json.loads((ROOT / "tests/data/browsers-v1.json").read_text(encoding="utf-8"))["Sam"]
    with serving() as port:
        page = visit(port, stored={key.removeprefix("thirty-one "): kept[key] for key in kept})
        expect(page.get_by_label("Your name")).to_have_value("Sam")
        tap(page, "Game ")
        assert hand(page) == ["8 of hearts", "7 of spades", "5 of clubs"]


def test_a_page_left_open_across_an_upgrade_reloads_into_its_seat(visit, monkeypatch):
    with serving(decks=(DECK,)) as port:
        page, _ = facing_a_bet(visit, port)
    welcome = app.welcome
    monkeypatch.setattr(app, "welcome", lambda *given: replace(welcome(*given), version="newer"))
    with serving(port=port):
        page.wait_for_event("load")
        assert hand(page) == ["ace of spades", "8 of spades", "3 of diamonds"]


def test_a_match_is_played_in_nonsense(visit, port, monkeypatch):
    speak_nonsense(monkeypatch)
    page, sam = facing_a_bet(visit, port, {"games": 1})
    tap(page, nonsense("Most"), nonsense("Raise to"))
    expect(page.get_by_role("alertdialog")).to_contain_text(nonsense("That is all your money"))
    tap(page, nonsense("Raise to"))
    sam.until(has_turn).do("call").move("knock")
    tap(page, nonsense("Take"), nonsense("Put it back"), nonsense("Stand"))
    expect(page.locator(".headline")).to_contain_text(nonsense("Sam wins the pot"))
    tap(page, nonsense("Rematch"))
    sam.until(lambda it: not it.game["over"])


def test_an_offer_of_a_new_kind_is_shown_in_its_place(visit, port, monkeypatch):
    for place in PLACES:
        with monkeypatch.context() as patch:
            taken = with_a_new_offer(patch, place)
            page, _ = facing_a_bet(visit, port)
            tap(page, *["Menu"] * (place == "menu"), "Do a jig")
            settled(page.get_by_role("alertdialog").get_by_text("Do a jig")).click()
            eventually(lambda: page.evaluate("0") or taken)  # noqa: B023


def test_what_is_on_screen_outlasts_a_reload_and_a_restart(visit):
    with serving(decks=(stacked("KH QH 2C", "AS KS 3D", then="QS 4D"),)) as port:
        page, sam = facing_a_bet(visit, port, {"games": 1})
        tap(page, "Call")
        sam.until(has_turn).do("take").move("discard 2C")
        tap(page, "Take 2♣")
        expect(button(page, "Put it back")).to_be_visible()
    tap(page, "Discard the ace")
    with serving(port=port):
        expect(page.locator(".latest")).to_contain_text("Round 2")
        sam = Phone(port, table=sam.table, key=sam.key).enter().do("bet", value=1)
        tap(page, "Fold", "Review the game", "Decision 3:", "Try again")
        page.reload()
        expect(button(page, "Back to the review")).to_be_visible()
    with serving(port=port):
        expect(page.locator(".notice").first).to_contain_text("“Try again” ended")
        expect(page.locator(".judgement")).to_contain_text("3 of 4")


def test_two_people_share_a_device_and_a_pasted_deck(visit, port):
    page = visit(port, stored={"name": "Alice"})
    tap(known(page), "Options", "Open a table")
    page.get_by_text("Stack the deck").click()
    page.get_by_label("Cards, top first").fill("AS AS")
    tap(page, "Use these cards")
    expect(page.locator(".notice").first).to_contain_text("line 1")
    file = {"name": "deck.txt", "mimeType": "text/plain", "buffer": "2♠ 3♥ 4♠".encode("utf-16")}
    page.get_by_label("Or a deck file").set_input_files(file)
    expect(page.get_by_text("(1 deck)")).to_be_visible()
    page.get_by_label("Add a person").press("Enter")
    tap(page, "Deal for 2")
    expect(button(page, "I am Bob")).to_be_visible()
    expect(page.locator("svg.card")).to_have_count(1)  # the discard
    tap(page, "I am Bob")
    assert hand(page)[:2] == ["2 of spades", "4 of spades"]


def test_back_closes_a_sheet_and_translated_text_is_left_alone(visit, port):
    page, _ = facing_a_bet(visit, port)
    expect(page.get_by_role("group", name="Your moves")).to_be_focused()
    translate = """it => { const font = document.createElement("font");
                           font.append("Coucher"); it.replaceChildren(font); }"""
    button(page, "Fold").evaluate(translate)
    tap(page, "Menu")
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    tap(page, "Stats", "Close")
    page.get_by_label("Amount in dollars").fill("7")
    expect(button(page, "Raise to $7")).to_be_visible()
    expect(button(page, "Coucher")).to_be_visible()
