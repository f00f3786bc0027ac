"""One visitor cannot spoil it for the rest."""

import socket
import subprocess
import sys
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection

import pytest
from websockets.exceptions import ConnectionClosed

from tests.browser.server.rig import (
    DECK,
    GAME,
    PATIENCE,
    Phone,
    eventually,
    play,
    process,
    running,
    serving,
    table_of,
)
from thirtyone.browser.server import Address, Settings
from thirtyone.browser.server.address import visitor_of
from thirtyone.browser.server.connections import RateLimit
from thirtyone.browser.server.settings import Rate

PROXIED = "https://cards.example/"
NEVER = 1e-6
"""A rate at which nothing is earned back during a test."""


@pytest.fixture
def idle():
    """Opens TCP connections that say nothing."""
    with ExitStack() as stack:
        yield lambda port, count: [
            stack.enter_context(socket.create_connection(("127.0.0.1", port), PATIENCE))
            for _ in range(count)
        ]


def hung_up(connection):
    with suppress(ConnectionError):
        return connection.recv(1) == b""
    return True


def test_a_flood_of_messages_is_cut_off():
    with serving(messages=Rate(NEVER, 5)) as port:
        phone = Phone(port)
        for _ in range(6):
            phone.send("ping")
        assert "Too many messages" in phone.closure()[1]
        assert [each["type"] for each in phone.heard].count("pong") == 5
        Phone(port).catch_up()


def test_an_allowance_is_earned_back_up_to_its_burst(monkeypatch):
    now = 0
    monkeypatch.setattr("thirtyone.browser.server.connections.monotonic", lambda: now)
    allowance = RateLimit(Rate(2, 3))
    for now in (0, 100):  # noqa: B007
        waits = []
        for _ in range(5):
            waits.append(allowance.wait)
            allowance.spend()
        assert waits == [0, 0, 0, 0.5, 1]


def test_an_address_that_asks_too_much_loses_only_its_own_unseated_pages():
    with serving(public=PROXIED, requests=Rate(NEVER, 10)) as port:
        seated = Phone(port, behind="10.0.0.1").open()
        greedy = Phone(port, behind="10.0.0.1")
        with suppress(ConnectionClosed):  # The server may hang up before the last is sent.
            for _ in range(10):
                greedy.send("ping")
        assert greedy.closure() is None
        seated.do("add", "easy")
        Phone(port, behind="10.0.0.2").open()


def test_connections_that_say_nothing_are_dropped(idle):
    with running(first_word=3, silence=0.01) as server:
        seated, talker = Phone(server.port).open(), Phone(server.port)
        talker.send("ping")
        assert talker.closure() is None
        mute, (silent, slow) = Phone(server.port), idle(server.port, 2)
        slow.sendall(b"GET / HTTP/1.1\r\nHo")
        assert (hung_up(silent), hung_up(slow), mute.closure()) == (True, True, None)
        seated.do("add", "easy")


@pytest.mark.parametrize("limit", ["connections", "connections_an_address"])
def test_idle_connections_make_way_and_a_seat_never_does(idle, limit):
    with serving(decks=(DECK,), first_word=1000, **{limit: 8}) as port:
        phones = table_of(port, "Ann", "Sam")
        assert all(map(hung_up, idle(port, 30)[:24]))
        play(phones, GAME)
        assert Phone(port).open(against="easy").hand


def test_on_a_full_server_it_is_the_greediest_address_that_makes_way():
    with serving(public=PROXIED, connections=6) as port:
        modest = Phone(port, behind="10.0.0.2").catch_up()
        greedy = [Phone(port, behind="10.0.0.1").catch_up() for _ in range(10)]
        assert greedy[0].closure() is None
        modest.open()


def test_new_seats_stop_short_of_the_limit_so_that_players_can_come_back():
    with serving(decks=(DECK,), connections=4) as port:
        ann, sam = table_of(port, "Ann", "Sam")
        sam.close()
        ann.until(lambda it: it.member("Sam")["away"])
        _others = [Phone(port).open() for _ in range(2)]
        assert "server is full" in ann.friend().act("sit", value="Kim")
        assert "server is full" in Phone(port).ask("open", name="Kim")["reason"]
        assert ann.friend(key=sam.key).hand == sam.hand


@pytest.mark.parametrize(
    ("limit", "cause"),
    [({"seats_an_address": 2}, "2 people"), ({"openings": Rate(NEVER, 3)}, "too many tables")],
)
@pytest.mark.parametrize("public", [PROXIED, None])
def test_an_address_is_limited_and_a_forwarded_one_counts_only_behind_a_proxy(limit, cause, public):
    with serving(public=public, **limit) as port:
        _hosts = [Phone(port, behind=f"10.9.9.{n}, 10.0.0.1").open() for n in range(2)]
        assert cause in Phone(port, behind="10.0.0.1").ask("open", name="Kim")["reason"]
        for other in ("10.0.0.2", None):
            answer = Phone(port, behind=other).ask("open", name="Kim")
            assert answer["type"] == ("state" if public else "refused")


