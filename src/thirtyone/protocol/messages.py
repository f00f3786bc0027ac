"""The messages between a page and its service. `page/messages.d.ts` is made from these types.

In JSON a named tuple is an object, and a card is spelled as in "10H".
"""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypedDict, get_args

from thirtyone.coach import Grade
from thirtyone.engine import Card, Ending
from thirtyone.engine.view import Phase
from thirtyone.table import Act, Flag, GuideState, HintState, MemberState, Offer, Refused, SeatState
from thirtyone.words.results import Result
from thirtyone.words.standings import Placing
from thirtyone.words.stats import HandValue

_LONGEST_ID = 40
_LONGEST_BOOKMARK = 4

# From the page. Each is answered by a `Done` or `Refusal` with its random `id`, and is safe to
# send again until then. `table` and `key` are tokens that the page makes and stores before use.


class Open(NamedTuple):
    """Make a table and enter it: for `practice`, `against` a level, or else with a lobby."""

    type: Literal["open"]
    id: str
    table: str
    key: str
    name: str
    preset: str = ""
    against: str = ""
    practice: str = ""
    deal: str = ""
    """The date of a daily deal, if not today's."""
    pace: str = ""
    date: str = ""
    """The day where the page is."""


class Enter(NamedTuple):
    type: Literal["enter"]
    id: str
    table: str
    key: str
    pace: str = ""
    date: str = ""
    bookmark: Sequence[Act] = ()


class Watch(NamedTuple):
    type: Literal["watch"]
    id: str
    watch: str


class Peek(NamedTuple):
    """Whether that seat has an unfinished match."""

    type: Literal["peek"]
    id: str
    table: str
    key: str


class Take(NamedTuple):
    """Take an offer, with the fields of `Act`."""

    type: Literal["act"]
    id: str
    kind: str
    target: str
    value: str
    at: str


class Name(NamedTuple):
    """Settle who is playing: a new guest if `name` is blank, and otherwise what `guest` becomes."""

    type: Literal["name"]
    id: str
    name: str
    guest: str = ""
    sure: str = ""
    """Set once the person has said that the name is theirs."""


class StatsRequest(NamedTuple):
    """A person's statistics, away from any table."""

    type: Literal["stats"]
    id: str
    name: str


Request = Open | Enter | Watch | Peek | Take | Name | StatsRequest
_REQUESTS = {get_args(each.__annotations__["type"])[0]: each for each in get_args(Request)}


def request_id(message: object) -> str:
    id = message.get("id") if isinstance(message, dict) else None
    return id if isinstance(id, str) and len(id) <= _LONGEST_ID else ""


def parse(message: Any) -> Request:
    try:
        if not request_id(message):
            raise TypeError
        request: Request = _record(_REQUESTS[message["type"]], message)
    except (TypeError, LookupError):
        raise Refused("the server does not understand that message") from None
    return request


def _record(kind: Any, message: Any) -> Any:
    fields = {name: message[name] for name in kind._fields if name in message}
    for name, value in list(fields.items()):
        if value is None:
            del fields[name]
        elif name == "bookmark":
            fields[name] = [_record(Act, each) for each in value[:_LONGEST_BOOKMARK]]
        elif not isinstance(value, str):
            raise TypeError
    return kind(**fields)


# To the page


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
    retrying: bool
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
