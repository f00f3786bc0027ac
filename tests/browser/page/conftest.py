from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.page.rig import CHROMIUM, PHONE, QUIET, serving
from tests.browser.server.conftest import no_server_errors  # noqa: F401
from tests.browser.server.rig import DECK, PATIENCE

expect.set_options(timeout=1000 * PATIENCE)


@pytest.fixture
def port():
    with serving(decks=(DECK,) * 3, seed=1) as port:
        yield port


@pytest.fixture(scope="module")
def chromium():
    """It must not outlive the page's tests, as its event loop would be in others' way."""
    if not CHROMIUM:
        pytest.skip("there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def visit(chromium):
    """Opens the page on a small phone of its own. No page may raise or break its policy."""
    faults = []
    with ExitStack() as stack:

        def visit(port, query="", *, stored=None, prepare=lambda page: None, **options):
            """`stored` is what the phone remembers."""
            origin = f"http://127.0.0.1:{port}"
            stored = {"pace": "instant"} | (stored or {})
            items = [{"name": f"thirty-one {key}", "value": stored[key]} for key in stored]
            storage = {"cookies": [], "origins": [{"origin": origin, "localStorage": items}]}
            phone = chromium.new_context(storage_state=storage, **PHONE | options)
            page = stack.enter_context(phone).new_page()
            page.on("pageerror", lambda error: faults.append(error))
            page.on("console", lambda said: "Policy" in said.text and faults.append(said.text))
            page.set_default_timeout(1000 * PATIENCE)
            prepare(page)
            page.goto(f"{origin}/{query}")
            return page

        yield visit
    assert not faults
