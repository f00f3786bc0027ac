"""Make docs/images/phone.png from the real server and page. Needs chromium on PATH."""

import shutil
import threading
from pathlib import Path

from playwright.sync_api import sync_playwright

from thirtyone.engine import DECK, Card
from thirtyone.web import Address, Settings, listen, make_server

PICTURE = Path(__file__).parent.parent / "images" / "phone.png"
# Bob, Carol, Dave and Alice are dealt in turn; then come the discard and the stock.
TOP = "9C KD 7S AH 8C 6D KS KH 2D 3S JS 5C JC QH"
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def photograph(url, playwright):
    chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
    size = {"width": 375, "height": 720}
    pages = []
    for name in ("Alice", "Bob", "Carol", "Dave"):
        page = chromium.new_page(viewport=size, device_scale_factor=2, reduced_motion="reduce")
        page.goto(pages[0].url if pages else url)
        page.get_by_label("Your name").fill(name)
        tap(page, "Sit down" if pages else "Open a table")
        page.get_by_text("At the table").wait_for()
        pages.append(page)
    alice, bob, carol, dave = pages
    tap(alice, "Deal for 4")
    bob.get_by_label("Amount in dollars").fill("5")
    tap(bob, "Bet")
    for page in (carol, dave, alice):
        tap(page, "Call")
    tap(bob, "Take discard", "Discard the 2")
    tap(carol, "Draw", "Discard the queen")
    tap(dave, "Knock")
    alice.get_by_text("Your last turn").first.wait_for()
    # The deal is fixed only so that the picture repeats; a real game has no such notice.
    alice.locator(".notice").evaluate("notice => notice.remove()")
    alice.screenshot(path=PICTURE)


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=name).first.click()


def main():
    top = [Card.parse(card) for card in TOP.split()]
    deck = (*top, *(card for card in DECK if card not in top))
    with listen(0) as socket, sync_playwright() as playwright:
        address = Address(socket.getsockname()[1])
        server = make_server(Settings(address=address, decks=(deck,)), None)
        threading.Thread(target=server.run, args=([socket],), daemon=True).start()
        photograph(address.url, playwright)


if __name__ == "__main__":
    main()
