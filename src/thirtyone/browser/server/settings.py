"""A server's limits on connections and addresses. Times are in seconds."""

from dataclasses import dataclass

from .address import Address


@dataclass(frozen=True)
class Rate:
    a_second: float
    burst: int


@dataclass(frozen=True, kw_only=True)
class Settings:
    address: Address

    # The whole server
    connections: int = 4000
    last_try: float = 2
    """How long a server that is stopping waits for the store, for all its tables together."""

    # One address. A class of 40 makes 240 connections and 1,000 requests as its pages load.
    connections_an_address: int = 400
    seats_an_address: int = 120
    requests: Rate = Rate(200, 2000)
    openings: Rate = Rate(0.2, 300)

    # One connection
    first_word: float = 10
    silence: float = 60
    """How long a page that is at no table may say nothing."""
    message_bytes: int = 48_000
    """Enough for a stacked deck."""
    messages: Rate = Rate(20, 60)
    unread_messages: int = 100
