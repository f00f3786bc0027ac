"""Whose progress it is, on browsers that share a server."""

from playwright.sync_api import expect

from tests.browser.page.rig import button, hand, tap


def start_page(page):
    page.goto(page.url.partition("?")[0])
    return page.get_by_label("Your name")


def test_blank_names_are_different_guests_who_can_take_a_name_later(visit, port, store):
    one, other = visit(port), visit(port)
    for page in (one, other):
        tap(page, "The daily deal")
        hand(page)
    guests = [start_page(page).input_value() for page in (one, other)]
    assert guests[0] != guests[1]
    assert all(name.startswith("Guest ") for name in guests)
    with store.writing() as ledger:
        ledger.progress(guests[0], "ladder 1", True)
    start_page(one).fill("Ann")
    tap(one, "The ladder")
    expect(one.locator("main")).to_contain_text("Ann has won 1 of 8 rungs.")

    start_page(other).fill("ANN")
    tap(other, "The ladder")
    expect(other.get_by_role("alertdialog")).to_contain_text("Is that you?")
    tap(other, "Yes")
    expect(other.locator("main")).to_contain_text("has won 1 of 8 rungs.")
    start_page(other)
    tap(other, "Statistics")
    expect(other.get_by_role("dialog")).to_contain_text("Ann: 1 rung")
    tap(other, "Close", "The ladder")
    expect(button(other, "2. The Sprinter")).to_be_visible()


def test_a_browser_that_played_with_a_blank_name_before_stays_alice(visit, port, store):
    with store.writing() as ledger:
        ledger.progress("Alice", "ladder 1", True)
    page = visit(port, stored={"name": ""})
    tap(page, "The ladder")
    expect(page.locator("main")).to_contain_text("Alice has won 1 of 8 rungs.")


def test_a_link_opens_that_days_deal(visit, port):
    page = visit(port, "?daily=2026-03-01")
    tap(page, "Play the deal")
    expect(page.locator(".guide")).to_contain_text("2026-03-01")
