"""What a page may ask for, and who may ask it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from starlette.websockets import WebSocket, WebSocketDisconnect

from thirtyone.engine import TAKE, IllegalMove, Move, ParseError
from thirtyone.engine.setup import SetupError

from . import messages
from .browser import TURNED_AWAY, Browser, Message, Refused, TurnedAway
from .club import Club
from .room import Room
from .seating import Member, Seating, digest, new_token

_UNKNOWN = "the server does not understand that message"


async def converse(socket: WebSocket, club: Club, version: str) -> None:
    await socket.accept()
    browser = Browser(socket, club.settings)
    browser.send(messages.welcome(club.settings, version))
    conversation = Conversation(browser, club)
    delivery = asyncio.create_task(browser.deliver())
    club.connections += 1
    try:
        if club.connections > (most := club.settings.connections):
            raise TurnedAway(f"This server is full: it has {most} connections.")
        while True:
            conversation.answer(await browser.receive())
    except WebSocketDisconnect:
        pass
    except TurnedAway as reason:
        with suppress(WebSocketDisconnect, RuntimeError, TimeoutError):
            await asyncio.wait_for(socket.close(TURNED_AWAY, str(reason)), 1)
    finally:
        club.connections -= 1
        delivery.cancel()
        conversation.end()


class Conversation:
    def __init__(self, browser: Browser, club: Club) -> None:
        self._browser = browser
        self._club = club
        self._room: Room | None = None
        self._coaching: asyncio.Task[None] | None = None
        self._hinted: str | None = None

    def end(self) -> None:
        if self._coaching:
            self._coaching.cancel()
        if self._room:
            self._room.release(self._browser)

    def answer(self, message: object) -> None:
        try:
            if message == {"type": "ping"}:
                self._browser.send({"type": "pong"})
            elif self._room is None:
                room = self._arrive(message)
                room.admit(self._browser)
                self._room = room
            elif not self._ask(self._room, message):
                self._act(self._room, message)
                self._room.changed()
        except (Refused, IllegalMove, ParseError, SetupError) as error:
            suggestion = error.suggestion if isinstance(error, Refused) else None
            self._browser.send(messages.refused(str(error), suggestion))

    def _arrive(self, message: object) -> Room:
        match message:
            case {"type": "open", "name": str(name), "against": str(level)}:
                seating, invite = Seating(), new_token()
                key = seating.seat_person(name)
                if level:
                    seating.seat_computer(level)
                room = self._club.open(digest(invite), seating)
                if level:
                    room.start()
                self._browser.invite = invite
                self._seated(room, key)
                return room
            case {"type": "enter", "table": str(invite), "key": str(key)}:
                self._browser.invite, self._browser.key = invite, digest(key)
                return self._club.find(digest(invite))
            case {"type": "watch", "watch": str(watch)}:
                return self._club.find(watch)
        raise Refused(_UNKNOWN)

    def _seated(self, room: Room, key: str) -> None:
        room.save()
        self._browser.key = digest(key)
        self._browser.send({"type": "seated", "table": self._browser.invite, "key": key})

    def _ask(self, room: Room, message: object) -> bool:
        """Answer `message` if it is a question, which concerns no other page."""
        seat = room.seat_of(room.seating.holder(self._browser.key))
        match message:
            case {"type": "stats"}:
                self._browser.send(messages.stats(room.playing))
            case {"type": "hint"}:
                table = room.playing
                if not table.may_hint:
                    raise Refused("this table does not allow hints")
                if seat is None or seat != table.to_move:
                    raise Refused("it is not your turn")
                # A thread cannot be cancelled, so asking again must not start another.
                if not (self._coaching and not self._coaching.done() and self._hinted == room.at):
                    self._hinted = room.at
                    hint = partial(messages.hint, table.view(seat), room.at)
                    self._coach(partial(asyncio.to_thread, hint))
            case {"type": "review", "whole": bool(whole)}:
                if seat is None or not (games := room.reviewable(seat, whole=whole)):
                    raise Refused("you have no finished game to review")
                self._hinted = None
                worker = self._club.match_reviewer if games[1:] else self._club.game_reviewer
                self._coach(partial(worker.run, partial(messages.review, games, seat)))
            case _:
                return False
        return True

    def _act(self, room: Room, message: object) -> None:
        me = room.seating.holder(self._browser.key)
        match message:
            case {"type": "sit", "name": str(name)} if self._browser.invite and me is None:
                self._seated(room, room.seating.seat_person(name, in_match=bool(room.table)))
            case _ if me is None:
                raise Refused("you have no seat at this table")
            case {"type": "move", "at": str(at), "moves": [str(move)]}:
                room.play(room.seat_of(me), at, [Move.parse(move)])
            case {"type": "move", "at": str(at), "moves": ["take", str(discard)]}:
                room.play(room.seat_of(me), at, [TAKE, Move.parse(discard)])
            case {"type": "ready", "at": str(at)}:
                room.set_ready(me, at)
            case {"type": "back"}:
                room.set_stand_in(me, False)
            case {"type": "leave"}:
                _remove(room, me)
            case {"type": "stand_in" | "hand_over" | "rematch"}:
                if not room.in_charge(me):
                    raise Refused("only the host can do that")
                _keep_going(room, message)
            case {"type": "add" | "remove" | "option" | "start" | "end"}:
                if me is not room.seating.host:
                    raise Refused("only the host can change the table")
                _arrange(room, message)
            case _:
                raise Refused(_UNKNOWN)

    def _coach(self, work: Callable[[], Awaitable[Message]]) -> None:
        """Send what `work` returns. This replaces whatever the page asked the coach before."""

        async def coach() -> None:
            try:
                self._browser.send(await work())
            except ChildProcessError:
                self._browser.send(messages.refused("the review failed; try again"))

        if self._coaching:
            self._coaching.cancel()
        self._coaching = asyncio.create_task(coach())


def _keep_going(room: Room, message: object) -> None:
    match message:
        case {"type": "stand_in", "name": str(name)}:
            room.set_stand_in(_absentee(room, name), True)
        case {"type": "hand_over", "name": str(name), "to": str(newcomer)}:
            room.hand_over(_absentee(room, name), room.seating.named(newcomer))
        case {"type": "rematch"}:
            if not room.playing.over:
                raise Refused("this match is not over")
            room.start()
        case _:
            raise Refused(_UNKNOWN)


def _arrange(room: Room, message: object) -> None:
    match message:
        case {"type": "end"}:
            room.end()
        case {"type": "remove", "name": str(name)}:
            _remove(room, room.seating.named(name))
        case _ if room.table:
            raise Refused("a match is being played")
        case {"type": "add", "level": str(level)}:
            room.seating.seat_computer(level)
        case {"type": "option", "name": str(name), "value": str(value)}:
            room.seating.choose(name, value)
        case {"type": "start"}:
            room.start()
        case _:
            raise Refused(_UNKNOWN)
    room.save()


def _absentee(room: Room, name: str) -> Member:
    member = room.seating.named(name)
    if room.seat_of(member) is None or not room.absent(member):
        raise Refused(f"{name} is not an absent player")
    return member


def _remove(room: Room, member: Member) -> None:
    if member is room.seating.host or room.seat_of(member) is not None:
        raise Refused(f"{member.name} cannot leave the table now")
    room.seating.members.remove(member)
    room.save()
