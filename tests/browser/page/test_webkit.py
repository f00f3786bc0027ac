"""A match and a reconnection in WebKit, the engine of every browser on an iPhone."""

import http.client
import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import closing, suppress

import pytest
from support import stacked

from tests.browser.page.rig import has_turn, serving
from tests.browser.server.rig import DECK, PATIENCE, Phone, eventually

pytestmark = pytest.mark.skipif(
    not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")),
    reason="there is no WebKitWebDriver or xvfb-run on PATH",
)
# It finds and presses in one step, since the page may be drawn again between two.
PRESS = """const found = [...(document.querySelector("dialog[open]") ?? document)
    .querySelectorAll(":is(button:enabled, summary):not([data-unsettled])")]
    .find((it) => (it.ariaLabel ?? it.textContent).startsWith(arguments[0]));
found?.click();
return Boolean(found)"""


class WebKit:
    """The little of the WebDriver protocol that a match needs."""

    def __init__(self, port):
        self._port, self._session = port, "/session"
        self._session += "/" + self.ask("", capabilities={})["sessionId"]

    def ask(self, path, method="POST", **fields):
        with closing(http.client.HTTPConnection("127.0.0.1", self._port, 4 * PATIENCE)) as line:
            line.request(method, self._session + path, json.dumps(fields))
            answer = line.getresponse()
            value = json.load(answer)["value"]
        assert answer.status == 200, value
        return value

    def run(self, script, *given):
        return self.ask("/execute/sync", script=script, args=given)

    def tap(self, *names):
        for name in names:
            eventually(lambda name=name: self.run(PRESS, name))

    def shows(self, text):
        eventually(lambda: text in self.run("return document.body.innerText"))


@pytest.fixture
def webkit(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    words = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    plain = {"HOME": str(tmp_path), "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
    env = {"PATH": os.environ["PATH"]} | plain

    def listening():
        with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
            return True

    with subprocess.Popen(words, env=env, start_new_session=True) as driver:
        try:
            eventually(listening)
            yield WebKit(port)
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


def test_a_whole_match_with_a_reconnection(webkit):
    with serving(decks=(DECK, stacked("2H 3S 4C", "AS KS 9S"))) as port:
        webkit.ask("/url", url=f"http://127.0.0.1:{port}/")
        webkit.shows("Thirty-One")
        webkit.run("window.faults = []; onerror = (fault) => faults.push(fault)")
        webkit.tap("Options", "Open a table")
        eventually(lambda: webkit.run("return location.search"))
        sam = Phone(port, table=webkit.run("return location.search").partition("=")[2])
        sam.enter().do("sit", value="Sam")
        webkit.tap("Deal for 2")
        sam.until(lambda it: it.game).move("bet 5")
        webkit.tap("Call $5")
        sam.until(has_turn).move("knock")
        webkit.tap("Draw")
        webkit.shows("Discard a card")
    webkit.shows("Connection lost")
    webkit.tap("Discard the queen")
    with serving(port=port):
        webkit.shows("Sam wins the pot of $10")
        sam = Phone(port, table=sam.table, key=sam.key).enter()
        sam.do("ready")
        webkit.tap("Next game")
        webkit.tap("Most", "Bet $95")
        webkit.shows("Go all in?")
        webkit.tap("Bet $95")
        sam.until(has_turn).move("call")
        webkit.tap("Knock")
        sam.until(has_turn).move("stand")
        webkit.shows("wins the match after 2 games")
        assert webkit.run("return faults") == []
