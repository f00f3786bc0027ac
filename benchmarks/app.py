"""The full-screen app in a real pseudo-terminal (so not on Windows): first frame, and keys."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median, quantiles

COLUMNS, LINES = 120, 40
NINE = ",".join(f"Player {n}" for n in range(1, 10))


class Terminal:
    def __init__(self, port: int) -> None:
        self._port = port

    def wait_for(self, text: str) -> None:
        seen = b""
        while text.encode() not in seen:
            if not select.select([self._port], [], [], 10)[0]:
                raise SystemExit(f"the app never showed {text!r}")
            seen += os.read(self._port, 1 << 16)

    def press(self, key: str, effect: str) -> float:
        """The seconds until `effect` is drawn. The bar that holds it ends the frame."""
        while select.select([self._port], [], [], 0.08)[0]:
            os.read(self._port, 1 << 16)
        start = time.perf_counter()
        os.write(self._port, key.encode())
        self.wait_for(effect)
        return time.perf_counter() - start


@contextmanager
def app(*flags: str) -> Iterator[Terminal]:
    port, device = pty.openpty()
    fcntl.ioctl(device, termios.TIOCSWINSZ, struct.pack("4H", LINES, COLUMNS, 0, 0))
    with tempfile.TemporaryDirectory() as home:
        settings = {"THIRTY_ONE_HOME": home, "TERM": "xterm-256color", "COLORTERM": "truecolor"}
        settings["PYTHONDONTWRITEBYTECODE"] = ""  # an installed package is compiled
        process = subprocess.Popen(
            [sys.executable, "-X", "utf8", "-m", "thirtyone", *flags],
            stdin=device,
            stdout=device,
            stderr=device,
            env=os.environ | settings,
        )
        try:
            yield Terminal(port)
        finally:
            process.kill()
            process.wait()
            os.close(port)
            os.close(device)


def first_frame(text: str, *flags: str) -> float:
    start = time.perf_counter()
    with app(*flags) as terminal:
        terminal.wait_for(text)
        return time.perf_counter() - start


def keys() -> list[float]:
    """A round of betting and turns by nine people, each move saved."""
    script = [("v", "Bet $1"), ("\x1b[C", "Bet $2"), ("5", "Bet $5"), ("b", "I am")]
    script += [("v", "Call $5"), ("c", "I am")] * 8
    script += [("v", "Draw from"), ("s", "keeps"), ("4", "I am")] * 9
    with app("--players", NINE, "--seed", "1") as terminal:
        terminal.wait_for("I am")
        time.sleep(0.5)
        return [terminal.press(key, effect) for key, effect in script]


def main() -> None:
    for what, text, flags in (
        ("start screen", "Learn", ()),
        ("table of nine", "I am", ("--players", NINE, "--seed", "1")),
    ):
        took = median(first_frame(text, *flags) for _ in range(5))
        print(f"first frame, {what}: {took:.2f} s")
    times = [1000 * each for each in keys()]
    print(
        f"a key's effect at {COLUMNS}x{LINES}, over {len(times)} keys: "
        f"median {median(times):.0f} ms, 95% within {quantiles(times, n=20)[-1]:.0f} ms, "
        f"slowest {max(times):.0f} ms"
    )


if __name__ == "__main__":
    main()
