"""Tables that say what no screen expects."""

import codecs
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import asdict

from thirtyone.table import Offer, Place, Table
from thirtyone.table.play import LiveMatch

PLACES = [Place.MOVE, Place.NEXT, Place.MENU]
WORDS = {
    *("label", "about", "confirm", "group", "notice", "notices", "unsaved", "title", "details"),
    *("prompt", "why", "headline", "more", "standing", "last_draw", "says", "text", "trouble"),
    *("verdict", "note", "share"),
}


def nonsense(text):
    return codecs.encode(text.rstrip(".…!?"), "rot13")


def garbled(value, words=False):
    if isinstance(value, Struct):
        return type(value)(**{name: garbled(v, name in WORDS) for name, v in asdict(value).items()})
    if type(value) is tuple:
        return tuple(garbled(each, words) for each in value)
    return nonsense(value) if words and isinstance(value, str) else value


def speak_nonsense(monkeypatch):
    states = Table.states
    monkeypatch.setattr(Table, "states", lambda *given: list(map(garbled, states(*given))))


def with_a_new_offer(monkeypatch, place):
    """Return a list that gains the offer's kind each time that it is taken."""
    offers, taken, kind = LiveMatch.offers, [], StrEnum("Kind", "DANCE").DANCE

    def with_it(live, viewer, advised):
        yield from offers(live, viewer, advised)
        if live.moves_for(viewer):
            yield Offer(kind, "Do a jig", place, confirm="Now?"), lambda act: taken.append(act.kind)

    monkeypatch.setattr(LiveMatch, "offers", with_it)
    return taken
