"""A tournament's results: a row for each entrant, with its place in the league and by money."""

from collections import Counter
from dataclasses import dataclass, replace
from math import sqrt
from statistics import fmean, variance
from typing import Literal

from thirtyone.arena.results import Z_95, Estimate

from .entrants import Entrant
from .league import POINTS, Result, league
from .tournament import Forfeit, Tournament

Order = Literal["league", "money"]


@dataclass(frozen=True)
class Row:
    entrant: Entrant
    net: Estimate
    """Chips a game."""
    games: int
    out: bool
    faults: list[Forfeit]
    identical_to: list[str]
    against: dict[str, Estimate]
    results: dict[str, Result]
    """Both are by the name of each opponent who counts."""
    league_place: int = 0
    places: tuple[int, int] = (0, 0)
    """The best and the worst place by money that the intervals allow."""

    @property
    def name(self) -> str:
        return self.entrant.name

    @property
    def forfeits(self) -> int:
        return self.games if self.out else len(self.faults)

    @property
    def tally(self) -> dict[Result, int]:
        counts = Counter(self.results.values())
        return {result: counts[result] for result in POINTS}


def ranking(tournament: Tournament, order: Order) -> list[Row]:
    """Best first."""
    rows = [_row(tournament, each) for each in tournament.entrants]
    by_money = sorted(rows, key=lambda row: (row.out, not row.games, -row.net.mean, row.name))
    by_name, by_league = {row.name: row for row in rows}, list[str]()
    levels = league({row.name: row.results for row in rows if not row.out})
    for level in [*levels, [row.name for row in rows if row.out]]:
        place = len(by_league) + 1
        by_league += sorted(level, key=lambda name: (-_net_among(by_name[name], level), name))
        for name in level:
            row = by_name[name]
            by_name[name] = replace(row, league_place=place, places=_places(row, rows))
    names = by_league if order == "league" else [row.name for row in by_money]
    return [by_name[name] for name in names]


def _row(tournament: Tournament, entrant: Entrant) -> Row:
    twins = [
        other.name
        for other in tournament.entrants
        if entrant.fingerprint and other.fingerprint == entrant.fingerprint and other != entrant
    ]
    faults = tournament.forfeits[entrant]
    if entrant in tournament.out:
        games = max(tournament.opponents, 1) * tournament.games_a_pair
        return Row(entrant, Estimate(-tournament.chips, 0), games, True, faults, twins, {}, {})
    met = {
        other.name: pairing
        for other, pairing in tournament.pairings[entrant].items()
        if pairing.decks and other not in tournament.out
    }
    against = {name: pairing.net for name, pairing in met.items()}
    results = {name: pairing.result for name, pairing in met.items()}
    rivals = len(tournament.entrants) - len(tournament.out) - 1
    games = 2 * sum(pairing.decks for pairing in met.values())
    net = against_the_field(list(against.values()), rivals)
    return Row(entrant, net, games, False, faults, twins, against, results)


def _net_among(row: Row, level: list[str]) -> float:
    """Orders those who share a place, by nothing that a weaker entrant could change."""
    return sum(row.against[name].mean for name in level if name in row.against)


def against_the_field(met: list[Estimate], rivals: int) -> Estimate:
    """The mean against all `rivals`, from a sample of them and a sample of decks with each."""
    if not met:
        return Estimate(0, None)
    means = [each.mean for each in met]
    margins = [each.margin for each in met if each.margin is not None]
    share = len(met) / rivals
    if len(margins) < len(met) or (share < 1 and len(met) == 1):
        return Estimate(fmean(means), None)
    decks = fmean(margin**2 for margin in margins)
    opponents = Z_95**2 * variance(means) if share < 1 else 0
    return Estimate(fmean(means), sqrt((share * decks + (1 - share) * opponents) / len(met)))


def _places(one: Row, rows: list[Row]) -> tuple[int, int]:
    above = sum(_surely_above(other, one) for other in rows)
    below = sum(_surely_above(one, other) for other in rows)
    return 1 + above, len(rows) - below


def _surely_above(one: Row, other: Row) -> bool:
    if one.out or other.out:
        return not one.out
    if one.net.margin is None or other.net.margin is None:
        return False
    return one.net.mean - one.net.margin > other.net.mean + other.net.margin
