"""What a page is sent. In JSON each message has its `type`, and a card is spelled as in "10H"."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct, json

from thirtyone.practice import Home
from thirtyone.table import StatsSheet, TableState

SENT = tuple(name for name in TableState.__struct_fields__ if name not in ("view", "piles"))

encode = json.Encoder(enc_hook=str).encode


class Described(Struct):
    name: str
    label: str
    about: str


class DescribedPreset(Described):
    how_to_play: Sequence[str]


class Defaults(Struct):
    level: str
    preset: str
    pace: str


class Links(Struct):
    invite: str
    watch: str
    qr: str
    local: bool


class Clash(Struct):
    """A name has been played under, and not from this browser."""

    held: bool
    """Whether another browser holds it. If none does, it can be claimed."""
    why: str
    suggestion: str


class Message(Struct, tag=str.lower):
    pass


class Welcome(Message):
    version: str
    friends: bool
    """Whether other devices can join a table."""
    levels: Sequence[str]
    presets: Sequence[DescribedPreset]
    paces: Sequence[str]
    practice: Sequence[Described]
    defaults: Defaults
    notices: Sequence[str]
    largest_deck: int
    """In bytes."""


class Changed(Message, tag="state"):
    id: str
    """That of the request whose result it shows, or ""."""
    changed: dict[str, Any]
    """The fields of `TableState` that have changed. The first at a table has all, and `links`."""
    now: float
    """The table's clock."""


class Done(Message):
    """The answer to a request that changes no table."""

    id: str
    home: Home | None = None
    name: str | None = None
    """The name to play under."""
    clash: Clash | None = None
    link: str | None = None
    qr: str | None = None
    stats: StatsSheet | None = None


class Refusal(Message, tag="refused"):
    id: str
    reason: str
    suggestion: str | None = None


class Closed(Message):
    """There is no use in the page trying again."""

    reason: str


class Pong(Message):
    pass
