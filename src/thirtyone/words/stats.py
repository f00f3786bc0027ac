"""Statistics: finished games become tallies, and tallies become the figures that are shown."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, get_args

from thirtyone.engine import Ending
from thirtyone.engine.setup import name_key
from thirtyone.files.record import GameRecord

from .progress import Progress

NOBODY = ""
"""The name under which a stand-in's hands are tallied."""
NOT_SHOWN = 0
"""The score under which a hand that stayed hidden is tallied."""
TREND_POINTS = 100

Trends = Mapping[tuple[str, str], Sequence[int]]
"""By name key and stakes: a player's running total after each game of `milestones`."""


class Tally(NamedTuple):
    """A player's hands of one kind, added up. Each game tallies one for each seat dealt in."""

    name: str
    stakes: str
    dealt_in: int
    ending: str
    score: float
    hands: int
    wins: int
    net: int


class PlayerStats(NamedTuple):
    name: str
    games: int
    wins: int
    win_percent: float
    net: int
    trend: tuple[int, ...]
    """`net` as it stood at the start, and then at even steps through the player's games."""


class HandValue(NamedTuple):
    score: float | None
    """None for wins by a fold."""
    shown: int
    wins: int
    win_percent: float | None
    share_of_wins_percent: float


class Section(NamedTuple):
    """The figures for games for money, or for lives."""

    games: int
    endings: dict[str, int]
    players: tuple[PlayerStats, ...]
    hand_values: tuple[HandValue, ...]

    def as_json(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "endings": self.endings,
            "players": [
                {name: value for name, value in player._asdict().items() if name != "trend"}
                for player in self.players
            ],
            "hand_values": [row._asdict() for row in self.hand_values],
        }


class Stats(NamedTuple):
    money: Section
    lives: Section
    player: str | None = None
    """The one player whose games and hands these are, if not everyone's."""
    progress: tuple[Progress, ...] = ()

    @property
    def games(self) -> int:
        return self.money.games + self.lives.games

    def as_json(self) -> dict[str, Any]:
        progress = {"progress": [each._asdict() for each in self.progress]} if self.progress else {}
        return self.money.as_json() | {"lives": self.lives.as_json()} | progress


def tallies_of(record: GameRecord) -> list[Tally]:
    outcome = record.outcome
    if outcome is None:
        return []
    seats = [seat for seat, chips in enumerate(record.chips) if chips]
    return [
        Tally(
            name=record.players[seat] if record.played_by(seat) else NOBODY,
            stakes=record.rules.stakes,
            dealt_in=len(seats),
            ending=outcome.ending,
            score=outcome.scores[seat] or NOT_SHOWN,
            hands=1,
            wins=int(seat in outcome.winners),
            net=outcome.net[seat],
        )
        for seat in seats
    ]


def milestones(games: int) -> list[int]:
    """Up to `TREND_POINTS` evenly spread game numbers, ending with the last."""
    points = min(games, TREND_POINTS)
    return [games * point // points for point in range(1, points + 1)]


def stats_of(records: Iterable[GameRecord]) -> Stats:
    tallies = [tally for record in records for tally in tallies_of(record)]
    totals: dict[tuple[str, str], list[int]] = defaultdict(lambda: [0])
    for tally in tallies:
        running = totals[name_key(tally.name), tally.stakes]
        running.append(running[-1] + tally.net)
    trends = {key: [each[n] for n in milestones(len(each) - 1)] for key, each in totals.items()}
    return summarize(tallies, trends)


def summarize(tallies: Sequence[Tally], trends: Trends, *, player: str | None = None) -> Stats:
    """The figures for `tallies`, which are those of `player` alone if one is named."""
    money, lives = (
        _section([tally for tally in tallies if tally.stakes == stakes], trends, player is None)
        for stakes in ("money", "lives")
    )
    return Stats(money, lives, player and (tallies[0].name if tallies else player))


def percent(part: int, whole: int) -> float:
    return round(100 * part / whole, 1) if whole else 0.0


def _section(tallies: Sequence[Tally], trends: Trends, every_seat: bool) -> Section:
    hands: Counter[tuple[str, int]] = Counter()
    for tally in tallies:
        hands[tally.ending, tally.dealt_in] += tally.hands
    endings = dict.fromkeys(get_args(Ending), 0)
    for (ending, dealt_in), number in hands.items():
        endings[ending] += number // dealt_in if every_seat else number
    return Section(sum(endings.values()), endings, _players(tallies, trends), _hand_values(tallies))


def _players(tallies: Sequence[Tally], trends: Trends) -> tuple[PlayerStats, ...]:
    by_player = defaultdict(list)
    for tally in tallies:
        if tally.name != NOBODY:
            by_player[name_key(tally.name), tally.stakes].append(tally)
    players = []
    for key, own in by_player.items():
        games, wins = sum(tally.hands for tally in own), sum(tally.wins for tally in own)
        net, trend = sum(tally.net for tally in own), (0, *trends[key])
        players.append(PlayerStats(own[0].name, games, wins, percent(wins, games), net, trend))
    return tuple(sorted(players, key=lambda player: (-player.games, name_key(player.name))))


def _hand_values(tallies: Sequence[Tally]) -> tuple[HandValue, ...]:
    shown: Counter[float] = Counter()
    wins: Counter[float] = Counter()
    for tally in tallies:
        shown[tally.score] += tally.hands
        wins[tally.score] += tally.wins
    total, by_fold = wins.total(), wins[NOT_SHOWN]
    rows = [
        HandValue(score, held, wins[score], percent(wins[score], held), percent(wins[score], total))
        for score, held in sorted(shown.items())
        if score != NOT_SHOWN
    ]
    if by_fold:
        rows.append(HandValue(None, 0, by_fold, None, percent(by_fold, total)))
    return tuple(rows)
