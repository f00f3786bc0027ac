"""All that one viewer sees. The terminal draws these structs, and a page is sent their JSON.

Unless hands are open, a state holds no more cards than one seat's view.
"""

from collections.abc import Mapping
from enum import StrEnum, auto
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import asdict, replace

from thirtyone.engine import Card, ChosenOptions, Event, Setup, View
from thirtyone.engine.moves import NOTHING
from thirtyone.stats.panels import Panel
from thirtyone.words import moves, standings
from thirtyone.words.narration import describe
from thirtyone.words.results import Result, result
from thirtyone.words.rules import how_to_play, options_in_force
from thirtyone.words.standings import Placing

from .coaching import Coaching, HintState
from .felt import Felt, felt_of, news_of
from .guide import Guide
from .offers import Act, Kind, Offer, Place
from .play import LiveMatch
from .review import ReviewedGame, ReviewState
from .seating import MOST_SEATS, Member, Presence, Viewer
from .statistics import StatsSheet

_LATEST_EVENTS = 12
"""Enough for a deal to nine, with their antes."""
_EVENTS_IN_WORDS = 30
_NO_SEAT = f"All {MOST_SEATS} seats are taken, so there is none for you. You can watch."


class FlagKind(StrEnum):
    STACKED = auto()
    SEEDED = auto()
    OPEN_HANDS = auto()
    UNSAVED = auto()


class Flag(Struct, frozen=True):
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


class GameEvent(Struct, frozen=True):
    number: int
    kind: str
    seat: int | None
    paid: int
    card: Card | None
    text: str | None


class GameState(Felt, frozen=True, kw_only=True):
    """The viewer's own, which is a move ahead while they have picked up the discard."""

    number: int
    id: str
    """Different for each game that is dealt at the table. Its events are numbered from 0."""
    title: str
    """As in "Game 2 of 10"."""
    details: tuple[str, ...]
    """As in "Round 1" and "Ante $2, doubles in game 6"."""
    prompt: str
    """What the table is waiting for."""
    events: tuple[GameEvent, ...]
    """The latest few. A discard that you have picked up is your last, and can go away."""
    news: tuple[str, ...]
    result: Result | None
    standing: str
    """After a game: what everyone has, or who has won the match."""
    final: tuple[Placing, ...]
    """Once the match is over, the best first."""
    over: bool
    next_deal: float | None
    """When that is, on the table's clock."""


class OptionState(Struct, frozen=True):
    name: str
    label: str
    about: str
    value: str
    choices: tuple[str, ...] | None
    """None for a number."""
    optional: bool


class MemberState(Struct, frozen=True):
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


class GuideState(Struct, frozen=True):
    title: str
    says: tuple[str, ...]
    working: bool
    """Whether it is waiting for a job, and says only that."""
    share: str | None
    link: str | None
    """What a page ends that line with, relative to the start page."""
    panel: Panel | None


class TableState(Struct, frozen=True, kw_only=True):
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
    rules: tuple[str, ...]
    """A sentence for each house rule and match option in force."""
    how_to_play: tuple[str, ...]
    options: tuple[OptionState, ...] | None
    """In the lobby."""
    game: GameState | None
    hints: bool
    """Whether someone is to move, and may have one."""
    guide: GuideState | None
    you: str | None = None
    offers: tuple[Offer, ...] = ()
    hint: HintState | None = None
    review: ReviewState | None = None
    reviewed: tuple[ReviewedGame, ...] = ()
    """The games of that review so far, the latest first."""
    retrying: bool = False
    """Whether the game is one that is being tried again, and no part of the match."""
    stats: StatsSheet | None = None
    bookmark: tuple[Act, ...] = ()
    """The acts that bring back what the store does not keep, for `Table.arrive`."""
    view: View | None = None
    """Never sent to a page: the engine's own view, by which a terminal reads a typed move."""
    piles: tuple[Card | None, Card | None] | None = None
    """Never sent either: with open hands, the linked stock and discard pile."""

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
    view = live.match.view(None) if live else None
    rules, how = _in_words(setup.options_only)
    return TableState(
        at=live.at if live else "",
        notices=(*told, *(live.notices if live else ()), *notices),
        flags=flags + (OPEN_HANDS,) * setup.open_hands + (UNSAVED,) * unsaved,
        unsaved=trouble and f"This match is not saved, because {trouble}.",
        match_id=seating.match_id,
        members=_members(live.members if live and guide else seating.members, presence, live),
        rules=rules,
        how_to_play=how,
        options=None if live or guide else _options(seating.choices),
        game=_game(live, view) if live and view else None,
        hints=bool(live and live.hints and live.mover),
        guide=_guide(guide) if guide else None,
        view=view,
        piles=live.match.position.piles if live and setup.open_hands else None,
    )


