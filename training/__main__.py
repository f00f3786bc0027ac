"""Train the expert from nothing, and put its weights in place."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from thirtyone.bots.expert.network import SHIPPED

from . import recipe
from .schooling import RUNS, follow


def train(stakes: str, *, seed: int, share: float, runs: Path, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    run = runs / f"seed-{seed}-share-{share:g}"
    sound = follow(partial(recipe.sound, stakes, share, seed), run / f"{stakes}.pickle")
    if stakes in recipe.HARDENED:
        plan = partial(recipe.hardened, stakes, share, seed, sound)
        sound = follow(plan, run / f"{stakes}-hardened.pickle")
    sound.save(out / f"{stakes}.npz")
    name = f"{stakes}-reader"
    reader = follow(partial(recipe.reader, stakes, share, seed, sound), run / f"{name}.pickle")
    reader.save(out / f"{name}.npz")


def main() -> None:
    parser = argparse.ArgumentParser("python -m training", description=__doc__)
    parser.add_argument("--seed", type=int, default=31)
    parser.add_argument("--stakes", choices=recipe.SOUND, help="train for only one kind of game")
    parser.add_argument("--share", type=float, default=1, help="of the full length, for a trial")
    parser.add_argument("--runs", type=Path, default=RUNS, help="the folder for checkpoints")
    parser.add_argument("--out", type=Path, default=SHIPPED, help="the folder for the weights")
    options = vars(parser.parse_args())
    only = options.pop("stakes")
    with ProcessPoolExecutor(len(recipe.SOUND)) as pool:
        list(pool.map(partial(train, **options), [only] if only else recipe.SOUND))


if __name__ == "__main__":
    main()
