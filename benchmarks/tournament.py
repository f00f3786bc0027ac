"""How long a class's tournament takes.

`--beside OTHER/src` runs another checkout at the same time, so that both meet the same machine.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).parent.parent
EXAMPLE = (ROOT / "examples/bot.py").read_text(encoding="utf-8")
HIGHEST_BAR = 27
"""Bots that wait for more seldom knock, and their games run on until the stock is empty."""


def write_class(folder, entrants):
    """The example bot, with a different idea of a strong hand for each entrant."""
    for number in range(entrants):
        strong = f"min({HIGHEST_BAR}, {14 + number % 10} + {1 + number // 10} * view.round)"
        source = EXAMPLE.replace("17 + 2 * view.round", strong)
        (folder / f"student{number:02}.py").write_text(source, encoding="utf-8")


def measure(source, folder, flags):
    command = [
        sys.executable,
        "-m",
        "thirtyone",
        "tournament",
        folder,
        "--seed=1",
        "--json",
        *flags,
    ]
    start, env = time.perf_counter(), os.environ | {"PYTHONPATH": str(source)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=env) as process:
        entrants = json.load(process.stdout)["entrants"]
        usage = os.wait4(process.pid, 0)[2]
    assert not any(entrant["forfeits"] for entrant in entrants)
    seconds, processor = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    return f"{source}: {seconds:.0f} s, {processor:.1f} CPU-seconds"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other flags go to the command.")
    parser.add_argument("--entrants", type=int, default=30)
    parser.add_argument("--beside", type=Path, action="append", default=[])
    arguments, flags = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor() as threads:
        write_class(Path(folder), arguments.entrants)
        sources = [ROOT / "src", *arguments.beside]
        print(*threads.map(lambda source: measure(source, folder, flags), sources), sep="\n")
