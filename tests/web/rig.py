"""A real server on loopback, and stand-ins for the page that talk to it."""

import json
import os
import shutil
import subprocess
import threading
import time
from contextlib import contextmanager
from pathlib import Path

from support import COMMAND, stacked
from websockets.sync.client import connect

from thirtyone.store import Store
from thirtyone.web import Address, Settings, listen, make_server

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
PATIENCE = 30

# Sam is dealt first, then Ann, who deals. 9C is turned up, and QD tops the stock.
DECK = stacked("KH QH 2C", "AS 8S 3D", then="9C QD")
GAME = "bet 5, call, knock, stand"


@contextmanager
def serving(*, port=0, lan=None, public=None, **settings):
    """A server in a thread, whose computers never pause. Yields its port."""
    with listen(port) as socket, Store.open() as store:
        address = Address(socket.getsockname()[1], lan, public)
        server = make_server(Settings(address=address, **{"computer_pause": 0} | settings), store)
        thread = threading.Thread(target=server.run, args=([socket],))
        thread.start()
        try:
            yield address.port
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def command(*flags, port=0):
    """`thirty-one serve` in a process, killed outright on leaving. Yields its port."""
    words = [*COMMAND, "serve", "--port", str(port), *map(str, flags)]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield int(process.stdout.readline().rpartition(":")[2].strip("/\n"))
        finally:
            process.kill()


class Phone:
    """Speaks as the page does, and keeps all that it hears."""

    def __init__(self, port, **options):
        options = {
            "origin": f"http://127.0.0.1:{port}",
            "max_queue": None,
            "ping_interval": None,
        } | options
        self.port = port
        self.socket = connect(f"ws://127.0.0.1:{port}/ws", proxy=None, **options).__enter__()
        self.heard = []
        self.state = self.table = self.key = None

    def hear(self):
        message = json.loads(self.socket.recv(PATIENCE))
        self.heard.append(message)
        if message["type"] == "state":
            self.state = message
        elif message["type"] == "seated":
            self.table, self.key = message["table"], message["key"]
        return message

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def ask(self, kind, **fields):
        """Send a message, wait until it has been dealt with, and return any refusal."""
        self.send(kind, **fields)
        return self.catch_up()

    def do(self, kind, **fields):
        refusal = self.ask(kind, **fields)
        assert refusal is None, refusal
        return self

    def catch_up(self):
        self.send("ping")
        refusal = None
        while (message := self.hear())["type"] != "pong":
            refusal = message.get("reason", refusal)
        return refusal

    def expect(self, kind):
        while (message := self.hear())["type"] != kind:
            assert message["type"] != "refused", message
        return message

    def until(self, wanted):
        while not wanted(self):
            self.hear()

    @property
    def game(self):
        return self.state["game"]

    @property
    def hand(self):
        return [each["card"] for each in self.game["hand"]["cards"]]

    def member(self, name):
        return next(each for each in self.state["members"] if each["name"] == name)

    def move(self, *moves):
        self.catch_up()
        return self.ask("move", at=self.game["at"], moves=moves)

    def friend(self, name=None, *, key=""):
        """Another phone that follows this one's link, and sits down if given a name."""
        other = Phone(self.port).do("enter", table=self.table, key=key)
        other.table, other.key = self.table, key
        return other.do("sit", name=name) if name else other

    def watcher(self):
        watch = self.state["links"]["watch"].partition("=")[2]
        return Phone(self.port).do("watch", watch=watch)

    def close(self):
        self.socket.close()


def table_of(port, *names, computers=(), start=True, **options):
    """Phones for `names`, the first of them the host's."""
    host = Phone(port).do("open", name=names[0], against="")
    phones = [host, *(host.friend(name) for name in names[1:])]
    for level in computers:
        host.do("add", level=level)
    for name, value in options.items():
        host.do("option", name=name, value=str(value))
    if start:
        host.do("start")
    for phone in phones:
        phone.catch_up()
    return phones


def play(phones, moves):
    """Make the comma-separated `moves`, each from the phone whose turn it is."""
    for move in moves.split(","):
        phones[0].catch_up()
        refusal = phones[phones[0].game["to_move"]].move(move.strip())
        assert refusal is None, refusal
    for phone in phones:
        phone.catch_up()


def review_that_hangs_and_dies(games, seat):
    while not Path(os.environ["THIRTY_ONE_HOME"], "die").exists():
        time.sleep(0.02)
    os._exit(1)


def any_moves(game, rng):
    """A random choice among what the page would offer."""
    actions = [move["action"] for move in game["moves"]]
    (action,) = rng.choices(actions, [0.2 if each == "fold" else 1 for each in actions])
    if action in ("bet", "raise"):
        return [f"{action} {rng.choice(game['wager']['presets'])[1]}"]
    if action not in ("take", "discard"):
        return [action]
    hand = game["pickup"] or game["hand"]
    card = rng.choice([each["card"] for each in hand["cards"] if each["leaves"] is not None])
    return ["take"] * (action == "take") + [f"discard {card}"]
