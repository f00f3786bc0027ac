"""What a page may ask, and the checks on what it says.

Each request is answered by a message with its random `id`, and is safe to send again until then.
`browser`, `table` and `key` are tokens that the page makes and stores before use.
"""

import datetime
import hashlib
from contextlib import suppress
from typing import Annotated

from msgspec import Meta, Struct, json

from thirtyone import practice
from thirtyone.engine import quote
from thirtyone.table import DEFAULT_PACE, PACES, Act, Refused, Viewer

Token = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{22,64}$")]
"""A short one could be guessed, or shared by chance."""


class Asked(Struct, tag=str.lower):
    id: Annotated[str, Meta(min_length=1, max_length=40)]
    browser: Token
    """What holds this browser's names."""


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
    first: bool = False
    """Whether it is a newcomer's first match."""
    match: Annotated[int, Meta(ge=0, le=2**53)] = 0
    """An unfinished one to go on with, or for the practice "review" one to look back on."""
    habit: str = ""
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


class HomeRequest(Asked, tag="home"):
    """What the start page shows the name that this browser last played under."""

    name: str
    date: str = ""
    tables: Annotated[tuple[str, ...], Meta(max_length=100)] = ()
    """The tokens of the tables that it has sat at."""


class Take(Asked, tag="act"):
    """Take an offer, with the fields of `Act`."""

    kind: str
    target: str
    value: str
    at: str


class Name(Asked):
    """Settle who is playing: `name`, or a new guest if that is blank."""

    name: str
    old: str = ""
    """A name whose games and progress go to this one: a guest's, or one with a slip in it."""
    sure: bool = False
    """Whether the person has said that the name is theirs."""


class Share(Asked):
    """Make `token` a link that gives `name` to one more browser."""

    name: str
    token: Token


class Adopt(Asked):
    """Follow such a link."""

    token: str


class StatsRequest(Asked, tag="stats"):
    """A person's statistics, away from any table."""

    name: str
    date: str = ""


Request = Open | Enter | Watch | HomeRequest | Take | Name | Share | Adopt | StatsRequest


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


def day_of_deal(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        raise Refused(f"there is no daily deal for {quote(text)}") from None


def believed(date: str) -> str | None:
    """The day where a page is, unless its clock is so wrong that no time zone would explain it."""
    with suppress(ValueError):
        if practice.is_today_somewhere(day := datetime.date.fromisoformat(date)):
            return str(day)
    return None


def viewer_of(request: Open | Enter, browser: str | None) -> Viewer:
    pace = request.pace if request.pace in PACES else DEFAULT_PACE
    return Viewer(key=digest(request.key), browser=browser, pace=pace, date=believed(request.date))
