"""Keeping hands secret when several people share the keyboard."""

from thirtyone.engine import ParseError
from thirtyone.setup import Setup

from .keyboard import Keyboard, Leave


class Curtain:
    """As a context manager, it closes however play ends."""

    def __init__(self, keys: Keyboard, setup: Setup) -> None:
        self.needed = keys.typed and len(setup.people) > 1
        self._keys = keys
        self._names = setup.names
        self._open_for: int | None = None

    def hides_from(self, seat: int) -> bool:
        """Whether the keyboard has to change hands before `seat` is shown its cards."""
        return self.needed and self._open_for != seat

    def open_for(self, seat: int) -> None:
        """Wait until `seat` has the screen to itself."""
        if self.hides_from(seat):
            self.close()
            self._keys.say("", f"Pass the keyboard to {self._names[seat]}.", style="bold")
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
