"""A tournament: who meets whom, who plays alike, and what a fault costs."""

from collections import defaultdict
from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property, partial
from math import ceil
from random import Random

from thirtyone.arena.contest import Contest
from thirtyone.arena.pool import in_order
from thirtyone.bots.external.bot import Limits
from thirtyone.bots.styles import STYLES
from thirtyone.engine import Rules
from thirtyone.engine.players import LEVELS

from .batch import STRIKES, Forfeit, Pair, PairBlock, PairResult, Seated, play_batch
from .entrants import Entrant
from .pairing import Pairing

OPPONENTS = 28
"""How many each entrant meets, unless that would leave out only one."""
SPARRERS = [Entrant(kind, kind) for kind in (*STYLES, "erratic")]
KNOWN = [Entrant(level, level) for level in LEVELS]
KNOWN += [Entrant("examples/bot.py", "example")]
KNOWN += [Entrant("the built-in expert without its learning", "expert-without-finish")]
"""The bots that anyone can copy."""
SAMPLES = (SPARRERS[:1], 30), (SPARRERS, 15), (SPARRERS, 110)
"""Opponents, and the games with each. Only those who still play alike go on to the next."""
GAMES_A_START, MOST_GROUPS, LARGEST_GROUP = 300, 3, 30
"""Entrants play group against group. More groups keep more workers busy, but start more bots."""


