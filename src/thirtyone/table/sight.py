"""All that one viewer sees. Unless hands are open, it holds no more cards than one seat's view."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from thirtyone.engine import Card, Choices, Game, Rules, Terms, View, best_three, counting, score
from thirtyone.engine.moves import NOTHING
from thirtyone.words import moves, standings
from thirtyone.words.results import result
from thirtyone.words.rules import on_free_ride
from thirtyone.words.standings import Standing

from .course import Course
from .flow import Flow
from .offers import Offer
from .seating import MOST_SEATS, Member
from .study import ReviewSight
from .viewer import StatsSheet, Viewer

if TYPE_CHECKING:
    from .table import Table

SeatState = Literal["out", "folded", "won", "knocked", "to move", ""]

STACKED = "The deck is stacked: this table began with deals fixed in advance."
_NO_SEAT = f"All {MOST_SEATS} seats are taken, so there is none for you. You can watch."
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


def public_sight(table: Table) -> Sight:
    """What anyone sees, from which each viewer's own is made."""
    flow, guide, saving = table.flow, table.guide, table.saving
    terms = flow.course.setup if flow else table.seating.choices.terms
    flags = {
        "stacked deck": not guide and (flow.course.setup.stacked if flow else bool(table.deals)),
        "open hands": terms.open_hands,
        "not saved": saving.trouble or not (saving.store or guide),
    }
    host, dealt = table.company.host(table.now), table.company.to_deal_in
    return Sight(
        at=table.at,
        you=None,
        offers=(),
        notices=(*[_OPEN] * terms.open_hands, *table.news),
        flags=tuple([flag for flag, so in flags.items() if so]),
        unsaved=saving.trouble and f"This match is not saved, because {saving.trouble}.",
        match_id=saving.match_id,
        members=tuple([_member(table, each, host, dealt) for each in table.seating.members]),
        terms=terms,
        choices=None if flow or guide else table.seating.choices,
        game=_game(flow, flow.course) if flow else None,
        hints=bool(flow and flow.hints),
        hint=None,
        guide=GuideSight(guide.title, tuple(guide.says()), guide.share()) if guide else None,
        review=None,
        stats=None,
    )


def own_sight(public: Sight, table: Table, viewer: Viewer, offers: tuple[Offer, ...]) -> Sight:
    me = table.company.member(viewer)
    game = _own_game(public.game, table.flow, viewer) if public.game and table.flow else None
    you = me.name if me else None
    if game and game.view.seat is not None:
        you = game.seats[game.view.seat].name
    stacked = "stacked deck" in public.flags and not viewer.keyboard
    own = _own_notice(table, viewer, me)
    return public._replace(
        you=you,
        offers=offers,
        notices=(STACKED,) * stacked + public.notices + ((own,) if own else ()),
        game=game,
        hint=viewer.hint,
        review=viewer.study.sight if viewer.study else None,
        stats=viewer.stats,
    )


def seat_sights(view: View, hands: Mapping[int, tuple[Card, ...]] = {}) -> tuple[SeatSight, ...]:
    """The seats as `view` shows them, with any other `hands` face up too."""
    outcome, seats = view.outcome, []
    for seat, name in enumerate(view.players):
        shown = outcome.hands[seat] if outcome else None
        hand = shown or (view.hand if seat == view.seat else hands.get(seat, ()))
        betting = view.phase in ("betting", "matching") and seat in view.still_in
        sight = SeatSight(
            name=name,
            chips=view.chips[seat],
            bet=view.bets[seat] if betting else 0,
            dealer=seat == view.dealer,
            state=_state(view, seat),
            last_draw=moves.last_draw(view, seat),
            cards=(None,) * view.hand_size(seat),
            counting=(),
            score=None,
            shown=shown is not None,
            net=outcome.net[seat] if outcome else 0,
        )
        seats.append(_face_up(sight, hand, view.rules) if hand else sight)
    return tuple(seats)


def _face_up(seat: SeatSight, hand: tuple[Card, ...], rules: Rules) -> SeatSight:
    cards, points = _scored(hand, rules)
    return seat._replace(cards=hand, counting=cards, score=points)


@lru_cache(4096)  # A hand is shown again after every move at its table.
def _scored(hand: tuple[Card, ...], rules: Rules) -> tuple[tuple[Card, ...], float]:
    return counting(hand, rules), score(best_three(hand, rules), rules=rules)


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


def _game(flow: Flow, position: Game | Course) -> GameSight:
    course, view, guide = flow.course, position.view(None), flow.table.guide
    setup, number = course.setup, course.game.number
    hands = {seat: position.view(seat).hand for seat in view.order} if setup.open_hands else {}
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
        piles=position.piles if setup.open_hands else None,
    )


def _own_game(public: GameSight, flow: Flow, viewer: Viewer) -> GameSight:
    position = flow.position(viewer)
    game = public if position is flow.course else _game(flow, position)
    view, seats = position.view(flow.seat_of(viewer)), list(game.seats)
    if view.seat is not None and view.hand:
        seats[view.seat] = _face_up(seats[view.seat], view.hand, view.rules)
    if view.legal.actions and flow.computer_to_move:  # A stand-in may be playing this very seat.
        view = view._replace(legal=NOTHING)
    prompt = moves.prompt(view, computer=False) if view.legal.actions else game.prompt
    return game._replace(view=view, seats=tuple(seats), prompt=prompt)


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


def _own_notice(table: Table, viewer: Viewer, me: Member | None) -> str | None:
    flow = table.flow
    if me is None:
        full = viewer.key and len(table.company.to_deal_in) == MOST_SEATS
        return table.seating.farewells.get(viewer.key or "") or (_NO_SEAT if full else None)
    if me.stand_in:
        return "The computer is playing for you."
    if me.sits_out or (flow and me in flow.members and not flow.course.over):
        return None
    if me not in table.company.to_deal_in:
        return _NO_SEAT
    late = flow and me not in flow.members
    return "You will be dealt in when the next match starts." if late else None
