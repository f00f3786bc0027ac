"""How a server deals, how long it waits, and its limits. Times are in seconds."""

from dataclasses import dataclass

from thirtyone.engine import Card

from .address import Address


@dataclass(frozen=True, kw_only=True)
class Settings:
    address: Address
    decks: tuple[tuple[Card, ...], ...] = ()
    seed: int | None = None

    computer_pause: float = 0.8
    result_pause: float = 15
    patience: float = 45
    """How long a player may take over a move before counting as absent."""
    idle: float = 600
    """How long a table that nobody has open stays in memory."""

    message_bytes: int = 4096
    messages_a_second: int = 20
    message_burst: int = 60
    unread_messages: int = 100
    connections: int = 500
    connections_a_table: int = 40
    tables: int = 100

    @property
    def stacked(self) -> bool:
        return bool(self.decks) or self.seed is not None
