"""How fast the expert decides and learns. With --beside, the same for release 1.0.0.

That release trains with PyTorch, so for its last figure install torch and threadpoolctl.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

ROOT = Path(__file__).resolve().parent.parent
RELEASE = "2f31b1d"


def one_at_a_time(games=500):
    """Decisions a CPU-second through `choose`. This runs on the release too."""
    from thirtyone import Game, make_bot
    from thirtyone.engine import shuffled

    rng, expert, views = Random(1), make_bot("expert", seed=1), []
    for _ in range(games):
        game = Game(shuffled(rng))
        while game.to_move is not None:
            views.append(game.view(game.to_move))
            game.play(expert.choose(views[-1]))
    start = time.process_time()
    for view in views:
        expert.choose(view)
    return len(views) / (time.process_time() - start)


def batched(games=50_000):
    """Decisions a CPU-second in self-play, the deal and the moves included."""
    import numpy as np

    from thirtyone import Rules
    from thirtyone.bots.expert.network import shipped, warm_up
    from thirtyone.bots.expert.options import options
    from thirtyone.bots.expert.policy import chances, pick
    from thirtyone.bots.expert.prospects import prospects
    from thirtyone.playout import deal, play

    rng, network, decisions = np.random.default_rng(1), shipped("money"), 0
    warm_up()
    prospects(Rules())
    start = time.process_time()
    decks = rng.permuted(np.tile(np.arange(52), (games, 1)), axis=1)
    batch = deal(decks, np.full((games, 2), 100), Rules())
    while len(rows := batch.in_play()):
        found = options(batch, rows)
        play(batch, rows, found.moves(pick(chances(batch, found, network), rng.random(len(rows)))))
        decisions += len(rows)
    return decisions / (time.process_time() - start)


def python(root, *arguments):
    """What a process prints, with one thread and the package in `root`."""
    env = os.environ | {"PYTHONPATH": str(root / "src"), "OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=root, env=env, check=True, stdout=subprocess.PIPE).stdout


def learning(folder):
    """Decisions learnt from a CPU-second, in each of the two processes of a short training run."""
    log = python(ROOT, "-m", "training", "--share", 0.008, "--runs", folder, "--out", folder)
    speeds = {}
    for line in log.decode().splitlines():
        name, _, _, speed, *_ = line.split()
        speeds.setdefault(name, int(speed.removesuffix("/s:").replace(",", "")))
    return speeds["money"] + speeds["lives"]


def learning_in_release(root):
    """The same, from the difference between two runs, which leaves out starting PyTorch."""
    import torch

    spent, learnt = [], []
    for decisions in (10_000, 50_000):
        before = os.times().children_user
        python(root, "-m", "training.train", "--out", "trial.npz", "--decisions", decisions)
        spent.append(os.times().children_user - before)
        learnt.append(torch.load(root / "trial.pt")["done"])
    return 2 * (learnt[1] - learnt[0]) / (spent[1] - spent[0])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", action="store_true")
    parser.add_argument("--only", choices=("one_at_a_time", "batched"), help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.only:
        print(globals()[given.only]())
        return
    script = Path(__file__).resolve()
    with tempfile.TemporaryDirectory() as folder:
        figures = {
            "through choose, a CPU-second": float(python(ROOT, script, "--only", "one_at_a_time")),
            "in batched self-play, a CPU-second": float(python(ROOT, script, "--only", "batched")),
            "learnt from in a second of two cores": learning(folder),
        }
        before = [None] * len(figures)
        if given.beside:
            archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
            subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
            choosing = float(python(Path(folder), script, "--only", "one_at_a_time"))
            before = [choosing, choosing, learning_in_release(Path(folder))]
    for (what, now), then in zip(figures.items(), before, strict=True):
        beside = f", {now / then:.2f} times the release's {then:,.0f}" if then else ""
        print(f"Decisions {what}: {now:,.0f}{beside}")


if __name__ == "__main__":
    main()
