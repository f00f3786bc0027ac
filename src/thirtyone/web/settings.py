"""How a server deals, how long it waits, and its limits. Times are in seconds."""

from dataclasses import dataclass, field

from thirtyone.engine import Card, Choices
from thirtyone.table import Patience

from .address import Address


@dataclass(frozen=True)
class Rate:
    a_second: float
    burst: int


@dataclass(frozen=True, kw_only=True)
class Settings:
    address: Address
    choices: Choices = field(default_factory=Choices)
    """What each lobby starts from."""
    decks: tuple[tuple[Card, ...], ...] = ()
    seed: int | None = None
    patience: Patience = field(default_factory=Patience)

    # The whole server
    connections: int = 4000
    tables: int = 1000
    idle: float = 600
    """How long a table that nobody has open stays in memory."""
    last_try: float = 2
    """How long a server that is stopping waits for the store, for all its tables together."""

    # One address. A class of 40 makes 240 connections and 1,000 requests as its pages load.
    connections_an_address: int = 400
    seats_an_address: int = 120
    requests: Rate = Rate(200, 2000)
    openings: Rate = Rate(0.2, 300)

    # One table
    onlookers: int = 60
    pages_a_seat: int = 4

    # One connection
    first_word: float = 10
    silence: float = 60
    """How long a page that is at no table may say nothing."""
    message_bytes: int = 4096
    messages: Rate = Rate(20, 60)
    unread_messages: int = 100

    @property
    def stacked(self) -> bool:
        return bool(self.decks) or self.seed is not None
