"""The routes, who is let in, and messages that make no sense."""

import json
from contextlib import closing
from http.client import HTTPConnection

import pytest
from websockets.exceptions import InvalidStatus

from tests.browser.server.rig import GAME, Phone, play, serving, table_of, token
from thirtyone.browser.server.app import PAGE


def get(port, path, **headers):
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.headers, response.read()


def test_the_whole_page_is_small_and_comes_with_a_strict_policy(port):
    answers = [get(port, f"/page/{file.name}") for file in PAGE.iterdir() if file.suffix != ".ts"]
    assert sum(len(body) for _, _, body in answers) < 200_000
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
    asks = [("enter", {"table": each}) for each in ("", "guess", "\x00", watch)]
    for kind, fields in [*asks, ("watch", {"watch": "é"}), ("watch", {"watch": host.table})]:
        phone = Phone(port)
        phone.send(kind, **fields)
        assert "no such table" in phone.closure()[1]


def test_a_damaged_saved_table_is_said_to_be_so(port, store):
    store.save_note("damaged", {"members": 1})
    phone = Phone(port)
    phone.send("watch", watch="damaged")
    assert "cannot be read" in phone.closure()[1]


def test_malformed_messages_are_refused_and_affect_nobody(port):
    ann, sam = phones = table_of(port, "Ann", "Sam")
    fields = "name against preset practice date pace table key watch kind target value at"
    texts = ["", "{", "null", "[]", "1e999", "[" * 4000, "9" * 4000, b"\xff", '{"type": []}']
    for kind in ("open", "enter", "watch", "home", "act", "other"):
        for value in (None, 1, [], {}, "\ud800"):
            texts.append(
                json.dumps({"type": kind, "id": "1"} | dict.fromkeys(fields.split(), value))
            )
    texts.append(json.dumps({"type": "enter", "id": "1", "table": "", "key": token(), "pace": []}))
    heard = len(sam.heard)
    for phone in (ann, Phone(port).catch_up()):
        for text in texts:
            phone.socket.send(text)
            assert phone.hear()["type"] == "refused", text
    assert len(sam.catch_up().heard) == heard + 1
    play(phones, GAME)


def test_a_long_message_closes_only_its_own_connection(port):
    ann, sam = table_of(port, "Ann", "Sam")
    ann.send("act", value="x" * 50_000)
    assert ann.closure()[0] == 1009
    assert sam.move("bet 5") is None
