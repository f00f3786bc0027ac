"""From typing the command to the first plain prompt."""

import os
import statistics
import subprocess
import sys
import tempfile
import time

RUNS = 11
MATCHES = {
    "two people": ["--players", "Alice,Bob"],
    "against medium, who moves first": ["--players", "Alice,Bob:medium"],
    "against expert, who moves first": ["--players", "Alice,Bob:expert"],
}


def seconds_to_prompt(flags: list[str], home: str) -> float:
    command = [sys.executable, "-m", "thirtyone", "--seed", "1", *flags]
    # An installed game runs from compiled files, whatever this shell says about writing them.
    env = os.environ | {"THIRTY_ONE_HOME": home, "PYTHONPYCACHEPREFIX": home}
    env.pop("PYTHONDONTWRITEBYTECODE", None)
    start = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env) as game:
        shown = b""
        while not shown.endswith(b"> "):
            if not (more := game.stdout.read1()):
                raise SystemExit("the game ended before its first prompt")
            shown += more
        spent = time.perf_counter() - start
        game.communicate()
    return spent


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        for name, flags in MATCHES.items():
            median = statistics.median(seconds_to_prompt(flags, home) for _ in range(RUNS))
            print(f"first prompt, {name}: {median:.3f} s")


if __name__ == "__main__":
    main()
