"""Ways to use the page as a person does. Most of its friends are `Phone`s, which are quicker."""

import re
import shutil

from tests.browser.server import rig
from tests.browser.server.rig import table_of
from thirtyone.table import Patience

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "reduced_motion": "reduce"}
UNHURRIED = Patience(move=1000, result=1000)


def serving(**settings):
    """A server at which nobody runs out of time, however slow the machine."""
    return rig.serving(patience=UNHURRIED, **settings)


def button(page, name):
    within = page.locator("dialog[open], body:not(:has(dialog[open]))").last
    start = re.compile(f"^{re.escape(name)}")
    folds = within.locator("summary", has_text=start)
    return within.get_by_role("button", name=start).or_(folds).first


def tap(page, *names):
    for name in names:
        settled(button(page, name)).click()


def settled(control):
    """It saves Playwright trying again and again."""
    control.and_(control.page.locator(":is(:enabled, a, summary):not([data-unsettled])")).wait_for()
    return control


def known(page):
    """Wait until the start page has heard about its player, which may rearrange it."""
    page.wait_for_function(
        "(it) => !localStorage[`${it} name`] || localStorage[`${it} home`]", arg="thirty-one"
    )
    return page


def hand(page):
    cards = page.get_by_role("group", name="Your hand").get_by_role("img")
    cards.first.wait_for()
    return [card.get_attribute("aria-label") for card in cards.all()]


def in_place_of(visit, phone, *, stored=None, **options):
    """A browser that holds the seat of `phone`, as the first release stored it."""
    seat = {f"key {phone.table}": phone.key, "table": phone.table}
    page = visit(phone.port, f"?table={phone.table}", stored=seat | (stored or {}), **options)
    page.get_by_role("button", name="Menu").wait_for()
    phone.close()
    return page


def facing_a_bet(visit, port, rules=None, **options):
    """Ann's page and Sam's phone, after he has bet $5."""
    ann, sam = table_of(port, "Ann", "Sam", **rules or {})
    sam.move("bet 5")
    return in_place_of(visit, ann, **options), sam


def has_turn(phone):
    return phone.game["to_move"] == phone.game["seat"]