def own_state(
    public: TableState, live: LiveMatch | None, presence: Presence, viewer: Viewer, own: Coaching
) -> TableState:
    me, bookmark = presence.seating.member(viewer), own.bookmark
    game, view = public.game, public.view
    if game and live and live.seat_of(viewer) is not None:
        game, view = _own_game(game, live, viewer)
    you = game.seats[game.seat] if game and game.seat is not None else me
    review = None if own.retry else own.review
    if live and live.picked_up and live.moves_for(viewer) and not own.retry:
        bookmark = [Act(Kind.TAKE, at=live.at), *bookmark]
    notices = None if own.retry else _own_notice(presence, live, viewer), own.notice
    return replace(
        public,
        you=you.name if you else None,
        notices=(*public.notices, *filter(None, notices)),
        game=game,
        hint=own.hint,
        view=view,
        review=review.state if review else None,
        reviewed=review.reviewed if review else (),
        retrying=bool(own.retry),
        bookmark=tuple(bookmark),
    )


@lru_cache(256)
def _in_words(setup: Setup) -> tuple[tuple[str, ...], tuple[str, ...]]:
    return tuple(options_in_force(setup)), tuple(how_to_play(setup.rules))


def _options(choices: ChosenOptions) -> tuple[OptionState, ...]:
    return tuple(
        OptionState(
            name=name,
            label=each.label,
            about=each.help,
            value=each.spell(choices.value(name)),
            choices=None if isinstance(each.values, range) else (*map(each.spell, each.values),),
            optional=each.optional,
        )
        for name, each in choices.relevant.items()
    )


def _guide(guide: Guide) -> GuideState:
    share, link = guide.share() or (None, None)
    return GuideState(guide.title, tuple(guide.says()), guide.working, share, link, guide.panel())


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
    if live and me in live.members and not live.match.over:
        return "The computer is playing for you." if me.stand_in else None
    if me.sits_out:
        return None
    if me not in presence.to_deal_in:
        return _NO_SEAT
    if me.stand_in:
        return "The computer will play for you in the next match."
    late = live and me not in live.members
    return "You will be dealt in when the next match starts." if late else None


def _game(live: LiveMatch, view: View) -> GameState:
    match, guide = live.match, live.guide
    setup, number = match.setup, match.game.number
    hands = {seat: match.view(seat).hand for seat in view.order if setup.open_hands}
    felt = felt_of(view, hands, setup.levels, setup.chips)
    announced = view.outcome is not None and (not guide or guide.standings)
    final = standings.final(match.standings, match.highlights) if announced and match.over else ()
    latest = enumerate(view.events[-_LATEST_EVENTS:], max(0, len(view.events) - _LATEST_EVENTS))
    return GameState(
        **asdict(felt),
        number=number,
        id=live.deal_id,
        title=guide.title if guide and setup.games == 1 else standings.title(setup, number),
        details=standings.details(setup, number, view),
        prompt=moves.prompt(view, computer=live.computer_to_move),
        events=tuple([_event(number, event, view.players) for number, event in latest]),
        news=news_of(view.events[-_EVENTS_IN_WORDS:], view),
        result=result(view, starting_chips=setup.chips),
        standing=standings.standing(match.standings) if announced else "",
        final=final,
        over=match.over,
        next_deal=live.countdown,
    )


@lru_cache(4096)
def _event(number: int, event: Event, players: tuple[str, ...]) -> GameEvent:
    text = describe(event, players)
    return GameEvent(number, event.kind, event.seat, event.paid, event.card, text)


def _own_game(game: GameState, live: LiveMatch, viewer: Viewer) -> tuple[GameState, View]:
    """What anyone sees of the `game`, with the viewer's own cards and prompt."""
    view = live.view(viewer)
    assert view.seat is not None
    if live.picked_up and live.moves_for(viewer):
        game = _game(live, view)
    seats, prompt = list(game.seats), game.prompt
    seats[view.seat] = seats[view.seat].face_up(view.hand, view.rules)
    if live.computer_to_move:  # A stand-in may be playing this very seat.
        view = view._replace(legal=NOTHING)
    elif view.legal.actions:
        prompt = (live.guide and live.guide.prompt) or moves.prompt(view, computer=False)
    return replace(game, seat=view.seat, seats=tuple(seats), prompt=prompt), view
