"""Train the expert from nothing and put its weights in place: python -m training."""

import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np

from thirtyone.bots.expert.network import SHIPPED, Network

RUNS = Path(__file__).parent / "runs"
EXPERT, COUNTER = RUNS / "expert.npz", RUNS / "counter.npz"


def train(out: Path, millions: int, *flags: object) -> None:
    arguments = ["--out", out, "--decisions", millions * 1_000_000, "--jobs", 2, *flags]
    subprocess.run([sys.executable, "-m", "training.train", *map(str, arguments)], check=True)


def blend(earlier: Path, later: Path) -> Network:
    with np.load(earlier) as first, np.load(later) as second:
        return Network([(2 * first[name] + second[name]) / 3 for name in first])


if __name__ == "__main__":
    train(EXPERT, 10)
    shutil.copy(EXPERT, SHIPPED)
    # Self-play seldom tries a huge bluff, and so learns to fold to one. A counter-strategy
    # finds such holes, and practice against it closes them.
    train(COUNTER, 10, "--against", "expert")
    train(EXPERT, 15, "--resume", "--spar", COUNTER)
    # That practice overshoots, into calling too much, so only a third of it is kept.
    blend(SHIPPED, EXPERT).save(SHIPPED)
