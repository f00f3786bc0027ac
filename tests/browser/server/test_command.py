"""`thirty-one serve`, with the network beyond loopback mocked."""

import io
import signal
import subprocess
import sys
from socket import AF_INET, AF_INET6
from unittest.mock import MagicMock

import psutil
import pytest

from tests.browser.server.rig import DECK, PATIENCE, Phone, process
from thirtyone.browser.server import address, listen
from thirtyone.cli import main, serve


@pytest.fixture
def network(monkeypatch):
    """Stands for the `socket` module, and keeps the server from running."""
    fake = MagicMock(AF_INET=AF_INET)
    fake.socket().__enter__().getsockname.return_value = ("192.168.1.20", 50000)
    fake.up = {"lo": "127.0.0.1", "vpn": "10.8.0.2", "wifi": "192.168.1.20"}
    down = {"docker": "172.17.0.1"}
    addresses = lambda: {
        name: [MagicMock(family=AF_INET6, address="fe80::1"), MagicMock(family=AF_INET, address=ip)]
        for name, ip in (down | fake.up).items()
    }
    states = lambda: {name: MagicMock(isup=name in fake.up) for name in addresses()}
    monkeypatch.setattr(psutil, "net_if_addrs", addresses)
    monkeypatch.setattr(psutil, "net_if_stats", states)
    fake.create_server.return_value.getsockname.return_value = ("", 3131)
    monkeypatch.setattr(address, "socket", fake)
    monkeypatch.setattr(serve, "Server", MagicMock())
    monkeypatch.setattr(sys, "setswitchinterval", MagicMock())
    return fake


def test_it_listens_on_this_machine_and_says_how_to_let_phones_in(network, capfd):
    assert main(["serve"]) == 0
    assert network.create_server.call_args.args == (("127.0.0.1", 3131),)
    assert "--lan" in capfd.readouterr().out


@pytest.mark.parametrize(("encoding", "dot"), [("utf-8", "█"), ("ascii", "\x1b[7m")])
def test_lan_prints_the_address_and_a_qr_code_and_sends_nothing(
    network, monkeypatch, encoding, dot
):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(raw := io.BytesIO(), encoding))
    assert main(["serve", "--lan"]) == 0
    printed = raw.getvalue().decode()
    assert printed.startswith("Thirty-One is at http://192.168.1.20:3131/")
    assert "other network, it is at http://10.8.0.2:3131/" in printed
    assert dot in printed
    assert network.create_server.call_args.args == (("0.0.0.0", 3131),)
    calls = network.socket().__enter__().method_calls
    assert [name for name, *_ in calls] == ["connect_ex", "getsockname"]


def test_lan_with_no_default_route_prints_the_network_that_there_is(network, capfd):
    network.socket().__enter__().getsockname.return_value = ("0.0.0.0", 0)
    network.up = {"lo": "127.0.0.1", "cable": "169.254.3.3", "hotspot": "10.42.0.1"}
    assert main(["serve", "--lan"]) == 0
    assert capfd.readouterr().out.startswith("Thirty-One is at http://10.42.0.1:3131/")


def test_lan_with_no_network_is_refused(network, capfd):
    network.up = {"lo": "127.0.0.1"}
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
        "--preset poker",
    ],
)
def test_bad_flags_are_refused(network, capfd, flags):
    assert main(["serve", *flags.split()]) == 2
    assert flags.split()[0] in capfd.readouterr().err


def test_a_port_in_use_is_refused(capfd):
    with listen(0) as taken:
        assert main(["serve", "--port", str(taken.getsockname()[1])]) == 2
    assert "is in use" in capfd.readouterr().err


def test_options_that_cannot_work_together_are_refused(network, capfd):
    assert main(["serve", "--rising-ante", "5"]) == 2
    assert "needs an ante" in capfd.readouterr().err


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_deals_by_its_flags_and_a_signal_ends_it_and_its_workers(tmp_path, home, stop):
    (deck := tmp_path / "deck.txt").write_text(" ".join(map(str, DECK)))
    home.write_text("a file where the folder should be")
    with process("--deck", deck, "--open-hands", stderr=subprocess.PIPE) as server:
        phone = Phone(server.port).open(against="easy").until(lambda it: "hint" in it.offers)
        assert [seat["cards"] for seat in phone.game["seats"]] == [
            ["AS", "8S", "3D"],
            ["KH", "QH", "2C"],
        ]
        assert phone.hint()
        server.send_signal(stop)
        said = server.communicate(timeout=PATIENCE)[1]  # A worker would hold the pipes open.
    assert said.splitlines()[-1].startswith("Not saved: a whole match of 1 game, because")
    assert "Traceback" not in said
