"""Keeping hands secret when several people share the keyboard."""

from thirtyone.engine import ParseError
from thirtyone.table.old import Table

from .keyboard import Keyboard, Leave


class Curtain:
    """As a context manager, it closes however play ends."""

    def __init__(self, keys: Keyboard, table: Table) -> None:
        self._keys = keys
        self._table = table
        self._open_for: int | None = None

    @property
    def needed(self) -> bool:
        """Whether this game was dealt to more than one person at the keyboard."""
        playing = set(self._table.setup.people) & set(self._table.view(None).order)
        return self._keys.typed and len(playing) > 1

    def hides_from(self, seat: int) -> bool:
        """Whether the keyboard has to change hands before `seat` is shown its cards."""
        return self.needed and self._open_for != seat

    def open_for(self, seat: int) -> None:
        """Wait until `seat` has the screen to itself."""
        if self.hides_from(seat):
            self.close()
            name = self._table.setup.names[seat]
            self._keys.say("", f"Pass the keyboard to {name}.", style="bold")
            self._keys.ask("Press Enter when nobody else can see >", _only_enter)
            self._open_for = seat

    def close(self) -> None:
        """Take any secrets off the screen."""
        if self._open_for is not None:
            self._keys.clear()
            self._open_for = None

    def __enter__(self) -> None:
        pass

    def __exit__(self, *exception: object) -> None:
        self.close()


def _only_enter(answer: str) -> None:
    """A move that the last player typed too late must not show the next one's hand."""
    if answer.lower() == "q":
        raise Leave
    if answer:
        raise ParseError("only Enter by itself shows the next hand; quit leaves the table")
