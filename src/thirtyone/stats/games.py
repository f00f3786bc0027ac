"""Statistics: finished games become tallies, and tallies become the figures that are shown."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, get_args

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from thirtyone.engine import Ending, Player
from thirtyone.engine.players import name_key
from thirtyone.files.record import GameRecord
from thirtyone.words.narration import with_level

from .form import Form
from .progress import PlayerProgress

NOBODY = ""
"""The name under which a stand-in's hands are tallied."""
NOT_SHOWN = 0
"""The score under which a hand that stayed hidden is tallied."""
TREND_POINTS = 100

Trends = Mapping[tuple[str, str], Sequence[int]]
"""By `player_key` and stakes: a player's running total after each game of `milestones`."""


class Tally(NamedTuple):
    """A player's hands of one kind, added up. Each game tallies one for each seat dealt in."""

    name: str
    level: str | None
    stakes: str
    dealt_in: int
    ending: str
    score: float
    hands: int
    wins: int
    net: int


class PlayerStats(Struct, frozen=True):
    name: str
    games: int
    wins: int
    win_percent: float
    net: int
    trend: tuple[int, ...]
    """`net` as it stood at the start, and then at even steps through the player's games."""
    level: str | None
    title: str
    """As in "Bob (easy)"."""


class HandValue(Struct, frozen=True):
    score: float | None
    """None for wins by a fold."""
    shown: int
    wins: int
    win_percent: float | None
    share_of_wins_percent: float


class Section(Struct, frozen=True):
    """The figures for games for money, or for lives."""

    games: int
    endings: dict[str, int]
    players: tuple[PlayerStats, ...]
    hand_values: tuple[HandValue, ...]

    def as_json(self) -> dict[str, Any]:
        figures: dict[str, Any] = to_builtins(self)
        for player in figures["players"]:
            del player["trend"], player["title"]  # They are only for drawing.
        return figures


class Stats(Struct, frozen=True):
    money: Section
    lives: Section
    player: str | None = None
    """The one player whose games and hands these are, if not everyone's."""
    progress: tuple[PlayerProgress, ...] = ()
    form: tuple[Form, ...] = ()

    @property
    def games(self) -> int:
        return self.money.games + self.lives.games

    def with_rivals(self, rivals: "Stats") -> "Stats":
        money = replace(self.money, players=self.money.players + rivals.money.players)
        lives = replace(self.lives, players=self.lives.players + rivals.lives.players)
        return replace(self, money=money, lives=lives)

    def as_json(self) -> dict[str, Any]:
        sections = {"money": self.money.as_json(), "lives": self.lives.as_json()}
        return sections | {"progress": to_builtins(self.progress), "form": to_builtins(self.form)}


def player_key(name: str, level: str | None = None) -> str:
    """What tells players apart. No name holds a colon."""
    return f"{name_key(name)}:{level}" if level else name_key(name)


def tallies_of(record: GameRecord, players: Sequence[Player]) -> list[Tally]:
    outcome = record.outcome
    if outcome is None:
        return []
    seats = [seat for seat, chips in enumerate(record.chips) if chips]
    return [
        Tally(
            name=record.players[seat] if record.played_by(seat) else NOBODY,
            level=players[seat].level,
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


class RunningStats:
    """The totals of some games, whose figures take no longer to give as the games add up."""

    def __init__(self) -> None:
        self._tallies: dict[object, Tally] = {}
        self._totals: dict[tuple[str, str], list[int]] = defaultdict(lambda: [0])

    def add(self, tallies: Iterable[Tally]) -> None:
        for tally in tallies:
            totals = self._totals[player_key(tally.name, tally.level), tally.stakes]
            totals.append(totals[-1] + tally.net)
            if old := self._tallies.get(kind := tally[:-3]):
                wins, net = old.wins + tally.wins, old.net + tally.net
                tally = old._replace(hands=old.hands + 1, wins=wins, net=net)
            self._tallies[kind] = tally

    def figures(self) -> Stats:
        totals = self._totals.items()
        trends = {key: [each[n] for n in milestones(len(each) - 1)] for key, each in totals}
        return summarize(list(self._tallies.values()), trends)


def summarize(
    tallies: Sequence[Tally],
    trends: Trends,
    *,
    hands: Sequence[Tally] | None = None,
    player: str | None = None,
) -> Stats:
    """A row for each player of `tallies`, and the other figures from any other `hands`.

    Those are all the hands of their games, unless they are one `player`'s alone.
    """
    sections = []
    for stakes in ("money", "lives"):
        own = [each for each in tallies if each.stakes == stakes]
        counted = own if hands is None else [each for each in hands if each.stakes == stakes]
        endings = _endings(counted, every_seat=player is None)
        rows = _players(own, trends)
        sections.append(Section(sum(endings.values()), endings, rows, _hand_values(counted)))
    return Stats(sections[0], sections[1], player and (tallies[0].name if tallies else player))


def percent(part: int, whole: int) -> float:
    return round(100 * part / whole, 1) if whole else 0.0


def _endings(tallies: Sequence[Tally], *, every_seat: bool) -> dict[str, int]:
    hands: Counter[tuple[str, int]] = Counter()
    for tally in tallies:
        hands[tally.ending, tally.dealt_in] += tally.hands
    endings: dict[str, int] = dict.fromkeys(get_args(Ending), 0)
    for (ending, dealt_in), number in hands.items():
        endings[ending] += number // dealt_in if every_seat else number
    return endings


def _players(tallies: Sequence[Tally], trends: Trends) -> tuple[PlayerStats, ...]:
    by_player = defaultdict(list)
    for tally in tallies:
        if tally.name != NOBODY:
            by_player[player_key(tally.name, tally.level), tally.stakes].append(tally)
    players = []
    for key, own in by_player.items():
        games, wins = sum(tally.hands for tally in own), sum(tally.wins for tally in own)
        net, trend = sum(tally.net for tally in own), (0, *trends[key])
        name, level = own[0][:2]
        rate, title = percent(wins, games), with_level(name, level)
        players.append(PlayerStats(name, games, wins, rate, net, trend, level, title))
    return tuple(sorted(players, key=lambda each: (-each.games, player_key(each.name, each.level))))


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
