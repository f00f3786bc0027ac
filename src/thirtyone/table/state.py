"""All that one viewer sees. Unless hands are open, it holds no more cards than one seat's view."""

from collections.abc import Mapping
from enum import StrEnum, auto
from functools import lru_cache
from typing import Literal, NamedTuple

from thirtyone.engine import (
    Card,
    ChosenOptions,
    Game,
    Rules,
    Setup,
    View,
    best_three,
    counting,
    score,
)
from thirtyone.engine.moves import NOTHING
from thirtyone.words import moves, standings
from thirtyone.words.results import Result, result
from thirtyone.words.rules import on_free_ride
from thirtyone.words.standings import Placing

from .coaching import Coaching, HintState, StatsSheet
from .guide import Guide
from .offers import Act, Kind, Offer, Place
from .play import LiveMatch
from .review import ReviewState
from .seating import MOST_SEATS, Member, Presence, Viewer

SeatStatus = Literal["out", "folded", "won", "knocked", "to move", ""]

_NO_SEAT = f"All {MOST_SEATS} seats are taken, so there is none for you. You can watch."


class FlagKind(StrEnum):
    STACKED = auto()
    SEEDED = auto()
    OPEN_HANDS = auto()
    UNSAVED = auto()


class Flag(NamedTuple):
    """Something unusual about a table, to keep in sight."""

    kind: FlagKind
    label: str
    notice: str = ""


STACKED = Flag(FlagKind.STACKED, "stacked deck", "The deck is stacked: its order was chosen.")
SEEDED = Flag(FlagKind.SEEDED, "seeded shuffle", "The shuffle is seeded, so the deals repeat.")
OPEN_HANDS = Flag(
    FlagKind.OPEN_HANDS,
    "open hands",
    "Hands are open: every person sees every card. Computers see only their own.",
)
UNSAVED = Flag(FlagKind.UNSAVED, "not saved")


class SeatState(NamedTuple):
    name: str
    chips: int
    bet: int
    """What it has put in, while the round's betting lasts."""
    dealer: bool
    status: SeatStatus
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


class GameState(NamedTuple):
    number: int
    id: str
    """Different for each game that is dealt at the table."""
    title: str
    """As in "Game 2 of 10"."""
    details: tuple[str, ...]
    """As in "Round 1" and "Ante $2, doubles in game 6"."""
    view: View
    """The viewer's own, a move ahead while they have picked up the discard."""
    seats: tuple[SeatState, ...]
    prompt: str
    """What the table is waiting for."""
    result: Result | None
    standing: str
    """After a game: what everyone has, or who has won the match."""
    final: tuple[Placing, ...]
    """Once the match is over, the best first."""
    over: bool
    next_deal: float | None
    """When that is, on the table's clock."""
    piles: tuple[Card | None, Card | None] | None
    """With open hands: the linked stock and discard pile."""


class MemberState(NamedTuple):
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


class GuideState(NamedTuple):
    title: str
    says: tuple[str, ...]
    working: bool
    """Whether it is waiting for a job, and says only that."""
    share: str | None
    link: str | None
    """What a page ends that line with, relative to the start page."""


class TableState(NamedTuple):
    at: str
    """The moment, for an `Act` to quote."""
    notices: tuple[str, ...]
    """What is so at present, or has just happened."""
    flags: tuple[Flag, ...]
    unsaved: str | None
    """A sentence on why the store is behind, for as long as it is."""
    match_id: int | None
    """The number under which the match is saved."""
    members: tuple[MemberState, ...]
    setup: Setup
    choices: ChosenOptions | None
    """In the lobby."""
    game: GameState | None
    hints: bool
    """Whether someone is to move, and may have one."""
    guide: GuideState | None
    you: str | None = None
    offers: tuple[Offer, ...] = ()
    hint: HintState | None = None
    review: ReviewState | None = None
    retrying: bool = False
    """Whether the game is one that is being tried again, and no part of the match."""
    stats: StatsSheet | None = None
    bookmark: tuple[Act, ...] = ()
    """The acts that bring back what the store does not keep, for `Table.arrive`."""

    def offer(self, kind: Kind) -> Offer | None:
        return next((offer for offer in self.offers if offer.kind == kind), None)

    def offers_in(self, *places: Place) -> list[Offer]:
        return [offer for place in places for offer in self.offers if offer.place == place]


