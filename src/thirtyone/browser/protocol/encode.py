"""Turning a table's state into what a page is sent. It adds no cards to those of the state."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from thirtyone import coach, practice
from thirtyone.engine import NAMES, PRESETS, STANDARD, ChosenOptions, Event, Rules, View
from thirtyone.engine.players import DEFAULT_LEVEL, LEVELS
from thirtyone.table import (
    PACES,
    GameState,
    Patience,
    ReviewState,
    SeatState,
    StatsSheet,
    TableState,
    Viewer,
    deal_flags,
    seat_states,
)
from thirtyone.words.narration import chips, describe, move_label, news
from thirtyone.words.rules import how_to_play, options_in_force

from . import messages

LARGEST_DECK = 32_000
_LATEST_EVENTS = 12
"""Enough for a deal to nine, with their antes."""
_EVENTS_IN_WORDS = 30
_EVENTS_BEFORE_A_DECISION = 8
_AS_THEY_ARE = {*TableState._fields} & {*messages.State.__annotations__} - {
    "game",
    "review",
    "stats",
}
_SCALARS = {str, int, float, bool, type(None)}


@dataclass(frozen=True, kw_only=True)
class Options:
    """How a service deals, how long it waits, and its limits."""

    url: str | None = None
    """Where friends' devices reach the page, if they can."""
    local: bool = False
    """Whether that works only on this computer."""
    choices: ChosenOptions = field(default_factory=ChosenOptions)
    """What each lobby starts from."""
    deals: Mapping[str, Any] = field(default_factory=dict)
    """Any `seed` or `decks` for every match."""
    patience: Patience = field(default_factory=Patience)
    tables: int = 1000
    idle: float = 600
    """The seconds for which a table that nobody has open stays in memory."""
    onlookers: int = 60
    pages_a_seat: int = 4


def as_json(value: Any) -> Any:
    if isinstance(value, dict):
        return {k: v if type(v) in _SCALARS else as_json(v) for k, v in value.items()}
    if hasattr(value, "_fields"):
        return as_json(value._asdict())
    if isinstance(value, list | tuple):
        return [each if type(each) in _SCALARS else _item_as_json(each) for each in value]
    return str(value)


def _item_as_json(item: Any) -> Any:
    return _row_as_json(item) if isinstance(item, tuple) else as_json(item)


# Most seats, events and offers are the same for every page, and as they were before the move.
_row_as_json = lru_cache(8192, typed=True)(as_json)


def welcome(options: Options, version: str) -> Any:
    choices = options.choices
    message = messages.Welcome(
        type="welcome",
        version=version,
        friends=options.url is not None,
        levels=LEVELS,
        presets=[
            messages.Preset(
                name=name,
                label=name.capitalize(),
                about=preset.about,
                how_to_play=how_to_play(choices.choose("preset", name).setup.rules),
            )
            for name, preset in PRESETS.items()
        ],
        paces=list(PACES),
        practice=[
            messages.Described(name=name, label=title, about=about)
            for name, (title, about) in practice.MENU.items()
        ],
        defaults=messages.Defaults(
            name=NAMES[0], level=DEFAULT_LEVEL, preset=choices.value("preset"), pace=Viewer.pace
        ),
        notices=[flag.notice for flag in deal_flags(options.deals)],
        largest_deck=LARGEST_DECK,
    )
    return as_json(message)


def changes(state: TableState, before: TableState | None, now: float) -> messages.State:
    """The parts of the state that differ from `before`."""
    pairs = zip(TableState._fields, state, before or [...] * len(state), strict=True)
    differ = {name for name, new, old in pairs if new is not old and new != old}
    changed: Any = {name: getattr(state, name) for name in differ & _AS_THEY_ARE}
    parts: messages.State = changed
    if "game" in differ:
        parts["game"] = state.game and _game(state.game, now)
    if "stats" in differ:
        parts["stats"] = state.stats and stats(state.stats)
    if "choices" in differ:
        parts["options"] = _options(state.choices) if state.choices else None
    if "setup" in differ:
        parts["rules"] = options_in_force(state.setup)
        parts["how_to_play"] = how_to_play(state.setup.rules)
    if "review" in differ:
        parts["review"] = state.review and _review(state.review)
        games = state.review.games if state.review else ()
        if not before or games != (before.review.games if before.review else ()):
            parts["reviewed"] = [_reviewed(game, state.setup.rules) for game in games]
    return parts


