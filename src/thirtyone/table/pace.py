"""How long a table waits, in seconds."""

from dataclasses import dataclass

PACES = {"slow": 1.6, "normal": 0.8, "fast": 0.3, "instant": 0.0}
"""The pause before each computer move."""


@dataclass(frozen=True, kw_only=True)
class Patience:
    """Only people on screens of their own are ever hurried, and only when there are several."""

    move: float = 45
    """A player who has not moved by then is away."""
    result: float = 15
    """The next game is dealt by then, ready or not."""
    host: float = 10
    """A host whose page has closed keeps the role so long, which outlasts a reload."""
