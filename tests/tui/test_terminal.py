"""The real command in a pseudo-terminal."""

import os
import select
import signal
import subprocess

import pytest
from support import COMMAND

termios = pytest.importorskip("termios", reason="needs a pseudo-terminal")

APP_SCREEN, OWN_SCREEN = b"\x1b[?1049h", b"\x1b[?1049l"
CURSOR_ON, MOUSE_OFF = b"\x1b[?25h", b"\x1b[?1000l"


def read_until(port, text):
    seen = b""
    while text not in seen:
        assert select.select([port], [], [], 60)[0], seen
        seen += os.read(port, 1 << 16)
    return seen


@pytest.mark.parametrize(("leave", "encoding"), [("ctrl+c", "utf-8"), ("kill", "ascii")])
def test_leaving_saves_the_match_and_restores_the_terminal(store, leave, encoding):
    port, device = os.openpty()
    termios.tcsetwinsize(device, (24, 80))
    modes = termios.tcgetattr(device)
    process = subprocess.Popen(
        [*COMMAND, "--players", "李明,Zoë", "--seed", "1"],
        stdin=device,
        stdout=device,
        stderr=device,
        env=os.environ | {"TERM": "xterm-256color", "PYTHONIOENCODING": encoding},
    )
    try:
        shown = read_until(port, b"I am")
        os.write(port, b"v7b")
        shown += read_until(port, b"bets $7")
        if leave == "kill":
            process.send_signal(signal.SIGTERM)
        else:
            os.write(port, b"\x03")
        parting = read_until(port, b"thirty-one resume 1")
        assert process.wait(60) == 0
        assert termios.tcgetattr(device) == modes
    finally:
        process.kill()
        os.close(port)
        os.close(device)
    assert APP_SCREEN in shown
    assert shown.isascii() == (encoding == "ascii")
    assert b"\\u" not in shown
    assert all(code in parting for code in (OWN_SCREEN, CURSOR_ON, MOUSE_OFF))
    assert [str(move) for move in store.load(1)[1][0].moves] == ["bet 7"]
