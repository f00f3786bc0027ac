"""Train the expert, or with --against a fresh counter-strategy to one opponent."""

import argparse
import gc
import time
from functools import partial
from multiprocessing.sharedctypes import Synchronized
from pathlib import Path

import torch
from threadpoolctl import threadpool_limits
from torch.optim.swa_utils import AveragedModel

from thirtyone.bots.expert.network import Network, shipped

from .learn import Model, improve
from .play import Hall
from .tables import CURRICULUM, against_one

BATCH = 8192
AVERAGED = 0.2
"""Self-play swings between bluffing and calling too much, so the expert's weights are the
mean over this last share of the run. A counter-strategy keeps its latest, which are sharpest."""


def work(job: int, model: Model, done: Synchronized, arguments: argparse.Namespace) -> None:
    """Play and learn. Jobs share one model and update it without waiting for each other."""
    threadpool_limits(1)
    torch.set_num_threads(1)
    gc.set_threshold(200_000)
    plans = [partial(against_one, arguments.against)] if arguments.against else CURRICULUM
    hall = Hall(plans, arguments.seed + 1000 * job + done.value)
    optimiser = torch.optim.Adam(model.parameters(), betas=(0.9, 0.99), fused=True)
    frozen = shipped() if arguments.against.startswith("expert") else model.network()
    frozen = Network.load(arguments.spar) if arguments.spar else frozen
    mean = AveragedModel(model)
    batches, started = 0, time.monotonic()
    while done.value < arguments.decisions:
        left = 1 - done.value / arguments.decisions
        episodes = hall.play(model.network(), frozen, BATCH)
        decisions = improve(model, optimiser, episodes, left)
        with done.get_lock():
            done.value += decisions
        batches += 1
        if batches % 200 == 0 and not (arguments.against or arguments.spar):
            frozen = model.network()
        if left < AVERAGED and job == 0 and not arguments.against:
            mean.update_parameters(model)
        if batches % 25 == 0 and job == 0:
            save(model, done.value, arguments.out)
            won = sum(episode.reward for episode in episodes) / len(episodes)
            seconds = time.monotonic() - started
            print(f"{done.value:>12,} decisions {seconds:6.0f} s {won:+6.2f} a game", flush=True)
    if job == 0:
        save(mean.module if mean.n_averaged else model, done.value, arguments.out)


def save(model: Model, done: int, out: Path) -> None:
    model.network().save(out)
    torch.save({"model": model.state_dict(), "done": done}, out.with_suffix(".pt"))


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m training.train", description=__doc__, allow_abbrev=False
    )
    parser.add_argument("--out", type=Path, required=True, help="where the weights go (.npz)")
    parser.add_argument("--decisions", type=int, required=True, help="how many to learn from")
    parser.add_argument("--against", default="", help="a style, a level, or expert-fixed")
    parser.add_argument("--spar", type=Path, help="a counter-strategy to practise against")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--resume", action="store_true", help="go on from the .pt beside --out")
    arguments = parser.parse_args()
    arguments.out.parent.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(arguments.seed)
    model, done = Model(), torch.multiprocessing.get_context("spawn").Value("q", 0)
    if arguments.resume:
        saved = torch.load(arguments.out.with_suffix(".pt"), weights_only=True)
        model.load_state_dict(saved["model"])
        done.value = saved["done"]
    torch.multiprocessing.spawn(work, (model.share_memory(), done, arguments), arguments.jobs)


if __name__ == "__main__":
    main()
