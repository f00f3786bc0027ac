"""What a page may ask, and the checks on what it says.

Each request is answered by a `Done` or `Refusal` with its random `id`, and is safe to send again
until then. `table` and `key` are tokens that the page makes and stores before use.
"""

import datetime
import hashlib
from contextlib import suppress
from typing import Annotated

from msgspec import Meta, Struct, json

from thirtyone.engine import quote
from thirtyone.table import PACES, Act, Refused, Viewer

Token = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{22,64}$")]
"""A short one could be guessed, or shared by chance."""
_MOST_DAYS_APART = 2


class Asked(Struct, tag=str.lower):
    id: Annotated[str, Meta(min_length=1, max_length=40)]


class Ping(Struct, tag="ping"):
    pass


class Open(Asked):
    """Make a table and enter it: for `practice`, `against` a level, or else with a lobby."""

    table: Token
    key: Token
    name: str
    preset: str = ""
    against: str = ""
    practice: str = ""
    deal: str = ""
    """The date of a daily deal, if not today's."""
    pace: str = ""
    date: str = ""
    """The day where the page is."""


class Enter(Asked):
    table: str
    key: Token
    pace: str = ""
    date: str = ""
    bookmark: Annotated[tuple[Act, ...], Meta(max_length=4)] = ()


class Watch(Asked):
    watch: str


class Peek(Asked):
    """Whether that seat has an unfinished match."""

    table: str
    key: Token


class Take(Asked, tag="act"):
    """Take an offer, with the fields of `Act`."""

    kind: str
    target: str
    value: str
    at: str


class Name(Asked):
    """Settle who is playing: a new guest if `name` is blank, and otherwise what `guest` becomes."""

    name: str
    guest: str = ""
    sure: str = ""
    """Set once the person has said that the name is theirs."""


class StatsRequest(Asked, tag="stats"):
    """A person's statistics, away from any table."""

    name: str


Request = Open | Enter | Watch | Peek | Take | Name | StatsRequest


class Nonsense(Struct):
    """A message that is no request, with its ID if it has one."""

    id: str = ""


_DECODERS = json.Decoder(Request | Ping), json.Decoder(Nonsense)


def parse(text: str) -> Request | Ping | Nonsense:
    for decoder in _DECODERS:
        with suppress(ValueError, RecursionError):
            request: Request | Ping | Nonsense = decoder.decode(text)
            return request
    return Nonsense()


def digest(token: str) -> str:
    """What is kept of a token. A table's digest is also its token for watching."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()[:32]


def _days_ahead(text: str) -> int | None:
    with suppress(ValueError):
        return (datetime.date.fromisoformat(text) - datetime.date.today()).days
    return None


def day_of_deal(text: str) -> datetime.date:
    if (ahead := _days_ahead(text)) is None or ahead > _MOST_DAYS_APART:
        raise Refused(f"there is no daily deal for {quote(text)} yet")
    return datetime.date.fromisoformat(text)


def viewer_of(request: Open | Enter) -> Viewer:
    viewer = Viewer(key=digest(request.key))
    if request.pace in PACES:
        viewer.pace = request.pace
    # The page's day is believed unless its clock is so wrong that no time zone would explain it.
    if (ahead := _days_ahead(request.date)) is not None and abs(ahead) <= _MOST_DAYS_APART:
        viewer.date = request.date
    return viewer
