"""What the site sends, and how soon it starts and answers a tap, a hint or a review, in Chromium.

    python benchmarks/site.py [DATES]

It also compares the daily deal and its par with CPython's on so many dates (30), and as many
games between experts and their hints. Needs the `test` extra, npm, and chromium on PATH.
"""

import gzip
import re
import sys
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parent.parent
sys.path[:0] = [str(ROOT), str(ROOT / "tests")]

from tests.browser.page.rig import CHROMIUM, PHONE, QUIET, button, hand, tap  # noqa: E402
from tests.website import samples  # noqa: E402
from tests.website.host import Host  # noqa: E402
from tests.website.rig import Coach, wait_until_installed  # noqa: E402
from thirtyone import hint  # noqa: E402
from website import packages  # noqa: E402
from website.build import build  # noqa: E402

STARTS, TAPS, REVIEWS = 5, 50, 5
THINKING = 2000
"""Milliseconds that a person takes over a move, or to read a result."""
MOVES = re.compile(r"^(Call \$\d$|Bet|Fold|Draw|Stand|Discard the|Next game)")
BARE = {
    "index.html": b"<script>new Worker('bare.js', { type: 'module' }).onmessage = "
    b"() => { window.started = true; }</script>",
    "bare.js": b"import { loadPyodide } from './pyodide.mjs'; "
    b"loadPyodide().then(() => postMessage(0))",
}
# From each click to the frame that shows its answer, and whether the coach was at work.
TIME_TAPS = """
[window.taps, window.reviews] = [[], []];
let [state, click, asked] = [{}, null, 0];
const busy = () => Boolean(state.hint?.working || state.reviewed?.length < state.review?.total);
addEventListener("click", ({ timeStamp }) => {
  [click, asked] = [[timeStamp, busy()], timeStamp];
}, true);
window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => {
      const message = JSON.parse(data.text ?? "{}");
      Object.assign(state, message.changed);
      if (asked && state.review && !busy()) {
        const since = asked;
        asked = 0;
        requestAnimationFrame(() => reviews.push(performance.now() - since));
      }
      if (message.type !== "state" || !message.id || !click) return;
      const [since, coaching] = click;
      click = null;
      requestAnimationFrame(() => taps.push([performance.now() - since, coaching]));
    });
  }
};
localStorage["thirty-one pace"] = "instant";
"""


def timed(work):
    start = perf_counter()
    work()
    return perf_counter() - start


def moves(page):
    ready = page.locator("button:enabled:not([data-unsettled], [aria-busy])")
    return page.get_by_role("button", name=MOVES).and_(ready)


def sizes(page, host):
    def sent(without=()):
        names = [name for name in host.sent if not name.startswith(without)]
        packed = {name: len(gzip.compress(host.files[name], 6)) for name in names}
        return sum(packed[name] * host.sent[name] / len(host.files[name]) for name in names)

    host.withheld = ("numpy",)
    page.goto(host.url)
    tap(page, "Play the computer")
    hand(page)
    start_page = sent(("wasm", "library", "game", "pyodide"))
    print(f"The start page and its workers: {start_page / 1e3:.0f} KB")
    print(f"Before the first game: {sent() / 1e6:.1f} MB")
    host.withheld = ()
    wait_until_installed(page)
    print(f"In all: {sent() / 1e6:.1f} MB")


def starts(page, host):
    def ours():
        page.goto(host.url)
        tap(page, "Play the computer")
        page.wait_for_function("() => document.querySelector('.hand')")

    def pyodides():
        page.goto(bare.url)
        page.wait_for_function("() => window.started")

    runtime = {file.name: file.read_bytes() for file in packages.pyodide().iterdir()}
    times = {ours: [], pyodides: []}
    with Host(runtime | BARE) as bare:
        for _ in range(STARTS + 1):
            for start, seconds in times.items():
                page.goto(f"{host.url}licences.txt")
                page.wait_for_timeout(2000)  # for the last page's workers to end
                seconds.append(timed(start))
    site, alone = (median(seconds[1:]) for seconds in times.values())
    print(f"To the first deal: {site:.2f} s; bare Pyodide: {alone:.2f} s; {site / alone:.2f} times")


def taps(page, host):
    page.goto(host.url)
    tap(page, "Options", "Expert", "Standard", "Play the computer")
    while page.evaluate("taps.length") < TAPS:
        moves(page).first.wait_for()
        if button(page, "Next game").is_visible():
            if button(page, "Review").is_visible():
                tap(page, "Review")
                page.locator("main.review").wait_for()
                page.keyboard.press("Escape")
            tap(page, "Next game")
            continue
        tap(page, "Hint")
        moves(page).last.click()
        page.wait_for_function("() => !document.querySelector('.sending')")
    found = page.evaluate("taps")[1:]
    for title, coaching in (("Taps", False), ("Taps while the coach works", True)):
        times = [time for time, busy in found if busy == coaching]
        usual, most = median(times), quantiles(times, n=20, method="inclusive")[-1]
        print(
            f"{title} ({len(times)}): median {usual:.0f} ms, 95% {most:.0f}, all {max(times):.0f}"
        )


def reviews(page, host):
    """Games at a person's pace, in which the coach grades each move in the background."""
    page.goto(host.url)
    tap(page, "Options", "Medium", "Standard", "Play the computer")
    while page.evaluate("reviews.length") < REVIEWS:
        moves(page).first.wait_for()
        page.wait_for_timeout(THINKING)
        if button(page, "Review").is_visible():
            count = page.evaluate("reviews.length")
            tap(page, "Review")
            page.wait_for_function("(count) => reviews.length > count", arg=count)
            page.keyboard.press("Escape")
        if "Round 3" in page.inner_text("h1") and button(page, "Knock").is_visible():
            tap(page, "Knock")
        else:
            moves(page).last.click()
    taps, waits = [time for time, _ in page.evaluate("taps")[1:]], page.evaluate("reviews")
    for title, times in (("Taps while moves are graded", taps), ("To a whole review", waits)):
        print(f"{title} ({len(times)}): median {median(times):.0f} ms, all {max(times):.0f}")


def hints(coach):
    views = [view for seed in range(8) for view, _ in list(samples.positions(seed))[:15:3]]
    pairs = [
        (timed(partial(coach.ask, job)), timed(job)) for job in (partial(hint, v) for v in views)
    ]
    site, cpython = (median(seconds[1:]) for seconds in zip(*pairs, strict=True))
    print(f"A hint: {site:.2f} s; in CPython: {cpython:.2f} s; {site / cpython:.1f} times")


def differences(coach, count):
    for name in ("daily", "moves", "hints"):
        odd = [n for n in range(count) if coach.sample(name, n) != getattr(samples, name)(n)]
        print(f"Of {count} samples of {name}, these differ from CPython's: {odd or 'none'}")


def main(dates=30):
    with Host(build()) as host, TemporaryDirectory() as profile, sync_playwright() as playwright:
        phone = playwright.chromium.launch_persistent_context(
            profile, executable_path=CHROMIUM, args=QUIET, **PHONE
        )
        phone.set_default_timeout(120_000)
        page = phone.new_page()
        page.add_init_script('localStorage["thirty-one persisting offered"] = "true"')
        sizes(page, host)
        starts(page, host)
        page.add_init_script(TIME_TAPS)
        taps(page, host)
        reviews(page, host)
        hints(coach := Coach(page, host))
        differences(coach, dates)
        phone.close()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
