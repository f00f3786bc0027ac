"""The offers that concern who plays, and by which rules: anyone's, and the host's."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from thirtyone.engine import SEATS, Player, Setup
from thirtyone.engine.setup import LEVELS
from thirtyone.words.narration import listed

from .offers import Act, Offer
from .seating import MOST_MEMBERS, MOST_SEATS, Member
from .viewer import Viewer

if TYPE_CHECKING:
    from .table import Table


def offers(table: Table, viewer: Viewer) -> Iterator[Offer]:
    me, flow = table.company.member(viewer), table.flow
    if viewer.keyboard:
        if flow and flow.course.over:
            yield Offer("rematch", "Play again", lambda _: _play_again(table))
    elif me:
        hosting = me is table.company.host(table.now)
        yield from _own(table, me)
        if hosting or _takes_charge(table, me):
            yield from _keeping_going(table, me)
        if hosting:
            yield from _arranging(table, me)
    elif viewer.key and (len(table.seating.members) < MOST_MEMBERS or _first_to_go(table)):
        yield Offer("sit", "Sit down", partial(_sit, table, viewer.key), main=True)


def _own(table: Table, me: Member) -> Iterator[Offer]:
    flow = table.flow
    if me.stand_in:
        yield Offer("back", "I'm back", lambda _: setattr(me, "stand_in", False), main=True)
    if flow and me in flow.members:
        for newcomer in _newcomers(table):
            ask = f"Give your seat and cards to {newcomer.name}? This page loses them."
            yield _handing_over(table, me, newcomer, f"Move my seat to {newcomer.name}", ask)
    playing = bool(flow and me in flow.members and not flow.course.over)
    if not playing:
        kind, label = ("play_in", "Deal me in") if me.sits_out else ("sit_out", "Sit the next out")
        yield Offer(kind, label, lambda _: setattr(me, "sits_out", not me.sits_out))
    ask = "Leave the table?" + " The computer finishes the match for you." * playing
    yield Offer("leave", "Leave", lambda _: _remove(table, me, "You have left."), confirm=ask)


def _takes_charge(table: Table, me: Member) -> bool:
    """Any player may keep things going when the host is the one who holds them up."""
    flow = table.flow
    if flow is None or me not in flow.members or not flow.waited(1):
        return False
    return flow.course.over or table.company.host(table.now) is flow.mover or flow.waited(2)


def _keeping_going(table: Table, me: Member) -> Iterator[Offer]:
    flow = table.flow
    if flow is None or flow.course.over:
        yield from _dealing(table)
    for member in flow.members if flow else ():
        if flow and flow.away(member) and member is not me:
            name = member.name
            if not member.stand_in and not flow.course.over:
                label = f"Let the computer play for {name}"
                yield Offer("stand_in", label, partial(_stand_in, member), target=name)
            for newcomer in _newcomers(table):
                label = f"Give {name}'s seat to {newcomer.name}"
                yield _handing_over(table, member, newcomer, label, f"{label}, cards and all?")


def _dealing(table: Table) -> Iterator[Offer]:
    players = table.company.to_deal_in
    if len(players) in SEATS:
        gone = [
            member.name
            for member in table.seating.members
            if member.key and not member.sits_out and not table.company.connected(member)
        ]
        ask = f"Deal without {listed(gone)}, who cannot be reached?" if gone else ""
        kind, label = ("rematch", "Rematch") if table.flow else ("start", "Deal")
        do = lambda _: _deal(table)
        yield Offer(kind, f"{label} for {len(players)}", do, confirm=ask, main=True)


def _arranging(table: Table, me: Member) -> Iterator[Offer]:
    flow, seating = table.flow, table.seating
    if flow and flow.course.over:
        yield Offer("end", "Change players or rules", lambda _: table.end())
    elif flow:
        ask = f"End the match for {listed(flow.course.setup.names)}?"
        end = lambda _: table.end(f"{me.name} ended the match.")
        yield Offer("end", "End the match", end, confirm=ask)
    else:
        for name, option in seating.choices.relevant.items():
            yield Offer("option", option.label, partial(_choose, table), target=name)
        for level in LEVELS if len(seating.members) < MOST_SEATS else ():
            yield Offer(
                "add", f"Add {level}", lambda act: seating.add_computer(act.target), target=level
            )
    for member in seating.members:
        if member is not me and not (flow and member in flow.members):
            ask = "" if member.level else f"Remove {member.name} from the table?"
            remove = partial(_removed_by, table, me, member)
            yield Offer("remove", f"Remove {member.name}", remove, target=member.name, confirm=ask)


def _newcomers(table: Table) -> list[Member]:
    """The people here who have no seat in the match."""
    seated = table.flow.members if table.flow else []
    members = [member for member in table.seating.members if member not in seated]
    return [member for member in members if table.company.connected(member)]


def _first_to_go(table: Table) -> Member | None:
    """Someone who is neither playing nor here, and so makes way at a full table."""
    seated = table.flow.members if table.flow else []
    gone = [each for each in table.seating.members if each.key and each not in seated]
    return next((each for each in reversed(gone) if not table.company.connected(each)), None)


def _sit(table: Table, key: str, act: Act) -> None:
    table.seating.add_person(act.value, key)
    if len(table.seating.members) > MOST_MEMBERS and (gone := _first_to_go(table)):
        _remove(table, gone, "The table filled up while you were away.")


def _stand_in(member: Member, act: Act) -> None:
    member.stand_in = True


def _handing_over(table: Table, member: Member, newcomer: Member, label: str, ask: str) -> Offer:
    def hand_over(act: Act) -> None:
        assert table.flow
        table.seating.say_farewell(member, f"{member.name}'s seat has moved to another page.")
        table.seating.members.remove(newcomer)
        member.key, member.stand_in = newcomer.key, False
        if member is table.flow.mover:
            table.flow.hold(False)

    return Offer(
        "hand_over", label, hand_over, target=member.name, value=newcomer.name, confirm=ask
    )


def _removed_by(table: Table, host: Member, member: Member, act: Act) -> None:
    _remove(table, member, f"{host.name} has removed you from the table.")


def _remove(table: Table, member: Member, why: str) -> None:
    table.seating.say_farewell(member, why)
    if table.flow and member in table.flow.members:
        member.key, member.stand_in = None, True  # The seat lasts as long as the match.
    else:
        table.seating.members.remove(member)


def _choose(table: Table, act: Act) -> None:
    choices = table.seating.choices.choose(act.target, act.value)
    _ = choices.terms  # refuses what cannot work together
    table.seating.chosen = dict(choices.chosen)


def _deal(table: Table) -> None:
    players = [Player(member.name, member.level) for member in table.company.to_deal_in]
    dealer = _next_dealer(table.flow.course.setup, players) if table.flow else 0
    table.end()
    table.begin(Setup.on(table.seating.choices.terms, players, dealer=dealer, **table.deals))


def _play_again(table: Table) -> None:
    assert table.flow
    setup = table.flow.course.setup
    table.begin(replace(setup, seed=None, decks=(), dealer=_next_dealer(setup, [*setup.players])))


def _next_dealer(last: Setup, players: list[Player]) -> int:
    """The first after the last match's first dealer to be playing again."""
    after = last.players[last.dealer + 1 :] + last.players[: last.dealer + 1]
    return next((players.index(player) for player in after if player in players), 0)
