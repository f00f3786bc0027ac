"""The start page, and the statistics that it leads to."""

import json
import re

from playwright.sync_api import expect

from tests.browser.page.rig import button, hand, settled, tap
from tests.browser.server.rig import BROWSER, GAME, Phone, play, table_of

ANN = {"name": "Ann", "browser": BROWSER}


def test_a_newcomer_learns_or_plays_a_match_with_an_end(visit, port):
    page = visit(port)
    shown = ["Learn to play", "Play the computer", "How to play", "Menu"]
    expect(page.get_by_role("button")).to_contain_text(shown)
    expect(page.get_by_role("button")).to_have_count(len(shown))
    tap(page, "Play the computer")
    expect(page.get_by_role("heading")).to_contain_text("Game 1 of 5")


def test_the_choices_are_remembered_and_a_second_match_does_not_hide_the_first(visit, port):
    page = visit(port)
    tap(page, "Options", "Quick", "Easy")
    page.get_by_label("Your name").fill("Ann")
    page.keyboard.press("Enter")
    assert hand(page) == ["ace of spades", "8 of spades", "3 of diamonds"]
    expect(page.get_by_role("heading")).to_contain_text("Ante $2, doubles in game 6")
    tap(page, "Fold")
    settled(button(page, "Next game"))
    first = page.url
    page.keyboard.press("e")
    tap(page, "Play the computer Quick · Easy", "Fold")
    settled(button(page, "Next game"))
    page.keyboard.press("e")
    matches = page.get_by_role("navigation", name="Unfinished").get_by_role("button")
    expect(matches).to_have_text([re.compile(r"Game 2 against Bob Ann \$98")] * 2)
    settled(matches.last).click()
    page.wait_for_url(first)


def test_the_last_answer_is_shown_until_the_next_comes_and_fits_a_small_phone(visit, port):
    home = Phone(port).ask("home", name="Ann", date="2026-03-01", tables=[])["home"]
    match = {"title": f"Game 9 against {'Maximiliana, ' * 8}", "standing": "Ann $1, " * 9}
    home |= {
        "newcomer": False,
        "unfinished": [match | {"match": n, "table": ""} for n in range(20)],
        "today": {"date": "2026-03-01", "score": 12, "in_streak": True},
        "puzzles": 7,
        "form": home["form"] | {"needed": 0, "figure": 94},
    }

    def greeted_only(route):
        server = route.connect_to_server()
        route.on_message(lambda text: '"home"' in text or server.send(text))

    page = visit(
        port,
        stored=ANN | {"home": json.dumps(home)},
        prepare=lambda page: page.route_web_socket("**/ws", greeted_only),
    )
    tiles = page.get_by_role("navigation", name="Your progress").get_by_role("button")
    # That score was another day's.
    expect(tiles).to_contain_text(["Play", "Rung 1", "7 waiting", "94 sound moves in 100"])
    expect(page.get_by_role("button", name="Game 9")).to_have_count(20)
    assert page.locator("main").evaluate("it => it.scrollHeight") == 640


def test_with_no_server_to_ask_the_kept_answer_follows_the_play(visit, port):
    def as_on_the_site(route):
        server = route.connect_to_server()
        server.on_message(
            lambda text: route.send(text.replace('"friends":true', '"friends":false'))
        )

    page = visit(port, prepare=lambda page: page.route_web_socket("**/ws", as_on_the_site))
    kept = "(title) => localStorage['thirty-one home']?.includes(title)"
    tap(page, "Play the computer", "Call")
    page.wait_for_function(kept, arg="Game 1 against")
    tap(page, "Knock")
    page.wait_for_function(kept, arg="Game 2 against")


def test_the_statistics_have_the_rivals_the_graph_and_each_matchs_review(visit, port):
    phones = table_of(port, "Ann", "Sam", games=2)
    play(phones, GAME)
    for phone in phones:
        phone.do("ready")
    phones[0].until(lambda it: not it.game["result"])
    play(phones, "bet 3, fold")
    page = visit(port, stored=ANN)
    tap(page, "Your form")
    sheet = page.get_by_role("dialog")
    expect(sheet.get_by_role("rowheader")).to_have_text(["Ann", "Sam"])
    expect(sheet.get_by_role("figure")).to_contain_text("What Ann has won")
    expect(sheet.get_by_role("region", name="Your form")).to_contain_text("more moves")
    tap(page, "Review Ann and Sam")
    expect(page.get_by_role("heading").first).to_contain_text("Review of game")
    expect(page.get_by_role("group", name="Games").get_by_role("button")).to_have_count(2)
