"""`thirty-one serve`, with the network beyond loopback mocked."""

import io
import sys
from unittest.mock import MagicMock

import pytest

from tests.web.rig import DECK, Phone, command
from thirtyone.cli import main, serve
from thirtyone.web import address, listen


@pytest.fixture
def network(monkeypatch):
    """Stands for the `socket` module, and keeps the server from running."""
    fake = MagicMock()
    fake.socket().__enter__().getsockname.return_value = ("192.168.1.20", 50000)
    fake.create_server.return_value.getsockname.return_value = ("", 3131)
    monkeypatch.setattr(address, "socket", fake)
    monkeypatch.setattr(serve, "make_server", MagicMock())
    monkeypatch.setattr(sys, "setswitchinterval", MagicMock())
    return fake


def test_it_listens_on_this_machine_and_says_how_to_let_phones_in(network, capfd):
    assert main(["serve"]) == 0
    network.create_server.assert_called_once_with(("127.0.0.1", 3131))
    assert "--lan" in capfd.readouterr().out


@pytest.mark.parametrize(("encoding", "dot"), [("utf-8", "█"), ("ascii", "\x1b[7m")])
def test_lan_prints_the_address_and_a_qr_code_and_sends_nothing(
    network, monkeypatch, encoding, dot
):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(raw := io.BytesIO(), encoding))
    assert main(["serve", "--lan"]) == 0
    printed = raw.getvalue().decode()
    assert "http://192.168.1.20:3131/" in printed
    assert dot in printed
    network.create_server.assert_called_once_with(("0.0.0.0", 3131))
    calls = network.socket().__enter__().method_calls
    assert [name for name, *_ in calls] == ["connect", "getsockname"]


def test_lan_with_no_network_is_refused(network, capfd):
    network.socket().__enter__().connect.side_effect = OSError
    assert main(["serve", "--lan"]) == 2
    assert "no local network" in capfd.readouterr().err


def test_a_public_url_is_spelled_as_a_browser_would(network, capfd):
    assert main(["serve", "--public-url", "HTTPS://Cards.Example:443/31"]) == 0
    assert "at https://cards.example/31/\n" in capfd.readouterr().out


@pytest.mark.parametrize(
    "flags",
    [
        "--public-url cards.example",
        "--public-url ftp://cards.example",
        "--public-url https://cards.example:99999",
        "--public-url https://cards.example/?x",
        "--port 70000",
        "--port http",
    ],
)
def test_bad_flags_are_refused(network, capfd, flags):
    assert main(["serve", *flags.split()]) == 2
    assert flags.split()[0] in capfd.readouterr().err


def test_a_port_in_use_is_refused(capfd):
    with listen(0) as taken:
        assert main(["serve", "--port", str(taken.getsockname()[1])]) == 2
    assert "is in use" in capfd.readouterr().err


def test_a_deck_file_is_dealt(tmp_path):
    (deck := tmp_path / "deck.txt").write_text(" ".join(map(str, DECK)))
    with command("--deck", deck) as port:
        assert Phone(port).do("open", name="Ann", against="easy").hand == ["AS", "8S", "3D"]
