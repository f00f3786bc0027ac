"""The real command in a pseudo-terminal."""

import os
import select
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest
from external_bots import bot_file
from support import COMMAND

termios = pytest.importorskip("termios", reason="needs a pseudo-terminal")

APP_SCREEN, OWN_SCREEN = b"\x1b[?1049h", b"\x1b[?1049l"
CURSOR_ON, MOUSE_OFF = b"\x1b[?25h", b"\x1b[?1000l"
IMPATIENT = """
import functools, sys
from thirtyone import cli
from thirtyone.bots.external import bot
bot.Limits = functools.partial(bot.Limits, 1)
sys.exit(cli.main())
"""


def read_until(port, text):
    seen = b""
    while text not in seen:
        assert select.select([port], [], [], 60)[0], seen
        seen += os.read(port, 1 << 16)
    return seen


@contextmanager
def in_a_terminal(*arguments, encoding="utf-8", command=COMMAND):
    port, device = os.openpty()
    termios.tcsetwinsize(device, (24, 80))
    modes = termios.tcgetattr(device)
    env = os.environ | {"TERM": "xterm-256color", "PYTHONIOENCODING": encoding}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), device)
    process = subprocess.Popen([*command, *arguments], env=env, **streams)
    try:
        yield process, port, lambda: termios.tcgetattr(device) == modes
    finally:
        process.kill()
        process.wait()
        with suppress(OSError):
            os.close(port)
        os.close(device)


@pytest.mark.parametrize(("leave", "encoding"), [("ctrl+c", "utf-8"), ("kill", "ascii")])
def test_leaving_saves_the_match_and_restores_the_terminal(store, leave, encoding):
    flags = ("--players", "李明,Zoë", "--seed", "1")
    with in_a_terminal(*flags, encoding=encoding) as (process, port, restored):
        shown = read_until(port, b"I am")
        os.write(port, b"V7B")
        shown += read_until(port, b"bets $7")
        if leave == "kill":
            while select.select([port], [], [], 0.5)[0]:  # until the app is idle
                os.read(port, 1 << 16)
            process.send_signal(signal.SIGTERM)
        else:
            os.write(port, b"\x03")
        parting = read_until(port, b"thirty-one resume 1")
        assert process.wait(60) == 0
        assert restored()
    assert APP_SCREEN in shown
    assert shown.isascii() == (encoding == "ascii")
    assert b"\\u" not in shown
    assert all(code in parting for code in (OWN_SCREEN, CURSOR_ON, MOUSE_OFF))
    assert [str(move) for move in store.load(1)[1][0].moves] == ["bet 7"]


def test_closing_the_window_ends_the_app_after_a_last_try_at_saving(store):
    with in_a_terminal("--players", "Alice,Bob", "--seed", "1") as (process, port, _):
        read_until(port, b"I am")
        store.save_note("the file", "is there")
        with store.writing():
            os.write(port, b"v7b")
            read_until(port, b"not saved")
            os.close(port)
            process.send_signal(signal.SIGHUP)
        process.wait(60)
    assert [str(move) for move in store.load(1)[1][0].moves] == ["bet 7"]


def test_a_bot_that_hangs_is_named_and_its_match_can_be_resumed(store, tmp_path):
    bot = bot_file(tmp_path / "bot.py", "time.sleep(600)")
    impatient = [sys.executable, "-c", IMPATIENT]
    flags = ("--players", f"Bob:{bot},Alice", "--seed", "1")
    with in_a_terminal(*flags, command=impatient) as (process, port, restored):
        read_until(port, b"Bet $1")
        os.write(port, b"b")
        parting = read_until(port, b"once it is mended: thirty-one resume 1")
        assert process.wait(60) == 2
        assert restored()
    assert b"Bob's bot" in parting.partition(OWN_SCREEN)[2]
    assert [str(move) for move in store.load(1)[1][0].moves] == ["bet 1"]
