"""All that one viewer sees. Unless hands are open, it holds no more cards than one seat's view."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple

from thirtyone.engine import Card, Choices, Terms, View, best_three, counting, score
from thirtyone.engine.moves import NOTHING
from thirtyone.words import moves, standings
from thirtyone.words.results import result
from thirtyone.words.rules import on_free_ride
from thirtyone.words.standings import Standing

from .flow import Flow
from .offers import Offer
from .seating import MOST_SEATS, Member
from .study import ReviewSight
from .viewer import StatsSheet, Viewer

if TYPE_CHECKING:
    from .table import Table

SeatState = Literal["out", "folded", "won", "knocked", "to move", ""]

STACKED = "The deck is stacked: this table began with deals fixed in advance."
_OPEN = "Hands are open: every person sees every card. Computers see only their own."


class SeatSight(NamedTuple):
    name: str
    chips: int
    bet: int
    """What it has put in, while the round's betting lasts."""
    dealer: bool
    state: SeatState
    last_draw: str
    """As in "took 7♥", which is the clue that players watch for."""
    cards: tuple[Card | None, ...]
    """None for a card that is face down."""
    counting: tuple[Card, ...]
    score: float | None
    shown: bool
    """Whether the result has turned the cards over for everyone."""
    net: int
    """What it won or lost, once the game is over."""
    free_ride: bool = False
    level: str | None = None


class GameSight(NamedTuple):
    number: int
    deal: tuple[int, int]
    """Different for each game that is dealt at the table, in a rematch too."""
    heading: tuple[str, ...]
    """As in "Game 2 of 10", "Round 1" and "Ante $2, doubling in game 6"."""
    view: View
    """The viewer's own, a move ahead while they hold a discard that can be put back."""
    seats: tuple[SeatSight, ...]
    prompt: str
    """What the table is waiting for."""
    result: tuple[str, ...]
    standing: str
    """After a game: what everyone has, or who has won the match."""
    final: tuple[Standing, ...]
    """Once the match is over, the best first."""
    over: bool
    countdown: float | None
    """The seconds until the next deal."""
    piles: tuple[Card | None, Card | None] | None
    """With open hands: the linked stock and discard pile."""


class MemberSight(NamedTuple):
    name: str
    level: str | None
    host: bool
    seat: int | None
    plays_next: bool
    """Whether they would be dealt in, if a match began now."""
    away: bool
    stand_in: bool
    left: bool
    sits_out: bool
    ready: bool


class GuideSight(NamedTuple):
    title: str
    says: tuple[str, ...]
    share: str | None


class Sight(NamedTuple):
    at: str
    """The moment, for an `Act` to quote."""
    you: str | None
    offers: tuple[Offer, ...]
    notices: tuple[str, ...]
    """What is so at present, or has just happened."""
    flags: tuple[str, ...]
    """Any of "stacked deck", "open hands" and "not saved"."""
    unsaved: str | None
    """A sentence on why the store is behind, for as long as it is."""
    match_id: int | None
    """The number under which the match is saved."""
    members: tuple[MemberSight, ...]
    terms: Terms
    choices: Choices | None
    """In the lobby."""
    game: GameSight | None
    hints: bool
    """Whether whoever is to move may have one."""
    hint: str | None
    guide: GuideSight | None
    review: ReviewSight | None
    stats: StatsSheet | None

    def offer(self, kind: str, target: str | None = None) -> Offer | None:
        found = (
            each for each in self.offers if each.kind == kind and target in (None, each.target)
        )
        return next(found, None)


def sight_of(table: Table, viewer: Viewer, offers: tuple[Offer, ...]) -> Sight:
    flow, guide, saving = table.flow, table.guide, table.saving
    me, game = table.company.member(viewer), _game(flow, viewer) if flow else None
    terms = flow.course.setup if flow else table.seating.choices.terms
    stacked = not guide and (flow.course.setup.stacked if flow else bool(table.deals))
    flags = {
        "stacked deck": stacked,
        "open hands": terms.open_hands,
        "not saved": saving.trouble or not (saving.store or guide),
    }
    host, dealt = table.company.host(table.now), table.company.to_deal_in
    you = me.name if me else None
    if game and game.view.seat is not None:
        you = game.seats[game.view.seat].name
    return Sight(
        at=table.at,
        you=you,
        offers=offers,
        notices=(
            *[STACKED] * (stacked and not viewer.keyboard),
            *[_OPEN] * terms.open_hands,
            *table.news,
            *filter(None, [_own_notice(table, viewer, dealt)]),
        ),
        flags=tuple(flag for flag, so in flags.items() if so),
        unsaved=saving.trouble and f"This match is not saved, because {saving.trouble}.",
        match_id=saving.match_id,
        members=tuple(_member(table, each, host, dealt) for each in table.seating.members),
        terms=terms,
        choices=None if flow or guide else table.seating.choices,
        game=game,
        hints=bool(flow and flow.hints),
        hint=viewer.hint,
        guide=GuideSight(guide.title, tuple(guide.says()), guide.share()) if guide else None,
        review=viewer.study.sight if viewer.study else None,
        stats=viewer.stats,
    )