def test_a_proxy_that_names_nobody_is_one_address_and_is_told_so_once(capfd):
    with serving(public=PROXIED, seats_an_address=2) as port:
        _named = Phone(port, behind="10.0.0.1").open()
        assert capfd.readouterr().err == ""
        _hosts = [Phone(port).open() for _ in range(2)]
        assert "2 people" in Phone(port).ask("open", name="Kim")["reason"]
    assert capfd.readouterr().err.count("proxy_set_header X-Forwarded-For") == 1


def test_qr_codes_of_made_up_names_are_limited():
    def status(token):
        with closing(HTTPConnection("127.0.0.1", port)) as connection:
            connection.request("GET", f"/qr/name/{token}")
            return connection.getresponse().status

    with serving(openings=Rate(NEVER, 1)) as port:
        assert [status(token) for token in ("a" * 65, "a" * 32, "b" * 32)] == [404, 200, 404]


def test_an_ipv6_home_is_one_visitor():
    assert visitor_of("2001:db8::1") == visitor_of("2001:DB8::ffff") != visitor_of("2001:db8:1::1")
    assert visitor_of("::ffff:10.0.0.1") == visitor_of("::1, 10.0.0.1") == "10.0.0.1"
    assert visitor_of("") is visitor_of("unknown") is None


def test_a_class_of_forty_behind_one_address_can_play(idle):
    usual = Settings(address=Address(0))
    with serving(requests=usual.requests, messages=usual.messages, first_word=1000) as port:
        idle(port, 40 * 6)  # A browser opens six to load a page.
        pupils = [Phone(port).open(f"Pupil {n}", against="easy") for n in range(40)]
        for pupil in pupils:
            pupil.until(lambda it: {"call", "ready"} & set(it.offers))
            assert pupil.act("call" if "call" in pupil.offers else "ready") is None


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on open files")
def test_a_low_limit_on_open_files_is_never_reached(idle):
    import resource

    low = lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (128, 128))
    with process("--seed", 1, preexec_fn=low, stderr=subprocess.PIPE) as server:
        assert all(map(hung_up, idle(server.port, 300)[:200]))
        phone = Phone(server.port).open(against="easy")
        phone.until(lambda it: "call" in it.offers and not it.state["unsaved"])
        server.terminate()
        assert server.stderr.read() == ""


def test_onlookers_are_limited_but_cannot_keep_a_player_out():
    with serving(onlookers=1) as port:
        ann, sam = table_of(port, "Ann", "Sam")
        _watcher, extra = ann.watcher(), Phone(port, table=ann.table)
        extra.send("enter")
        assert "table is full" in extra.closure()[1]
        assert ann.friend(key=sam.key).hand == sam.hand


def test_a_seat_that_is_opened_too_often_loses_its_oldest_page():
    with serving(pages_a_seat=2) as port:
        oldest = Phone(port).open()
        second, _third = (oldest.friend(key=oldest.key) for _ in range(2))
        assert oldest.closure() == (4000, "Your seat is open in other pages.")
        second.do("add", "easy")


def test_tables_in_use_are_limited_and_the_others_make_way_and_come_back():
    with running(tables=1, decks=(DECK,)) as server:
        port, rooms = server.port, server.service.rooms
        ann = Phone(port).open(against="easy")
        assert "server is full" in Phone(port).ask("open", name="Sam")["reason"]
        ann.close()
        eventually(lambda: not any(room.needed for room in rooms.values()))
        _sam = Phone(port).open("Sam")
        eventually(lambda: len(rooms) == 1)
        assert ann.friend(key=ann.key).hand == ann.hand


def test_a_page_that_stops_reading_holds_up_nobody_and_is_dropped():
    with running(decks=(DECK,), unread_messages=10) as server:
        ann, sam = phones = table_of(server.port, "Ann", "Sam", start=False)
        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        narrow.connect(("127.0.0.1", server.port))
        stalled = Phone(server.port, table=ann.table, sock=narrow, max_queue=1, close_timeout=0)
        (room,) = server.service.rooms.values()
        stalled.enter()
        room.visits[-1].client.connection.transport.get_extra_info("socket").setsockopt(
            socket.SOL_SOCKET, socket.SO_SNDBUF, 1024
        )
        for ante in range(1, 1000):
            if len(room.visits) == 3:
                ann.do("option", "ante", ante)
        assert len(room.visits) == 2
        ann.do("option", "ante", 0).do("start")
        play(phones, GAME)
        assert sam.game["result"]
        stalled.close()
