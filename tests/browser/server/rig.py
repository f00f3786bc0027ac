"""A real server on loopback, and stand-ins for the page that talk to it."""

import json
import secrets
import subprocess
import threading
import time
from contextlib import contextmanager

from support import COMMAND, stacked
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from thirtyone.browser.protocol import ServiceOptions
from thirtyone.browser.server import Address, Server, Settings, listen
from thirtyone.browser.server.settings import Rate
from thirtyone.store import Store

PATIENCE = 30
BROWSER = "b" * 22
"""Unless a test says otherwise, one browser holds every name."""
UNLIMITED = Rate(10**6, 10**6)

# Sam is dealt first, then Ann, who deals. 9C is turned up, and QD tops the stock.
DECK = stacked("KH QH 2C", "AS 8S 3D", then="9C QD")
GAME = "bet 5, call, knock, stand"


@contextmanager
def running(*, port=0, lan=None, public=None, decks=(), seed=None, **settings):
    """A server in a thread. Unless the `settings` say so, a page may talk as fast as it likes."""
    with listen(port) as socket, Store.open() as store:
        address = Address(socket.getsockname()[1], lan, public)
        unhurried = {"messages": UNLIMITED, "requests": UNLIMITED}
        chosen = {name: settings.pop(name) for name in {*settings} & {*vars(ServiceOptions())}}
        options = ServiceOptions(deals={"decks": decks, "seed": seed}, **chosen)
        server = Server(Settings(address=address, **unhurried | settings), options, store)
        server.port = address.port
        thread = threading.Thread(target=server.run, args=([socket],))
        thread.start()

        def stop():
            server.should_exit = True
            thread.join()

        server.stop = stop
        try:
            yield server
        finally:
            stop()


@contextmanager
def serving(**settings):
    """As `running`. Yields its port."""
    with running(**settings) as server:
        yield server.port


@contextmanager
def process(*flags, port=0, **options):
    """`thirty-one serve` in a process, killed outright on leaving."""
    words = [*COMMAND, "serve", "--port", str(port), *map(str, flags)]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True, **options) as server:
        try:
            server.port = int(server.stdout.readline().rpartition(":")[2].strip("/\n"))
            yield server
        finally:
            server.kill()


@contextmanager
def command(*flags, port=0):
    """As `process`. Yields its port."""
    with process(*flags, port=port) as server:
        yield server.port


def token():
    return secrets.token_hex(16)


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Phone:
    """Speaks as the page does, and keeps all that it hears. Its computers never pause."""

    def __init__(self, port, *, table=None, key=None, browser=BROWSER, behind=None, **options):
        """`behind` is the address that a proxy would say it has."""
        options = {
            "origin": f"http://127.0.0.1:{port}",
            "max_queue": None,
            "ping_interval": None,
            "additional_headers": behind and {"X-Forwarded-For": behind},
            "open_timeout": PATIENCE,
        } | options
        self.port, self.table, self.key = port, table or token(), key or token()
        self.socket = connect(f"ws://127.0.0.1:{port}/ws", proxy=None, **options).__enter__()
        self.browser = browser
        self.heard, self.state = [], {}

    def hear(self):
        message = json.loads(self.socket.recv(PATIENCE))
        self.heard.append(message)
        self.state = self.state | message.get("changed", {})
        return message

    def send(self, type, **fields):
        """Send a request, and return its ID."""
        message = {"type": type, "id": token(), "table": self.table, "key": self.key} | fields
        self.socket.send(json.dumps({"pace": "instant", "browser": self.browser} | message))
        return message["id"]

    def ask(self, type, **fields):
        """Send a request, and return its answer."""
        id = self.send(type, **fields)
        while (answer := self.hear()).get("id") != id:
            pass
        return answer

    def open(self, name="Ann", **fields):
        return self._granted(self.ask("open", name=name, **fields).get("reason"))

    def enter(self):
        return self._granted(self.ask("enter").get("reason"))

    def act(self, kind, target="", value="", **fields):
        """Take an offer, and return any refusal."""
        self.catch_up()
        act = {"kind": kind, "target": target, "value": str(value), "at": self.state.get("at", "")}
        return self.ask("act", **act | fields).get("reason")

    def do(self, kind, target="", value="", **fields):
        return self._granted(self.act(kind, target, value, **fields))

    def move(self, text):
        """As `act`, for a move such as "bet 5" or "discard 7H"."""
        kind, _, detail = text.partition(" ")
        return self.act(kind, detail) if kind == "discard" else self.act(kind, value=detail)

    def hint(self):
        text = (
            self.do("hint").until(lambda it: not it.state["hint"]["working"]).state["hint"]["text"]
        )
        return None if "no answer" in text else text

    def catch_up(self):
        self.send("ping")
        while self.hear()["type"] != "pong":
            pass
        return self

    def until(self, wanted):
        while not wanted(self):
            self.hear()
        return self

    @property
    def game(self):
        return self.state["game"]

    @property
    def hand(self):
        return self.game["seats"][self.game["seat"]]["cards"]

    @property
    def offers(self):
        return {each["kind"]: each for each in self.state["offers"]}

    def member(self, name):
        return next(each for each in self.state["members"] if each["name"] == name)

    def friend(self, name=None, **options):
        """Another phone that follows this one's link, and sits down if given a name."""
        other = Phone(self.port, table=self.table, **options).enter()
        return other.do("sit", value=name) if name else other

    def watcher(self, **options):
        other, watch = Phone(self.port, **options), self.state["links"]["watch"]
        return other._granted(other.ask("watch", watch=watch.partition("=")[2]).get("reason"))

    def closure(self):
        """The code and reason with which the server hangs up, or None if it just does."""
        try:
            self.until(lambda _: False)
        except ConnectionClosed as closed:
            return closed.rcvd and (closed.rcvd.code, closed.rcvd.reason)

    def close(self):
        self.socket.close()

    def _granted(self, refusal):
        assert refusal is None, refusal
        return self


def table_of(port, *names, computers=(), start=True, **options):
    """Phones for `names`, the first of them the host's."""
    host = Phone(port).open(names[0])
    phones = [host, *(host.friend(name) for name in names[1:])]
    for level in computers:
        host.do("add", level)
    for name, value in options.items():
        host.do("option", name, value)
    if start:
        host.do("start")
    return [phone.catch_up() for phone in phones]


def play(phones, moves):
    """Make the comma-separated `moves`, each from the phone whose turn it is."""
    for move in moves.split(","):
        refusal = phones[phones[0].catch_up().game["to_move"]].move(move.strip())
        assert refusal is None, refusal
    for phone in phones:
        phone.catch_up()
