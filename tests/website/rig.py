"""Ways to reach into the site, for its tests and its benchmark."""

import pickle
import re
from functools import partial
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.page.rig import button, tap
from tests.browser.server.rig import eventually

SAMPLES = (Path(__file__).parent / "samples.py").read_text(encoding="utf-8")
_START_COACH = """async (folder) => {
    const { download } = await import(`./${folder}/download.js`);
    const { coachWith } = await import(`./${folder}/coach.js`);
    const files = download(["wasm", "library", "game", "numpy"], () => {});
    window.coach = coachWith(files.then(([wasm, library, game, numpy]) =>
        ({ archives: { wasm, library, game }, numpy })));
}"""
_KEPT = """async (text) =>
    (await (await caches.match("build.json"))?.json())?.page.includes(text)"""
_ASK_COACH = "async (job) => [...(await coach.ask(Uint8Array.from(job)))]"


class Coach:
    """The site's own coach worker on a page of its own, which does any job that pickles."""

    def __init__(self, page, host):
        self._page = page
        page.goto(f"{host.url}licences.txt")
        folder = next(name for name in host.files if name.startswith("page-")).partition("/")[0]
        page.evaluate(_START_COACH, folder)
        self.ask(partial(eval, "exec(code, vars(__import__('__main__')))", {"code": SAMPLES}))

    def ask(self, job):
        return pickle.loads(bytes(self._page.evaluate(_ASK_COACH, list(pickle.dumps(job)))))

    def sample(self, name, number):
        return self.ask(partial(eval, f"__import__('__main__').{name}({number})", {}))


def path_of(files, name):
    """The one file whose name begins so."""
    (path,) = (path for path in files if path.rpartition("/")[2].startswith(name))
    return path


def with_script(files, name, script):
    """The site with `script` at the top of one module, which is a test's only way into a worker."""
    path = path_of(files, name)
    return files | {path: script.encode() + files[path]}


def stack(page, cards):
    tap(page, "Stack the deck")
    page.get_by_label("Cards, top first").fill(cards)
    tap(page, "Use these cards")
    expect(page.locator(".notice", has_text="The deck is stacked")).to_be_visible()


def sit_down_together(page):
    """Alice and Bob on one device, with the README's deck. It is Bob's turn, to bet."""
    tap(page, "Options")
    page.get_by_label("Your name").fill("Alice")
    tap(page, "Set up a table")
    page.get_by_label("Add a person on this device").fill("Bob")
    page.keyboard.press("Enter")
    expect(button(page, "Deal for 2")).to_be_visible()
    stack(page, "AS KH 8S QD KC JC 2D")
    tap(page, "Deal for 2", "I am Bob")


def wait_until_installed(page, holding=""):
    """Until the browser has a whole build, whose page has this text in it."""
    page.wait_for_function("() => navigator.serviceWorker.controller")
    eventually(lambda: page.evaluate(_KEPT, holding))


def play_until(page, name):
    """Give up each game as soon as the rules allow, until there is a button of this name."""
    wanted = "|".join([name, "Fold", "Knock", "Stand", "Next game", r"Bet \$", "Check"])
    ready = page.locator("button:enabled:not([data-unsettled], [aria-busy])")
    while not button(page, name).is_visible():
        choice = page.get_by_role("button", name=re.compile(f"^({wanted})")).and_(ready).first
        if not choice.inner_text().startswith(name):
            choice.click()
