"""How long a class's tournament takes: `python benchmarks/tournament.py [ENTRANTS]`."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

EXAMPLE = (Path(__file__).parent.parent / "examples/bot.py").read_text(encoding="utf-8")
HIGHEST_BAR = 27
"""Bots that wait for more seldom knock, and their games run on until the stock is empty."""


def write_class(folder, entrants):
    """The example bot, with a different idea of a strong hand for each entrant."""
    for number in range(entrants):
        strong = f"min({HIGHEST_BAR}, {14 + number % 10} + {1 + number // 10} * view.round)"
        source = EXAMPLE.replace("17 + 2 * view.round", strong)
        (folder / f"student{number:02}.py").write_text(source, encoding="utf-8")


if __name__ == "__main__":
    entrants = int(sys.argv[1]) if sys.argv[1:] else 30
    with tempfile.TemporaryDirectory() as folder:
        write_class(Path(folder), entrants)
        command = [sys.executable, "-m", "thirtyone", "tournament", folder, "--games", "200"]
        start = time.perf_counter()
        result = json.loads(subprocess.check_output([*command, "--seed", "1", "--json"]))
        seconds = time.perf_counter() - start
    assert not any(entrant["forfeits"] for entrant in result["entrants"])
    games = sum(entrant["games"] for entrant in result["entrants"]) // 2
    processor = os.times().children_user + os.times().children_system
    print(f"{entrants} entrants, {games:,} games: {seconds:.0f} s, {processor:.1f} CPU-seconds")
