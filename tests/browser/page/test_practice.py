"""The daily result, puzzles, form and hints, as the page draws them."""

import datetime
import re

import msgspec
from playwright.sync_api import expect
from rigs import one_game
from support import stacked

from tests.browser.page.rig import button, facing_a_bet, hand, in_place_of, serving, tap
from tests.browser.server.rig import Phone
from thirtyone import Rules
from thirtyone.stats.form import form_of

SHARE_SHEET = "navigator.share = async ({ text }) => { window.shared = text; }"


def give_up_every_game(phone):
    habits = {"ready": "", "fold": "", "bet": 1, "knock": "", "stand": ""}
    while not phone.until(lambda it: it.game["over"] or {*habits} & {*it.offers}).game["over"]:
        kind = next(kind for kind in habits if kind in phone.offers)
        phone.do(kind, value=habits[kind]).catch_up()


def test_the_daily_result_follows_the_last_game_and_leads_to_past_deals(visit, port):
    today = datetime.date.today()
    phone = Phone(port).open(practice="daily", date=str(today))
    page = in_place_of(
        visit,
        phone,
        stored={"browser": phone.browser},
        prepare=lambda page: page.add_init_script(SHARE_SHEET),
    )
    hand(page)
    give_up_every_game(phone.friend(key=phone.key))
    tap(page, "See your score", "Share")
    squares = page.get_by_role("list", name="Each game against par").locator("b")
    gaps = [int(text.replace("$", "")) for text in squares.all_inner_texts()]
    score = page.locator(".giant").inner_text()
    assert (len(gaps), sum(gaps)) == (10, int(score.replace("$", "")))
    assert re.match(
        rf"Thirty-One {today}: .* against par.*\?daily={today}", page.evaluate("shared")
    )
    days = page.get_by_role("button", name=re.compile("not played|against par"))
    expect(days).to_have_count(28)
    expect(days.last).to_contain_text(score)
    days.nth(26).click()
    expect(page.locator(".guide")).to_contain_text(str(today - datetime.timedelta(1)))


def test_a_puzzle_is_counted_in_its_set_and_then_awaits_no_move(visit, port, store):
    deck = stacked("AS KS 2H", "7C 8C 9C", then="QS")  # Ann could take the queen for 31.
    one_game(store, deck, "knock,stand", "Bob,Ann", rules=Rules(betting="none", ante=20))
    page = visit(port, stored={"name": "Ann"})
    tap(page, "Puzzles")
    expect(page.locator(".guide")).to_contain_text("1 of 5")
    expect(page).to_have_title("Your turn · Thirty-One")
    tap(page, "Knock")
    expect(page.locator(".guide").get_by_role("img")).to_have_accessible_name("missed")
    expect(page.locator(".prompt")).to_have_text("You can try another move.")
    expect(page).to_have_title("Thirty-One")
    tap(page, "Next puzzle")
    expect(page.locator(".guide")).to_contain_text("2 of 5")


def test_a_hint_marks_its_move_and_sets_its_amount(visit):
    with serving(decks=(stacked("2H 3C 4D", "AS KS 9S"),)) as port:
        page, _ = facing_a_bet(visit, port, {"hints": "true"})
        page.get_by_label("Amount in dollars").fill("7")
        tap(page, "Hint")
        expect(button(page, "Why?")).to_be_visible()
        advice = re.match(r"Raise to \$\d+", page.locator(".hint p").inner_text())[0]
        expect(page.locator(".moves .primary")).to_have_text([advice])


def test_form_is_charted_against_the_levels_and_leads_to_puzzles_on_a_habit(visit, port):
    moves = [{"habit": "", "cost": 0}] * 9 + [{"habit": "knocking early", "cost": 3}]
    form = form_of("Ann", [("money", moves)] * 16)
    page = visit(port, stored={"name": "Ann"})
    none = {"games": 0}
    saved = {"money": none, "lives": none, "progress": [], "form": [msgspec.to_builtins(form)]}
    shown = {"sheet": "stats", "stats": {"saved": saved, "trouble": ""}}
    page.evaluate("async (it) => (await import('./page/store.js')).update(it)", shown)
    expect(page.locator(".giant")).to_have_text("90")
    expect(page.get_by_role("figure")).to_contain_text(f"expert {form.levels[-1].figure}")
    tap(page, "Puzzles on knocking early")
    expect(page.locator("main")).to_contain_text("knocking early")
