"""Whose progress it is, on browsers that share a server."""

from playwright.sync_api import expect

from tests.browser.page.rig import button, hand, known, tap


def start_page(page):
    page.goto(page.url.partition("?")[0])
    tap(known(page), "Options")
    return page.get_by_label("Your name")


def test_blank_names_are_different_guests_who_can_take_a_name_later(visit, port, store):
    one, other = visit(port), visit(port)
    for page in (one, other):
        tap(page, "Options", "The daily deal")
        hand(page)
    guests = [start_page(page).get_attribute("placeholder") for page in (one, other)]
    assert guests[0] != guests[1]
    assert all(name.startswith("Guest ") for name in guests)
    with store.writing() as ledger:
        ledger.progress(guests[0], "ladder 1", True)
    start_page(one).press_sequentially("Ann")
    tap(one, "The ladder")
    expect(one.locator("main")).to_contain_text("Ann has won 1 of 8 rungs.")

    start_page(other).fill("ANN")
    tap(other, "The ladder")
    expect(other.get_by_role("alertdialog")).to_contain_text("The name ANN is taken")
    tap(other, "Play as ANN 2")
    expect(other.locator("main")).to_contain_text("ANN 2 has won 0 of 8 rungs.")
    expect(start_page(other)).to_have_value("ANN 2")


def test_someone_who_is_not_that_ann_is_told_why_and_offered_a_free_name(visit, port, store):
    with store.writing() as ledger:
        ledger.progress("Ann", "ladder 1", True)
    page = visit(port)
    start_page(page).fill("Ann")
    tap(page, "The ladder", "No")
    expect(page.get_by_role("alertdialog")).to_contain_text("someone else's games")
    tap(page, "Play as Ann 2")
    expect(page.locator("main")).to_contain_text("Ann 2 has won 0 of 8 rungs.")


def test_a_name_is_corrected_with_its_progress_or_changed_without(visit, port, store):
    with store.writing() as ledger:
        ledger.progress("Anm", "ladder 1", True)
    page = visit(port, stored={"name": "Anm"})
    start_page(page).fill("Ann")
    tap(page, "Correct my name", "Move them")
    expect(button(page, "Options")).to_have_text("Options for Ann")
    expect(button(page, "The ladder")).to_contain_text("Rung 2")
    page.get_by_label("Your name").fill("Sam")
    tap(page, "Change player")
    expect(button(page, "Learn to play It takes")).to_be_visible()
    assert store.progress("Ann")


def test_a_link_from_one_browser_gives_its_name_to_another(visit, port, store):
    with store.writing() as ledger:
        ledger.progress("Ann", "ladder 1", True)
    first = visit(port, stored={"name": "Ann"})
    tap(first, "Menu", "Use my name on another device")
    link = first.get_by_label("The link", exact=True).input_value()
    second = visit(port, link[link.index("?") :])
    tap(second, "Close", "The ladder Rung 2")
    expect(button(second, "Play rung 2")).to_be_visible()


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