def deal_flags(deals: Mapping[str, object]) -> tuple[Flag, ...]:
    return (STACKED,) if deals.get("decks") else (SEEDED,) * (deals.get("seed") is not None)


def public_state(
    live: LiveMatch | None,
    *,
    presence: Presence,
    guide: Guide | None,
    deals: Mapping[str, object],
    notices: list[str],
    trouble: str | None,
    saved: bool,
    for_pages: bool,
) -> TableState:
    """What anyone would see of `live`, or with None of the lobby or the guide's own page."""
    seating, guide = presence.seating, live.guide if live else guide
    setup = live.match.setup if live else seating.choices.setup
    in_lobby = (STACKED,) if seating.decks else deal_flags(deals)
    flags = () if guide else deal_flags(vars(setup)) if live else in_lobby
    told = [flag.notice for flag in flags if for_pages]  # A terminal's own user chose the deck.
    told += [OPEN_HANDS.notice] * setup.open_hands
    if live and 0 < len(live.match.setup.decks) == live.match.game.number - 1:
        told.append("The file's decks are used up, so games are now shuffled.")
    unsaved = bool(trouble or not (saved or guide))
    return TableState(
        at=live.at if live else "",
        notices=(*told, *(live.notices if live else ()), *notices),
        flags=flags + (OPEN_HANDS,) * setup.open_hands + (UNSAVED,) * unsaved,
        unsaved=trouble and f"This match is not saved, because {trouble}.",
        match_id=seating.match_id,
        members=_members(live.members if live and guide else seating.members, presence, live),
        setup=setup,
        choices=None if live or guide else seating.choices,
        game=_game(live, live.match.position) if live else None,
        hints=bool(live and live.hints and live.mover),
        guide=_guide(guide) if guide else None,
    )


def own_state(
    public: TableState, live: LiveMatch | None, presence: Presence, viewer: Viewer, own: Coaching
) -> TableState:
    me, bookmark = presence.seating.member(viewer), own.bookmark
    game = _own_game(public.game, live, viewer) if public.game and live else None
    you = game.seats[game.view.seat] if game and game.view.seat is not None else me
    if live and live.picked_up and live.moves_for(viewer) and not own.retry:
        bookmark = [Act(Kind.TAKE, at=live.at), *bookmark]
    notices = None if own.retry else _own_notice(presence, live, viewer), own.notice
    return public._replace(
        you=you.name if you else None,
        notices=(*public.notices, *filter(None, notices)),
        game=game,
        hint=own.hint,
        review=own.review.state if own.review and not own.retry else None,
        retrying=bool(own.retry),
        bookmark=tuple(bookmark),
    )


def _guide(guide: Guide) -> GuideState:
    share, link = guide.share() or (None, None)
    return GuideState(guide.title, tuple(guide.says()), guide.working, share, link)


def _members(
    members: list[Member], presence: Presence, live: LiveMatch | None
) -> tuple[MemberState, ...]:
    host, dealt, seated = presence.host, presence.to_deal_in, live.members if live else []
    return tuple(
        MemberState(
            name=each.name,
            level=each.level,
            host=each is host,
            seat=seated.index(each) if each in seated else None,
            plays_next=each in dealt,
            away=live.away(each) if live else not (each.level or presence.connected(each)),
            stand_in=each.stand_in,
            left=each.stand_in and each.key is None,
            sits_out=each.sits_out,
        )
        for each in members
    )


def _own_notice(presence: Presence, live: LiveMatch | None, viewer: Viewer) -> str | None:
    me = presence.seating.member(viewer)
    if me is None:
        full = viewer.key and sum(not each.level for each in presence.to_deal_in) == MOST_SEATS
        return presence.seating.farewells.get(viewer.key or "") or (_NO_SEAT if full else None)
    if me.stand_in:
        return "The computer is playing for you."
    if me.sits_out or (live and me in live.members and not live.match.over):
        return None
    if me not in presence.to_deal_in:
        return _NO_SEAT
    late = live and me not in live.members
    return "You will be dealt in when the next match starts." if late else None


