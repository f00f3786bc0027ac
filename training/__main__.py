"""Train the expert from nothing and put its weights in place: python -m training."""

import shutil
import subprocess
import sys
from pathlib import Path

from thirtyone.bots.expert.network import SHIPPED

RUNS = Path(__file__).parent / "runs"
EXPERT, COUNTER = RUNS / "expert.npz", RUNS / "counter.npz"


def train(out: Path, millions: int, *flags: object) -> None:
    arguments = ["--out", out, "--decisions", millions * 1_000_000, "--jobs", 2, *flags]
    subprocess.run([sys.executable, "-m", "training.train", *map(str, arguments)], check=True)


if __name__ == "__main__":
    train(EXPERT, 10)
    shutil.copy(EXPERT, SHIPPED)
    # Self-play seldom tries a huge bluff, and so learns to fold to one. A counter-strategy
    # finds such holes, and practice against it closes them.
    train(COUNTER, 10, "--against", "expert")
    train(EXPERT, 15, "--resume", "--spar", COUNTER)
    shutil.copy(EXPERT, SHIPPED)
