"""What a page may ask for. All that happens at a table is the table's to allow."""

import asyncio
import datetime
import hashlib
import re
from contextlib import suppress
from functools import partial
from typing import Any

from starlette.websockets import WebSocketDisconnect

from thirtyone import practice
from thirtyone.engine import quote
from thirtyone.engine.setup import LEVELS, SetupError, check_name
from thirtyone.store import StoreError
from thirtyone.table import PACES, Act, Refused, Table, Viewer, open_lobby

from . import messages
from .browser import Browser, Message, TurnedAway
from .club import Club
from .door import Door
from .room import Page, Room

_TOKEN = re.compile(r"[A-Za-z0-9_-]{22,64}")
_LONGEST_ID = 40
_MOST_DAYS_APART = 2
_UNKNOWN = "the server does not understand that message"
_NO_TABLE = "There is no such table. Ask the host for the link again."


def digest(token: str) -> str:
    """What the server keeps of a token. A table's digest is also its token for watching."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()[:32]


class Conversation:
    def __init__(self, browser: Browser, club: Club, door: Door) -> None:
        self._browser = browser
        self._club = club
        self._door = door
        self._visitor = browser.line.visitor
        self._place: tuple[Room, Page] | None = None

    async def hold(self) -> None:
        """Until the page leaves or is turned away."""
        browser, settings = self._browser, self._club.settings
        delivery = asyncio.create_task(browser.deliver())
        try:
            while browser.line.open and not delivery.done():
                message = await browser.receive()
                browser.expect_word()
                await self._answer(message)
                if not self._place:
                    browser.expect_word(settings.silence)
        except WebSocketDisconnect:
            pass
        except TurnedAway as reason:
            self._leave()
            browser.send(reason)
            await asyncio.wait([delivery], timeout=1)
        finally:
            delivery.cancel()
            self._leave()
            browser.expect_word(settings.first_word)

    async def _answer(self, message: Any) -> None:
        match message:
            case {"type": "ping"}:
                self._browser.send({"type": "pong"})
            case {"id": str(id)} if len(id) <= _LONGEST_ID:
                try:
                    await self._grant(message, id)
                except Refused as refusal:
                    self._browser.send(messages.refused(id, str(refusal), refusal.suggestion))
                except SetupError as error:
                    self._browser.send(messages.refused(id, str(error)))
            case _:
                self._browser.send(messages.refused("", _UNKNOWN))

    async def _grant(self, request: Message, id: str) -> None:
        if not all(isinstance(value, str | None) for value in request.values()):
            raise Refused(_UNKNOWN)
        match request:
            case {"type": "act", "kind": str(), "target": str(), "value": str(), "at": str()}:
                self._act(Act(*(request[part] for part in Act._fields)), id)
            case {"type": "open", "table": str(invite), "key": str(), "name": str()}:
                await self._open(invite, request)
            case {"type": "enter", "table": str(invite), "key": str()}:
                viewer = _viewer(request)
                self._enter(await self._find(digest(invite)), viewer, invite)
            case {"type": "watch", "watch": str(key)}:
                self._enter(await self._find(key), Viewer(), None)
            case {"type": "peek", "table": str(invite), "key": str()}:
                viewer, room = _viewer(request), await self._stored(digest(invite))
                unfinished = room and messages.unfinished(room.table.sight(viewer))
                self._browser.send({"type": "done", "id": id, "unfinished": unfinished})
                return
            case _:
                raise Refused(_UNKNOWN)
        assert self._place
        self._place[0].confirm(self._place[1], id)

    def _act(self, act: Act, id: str) -> None:
        if not self._place or self._place[1] not in self._place[0].pages:
            raise Refused("you are not at a table")
        room, page = self._place
        if act.kind == "sit":
            if room.seats(page.viewer):  # The answer was lost, perhaps with the server.
                return
            self._door.check_room(self._visitor)
        room.take(page, act, id)

    async def _open(self, invite: str, request: Message) -> None:
        viewer, key = _viewer(request), _checked_digest(invite)
        name, level = check_name(request["name"]), request.get("against")
        if level and level not in LEVELS:  # Any other kind of bot could name a file of code to run.
            raise Refused(f"the levels are {', '.join(LEVELS)}, not {quote(level)}")
        # Another page may open it while the store is being asked.
        if not (room := await self._stored(key) or self._club.rooms.get(key)):
            self._door.check_room(self._visitor)
            room = self._club.open(key, partial(self._new_table, key, request), self._visitor)
        self._enter(room, viewer, invite)
        if not room.table.seating.members:
            room.looped.take(viewer, Act("sit", value=name))
            if level:
                room.looped.take(viewer, Act("add", level))
                room.looped.take(viewer, Act("start"))

    def _new_table(self, key: str, request: Message) -> Table:
        if name := request.get("practice"):
            if name not in practice.MENU:
                raise Refused(f"there is {', '.join(practice.MENU)} to practise, not {quote(name)}")
            holder, date = digest(request["key"]), _date(request.get("date"))
            return practice.open_table(
                name, request["name"], self._club.store, key=key, holder=holder, date=date
            )
        settings, preset = self._club.settings, request.get("preset")
        choices = settings.choices
        if preset and preset != choices.value("preset"):
            choices = choices.choose("preset", preset)
        return open_lobby(
            self._club.store,
            key,
            choices=choices,
            seed=settings.seed,
            decks=settings.decks,
            patience=settings.patience,
        )

    async def _find(self, key: str) -> Room:
        try:
            room = await self._club.find(key, self._visitor)
        except StoreError:
            raise TurnedAway("The server cannot read its saved tables.") from None
        if room is None:
            raise TurnedAway(_NO_TABLE)
        return room

    async def _stored(self, key: str) -> Room | None:
        """As `_find`, for what must go on without the store."""
        with suppress(TurnedAway):
            return await self._find(key)
        return None

    def _enter(self, room: Room, viewer: Viewer, invite: str | None) -> None:
        self._leave()
        links = None
        if invite and not room.table.guide:
            links = messages.links(self._club.settings.address, invite, digest(invite))
        room.admit(page := Page(self._browser, viewer, links))
        self._place = room, page

    def _leave(self) -> None:
        if self._place:
            self._place[0].release(self._place[1])
        self._place = None


def _checked_digest(token: str) -> str:
    if not _TOKEN.fullmatch(token):  # A short one could be guessed, or shared by chance.
        raise Refused("a token has 22 to 64 letters, digits, hyphens and underscores")
    return digest(token)


def _date(text: str | None) -> datetime.date | None:
    """The phone's day, unless its clock is so wrong that no time zone would explain it."""
    with suppress(ValueError):
        day = datetime.date.fromisoformat(text or "")
        if abs((day - datetime.date.today()).days) <= _MOST_DAYS_APART:
            return day
    return None


def _viewer(request: Message) -> Viewer:
    viewer = Viewer(key=_checked_digest(request["key"]))
    if request.get("pace") in PACES:
        viewer.pace = request["pace"]
    return viewer
