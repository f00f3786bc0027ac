"""What a page may ask, and the checks on what it says.

Each request is answered by a `Done` or `Refusal` with its random `id`, and is safe to send again
until then. `table` and `key` are tokens that the page makes and stores before use.
"""

import datetime
import hashlib
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Literal, NamedTuple, get_args

from thirtyone.engine import quote
from thirtyone.table import PACES, Act, Refused, Viewer

_TOKEN = re.compile(r"[A-Za-z0-9_-]{22,64}")
_LONGEST_ID = 40
_LONGEST_BOOKMARK = 4
_MOST_DAYS_APART = 2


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


def digest(token: str) -> str:
    """What is kept of a token. A table's digest is also its token for watching."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()[:32]


def checked_digest(token: str) -> str:
    if not _TOKEN.fullmatch(token):  # A short one could be guessed, or shared by chance.
        raise Refused("a token has 22 to 64 letters, digits, hyphens and underscores")
    return digest(token)


def _days_ahead(text: str) -> int | None:
    with suppress(ValueError):
        return (datetime.date.fromisoformat(text) - datetime.date.today()).days
    return None


def day_of_deal(text: str) -> datetime.date:
    if (ahead := _days_ahead(text)) is None or ahead > _MOST_DAYS_APART:
        raise Refused(f"there is no daily deal for {quote(text)} yet")
    return datetime.date.fromisoformat(text)


def viewer_of(request: Open | Enter) -> Viewer:
    viewer = Viewer(key=checked_digest(request.key))
    if request.pace in PACES:
        viewer.pace = request.pace
    # The page's day is believed unless its clock is so wrong that no time zone would explain it.
    if (ahead := _days_ahead(request.date)) is not None and abs(ahead) <= _MOST_DAYS_APART:
        viewer.date = request.date
    return viewer