@dataclass
class Tournament:
    """Its setup, and as it is played, its results."""

    entrants: list[Entrant]
    games: int
    """For each pair. It is rounded up, as each deck is played from both seats."""
    seed: int
    rules: Rules
    chips: int
    limits: Limits
    sample_size: int = 0
    """About how many of each entrant's games to keep in `samples`."""
    most_opponents: int = OPPONENTS

    def __post_init__(self) -> None:
        self.games += self.games % 2
        self.complete = False
        self.players = [each for each in self.entrants if not each.problem]
        rivals, most = len(self.players) - 1, self.most_opponents + self.most_opponents % 2
        self.opponents = rivals if rivals <= most + 1 else most
        rng = Random(self.seed)
        self._ring = sorted(self.players, key=lambda _: rng.random())
        self.pairings = defaultdict[Entrant, dict[Entrant, Pairing]](lambda: defaultdict(Pairing))
        self.samples = defaultdict[Entrant, list[Seated]](list)
        self.forfeits = defaultdict[Entrant, list[Forfeit]](list)
        self.out: set[Entrant] = set()
        """Those who forfeit all their games, which then count for nobody else."""
        self._alike: list[list[Entrant]] = []
        self._first_seatings: dict[Pair, PairResult] = {}
        for entrant in self.entrants:
            if entrant.problem:
                self.forfeit(entrant, Forfeit(entrant.problem))

    @cached_property
    def pairs(self) -> list[Pair]:
        """Neighbours in a shuffled ring."""
        meetings = (
            (one, self._ring[place - distance])
            for distance in range(1, ceil(self.opponents / 2) + 1)
            for place, one in enumerate(self._ring)
        )
        return list(dict.fromkeys((min(pair), max(pair)) for pair in meetings))

    @property
    def alike(self) -> list[list[Entrant]]:
        """The groups that play alike. One that goes on to forfeit a game answers for it alone."""
        groups = [[each for each in group if not self.forfeits[each]] for group in self._alike]
        return [group for group in groups if len(group) > 1 and any(e.folder for e in group)]

    def play(self, jobs: int) -> Generator[int, None, None]:
        """Play every pair, and now and then yield how many games are settled."""
        self._alike = [[each for each in self.players if each.folder] + KNOWN]
        for sparrers, games in SAMPLES:
            self._compare(sparrers, games, jobs)
        settled = len([p for p in self.pairs if not self.out.isdisjoint(p)]) * self.games
        blocks = self._contest(self.pairs[0]).blocks if self.pairs else ()
        pairs = self._pairs_by_groups()
        for block in blocks:
            # A deck's two seatings are in two batches, so no process can remember a deck.
            batches = [self._batch(each, block, shift) for each in pairs for shift in (0, 1)]
            with closing(in_order((partial(play_batch, b) for b in batches), jobs)) as results:
                for batch, played in zip(batches, results, strict=True):
                    settled += sum(map(self._count, batch, played))
                    yield settled
        self.complete = True

    def forfeit(self, entrant: Entrant, forfeit: Forfeit) -> None:
        if entrant not in self.out:
            self.forfeits[entrant].append(forfeit)
            if forfeit.puts_out or len(self.forfeits[entrant]) >= STRIKES:
                self.out.add(entrant)

    def _compare(self, sparrers: list[Entrant], games: int, jobs: int) -> None:
        """Part those who make different moves in the same games. Those games are not scored."""
        limits = self.limits._replace(fixed_seeds=True)

        def sample(pair: Pair) -> PairBlock:
            seed = games + SPARRERS.index(pair[1])
            contest = replace(self._contest(pair), games=2 * games, seed=seed, limits=limits)
            return PairBlock(pair, contest, block=0, shift=seed % 2, kept=games)

        tried = [(n, entrant) for n, group in enumerate(self.alike) for entrant in group]
        tasks = (partial(play_batch, [sample((one, s)) for s in sparrers]) for _, one in tried)
        groups = defaultdict[object, list[Entrant]](list)
        with closing(in_order(tasks, jobs)) as results:
            for (group, entrant), played in zip(tried, results, strict=True):
                faults = [fault for each in played for _, fault in each.forfeits]
                if not faults:
                    moves = tuple(record.moves for each in played for record in each.records)
                    groups[group, moves].append(entrant)
                elif faults[-1].puts_out:
                    self.forfeit(entrant, faults[-1])
        self._alike = list(groups.values())

    def _pairs_by_groups(self) -> Iterable[list[Pair]]:
        """The pairs between each two groups. They never depend on how many workers there are."""
        groups = max(1, min(self.opponents * self.games // GAMES_A_START, MOST_GROUPS))
        size = min(ceil((self.opponents + 1) / groups), LARGEST_GROUP)
        places = {entrant: place for place, entrant in enumerate(self._ring)}
        between = defaultdict[frozenset[int], list[Pair]](list)
        pairs = filter(self.out.isdisjoint, self.pairs)
        for pair in sorted(pairs, key=lambda pair: min(places[each] for each in pair)):
            between[frozenset(places[each] // size for each in pair)].append(pair)
        return between.values()

    def _contest(self, pair: Pair) -> Contest:
        # A pair's decks follow from its names, so a latecomer changes nobody else's games.
        seed = int(Random(f"{self.seed} {pair[0].name, pair[1].name}").random() * 2**53)
        kinds = pair[0].kind, pair[1].kind
        return Contest(kinds, self.games, seed, self.rules, self.chips, limits=self.limits)

    def _batch(self, pairs: list[Pair], block: int, shift: int) -> list[PairBlock]:
        kept = 0 if block else ceil(self.sample_size / self.opponents / 2)
        return [PairBlock(pair, self._contest(pair), block, shift, kept) for pair in pairs]

    def _count(self, seating: PairBlock, played: PairResult) -> int:
        """Take in a seating's results, and say how many games that settles."""
        pair = seating.pair
        for entrant, forfeit in played.forfeits:
            self.forfeit(entrant, forfeit)
        if not seating.shift:
            self._first_seatings[pair] = played
        for side, entrant in enumerate(pair if self.out.isdisjoint(pair) else ()):
            self.samples[entrant] += [seating.seated(side, each) for each in played.records]
            if seating.shift:
                for one, two in zip(self._first_seatings[pair].nets, played.nets, strict=True):
                    nets = one[side] + two[side], one[1 - side] + two[1 - side]
                    self.pairings[entrant][pair[1 - side]].add(*nets)
        if seating.shift:
            del self._first_seatings[pair]
        return seating.contest.decks_in(seating.block)
