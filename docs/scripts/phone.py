"""Make docs/images/phone.png from the real server and page. Needs chromium on PATH."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parent.parent.parent
sys.path[:0] = [str(ROOT), str(ROOT / "tests")]

from support import stacked  # noqa: E402

from tests.browser.page.rig import CHROMIUM, QUIET, serving  # noqa: E402
from tests.browser.server.rig import play, table_of  # noqa: E402

DECK = stacked("9C 8C 2D", "KD 6D 3S", "7S KS JS", "AH KH 5C", then="JC QH")
MOVES = "bet 5, call, call, call, take, discard 2D, stock, discard QH, knock"


def photograph(port, chromium):
    alice, *_ = phones = table_of(port, "Alice", "Bob", "Carol", "Dave", preset="quick")
    play(phones, MOVES)
    size = {"width": 375, "height": 680}
    look = {"device_scale_factor": 2, "reduced_motion": "reduce", "color_scheme": "dark"}
    page = chromium.new_page(viewport=size, **look)
    page.add_init_script(f"localStorage['thirty-one key {alice.table}'] = '{alice.key}'")
    page.goto(f"http://127.0.0.1:{port}/?table={alice.table}")
    page.get_by_role("button", name="Stand").wait_for()
    # The deal is fixed only so that the picture repeats; a real game has no such notice.
    page.locator(".notes, .flag").evaluate_all("all => all.forEach((it) => it.remove())")
    page.screenshot(path=ROOT / "docs" / "images" / "phone.png")


if __name__ == "__main__":
    with TemporaryDirectory() as home, sync_playwright() as playwright:
        os.environ["THIRTY_ONE_HOME"] = home
        with serving(decks=(DECK,)) as port:
            photograph(port, playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET))
