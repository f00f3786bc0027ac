"""A tournament: who meets whom, and what a fault costs."""

from collections import Counter, defaultdict
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from math import ceil
from random import Random
from typing import NamedTuple

from thirtyone.arena.block import Block, BotFault
from thirtyone.arena.contest import Contest
from thirtyone.arena.pool import in_order
from thirtyone.bots import BotFailed, is_own
from thirtyone.bots.external.bot import Limits, OwnBot
from thirtyone.engine import Rules
from thirtyone.files.record import GameRecord

from .entrants import Entrant
from .pairing import Pairing

ALL_PLAY_ALL = 30
"""The most entrants who each meet every other."""
OPPONENTS = 28
"""How many each meets in a larger field."""
STRIKES = 10
"""The forfeit that puts an entrant out."""
KEPT = 60
"""How many bots' processes wait for their next pair, as starting one costs as much as 40 games."""

_kept: dict[str, OwnBot] = {}
"""In a worker: its share of those."""

NAMES = "Player A", "Player B"
"""What the bots are told, so that none can play for a friend, or name one in an error."""
YOURS, OPPONENT = "Your bot", "Opponent"

Pair = tuple[Entrant, Entrant]


class Seated(NamedTuple):
    """A game, as one of its two players had it."""

    record: GameRecord
    seat: int
    opponent: Entrant


class Forfeit(NamedTuple):
    cause: str
    game: Seated | None = None
    """None if the bot could not be entered or loaded."""


@dataclass
class Played:
    """A block of one pair's games. A `shift` is the seat that the first of the pair had."""

    pair: Pair
    nets: list[tuple[int, int]] = field(default_factory=list)
    """For each deck, over both seats."""
    faults: list[tuple[int, BotFault]] = field(default_factory=list)
    records: list[tuple[int, GameRecord]] = field(default_factory=list)

    def seated(self, side: int, shift: int, record: GameRecord) -> Seated:
        seat = (shift + side) % 2
        names = (OPPONENT, YOURS) if seat else (YOURS, OPPONENT)
        cut_short = record.cut_short and record.cut_short.replace(NAMES[side], YOURS, 1)
        record = replace(record, players=names, cut_short=cut_short)
        return Seated(record, seat, self.pair[1 - side])


