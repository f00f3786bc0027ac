"""A tournament: who meets whom, and what a fault costs."""

from collections import Counter, defaultdict
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from math import ceil
from random import Random
from typing import NamedTuple

from thirtyone.bots import BotFailed, is_own
from thirtyone.bots.own.bot import Limits, OwnBot
from thirtyone.engine import Rules

from .block import Block, BotFault
from .contest import Contest
from .entrants import Entrant
from .pool import in_order
from .results import Sums

ALL_PLAY_ALL = 30
"""The most entrants who each meet every other."""
SAMPLE = 28
"""How many each meets in a larger field."""
STRIKES = 10
"""The forfeit that puts an entrant out."""
KEPT = 60
"""How many bots' processes wait for their next pair, as starting one costs as much as 40 games."""

_kept: dict[str, OwnBot] = {}
"""In a worker: its share of those."""

Pair = tuple[Entrant, Entrant]


class Played(NamedTuple):
    """A block of one pair's games."""

    pair: Pair
    nets: tuple[Sums, Sums]
    faults: list[BotFault]


@dataclass
class Tournament:
    """Its terms, and as it is played, its results."""

    entrants: list[Entrant]
    games: int
    """For each pair."""
    seed: int
    rules: Rules
    chips: int
    limits: Limits
    nets: defaultdict[Entrant, defaultdict[Entrant, Sums]] = field(
        default_factory=lambda: defaultdict(lambda: defaultdict(Sums))
    )
    """By entrant and opponent."""
    faults: defaultdict[Entrant, list[BotFault]] = field(default_factory=lambda: defaultdict(list))
    out: set[Entrant] = field(default_factory=set)
    """Those who forfeit all their games, which then count for nobody else."""

    @cached_property
    def pairs(self) -> list[Pair]:
        """Neighbours in a shuffled ring, nearest first, so that all have played alike at a stop."""
        rng = Random(self.seed)
        ring = sorted(self.entrants, key=lambda _: rng.random())
        reach = (len(ring) if len(ring) <= ALL_PLAY_ALL else SAMPLE) // 2
        meetings = (
            (one, ring[place - distance])
            for distance in range(1, reach + 1)
            for place, one in enumerate(ring)
        )
        return list(dict.fromkeys((min(pair), max(pair)) for pair in meetings))

    @property
    def games_a_pair(self) -> int:
        """Each deck is played from both seats."""
        return 2 * ceil(self.games / 2)

    def play(self, jobs: int) -> Generator[int, None, None]:
        """Play every pair, and now and then yield how many games are settled."""
        own = [entrant for entrant in self.entrants if is_own(entrant.kind)]
        with closing(in_order([partial(_try, each, self.limits) for each in own], jobs)) as trials:
            for entrant, fault in zip(own, trials, strict=True):
                if fault:
                    self._forfeit(entrant, fault)
        # Results count in the order of `pairs`, so what is skipped never depends on the jobs.
        pairs, tasks = iter(self.pairs), self._tasks(keep=KEPT // jobs)
        with closing(in_order(tasks, jobs)) as blocks:
            current, settled = None, -self.games_a_pair
            for block in blocks:
                while current != block.pair:
                    current, settled = next(pairs), settled + self.games_a_pair
                self._count(block)
                yield settled + 2 * self.nets[current[0]][current[1]].count

    def _tasks(self, keep: int) -> Iterator[partial[Played]]:
        for pair in self.pairs:
            names, kinds = zip(*pair, strict=True)
            # A pair's decks follow from its names, so a latecomer changes nobody else's games.
            seed = int(Random(f"{self.seed} {names}").random() * 2**53)
            contest = Contest(kinds, self.games, seed, self.rules, self.chips)
            contest = replace(contest, limits=self.limits, labels=names)
            for number in contest.blocks:
                if not self.out.isdisjoint(pair):
                    break
                yield partial(_play, pair, contest, number, keep)

    def _count(self, block: Played) -> None:
        if self.out.isdisjoint(block.pair):
            for side, entrant in enumerate(block.pair):
                self.nets[entrant][block.pair[1 - side]].merge(block.nets[side])
            for fault in block.faults:
                if self.out.isdisjoint(block.pair):
                    self._forfeit(block.pair[fault.bot], fault)

    def _forfeit(self, entrant: Entrant, fault: BotFault) -> None:
        self.faults[entrant].append(fault)
        if _puts_out(fault, len(self.faults[entrant])):
            self.out.add(entrant)


def _puts_out(fault: BotFault, strikes: int) -> bool:
    """A hang does at once, since each would keep the whole class waiting."""
    return fault.record is None or fault.hung or strikes >= STRIKES


def _try(entrant: Entrant, limits: Limits) -> BotFault | None:
    bot = OwnBot(entrant.kind, limits)
    try:
        bot.start(seed=0)
    except BotFailed as error:
        return BotFault(0, str(error))
    finally:
        bot.dismiss()
    return None


def _play(pair: Pair, contest: Contest, number: int, keep: int) -> Played:
    for kind in filter(is_own, contest.kinds):
        if len(_kept) < keep:
            _kept.setdefault(kind, OwnBot(kind, contest.limits))
    played = Played(pair, (Sums(), Sums()), [])
    seatings: tuple[list[tuple[int, ...]], ...] = [], []
    strikes: Counter[int] = Counter()
    try:
        with closing(Block(contest, number, _kept).games()) as games:
            for shift, ending in games:
                if isinstance(ending, BotFault):
                    strikes[ending.bot] += 1
                    if _puts_out(ending, strikes[ending.bot]):
                        raise ending
                    played.faults.append(ending)
                    seatings[shift].append(_walkover(contest, loser=ending.bot))
                else:
                    seatings[shift].append((ending.net[shift], ending.net[1 - shift]))
    except BotFault as last_straw:
        played.faults.append(last_straw)
        if spent := _kept.pop(contest.kinds[last_straw.bot], None):
            spent.dismiss()
        return played
    for there, back in zip(*seatings, strict=True):
        for side, sums in enumerate(played.nets):
            sums.add(there[side] + back[side])
    return played


def _walkover(contest: Contest, loser: int) -> tuple[int, ...]:
    """No game that is played out is worse for the loser, or better for the other."""
    chips = contest.starting_chips
    won = 0 if contest.rules.for_lives else chips
    return (-chips, won) if loser == 0 else (won, -chips)
