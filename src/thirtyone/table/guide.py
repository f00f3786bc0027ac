"""What makes a table a lesson, a puzzle or the like."""

from collections.abc import Sequence

from thirtyone.engine import Move, View
from thirtyone.stats.panels import Panel

from .offers import Offers


class Guide:
    """It takes the host's place, and begins the matches. This plain one changes nothing."""

    title = ""
    hints = True
    standings = True
    """Whether the end of its matches is worth announcing."""
    seat: int | None = None
    """Its player's, in a match that has other people."""

    @property
    def command(self) -> str:
        """The words after `thirty-one` that go on with it."""
        return ""

    @property
    def reviews(self) -> bool:
        return False

    @property
    def deals_on(self) -> bool:
        """Whether a match that is not over has a next game."""
        return True

    @property
    def working(self) -> bool:
        """Whether it is waiting for a job, and says only that."""
        return False

    @property
    def prompt(self) -> str | None:
        """What to say in place of asking for a move, if none is needed."""
        return None

    def says(self) -> Sequence[str]:
        """Paragraphs to show beside the game, or with no game, in its place."""
        return ()

    def panel(self) -> Panel | None:
        """What a screen draws in its own way, beside those words."""
        return None

    def share(self) -> tuple[str, str] | None:
        """A line to send to friends, and a link to end it with, relative to the start page."""
        return None

    def offers(self) -> Offers:
        yield from ()

    def allows(self, view: View, move: Move) -> bool:
        """Whether a person's legal `move` is to be made. If not, `says` should tell them why."""
        return True

    def script(self, view: View) -> Move | None:
        """The move that it means to be made, if any. A computer then makes it."""
        return None

    def welcome(self, viewer_date: str | None) -> None:
        """Its player has come to the table, on that day where they are."""

    def forget(self) -> None:
        """The store has gone on without this table, so what was not saved never happened."""

    def after_move(self) -> None:
        """Called after every deal, too."""
