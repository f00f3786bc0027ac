"""Keeping hands secret when several people share the keyboard."""

from thirtyone.setup import Setup

from .keyboard import Keyboard


class Curtain:
    """As a context manager, it closes however play ends."""

    def __init__(self, keys: Keyboard, setup: Setup) -> None:
        self.needed = keys.typed and len(setup.people) > 1
        self._keys = keys
        self._names = setup.names
        self._open_for: int | None = None

    def open_for(self, seat: int) -> bool:
        """Wait until `seat` has the screen to itself, and return whether it changed hands."""
        if not self.needed or self._open_for == seat:
            return False
        self.close()
        name = self._names[seat]
        self._keys.say("", f"Pass the keyboard to {name}.", style="bold")
        self._keys.ask(f"{name}, press Enter when nobody else can see >", str)
        self._keys.clear()
        self._open_for = seat
        return True

    def close(self) -> None:
        """Take any secrets off the screen."""
        if self._open_for is not None:
            self._keys.clear()
            self._open_for = None

    def __enter__(self) -> None:
        pass

    def __exit__(self, *exception: object) -> None:
        self.close()
