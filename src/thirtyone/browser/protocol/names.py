"""Who is playing. A name belongs to the browser that first claims it, with no password."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from thirtyone.engine.players import check_name
from thirtyone.store import Store, StoreError, guest_name
from thirtyone.table import Refused

from .messages import Clash
from .room import Client, Steps

WAIT = 0.5
"""The seconds to wait for a store that is locked."""


@dataclass(frozen=True)
class Browser:
    """The one that a request came from."""

    store: Store
    client: Client
    key: str | None
    """The digest of its token, or None where it is the only browser."""

    def look_up(self, name: str, *, sure: bool = True) -> Steps[Clash | bool]:
        """Why `name` cannot simply be used, or else whether it is this browser's already."""
        with suppress(StoreError):
            found: Clash | bool = yield "read", partial(self._look_up, name, sure)
            return found
        return False

    def claim(self, name: str, old: str = "", *, sure: bool = True) -> Steps[str | Clash]:
        """The name to play under, a guest's for a blank. All that was done as `old` comes along."""
        found = (yield from self.look_up(name, sure=sure)) if name else False
        if isinstance(found, Clash):
            return found
        if found and not old:
            return name
        self.client.claim_table()
        try:
            return str((yield "save", partial(self._take, name, old)))
        except StoreError:
            if old:
                raise
            return name or guest_name()  # Play goes on without the store.

    def play_as(self, text: str) -> Steps[None]:
        """Nobody plays under a name that another browser holds."""
        if self.key and isinstance(found := (yield from self.claim(check_name(text))), Clash):
            raise Refused(found.why, suggestion=found.suggestion)

    def unused(self, name: str) -> Steps[str]:
        """For a person who gave no name: that one, or a guest's if it has been someone else's."""
        if isinstance((yield from self.look_up(name, sure=False)), Clash):
            return str((yield from self.claim("")))
        return name

    # Jobs

    def share(self, name: str, link: str) -> None:
        with self.store.writing(WAIT) as ledger:
            if ledger.names.whose(name, self.key) == "yours":
                return ledger.names.share(name, link)
        raise Refused(f"this browser does not hold the name {name}")

    def adopt(self, link: str) -> str:
        with self.store.writing(WAIT) as ledger:
            if name := ledger.names.adopt(link, self.key):
                return name
        raise Refused("that link has been used, or is more than a day old; make another")

    def _look_up(self, name: str, sure: bool) -> Clash | bool:
        with self.store.names() as names:
            whose = names.whose(name, self.key)
            if whose == "another's":
                why = (
                    f"The name {name} is taken. If it is yours, open the menu in the browser that "
                    "has it, and use the link or QR code there. If that browser is lost, ask "
                    "whoever runs this server to release the name."
                )
            elif whose == "unclaimed" and not sure:
                why = (
                    f"The name {name} has someone else's games and progress, so it cannot be used."
                )
            else:
                return whose == "yours"
            return Clash(whose == "another's", why, names.usable_like(name, self.key))

    def _take(self, name: str, old: str) -> str:
        with self.store.writing(WAIT) as ledger:
            if not name:
                return ledger.names.new_guest(self.key)
            if ledger.names.claim(name, self.key):
                if old and ledger.names.whose(old, self.key) in ("yours", "unclaimed"):
                    ledger.names.change(old, name)
                return name
        raise Refused(f"the name {name} has just been taken")