def _game(live: LiveMatch, position: Game) -> GameState:
    """What anyone sees of the game."""
    match, view = live.match, position.view(None)
    setup, number = match.setup, match.game.number
    hands = {seat: position.view(seat).hand for seat in view.order} if setup.open_hands else {}
    announced = view.outcome is not None and (not live.guide or live.guide.standings)
    return GameState(
        number=number,
        id=live.deal_id,
        title=live.guide.title
        if live.guide and setup.games == 1
        else standings.title(setup, number),
        details=standings.details(setup, number, view),
        view=view,
        seats=seat_states(view, hands, [each.level for each in setup.players], setup.chips),
        prompt=moves.prompt(view, computer=live.computer_to_move),
        result=result(view, starting_chips=setup.chips),
        standing=standings.standing(match.standings) if announced else "",
        final=standings.final(match.standings, match.highlights)
        if announced and match.over
        else (),
        over=match.over,
        next_deal=live.countdown,
        piles=position.piles if setup.open_hands else None,
    )


def _own_game(public: GameState, live: LiveMatch, viewer: Viewer) -> GameState:
    position, seat = live.position(viewer), live.seat_of(viewer)
    if seat is None:
        return public
    game = public if position is live.match.position else _game(live, position)
    view, seats = position.view(seat), list(game.seats)
    if view.hand:
        seats[seat] = _face_up(seats[seat], view.hand, view.rules)
    if view.legal.actions and live.computer_to_move:  # A stand-in may be playing this very seat.
        view = view._replace(legal=NOTHING)
    prompt = game.prompt
    if view.legal.actions:
        prompt = (live.guide and live.guide.prompt) or moves.prompt(view, computer=False)
    return game._replace(view=view, seats=tuple(seats), prompt=prompt)


def seat_states(
    view: View,
    hands: Mapping[int, tuple[Card, ...]] = {},
    levels: list[str | None] | None = None,
    starting_chips: int | None = None,
) -> tuple[SeatState, ...]:
    """The seats as `view` shows them, with any other `hands` face up too."""
    outcome, seats = view.outcome, []
    for seat, name in enumerate(view.players):
        shown = outcome.hands[seat] if outcome else None
        hand = shown or (view.hand if seat == view.seat else hands.get(seat, ()))
        betting = view.phase in ("betting", "matching") and seat in view.still_in
        state = SeatState(
            name=name,
            chips=view.chips[seat],
            bet=view.bets[seat] if betting else 0,
            dealer=seat == view.dealer,
            status=_status(view, seat),
            last_draw=moves.last_draw(view, seat),
            cards=(None,) * view.hand_size(seat),
            counting=(),
            score=None,
            shown=shown is not None,
            net=outcome.net[seat] if outcome else 0,
            free_ride=on_free_ride(view.chips[seat], starting_chips, view.rules),
            level=levels[seat] if levels else None,
        )
        seats.append(_face_up(state, hand, view.rules) if hand else state)
    return tuple(seats)


def _face_up(seat: SeatState, hand: tuple[Card, ...], rules: Rules) -> SeatState:
    cards, points = _scored(hand, rules)
    return seat._replace(cards=hand, counting=cards, score=points)


@lru_cache(4096)  # A hand is shown again after every move at its table.
def _scored(hand: tuple[Card, ...], rules: Rules) -> tuple[tuple[Card, ...], float]:
    return counting(hand, rules), score(best_three(hand, rules), rules=rules)


def _status(view: View, seat: int) -> SeatStatus:
    if seat not in view.order:
        return "out"
    if seat not in view.still_in:
        return "folded"
    if view.outcome and seat in view.outcome.winners:
        return "won"
    if seat == view.knocker:
        return "knocked"
    return "to move" if seat == view.to_move else ""
