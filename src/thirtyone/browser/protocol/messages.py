"""What a page is sent. `page/messages.d.ts` is made from these types and those of `requests`.

In JSON a named tuple is an object, and a card is spelled as in "10H".
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypedDict

from thirtyone.coach import Grade
from thirtyone.engine import Card, Ending
from thirtyone.engine.view import Phase
from thirtyone.stats.games import HandValue
from thirtyone.table import Act, Flag, GuideState, HintState, MemberState, Offer, SeatState
from thirtyone.words.results import Result
from thirtyone.words.standings import Placing


class Described(TypedDict):
    name: str
    label: str
    about: str


class Preset(Described):
    how_to_play: Sequence[str]


class Defaults(TypedDict):
    name: str
    """Whom a browser stands for if it played with a blank name before there were guests."""
    level: str
    preset: str
    pace: str


class Welcome(TypedDict):
    type: Literal["welcome"]
    version: str
    friends: bool
    """Whether other devices can join a table."""
    levels: Sequence[str]
    presets: Sequence[Preset]
    paces: Sequence[str]
    practice: Sequence[Described]
    defaults: Defaults
    notices: Sequence[str]
    largest_deck: int
    """In bytes."""


class Links(TypedDict):
    invite: str
    watch: str
    qr: str
    local: bool


class TableOption(Described):
    value: str
    choices: Sequence[str] | None
    """None for a number."""
    optional: bool


class Felt(TypedDict):
    """What lies on the table, as one seat sees it."""

    seat: int | None
    seats: Sequence[SeatState]
    lives: bool
    phase: Phase
    to_move: int | None
    knocker: int | None
    pot: int
    stock: int
    discard: Card | None
    ending: Ending | None


class GameEvent(NamedTuple):
    number: int
    kind: str
    seat: int | None
    paid: int
    card: Card | None
    text: str | None


class Game(Felt):
    id: str
    """With another, the events are numbered from 0 again."""
    title: str
    details: Sequence[str]
    prompt: str
    events: Sequence[GameEvent]
    """The latest few. A discard that you have picked up is your last, and can go away."""
    news: Sequence[str]
    result: Result | None
    standing: str
    final: Sequence[Placing]
    over: bool
    countdown: float | None
    """The seconds from when this was sent to the next deal."""


class Point(TypedDict):
    """A decision on a review's chart."""

    chance: float
    grade: Grade
    verdict: str
    hard: bool
    move: str


class Decision(TypedDict):
    felt: Felt
    news: Sequence[str]
    best: str
    cost: str | None
    text: str


class Review(TypedDict):
    total: int
    verdict: str
    game: int | None
    points: Sequence[Point]
    at: int | None
    decision: Decision | None


class ReviewedGame(TypedDict):
    number: int
    net: str
    mistakes: int


class PlayerRow(TypedDict):
    name: str
    games: int
    wins: int
    win_percent: float
    net: str


class StatsSection(TypedDict):
    title: str
    games: int
    players: Sequence[PlayerRow]
    hand_values: Sequence[HandValue]


class Stats(TypedDict):
    sections: Sequence[StatsSection]
    progress: Sequence[str]
    trouble: str


class State(TypedDict, total=False):
    """As `TableState`. The first that a page is sent at a table has every part."""

    at: str
    you: str | None
    offers: Sequence[Offer]
    notices: Sequence[str]
    flags: Sequence[Flag]
    unsaved: str | None
    links: Links | None
    members: Sequence[MemberState]
    options: Sequence[TableOption] | None
    rules: Sequence[str]
    how_to_play: Sequence[str]
    game: Game | None
    hint: HintState | None
    guide: GuideState | None
    review: Review | None
    reviewed: Sequence[ReviewedGame]
    stats: Stats | None
    bookmark: Sequence[Act]


class Changed(TypedDict):
    type: Literal["state"]
    changed: State


class Done(NamedTuple):
    """It follows the state that shows what was done."""

    id: str
    unfinished: str | None = None
    name: str | None = None
    """The name to play under, or None if it is in use and may be someone else's."""
    stats: Stats | None = None
    type: Literal["done"] = "done"


class Refusal(NamedTuple):
    id: str
    reason: str
    suggestion: str | None = None
    type: Literal["refused"] = "refused"


class Closed(NamedTuple):
    """There is no use in the page trying again."""

    reason: str
    type: Literal["closed"] = "closed"


class Pong(NamedTuple):
    """The answer to `{"type": "ping"}`."""

    type: Literal["pong"] = "pong"


Message = Welcome | Changed | Done | Refusal | Closed | Pong
