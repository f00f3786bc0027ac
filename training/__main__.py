"""Train the expert from nothing and put its weights in place: python -m training."""

import shutil
import subprocess
import sys
from pathlib import Path

from thirtyone.bots.expert.network import SHIPPED

EXPERT = Path(__file__).parent / "runs" / "expert.npz"
DECISIONS = 50_000_000

if __name__ == "__main__":
    flags = ["--out", str(EXPERT), "--decisions", str(DECISIONS), "--jobs", "2"]
    subprocess.run([sys.executable, "-m", "training.train", *flags], check=True)
    shutil.copy(EXPERT, SHIPPED)