@dataclass
class Tournament:
    """Its setup, and as it is played, its results."""

    entrants: list[Entrant]
    games: int
    """For each pair."""
    seed: int
    rules: Rules
    chips: int
    limits: Limits
    sample_size: int = 0
    """About how many of each entrant's games to keep in `samples`."""
    complete: bool = False
    pairings: defaultdict[Entrant, defaultdict[Entrant, Pairing]] = field(
        default_factory=lambda: defaultdict(lambda: defaultdict(Pairing))
    )
    """By entrant and opponent."""
    forfeits: defaultdict[Entrant, list[Forfeit]] = field(default_factory=lambda: defaultdict(list))
    samples: defaultdict[Entrant, list[Seated]] = field(default_factory=lambda: defaultdict(list))
    out: set[Entrant] = field(default_factory=set)
    """Those who forfeit all their games, which then count for nobody else."""

    @cached_property
    def players(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if not entrant.problem]

    @property
    def opponents(self) -> int:
        """How many each is to meet."""
        return len(self.players) - 1 if len(self.players) <= ALL_PLAY_ALL else OPPONENTS

    @cached_property
    def pairs(self) -> list[Pair]:
        """Neighbours in a shuffled ring, nearest first, so that all have played alike at a stop."""
        rng = Random(self.seed)
        ring = sorted(self.players, key=lambda _: rng.random())
        meetings = (
            (one, ring[place - distance])
            for distance in range(1, ceil(self.opponents / 2) + 1)
            for place, one in enumerate(ring)
        )
        return list(dict.fromkeys((min(pair), max(pair)) for pair in meetings))

    @property
    def games_a_pair(self) -> int:
        """Each deck is played from both seats."""
        return 2 * ceil(self.games / 2)

    def play(self, jobs: int) -> Generator[int, None, None]:
        """Play every pair, and now and then yield how many games are settled."""
        own = [entrant for entrant in self.entrants if not entrant.built_in]
        with closing(in_order([partial(_try, each, self.limits) for each in own], jobs)) as trials:
            for entrant, cause in zip(own, trials, strict=True):
                if cause:
                    self.forfeits[entrant].append(Forfeit(cause))
                    self.out.add(entrant)
        # Results count in the order of `pairs`, so what is skipped never depends on the jobs.
        pairs, tasks = iter(self.pairs), self._tasks(keep=KEPT // jobs)
        with closing(in_order(tasks, jobs)) as blocks:
            current, settled = None, -self.games_a_pair
            for block in blocks:
                while current != block.pair:
                    current, settled = next(pairs), settled + self.games_a_pair
                self._count(block)
                yield settled + 2 * self.pairings[current[0]][current[1]].decks
        self.complete = True

    def _tasks(self, keep: int) -> Iterator[partial[Played]]:
        for one, other in self.pairs:
            names = one.name, other.name
            # A pair's decks follow from its names, so a latecomer changes nobody else's games.
            seed = int(Random(f"{self.seed} {names}").random() * 2**53)
            contest = Contest((one.kind, other.kind), self.games, seed, self.rules, self.chips)
            contest = replace(contest, limits=self.limits, labels=NAMES)
            for number in contest.blocks:
                if not self.out.isdisjoint((one, other)):
                    break
                sampled_decks = 0 if number else ceil(self.sample_size / self.opponents / 2)
                yield partial(_play, (one, other), contest, number, keep, sampled_decks)

    def _count(self, block: Played) -> None:
        pair = block.pair
        if not self.out.isdisjoint(pair):
            return
        for side, entrant in enumerate(pair):
            for nets in block.nets:
                self.pairings[entrant][pair[1 - side]].add(nets[side], nets[1 - side])
            self.samples[entrant] += [block.seated(side, *each) for each in block.records]
        for shift, fault in block.faults:
            forfeits = self.forfeits[pair[fault.bot]]
            game = block.seated(fault.bot, shift, fault.record) if fault.record else None
            forfeits.append(Forfeit(fault.cause, game))
            if _puts_out(fault, len(forfeits)):
                self.out.add(pair[fault.bot])
                break


def _puts_out(fault: BotFault, strikes: int) -> bool:
    """A hang does at once, since each would keep the whole class waiting."""
    return fault.record is None or fault.hung or strikes >= STRIKES


def _try(entrant: Entrant, limits: Limits) -> str | None:
    """Why it cannot play, if it cannot."""
    if entrant.problem:
        return entrant.problem
    bot = OwnBot(entrant.kind, limits)
    try:
        bot.start(seed=0)
    except BotFailed as error:
        return str(error)
    finally:
        bot.dismiss()
    return None


def _play(pair: Pair, contest: Contest, number: int, keep: int, sampled_decks: int) -> Played:
    for kind in filter(is_own, contest.kinds):
        if len(_kept) < keep:
            _kept.setdefault(kind, OwnBot(kind, contest.limits))
    played, shift = Played(pair), 0
    seatings: tuple[list[tuple[int, int]], ...] = [], []
    strikes: Counter[int] = Counter()
    try:
        with closing(Block(contest, number, _kept).games()) as games:
            for shift, ending in games:
                if isinstance(ending, BotFault):
                    strikes[ending.bot] += 1
                    if _puts_out(ending, strikes[ending.bot]):
                        raise ending
                    played.faults.append((shift, ending))
                    seatings[shift].append(_walkover(contest, loser=ending.bot))
                else:
                    if len(seatings[shift]) < sampled_decks:
                        played.records.append((shift, ending.record))
                    net = ending.outcome.net
                    seatings[shift].append((net[shift], net[1 - shift]))
    except BotFault as last_straw:
        played.faults.append((shift, last_straw))
        if spent := _kept.pop(contest.kinds[last_straw.bot], None):
            spent.dismiss()
        return played
    played.nets = [(a + c, b + d) for (a, b), (c, d) in zip(*seatings, strict=True)]
    return played


def _walkover(contest: Contest, loser: int) -> tuple[int, int]:
    """No game that is played out is worse for the loser, or better for the other."""
    chips = contest.starting_chips
    won = 0 if contest.rules.for_lives else chips
    return (-chips, won) if loser == 0 else (won, -chips)