def seat_sights(view: View, hands: Mapping[int, tuple[Card, ...]] = {}) -> tuple[SeatSight, ...]:
    """The seats as `view` shows them, with any other `hands` face up too."""
    outcome, seats = view.outcome, []
    for seat, name in enumerate(view.players):
        shown = outcome.hands[seat] if outcome else None
        hand = shown or (view.hand if seat == view.seat else hands.get(seat, ()))
        best = counting(hand, view.rules) if hand else ()
        betting = view.phase in ("betting", "matching") and seat in view.still_in
        seats.append(
            SeatSight(
                name=name,
                chips=view.chips[seat],
                bet=view.bets[seat] if betting else 0,
                dealer=seat == view.dealer,
                state=_state(view, seat),
                last_draw=moves.last_draw(view, seat),
                cards=hand or (None,) * view.hand_size(seat),
                counting=best,
                score=score(best_three(hand, view.rules), rules=view.rules) if hand else None,
                shown=shown is not None,
                net=outcome.net[seat] if outcome else 0,
            )
        )
    return tuple(seats)


def _state(view: View, seat: int) -> SeatState:
    if seat not in view.order:
        return "out"
    if seat not in view.still_in:
        return "folded"
    if view.outcome and seat in view.outcome.winners:
        return "won"
    if seat == view.knocker:
        return "knocked"
    return "to move" if seat == view.to_move else ""


def _game(flow: Flow, viewer: Viewer) -> GameSight:
    course, view, guide = flow.course, flow.view(viewer), flow.table.guide
    setup, number = course.setup, course.game.number
    if not flow.moves_for(viewer):  # A stand-in may be playing this very seat.
        view = view._replace(legal=NOTHING)
    hands = {seat: course.view(seat).hand for seat in view.order} if setup.open_hands else {}
    seats = [
        seat._replace(
            level=player.level, free_ride=on_free_ride(seat.chips, setup.chips, setup.rules)
        )
        for seat, player in zip(seat_sights(view, hands), setup.players, strict=True)
    ]
    announced = view.outcome is not None and (not guide or guide.standings)
    return GameSight(
        number=number,
        deal=(flow.table.seating.matches, number),
        heading=standings.heading(setup, number, view, counted=not guide or guide.standings),
        view=view,
        seats=tuple(seats),
        prompt=moves.prompt(view, computer=flow.computer_to_move),
        result=tuple(result(view, starting_chips=setup.chips)),
        standing=standings.standing(course.match) if announced else "",
        final=standings.final(course.match, course.feats) if announced and course.over else (),
        over=course.over,
        countdown=flow.countdown and max(0, flow.countdown - flow.table.now),
        piles=flow.position(viewer).piles if setup.open_hands else None,
    )


def _member(table: Table, member: Member, host: Member | None, dealt: list[Member]) -> MemberSight:
    flow, connected = table.flow, table.company.connected(member)
    return MemberSight(
        name=member.name,
        level=member.level,
        host=member is host,
        seat=flow.members.index(member) if flow and member in flow.members else None,
        plays_next=member in dealt,
        away=flow.away(member) if flow else not (member.level or connected),
        stand_in=member.stand_in,
        left=member.stand_in and member.key is None,
        sits_out=member.sits_out,
        ready=bool(flow and member in flow.ready),
    )


def _own_notice(table: Table, viewer: Viewer, dealt: list[Member]) -> str | None:
    me, flow = table.company.member(viewer), table.flow
    if me is None:
        return table.seating.farewells.get(viewer.key or "")
    if me.stand_in:
        return "The computer is playing for you."
    if me.sits_out or (flow and me in flow.members and not flow.course.over):
        return None
    if me not in dealt:
        return f"All {MOST_SEATS} seats are taken, so there is none for you. You can watch."
    return (
        "You will be dealt in when the next match starts."
        if flow and me not in flow.members
        else None
    )
