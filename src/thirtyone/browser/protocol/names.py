"""Who is playing. A name belongs to the browser that first claims it, with no password.

These are jobs, since they read and write the store.
"""

from thirtyone.store import Store
from thirtyone.table import Refused

from .messages import Clash

WAIT = 0.5
"""The seconds to wait for a store that is locked."""


def look_up(store: Store, name: str, browser: str | None, sure: bool) -> Clash | bool:
    """Why `name` cannot simply be used, or else whether `browser` holds it already."""
    with store.names() as names:
        whose = names.whose(name, browser)
        if whose == "another's":
            why = (
                f"The name {name} is taken. If it is yours, open the menu in the browser that has "
                "it, and use the link or QR code there. If that browser is lost, ask whoever runs "
                "this server to release the name."
            )
        elif whose == "unclaimed" and not sure:
            why = f"The name {name} has someone else's games and progress, so it cannot be used."
        else:
            return whose == "yours"
        return Clash(whose == "another's", why, names.usable_like(name, browser))


def take(store: Store, name: str, old: str, browser: str | None) -> str:
    """Claim `name`, or a guest's if it is blank, and bring along all that was done as `old`."""
    with store.writing(WAIT) as ledger:
        if not name:
            return ledger.names.new_guest(browser)
        if ledger.names.claim(name, browser):
            if old and ledger.names.whose(old, browser) in ("yours", "unclaimed"):
                ledger.names.change(old, name)
            return name
    raise Refused(f"the name {name} has just been taken")


def share(store: Store, name: str, link: str, browser: str | None) -> None:
    with store.writing(WAIT) as ledger:
        if ledger.names.whose(name, browser) == "yours":
            return ledger.names.share(name, link)
    raise Refused(f"this browser does not hold the name {name}")


def adopt(store: Store, link: str, browser: str | None) -> str:
    with store.writing(WAIT) as ledger:
        if name := ledger.names.adopt(link, browser):
            return name
    raise Refused("that link has been used, or is more than a day old; make another")
