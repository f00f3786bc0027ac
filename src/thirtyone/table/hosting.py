"""The offers that concern who plays, and by which rules: anyone's, and the host's."""

from base64 import b64decode
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any, Protocol

from thirtyone.engine import SEATS, Player, Setup
from thirtyone.engine.players import LEVELS, name_key
from thirtyone.store import deck_from, deck_text
from thirtyone.words.narration import count, listed

from .jobs import Failed, JobKind, Then
from .match import Match
from .offers import Act, Kind, Offer, Offers, Place
from .play import LiveMatch
from .seating import KEYBOARD, MOST_MEMBERS, MOST_SEATS, Member, Presence, Viewer

MOST_DECKS = 100


class TableControls(Protocol):
    """What a host may have the table do."""

    def begin(self, match: Match) -> None: ...
    def clear(self) -> None: ...
    def tell(self, notice: str | None) -> None: ...
    def work(self, kind: JobKind, run: partial[Any], then: Then, failed: Failed) -> None: ...


class Hosting:
    def __init__(
        self,
        presence: Presence,
        live: LiveMatch | None,
        deals: Mapping[str, Any],
        table: TableControls,
    ) -> None:
        """`deals` are the server's `seed` or `decks`, for when the host has stacked none."""
        self.presence, self.live, self.deals, self.table = presence, live, deals, table
        self._seating, self.host = self.presence.seating, self.presence.host
        self._seated = self.live.members if self.live else []
        self._in_play = bool(self.live and not self.live.match.over)

    def offers(self, viewer: Viewer) -> Offers:
        if viewer.key == KEYBOARD:
            if self.live and not self._in_play:
                yield Offer(Kind.REMATCH, "Play again"), self._play_again
        elif me := self._seating.member(viewer):
            yield from self._own(me)
            if me is self.host:
                yield from self._dealing(me)
                yield from self._arranging(me)
            elif self.presence.stalled and not (self.live and self.live.moves_for(viewer)):
                yield self._taking_charge(me), lambda _: self._take_charge(me)
            if me is self.host or self.presence.stalled:
                yield from self._for_the_absent(me)
        elif viewer.key:
            yield from self._joining(viewer.key)

    def _joining(self, key: str) -> Offers:
        members = self._seating.members
        left = [member for member in members if member.former_key == key]
        if left:
            label = f"Take your seat back as {listed([member.name for member in left])}"
            yield Offer(Kind.BACK, label, main=True), lambda _: _give_seats(left, key)
        if len(members) < MOST_MEMBERS or self._first_to_go:
            yield Offer(Kind.SIT, "Sit down", Place.CONTROL), partial(self._sit, key, left)

    def _own(self, me: Member) -> Offers:
        if me.stand_in:
            back = Offer(Kind.BACK, "I'm back", main=True)
            yield back, lambda _: _give_seats(self._sharing_with(me), me.key)
        later = self._seating.members[self._seating.members.index(me) :]
        for newcomer in self._newcomers(me):
            if me not in self._seated and (self.live or newcomer not in later):
                continue  # In the lobby, one's new phone is among those who came later.
            ask = f"Give your seat to {newcomer.name}? This page loses it, and any cards."
            label = f"Move my seat to {newcomer.name}"
            yield _hand_over(me, newcomer, label, ask), partial(self._give_seat, me, me, newcomer)
        playing = self._in_play and me in self._seated
        if not playing and len(self._sharing_with(me)) == 1:
            kind = Kind.PLAY_IN if me.sits_out else Kind.SIT_OUT
            label = "Deal me in" if me.sits_out else "Sit the next out"
            prominent = me.sits_out or (self.live and not self._in_play and me is not self.host)
            offer = Offer(kind, label, Place.NEXT if prominent else Place.MENU)
            yield offer, lambda _: setattr(me, "sits_out", not me.sits_out)
        ask = "Leave the table?" + " The computer finishes the match for you." * playing
        yield Offer(Kind.LEAVE, "Leave", Place.MENU, confirm=ask), lambda _: self._leave(me)

    def _taking_charge(self, me: Member) -> Offer:
        ask = "Nothing has happened at this table for a while. Become its host?"
        place = Place.MENU if self._in_play and me in self._seated else Place.NEXT
        return Offer(Kind.TAKE_CHARGE, "Take charge", place, confirm=ask)

    def _for_the_absent(self, me: Member) -> Offers:
        live = self.live
        for member in self._seated:
            if live and member.key != me.key and live.away(member):
                name, awaited = member.name, member is live.mover
                if self._in_play and not member.stand_in:
                    label = f"Let the computer play for {name}"
                    place = Place.NEXT if awaited else Place.MENU
                    offer = Offer(Kind.STAND_IN, label, place, name, main=awaited, person=name)
                    yield offer, partial(_stand_in, member)
                for newcomer in self._newcomers(member) if me is self.host else ():
                    label = f"Give {name}'s seat to {newcomer.name}"
                    ask, place = f"{label}, cards and all?", Place.MENU
                    if newcomer is me and awaited:
                        label, place = f"Take over {name}'s seat", Place.NEXT
                    offer = _hand_over(member, newcomer, label, ask, place)
                    yield offer, partial(self._give_seat, me, member, newcomer)

    def _dealing(self, me: Member) -> Offers:
        if not self._in_play and len(players := self.presence.to_deal_in) in SEATS:
            absent = [m for m in self._seating.members if not (m in players or m.sits_out)]
            left = [m.name for m in absent if not (m.key or m.level)]
            lost = [m.name for m in absent if m.key and not self.presence.connected(m)]
            whom = [f"{listed(left)}, who left"] * bool(left)
            whom += [f"{listed(lost)}, who cannot be reached"] * bool(lost)
            ask = f"Deal without {', and '.join(whom)}?" if whom else ""
            kind, label = (Kind.REMATCH, "Rematch") if self.live else (Kind.START, "Deal")
            offer = Offer(kind, f"{label} for {len(players)}", confirm=ask, main=not me.stand_in)
            yield offer, lambda _: self._deal(me)

    def _arranging(self, me: Member) -> Offers:
        seating = self._seating
        if self._in_play:
            ask = f"End the match for {listed([member.name for member in self._seated])}?"
            yield Offer(Kind.END, "End the match", Place.MENU, confirm=ask), lambda _: self._end(me)
        elif self.live:
            yield Offer(Kind.LOBBY, "Change players or rules"), lambda _: self.table.clear()
        else:
            for name, option in seating.choices.relevant.items():
                yield Offer(Kind.OPTION, option.label, Place.CONTROL, name), self._choose
            about = count(len(seating.decks), "deck") if seating.decks else ""
            yield Offer(Kind.DECK, "Stack the deck", Place.CONTROL, about=about), self._read_decks
            if len(seating.members) < MOST_SEATS:
                add = Offer(Kind.ADD_PERSON, "Add a person on this device", Place.CONTROL)
                yield add, lambda act: seating.add_person(act.value or seating.free_name, me.key)
                for level in LEVELS:
                    add = Offer(Kind.ADD, f"Add {level}", Place.CONTROL, level)
                    yield add, lambda act: seating.add_computer(act.target)
        for member in seating.members:
            held_for_them = member.stand_in and member.key and not self._in_play
            if member is not me and (member not in self._seated or held_for_them):
                name, why = member.name, f"{me.name} has removed you from the table."
                ask = "" if member.level else f"Remove {name} from the table?"
                label = f"Remove {name}"
                offer = Offer(Kind.REMOVE, label, Place.MENU, name, confirm=ask, person=name)
                yield offer, partial(self._remove, member, why)

    def _sharing_with(self, me: Member) -> list[Member]:
        return [member for member in self._seating.members if member.key == me.key]

    def _newcomers(self, besides: Member) -> list[Member]:
        """The people here who have no seat in the match."""
        members = [m for m in self._seating.members if m not in self._seated]
        return [m for m in members if m.key != besides.key and self.presence.connected(m)]

    @property
    def _first_to_go(self) -> Member | None:
        """Someone who is neither playing nor about to, and so makes way at a full table."""
        staying = {*self._seated, *self.presence.to_deal_in}
        spare = [member for member in self._seating.members if member not in staying]
        return next((each for each in reversed(spare) if not self.presence.connected(each)), None)

    def _sit(self, key: str, left: list[Member], act: Act) -> None:
        if name_key(act.value) in [name_key(member.name) for member in left]:
            _give_seats(left, key)
            return
        self._seating.add_person(act.value, key)
        if len(self._seating.members) > MOST_MEMBERS and (gone := self._first_to_go):
            self._remove(gone, "The table filled up while you were away.")

    def _give_seat(self, me: Member, member: Member, newcomer: Member, act: Act) -> None:
        self._seating.say_farewell(member, f"{member.name}'s seat has moved to another page.")
        self._seating.members.remove(newcomer)
        self.table.tell(f"The page that sat down as {newcomer.name} is now {member.name}'s.")
        seats = self._sharing_with(member) if member.key else [member]
        _give_seats(seats, newcomer.key)
        for each in seats if me is not member else ():
            each.taken_by = newcomer.name
        if self.live and member is self.live.mover:
            self.live.restart_turn()

    def _take_charge(self, me: Member) -> None:
        self._seating.in_charge, me.stand_in = me.name, False
        self.table.tell(f"{me.name} has taken charge of the table.")

    def _leave(self, me: Member) -> None:
        for member in self._sharing_with(me):
            member.former_key = member.key
            self._remove(member, "You have left.")

    def _remove(self, member: Member, why: str, act: Act | None = None) -> None:
        self._seating.say_farewell(member, why)
        if member in self._seated:
            member.key, member.stand_in = None, True  # The seat lasts as long as the match.
        else:
            self._seating.members.remove(member)

    def _choose(self, act: Act) -> None:
        choices = self._seating.choices.choose(act.target, act.value)
        _ = choices.setup  # refuses what cannot work together
        self._seating.chosen = dict(choices.chosen)

    def _read_decks(self, act: Act) -> None:
        """The value is a deck file's bytes in base 64, or nothing for a shuffled deck."""

        def then(read: tuple[list[str], str | None]) -> None:
            self._seating.decks, notes = read
            self.table.tell(notes)

        failed = lambda error: self.table.tell(f"That deck was not used: {error}")
        self.table.work("read", partial(_decks_in, act.value), then, failed)

    def _end(self, me: Member) -> None:
        assert self.live
        match = self.live.match
        unfinished = match.to_move is not None
        match.stop()
        if match.records:
            self.live.restart_turn()
        else:
            self.table.clear()
        dropped = " The game in play does not count." * unfinished
        self.table.tell(f"{me.name} ended the match.{dropped}")

    def _deal(self, me: Member) -> None:
        dealt_in = self.presence.to_deal_in
        self.table.clear()
        players = [member.player for member in dealt_in]
        dealer = _next_dealer(self.live.match.setup, players) if self.live else 0
        decks = tuple(map(deck_from, self._seating.decks))
        deals = {"decks": decks} if decks else self.deals
        setup = replace(self._seating.choices.setup, players=tuple(players), dealer=dealer, **deals)
        for member in self._seating.members:
            member.stand_in &= member in dealt_in and member is not me
        self.table.begin(Match(setup))

    def _play_again(self, act: Act) -> None:
        assert self.live
        setup = self.live.match.setup
        dealer = _next_dealer(setup, [*setup.players])
        self.table.begin(Match(replace(setup, seed=None, decks=(), dealer=dealer)))


def _decks_in(encoded: str) -> tuple[list[str], str | None]:
    """The decks of a file, and how it was read."""
    from thirtyone.files.deckfile import read_decks

    if not encoded:
        return [], None
    file = read_decks(b64decode(encoded))
    if len(file.decks) > MOST_DECKS:
        raise ValueError(f"a table takes {MOST_DECKS} decks at most, not {len(file.decks):,}")
    return list(map(deck_text, file.decks)), " ".join(file.notes)


def _hand_over(seat: Member, to: Member, label: str, ask: str, place: Place = Place.MENU) -> Offer:
    return Offer(Kind.HAND_OVER, label, place, seat.name, to.name, confirm=ask, person=to.name)


def _give_seats(members: list[Member], key: str | None) -> None:
    for member in members:
        member.key, member.former_key, member.stand_in = key, None, False


def _stand_in(member: Member, act: Act) -> None:
    member.stand_in = True


def _next_dealer(last: Setup, players: list[Player]) -> int:
    """The first after the last match's first dealer to be playing again."""
    after = last.players[last.dealer + 1 :] + last.players[: last.dealer + 1]
    return next((players.index(player) for player in after if player in players), 0)