def _options(choices: ChosenOptions) -> list[messages.TableOption]:
    return [
        messages.TableOption(
            name=name,
            label=each.label,
            about=each.help,
            value=each.spell(choices.value(name)),
            choices=None if isinstance(each.values, range) else [*map(each.spell, each.values)],
            optional=each.optional,
        )
        for name, each in choices.relevant.items()
    ]


def _felt(view: View, seats: Sequence[SeatState]) -> messages.Felt:
    return {
        "seat": view.seat,
        "seats": seats,
        "lives": view.rules.for_lives,
        "phase": view.phase,
        "to_move": view.to_move,
        "knocker": view.knocker,
        "pot": view.pot,
        "stock": view.stock_size,
        "discard": view.top_discard,
        "ending": view.outcome.ending if view.outcome else None,
    }


def _game(game: GameState, now: float) -> messages.Game:
    view = game.view
    first = max(0, len(view.events) - _LATEST_EVENTS)
    return {
        **_felt(view, game.seats),
        "id": game.id,
        "title": game.title,
        "details": game.details,
        "prompt": game.prompt,
        "events": [_event(*each, view.players) for each in enumerate(view.events[first:], first)],
        "news": _news(view.events[-_EVENTS_IN_WORDS:], view.players),
        "result": game.result,
        "standing": game.standing,
        "final": game.final,
        "over": game.over,
        "countdown": game.next_deal and max(0, game.next_deal - now),
    }


@lru_cache(4096)
def _event(number: int, event: Event, players: Sequence[str]) -> messages.GameEvent:
    text = describe(event, players)
    return messages.GameEvent(number, event.kind, event.seat, event.paid, event.card, text)


@lru_cache(1)  # It is the same for every seat.
def _news(events: Sequence[Event], players: Sequence[str]) -> list[str]:
    return [" ".join(each.text for each in line) for line in news(events, players)]


def _review(review: ReviewState) -> messages.Review:
    points = [
        messages.Point(
            chance=each.chance,
            grade=each.grade,
            verdict="Well found" if each.hard else coach.GRADE_WORDS[each.grade],
            hard=each.hard,
            move=move_label(each.move, each.view),
        )
        for each in (review.game.decisions if review.game else ())
    ]
    return messages.Review(
        total=review.total,
        verdict=review.verdict,
        game=review.game.number if review.game else None,
        points=points,
        at=review.at,
        decision=_decision(review.decision, review.comment) if review.decision else None,
    )


def _decision(decision: coach.Decision, text: str) -> messages.Decision:
    view = decision.view
    return messages.Decision(
        felt=_felt(view, seat_states(view)),
        news=_news(view.events[-_EVENTS_BEFORE_A_DECISION:], view.players),
        best=move_label(decision.best, view),
        cost=coach.about(decision.cost, view.rules) if round(decision.cost, 2) else None,
        text=text,
    )


def _reviewed(game: coach.GameReview, rules: Rules) -> messages.ReviewedGame:
    mistakes = sum(each.grade == "mistake" for each in game.decisions)
    return {"number": game.number, "net": chips(game.net, rules, signed=True), "mistakes": mistakes}


def stats(sheet: StatsSheet) -> messages.Stats:
    sections = [
        messages.StatsSection(
            title=f"{title}, for {rules.stakes}",
            games=section.games,
            players=[
                messages.PlayerRow(
                    name=each.title,
                    games=each.games,
                    wins=each.wins,
                    win_percent=each.win_percent,
                    net=chips(each.net, rules, signed=True),
                )
                for each in section.players
            ],
            hand_values=section.hand_values,
        )
        for title, figures in (("This match", sheet.match), ("All saved games", sheet.saved))
        if figures
        for section, rules in ((figures.money, STANDARD), (figures.lives, Rules(stakes="lives")))
        if section.games
    ]
    progress = [each.sentence for each in sheet.saved.progress] if sheet.saved else []
    return {"sections": sections, "progress": progress, "trouble": sheet.trouble}
