"""The league: each entrant's score, which is its chance of being ahead after a match.

Money would reward whoever takes most from the worst entrants, and a count of pairings won would
turn on the luck of the close ones.
"""

from dataclasses import dataclass, replace
from math import sqrt
from statistics import fmean, variance

from thirtyone.arena.results import Z_95, Estimate

from .entrants import Entrant
from .pairing import Pairing
from .tournament import Forfeit, Tournament


@dataclass(frozen=True)
class Row:
    entrant: Entrant
    score: Estimate
    net: Estimate
    """Chips a game."""
    games: int
    out: bool
    faults: list[Forfeit]
    identical_to: list[str]
    against: dict[str, Pairing]
    """By the name of each opponent who counts."""
    league_place: int = 0

    @property
    def name(self) -> str:
        return self.entrant.name

    @property
    def forfeits(self) -> int:
        return self.games if self.out else len(self.faults)


def league(tournament: Tournament) -> list[Row]:
    """Best first. Those whose scores read the same share a place."""

    def standing(row: Row) -> tuple[bool, bool, float]:
        return row.out, not row.games, -round(row.score.mean, 1)

    rows = sorted((_row(tournament, each) for each in tournament.entrants), key=standing)
    standings = [standing(row) for row in rows]
    return [replace(row, league_place=1 + standings.index(standing(row))) for row in rows]


def _row(tournament: Tournament, entrant: Entrant) -> Row:
    twins = [
        other.name
        for other in tournament.entrants
        if entrant.fingerprint and other.fingerprint == entrant.fingerprint and other != entrant
    ]
    faults = tournament.forfeits[entrant]
    if entrant in tournament.out:
        games = max(tournament.opponents, 1) * tournament.games_a_pair
        lost = Estimate(-tournament.chips, 0)
        return Row(entrant, Estimate(0, 0), lost, games, True, faults, twins, {})
    met = {
        other.name: pairing
        for other, pairing in tournament.pairings[entrant].items()
        if pairing.decks and other not in tournament.out
    }
    if not met:
        return Row(entrant, Estimate(50, None), Estimate(0, None), 0, False, faults, twins, {})
    rivals = len(tournament.entrants) - len(tournament.out) - 1
    score = against_the_field([each.score() for each in met.values()], rivals)
    net = against_the_field([each.net for each in met.values()], rivals)
    games = 2 * sum(pairing.decks for pairing in met.values())
    return Row(entrant, score, net, games, False, faults, twins, met)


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
