"""A tournament's results, best first, with how sure each place is."""

from collections import Counter
from dataclasses import dataclass, replace
from math import sqrt
from statistics import fmean, variance

from .block import BotFault
from .entrants import Entrant
from .results import Z_95, Estimate
from .tournament import Tournament


@dataclass(frozen=True)
class Standing:
    name: str
    net: Estimate
    """Chips a game."""
    games: int
    forfeits: int
    out: bool
    fault: BotFault | None
    """The latest."""
    against: dict[str, Estimate]
    """By the name of each opponent who counts."""
    places: tuple[int, int] = (0, 0)
    """The best and the worst place that the intervals allow."""


def ranking(tournament: Tournament) -> list[Standing]:
    meetings = Counter(entrant for pair in tournament.pairs for entrant in pair)
    standings = [_standing(tournament, each, meetings[each]) for each in tournament.entrants]
    standings.sort(key=lambda each: (each.out, not each.games, -each.net.mean, each.name))
    return [replace(each, places=_places(each, standings)) for each in standings]


def _standing(tournament: Tournament, entrant: Entrant, meetings: int) -> Standing:
    faults = tournament.faults[entrant]
    fault = faults[-1] if faults else None
    if entrant in tournament.out:
        games = meetings * tournament.games_a_pair
        return Standing(entrant.name, Estimate(-tournament.chips, 0), games, games, True, fault, {})
    nets = {
        other.name: sums
        for other, sums in tournament.nets[entrant].items()
        if sums.count and other not in tournament.out
    }
    against = {name: sums.estimate(1 / 2) for name, sums in nets.items()}
    rivals = len(tournament.entrants) - len(tournament.out) - 1
    games = 2 * sum(sums.count for sums in nets.values())
    net = against_the_field(list(against.values()), rivals)
    return Standing(entrant.name, net, games, len(faults), False, fault, against)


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


def _places(one: Standing, standings: list[Standing]) -> tuple[int, int]:
    above = sum(_surely_above(other, one) for other in standings)
    below = sum(_surely_above(one, other) for other in standings)
    return 1 + above, len(standings) - below


def _surely_above(one: Standing, other: Standing) -> bool:
    if one.out or other.out:
        return not one.out
    if one.net.margin is None or other.net.margin is None:
        return False
    return one.net.mean - one.net.margin > other.net.mean + other.net.margin
