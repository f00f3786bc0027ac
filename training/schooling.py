"""A run of practice and learning, which is saved as it goes and resumes where it stopped."""

import pickle
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from thirtyone.bots.expert.network import Network, warm_up

from .drills import Drill
from .learner import Learner, Pace

RUNS = Path(__file__).with_name("runs")
CRITIC_HEAD_START = 2
"""For so many laps only the critic learns, since it starts out knowing nothing."""
CRITIC_RATE = 2e-3
SAVE_EVERY = 10


@dataclass
class Schooling:
    stakes: str
    learner: Learner
    drills: list[Drill]
    """A lap is a sitting at each of these."""
    decisions: float
    first: Pace
    last: Pace
    averaged: float
    """Self-play swings between bluffing and calling too much, so the weights that come out are
    the mean over this last share of the course."""
    rng: np.random.Generator
    challengers: tuple[tuple[Learner, Pace], ...] = ()
    """Opponents that learn too, each at a steady pace."""
    done: int = 0
    laps: int = 0
    _mean: Network | None = None
    _in_mean: int = 0

    @property
    def network(self) -> Network:
        return self._mean or self.learner.network

    def lap(self) -> list[float]:
        """Practise and learn once, and return the first chair's lead at each drill."""
        leads = [float(each.sit(self.stakes, self.rng)[:, 0].mean()) for each in self.drills]
        left = max(0, 1 - self.done / self.decisions)
        pace = Pace(*(b + (a - b) * left for a, b in zip(self.first, self.last, strict=True)))
        self.done += self._teach(self.learner, pace, left)
        for challenger, steady in self.challengers:
            self._teach(challenger, steady, left)
        self.laps += 1
        if left < self.averaged:
            self._in_mean += 1
            pairs = zip(self.network.layers, self.learner.network.layers, strict=True)
            self._mean = Network([mean + (new - mean) / self._in_mean for mean, new in pairs])
        return leads

    def _teach(self, learner: Learner, pace: Pace, left: float) -> int:
        if self.laps < CRITIC_HEAD_START:
            pace = pace._replace(rate=0)
        return learner.learn(pace, CRITIC_RATE * (0.15 + left))


def follow(plan: Callable[[], Schooling], checkpoint: Path) -> Network:
    """Go through the course that `plan` makes, or on from `checkpoint` if there is one."""
    warm_up()
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    course: Schooling = pickle.loads(checkpoint.read_bytes()) if checkpoint.exists() else plan()
    while course.done < course.decisions:
        start, before, leads = time.process_time(), course.done, []
        while len(leads) < SAVE_EVERY and course.done < course.decisions:
            leads.append(course.lap())
        part = checkpoint.with_suffix(".part")
        part.write_bytes(pickle.dumps(course))
        part.replace(checkpoint)
        speed = (course.done - before) / (time.process_time() - start)
        means = " ".join(f"{lead:+.3f}" for lead in np.mean(leads, axis=0))
        print(f"{checkpoint.stem} {course.done:,} decisions, {speed:,.0f}/s: {means}", flush=True)
    return course.network
