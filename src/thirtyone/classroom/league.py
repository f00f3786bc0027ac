"""The league: each entrant's score, which is its chance of being ahead after a match.

Money would reward whoever takes most from the worst entrants, and a count of pairings won would
turn on the luck of the close ones.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil, sqrt
from statistics import NormalDist, fmean, variance

from thirtyone.arena.results import Z_95, Estimate

from .batch import Forfeit
from .entrants import Entrant
from .pairing import MATCH, Pairing
from .tournament import Tournament

FIT_TO_MARK = 5
"""The widest margin of a score that is."""


Group = tuple[Entrant, ...]
"""Entrants who play alike. They have one score, and count once as an opponent."""


@dataclass(frozen=True)
class Row:
    entrant: Entrant
    score: Estimate
    net: Estimate
    """Chips a game."""
    games: int
    out: bool
    faults: list[Forfeit]
    plays_like: list[Entrant]
    met: dict[Group, Pairing]
    league_place: int = 0

    @property
    def name(self) -> str:
        return self.entrant.name

    @cached_property
    def against(self) -> dict[str, Pairing]:
        return {other.name: pairing for group, pairing in self.met.items() for other in group}

    @property
    def forfeits(self) -> int:
        return self.games if self.out else len(self.faults)


def league(tournament: Tournament) -> list[Row]:
    """Best first. Those whose scores read the same share a place."""

    def standing(row: Row) -> tuple[bool, bool, float]:
        return row.out, not row.games, -round(row.score.mean, 1)

    rows = sorted(_rows(tournament), key=lambda row: (standing(row), row.name))
    standings = [standing(row) for row in rows]
    return [replace(row, league_place=1 + standings.index(standing(row))) for row in rows]


def _rows(tournament: Tournament) -> Iterator[Row]:
    alike = {entrant: tuple(group) for group in tournament.alike for entrant in group}
    groups = {e: alike.get(e, (e,)) for e in tournament.entrants if e not in tournament.out}
    met = defaultdict[Group, dict[Group, Pairing]](lambda: defaultdict(Pairing))
    for entrant, group in groups.items():
        for other, pairing in tournament.pairings.get(entrant, {}).items():
            if other in groups and other not in group:
                met[group][groups[other]].merge(pairing)
    rivals = len(set(groups.values())) - 1
    for entrant in tournament.entrants:
        faults, group = tournament.forfeits[entrant], groups.get(entrant, ())
        score, net = Estimate(0, 0), Estimate(-tournament.chips, 0)
        games = max(tournament.opponents, 1) * tournament.games
        if group:
            score, net, pairings = Estimate(50, None), Estimate(0, None), met[group].values()
            games = 2 * sum(each.decks for each in pairings)
        if met[group]:
            score = against_the_field([each.score() for each in pairings], rivals)
            net = against_the_field([each.net for each in pairings], rivals)
        twins = [other for other in group if other != entrant]
        yield Row(entrant, score, net, games, not group, faults, twins, met[group])


def games_needed(rows: list[Row]) -> int | None:
    """How many a pair would make every score fit to mark from, if all met. None if they are."""
    played = [row for row in rows if row.met]
    if all(row.score.margin is not None and row.score.margin <= FIT_TO_MARK for row in played):
        return None
    rivals = len({group for row in played for group in row.met}) - 1
    # Enough even if every pairing is level, where a chance is least sure.
    level = 100 * Z_95 * NormalDist().pdf(0)
    return 100 * ceil(MATCH * (level / FIT_TO_MARK) ** 2 / rivals / 100)


def against_the_field(met: list[Estimate], rivals: int) -> Estimate:
    """The mean against all `rivals`, from a sample of them and a sample of decks with each."""
    means = [each.mean for each in met]
    margins = [each.margin for each in met if each.margin is not None]
    share = len(met) / rivals
    if len(margins) < len(met) or (share < 1 and len(met) == 1):
        return Estimate(fmean(means), None)
    decks = fmean(margin**2 for margin in margins)
    opponents = Z_95**2 * variance(means) if share < 1 else 0
    return Estimate(fmean(means), sqrt((share * decks + (1 - share) * opponents) / len(met)))
