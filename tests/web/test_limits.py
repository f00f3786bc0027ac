"""Who is let in, and what happens at each limit."""

import asyncio
import gc
import json
import socket
import time
from contextlib import closing
from http.client import HTTPConnection

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.web.rig import DECK, GAME, PATIENCE, Phone, play, serving, table_of
from thirtyone.store import Store
from thirtyone.web import Address, Settings
from thirtyone.web.app import PAGE
from thirtyone.web.browser import Browser
from thirtyone.web.room import Room


def get(port, path, **headers):
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.headers, response.read()


def closure(phone):
    """The code and reason with which the server hangs up."""
    with pytest.raises(ConnectionClosed) as caught:
        phone.until(lambda _: False)
    return caught.value.rcvd.code, caught.value.rcvd.reason


def test_the_whole_page_is_small_and_comes_with_a_strict_policy(port):
    answers = [get(port, f"/page/{file.name}") for file in PAGE.iterdir() if file.suffix != ".ts"]
    assert sum(len(body) for _, _, body in answers) < 150_000
    for status, headers, _ in [get(port, "/"), *answers]:
        assert status == 200
        assert headers["content-security-policy"].startswith("default-src 'none'")
        assert "unsafe" not in headers["content-security-policy"]


@pytest.mark.parametrize("path", ["/page/../app.py", "/page/..%2Fapp.py", "/page/x.js", "/qr/none"])
def test_nothing_else_is_served(port, path):
    assert get(port, path)[0] == 404


def test_a_table_has_a_qr_code_and_links_for_the_local_network():
    with serving(lan="192.168.1.20") as port:
        (host,) = table_of(port, "Ann", start=False)
        links = host.state["links"]
        assert links["invite"] == f"http://192.168.1.20:{port}/?table={host.table}"
        assert b"<svg" in get(port, f"/{links['qr']}")[2]


@pytest.mark.parametrize(
    ("options", "host", "status"),
    [
        ({}, "localhost:1", 200),
        ({}, "other.example", 400),
        ({}, "localhost.other.example", 400),
        ({}, "192.168.1.20", 400),
        ({}, "", 400),
        ({"lan": "192.168.1.20"}, "192.168.1.20:3131", 200),
        ({"lan": "192.168.1.20"}, "other.example", 400),
        ({"public": "https://cards.example/31/"}, "Cards.Example", 200),
        ({"public": "https://cards.example/31/"}, "other.example", 400),
    ],
)
def test_the_host_header_is_checked(options, host, status):
    with serving(**options) as port:
        assert get(port, "/", Host=host)[0] == status


def test_only_the_servers_own_pages_may_connect():
    with serving(public="https://cards.example/31/") as port:
        assert Phone(port, origin="https://cards.example").hear()["type"] == "welcome"
        for origin in ("http://other.example", "http://127.0.0.1:1", "null", None):
            with pytest.raises(InvalidStatus, match="403"):
                Phone(port, origin=origin)


def test_an_unknown_table_is_said_to_be_so(port):
    (host,) = table_of(port, "Ann", start=False)
    watch = host.state["links"]["watch"].partition("=")[2]
    for token in ("", "guess", "\ud800", "\x00", watch):
        phone = Phone(port)
        phone.send("enter", table=token, key="")
        assert "no such table" in closure(phone)[1]
    phone = Phone(port)
    phone.send("watch", watch="\ud800")
    assert "no such table" in closure(phone)[1]


def test_a_damaged_saved_table_is_said_to_be_so(port):
    with Store.open() as store:
        store.save_note("damaged", {"members": 1})
    phone = Phone(port)
    phone.send("watch", watch="damaged")
    assert "cannot read" in closure(phone)[1]


def test_malformed_messages_are_refused_and_affect_nobody(port):
    ann, sam = phones = table_of(port, "Ann", "Sam")
    kinds = "open enter watch sit move review stand_in hand_over add remove option ready other"
    fields = "name against table key watch at moves whole to level value"
    texts = ["", "{", "null", "[]", "1e999", "[" * 4000, "9" * 4000, b"\xff", '{"type": []}']
    for value in (None, 1, [], {}, [[]], ["take", 1]):
        filled = dict.fromkeys(fields.split(), value)
        texts += [json.dumps({"type": kind, **filled}) for kind in kinds.split()]
    heard = len(sam.heard)
    for phone in (ann, Phone(port)):
        for text in texts:
            phone.socket.send(text)
            assert phone.catch_up(), text
    sam.catch_up()
    assert len(sam.heard) == heard + 1
    play(phones, GAME)


def test_a_long_message_closes_only_its_own_connection(port):
    ann, sam = table_of(port, "Ann", "Sam")
    ann.send("sit", name="x" * 5000)
    assert closure(ann)[0] == 1009
    assert sam.move("bet 5") is None


def test_a_flood_is_cut_off():
    with serving(message_burst=5, messages_a_second=0) as port:
        phone = Phone(port)
        for _ in range(6):
            phone.send("ping")
        assert "Too many messages" in closure(phone)[1]
        assert Phone(port).catch_up() is None


def test_connections_are_limited():
    with serving(connections=2) as port:
        _ann, sam = table_of(port, "Ann", "Sam", start=False)
        assert "2 connections" in closure(Phone(port))[1]
        assert sam.catch_up() is None


def test_watchers_are_limited_but_cannot_keep_a_player_out():
    with serving(connections_a_table=2) as port:
        ann, sam = table_of(port, "Ann", "Sam")
        sam.close()
        ann.until(lambda it: it.member("Sam")["absent"])
        _watcher, extra = ann.watcher(), Phone(port)
        extra.send("enter", table=ann.table, key="")
        assert "table is full" in closure(extra)[1]
        assert ann.friend(key=sam.key).hand == sam.hand


def test_tables_are_limited():
    with serving(tables=1) as port:
        _hosts, extra = table_of(port, "Ann", start=False), Phone(port)
        extra.send("open", name="Sam", against="")
        assert "server is full" in closure(extra)[1]


def test_an_idle_table_leaves_memory_and_comes_back_on_request():
    with serving(idle=0.05, decks=(DECK,)) as port:
        ann, sam = table_of(port, "Ann", "Sam")
        watch = ann.state["links"]["watch"].partition("=")[2]
        ann.close()
        sam.close()
        deadline = time.monotonic() + PATIENCE
        while any(type(each) is Room and each.watch == watch for each in gc.get_objects()):
            assert time.monotonic() < deadline
            time.sleep(0.05)
            gc.collect()
        assert sam.friend(key=sam.key).hand == sam.hand


def test_a_page_that_stops_reading_holds_up_nobody():
    with serving(decks=(DECK,), message_burst=10**6) as port:
        ann, sam = phones = table_of(port, "Ann", "Sam", start=False)
        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        narrow.connect(("127.0.0.1", port))
        stalled = Phone(port, sock=narrow, max_queue=1, close_timeout=0)
        stalled.send("enter", table=ann.table, key="")
        for ante in [*range(1500), 0]:  # megabytes, to fill the system's buffers
            ann.do("option", name="ante", value=str(ante))
        ann.do("start")
        play(phones, GAME)
        assert sam.game["result"]
        stalled.close()


def test_a_page_that_falls_far_behind_is_dropped_and_not_queued_for():
    class Line:
        closed = None

        async def close(self, code, reason):
            self.closed = code

    browser = Browser(line := Line(), Settings(address=Address(0), unread_messages=3))
    for _ in range(4):
        browser.send({"type": "pong"})
    asyncio.run(browser.deliver())
    assert line.closed == 1013
