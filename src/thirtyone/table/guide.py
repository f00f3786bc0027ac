"""What makes a table a lesson, a puzzle or the like. This plain guide changes nothing."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from thirtyone.engine import Move, View

from .offers import Offer

if TYPE_CHECKING:
    from .table import Table


class Guide:
    """It takes the host's place: it begins the table's matches, and says what comes after."""

    title = ""
    hints = True
    standings = True
    """Whether the end of its matches is worth announcing."""

    def __init__(self, table: Table) -> None:
        self.table = table

    @property
    def reviews(self) -> bool:
        return False

    @property
    def deals_on(self) -> bool:
        """Whether a match that is not over has a next game."""
        return True

    def says(self) -> Sequence[str]:
        """Paragraphs to show beside the game, or with no game, in its place."""
        return ()

    def share(self) -> str | None:
        """A line to copy and send to friends."""
        return None

    def offers(self) -> Iterable[Offer]:
        return ()

    def allows(self, view: View, move: Move) -> bool:
        """Whether a person's legal `move` is to be made. If not, `says` should tell them why."""
        return True

    def script(self, view: View) -> Move | None:
        """The computer's move, if it is not left to the computer."""
        return None

    def follow(self) -> None:
        """Called after every deal and move."""
