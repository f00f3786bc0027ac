"""What pages are told, in the shapes of `page/messages.d.ts`.

A state is made from one viewer's `Sight`, so it holds no more cards than that does.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import repeat

from thirtyone import coach, practice
from thirtyone.engine import NAMES, PRESETS, STANDARD, Card, Choices, Rules, Terms, View
from thirtyone.engine.moves import NOTHING
from thirtyone.engine.setup import DEFAULT_LEVEL, LEVELS
from thirtyone.table import (
    PACES,
    GameSight,
    Offer,
    ReviewSight,
    SeatSight,
    Sight,
    StatsSheet,
    Viewer,
    seat_sights,
)
from thirtyone.table.sight import STACKED
from thirtyone.words.narration import chips, describe, listed, move_label, news
from thirtyone.words.rules import how_to_play, match_terms, rules_in_force
from thirtyone.words.standings import Standing

from .address import Address
from .browser import Message
from .settings import Settings

_LATEST_EVENTS = 12
"""Enough for a deal to nine, with their antes."""
_EVENTS_IN_WORDS = 30
_EVENTS_BEFORE_A_DECISION = 8
_RULES = {"money": STANDARD, "lives": Rules(stakes="lives")}


def welcome(settings: Settings, version: str) -> Message:
    return {
        "type": "welcome",
        "version": version,
        "levels": LEVELS,
        "presets": [
            {"name": name, "label": name.capitalize(), "about": preset.about}
            for name, preset in PRESETS.items()
        ],
        "paces": list(PACES),
        "practice": [
            {"name": name, "label": title, "about": about}
            for name, (title, about) in practice.MENU.items()
        ],
        "defaults": {
            "name": NAMES[0],
            "level": DEFAULT_LEVEL,
            "preset": settings.choices.value("preset"),
            "pace": Viewer.pace,
        },
        "how_to_play": how_to_play(settings.choices.terms.rules),
        "notices": [STACKED] * settings.stacked,
    }


def refused(id: str, reason: str, suggestion: str | None = None) -> Message:
    return {"type": "refused", "id": id, "reason": reason, "suggestion": suggestion}


def links(address: Address, invite: str, watch: str) -> Message:
    return {
        "invite": address.invitation(invite),
        "watch": f"{address.url}?watch={watch}",
        "qr": f"qr/{invite}",
        "local": address.local,
    }


def unfinished(sight: Sight) -> str | None:
    game = sight.game
    if game is None or game.over or game.view.seat is None or sight.guide:
        return None
    others = [seat.name for seat in game.seats if seat.name != sight.you]
    return f"Game {game.number:,} against {listed(others)}"


def changes(sight: Sight, before: Sight | None) -> Message:
    """The parts of the state that differ from `before`."""
    changed: Message = {}
    if before and before.game and sight.game and before.game.countdown and sight.game.countdown:
        # The page counts down by itself.
        before = before._replace(game=before.game._replace(countdown=sight.game.countdown))
    for field, now, then in zip(Sight._fields, sight, before or repeat(...), strict=False):
        if now is not then and now != then:
            changed |= _part(field, sight)
    reviewed = sight.review.games if sight.review else ()
    if not before or reviewed != (before.review.games if before.review else ()):
        changed["reviewed"] = [_reviewed(game, sight.terms.rules) for game in reviewed]
    return changed


def _part(field: str, sight: Sight) -> Message:
    match field:
        case "at" | "you" | "notices" | "flags" | "unsaved" | "hint":
            return {field: getattr(sight, field)}
        case "game":
            return {field: sight.game and _game(sight, sight.game)}
        case "offers":
            return {field: [_offer(offer) for offer in sight.offers]}
        case "members":
            return {field: [member._asdict() for member in sight.members]}
        case "guide":
            return {field: sight.guide and sight.guide._asdict()}
        case "review":
            return {field: sight.review and _review(sight.review)}
        case "stats":
            return {field: sight.stats and _stats(sight.stats)}
        case "choices":
            return {"options": sight.choices and list(_options(sight.choices))}
        case "terms":
            return _rules(sight.terms)
    return {}


def _card(card: Card | None) -> str | None:
    return None if card is None else str(card)


def _cards(cards: Iterable[Card | None]) -> list[str | None]:
    return [_card(card) for card in cards]


def _offer(offer: Offer) -> Message:
    fields = vars(offer) | {
        "card": _card(offer.card),
        "wager": offer.wager and offer.wager._asdict(),
    }
    del fields["do"]
    return fields


def _options(choices: Choices) -> Iterator[Message]:
    for name, option in choices.relevant.items():
        values = option.values
        allowed: Message = (
            {"least": values[0], "most": values[-1]}
            if isinstance(values, range)
            else {"choices": [option.spell(each) for each in values]}
        )
        yield allowed | {
            "name": name,
            "label": option.label,
            "about": option.help,
            "value": option.spell(choices.value(name)),
            "optional": option.optional,
        }


def _rules(terms: Terms) -> Message:
    return {
        "rules": rules_in_force(terms.rules) + match_terms(terms),
        "how_to_play": how_to_play(terms.rules),
    }


@lru_cache(4096)  # Most seats look the same to all, and as they did before the move.
def _seat(seat: SeatSight, stakes: str) -> Message:
    rules = _RULES[stakes]
    return seat._asdict() | {
        "chips": chips(seat.chips, rules),
        "cards": _cards(seat.cards),
        "counting": _cards(seat.counting),
        "net": chips(seat.net, rules, signed=True) if seat.net else None,
    }


def _felt(view: View, seats: Sequence[SeatSight]) -> Message:
    rules = view.rules
    return {
        "seat": view.seat,
        "seats": [_seat(seat, rules.stakes) for seat in seats],
        "phase": view.phase,
        "to_move": view.to_move,
        "knocker": view.knocker,
        "pot": None if rules.for_lives else chips(view.pot, rules),
        "stock": view.stock_size,
        "discard": _card(view.top_discard),
        "ending": view.outcome and view.outcome.ending,
    }


def _game(sight: Sight, game: GameSight) -> Message:
    view = game.view
    return _felt(view, game.seats) | {
        "id": f"{game.deal}{sight.guide.title if sight.guide else ''}",
        "heading": game.heading,
        "prompt": game.prompt,
        **_story(view._replace(seat=None, hand=(), legal=NOTHING)),
        "result": game.result,
        "standing": game.standing,
        "final": [_standing(each, view.rules) for each in game.final],
        "over": game.over,
        "countdown": game.countdown,
    }


@lru_cache(1)
def _story(view: View) -> Message:
    """The same for every seat, and so worked out for the first."""
    events = [
        {
            "number": number,
            "kind": event.kind,
            "seat": event.seat,
            "paid": event.paid,
            "card": _card(event.card),
            "text": describe(event, view),
        }
        for number, event in list(enumerate(view.events))[-_LATEST_EVENTS:]
    ]
    return {"events": events, "news": _news(view, _EVENTS_IN_WORDS)}


def _news(view: View, events: int) -> list[str]:
    return [" ".join(each.text for each in line) for line in news(view.events[-events:], view)]


def _standing(standing: Standing, rules: Rules) -> Message:
    feats = standing.feats
    return {
        "place": standing.place,
        "name": standing.name,
        "chips": standing.chips,
        "wins": feats.wins,
        "hand": _cards(feats.hand),
        "score": feats.score,
        "pot": chips(feats.pot, rules) if feats.pot else None,
    }


def _review(review: ReviewSight) -> Message:
    return {
        "player": review.player,
        "total": review.total,
        "verdict": review.verdict,
        "game": review.game and review.game.number,
        "points": [
            {
                "chance": each.chance,
                "grade": each.grade,
                "hard": each.hard,
                "move": move_label(each.move, each.view),
            }
            for each in (review.game.decisions if review.game else ())
        ],
        "at": review.at,
        "decision": review.decision and _decision(review.decision),
    }


def _decision(decision: coach.Decision) -> Message:
    view = decision.view
    return {
        "felt": _felt(view, seat_sights(view)),
        "news": _news(view, _EVENTS_BEFORE_A_DECISION),
        "move": move_label(decision.move, view),
        "best": move_label(decision.best, view),
        "cost": coach.about(decision.cost, view.rules) if round(decision.cost, 2) else None,
        "text": decision.text,
    }


def _reviewed(game: coach.GameReview, rules: Rules) -> Message:
    return {
        "number": game.number,
        "net": chips(game.net, rules, signed=True),
        "won": game.won,
        "decisions": len(game.decisions),
        "mistakes": sum(each.grade == "mistake" for each in game.decisions),
    }


def _stats(sheet: StatsSheet) -> Message:
    sections = []
    for title, stats in (("This match", sheet.match), ("All saved games", sheet.saved)):
        for stakes, rules in _RULES.items():
            if stats and getattr(stats, stakes).games:
                figures = getattr(stats, stakes).as_json()
                for player in figures["players"]:
                    player["net"] = chips(player["net"], rules, signed=True)
                sections.append(figures | {"title": f"{title}, for {stakes}"})
    progress = [each.sentence for each in sheet.saved.progress] if sheet.saved else []
    return {"sections": sections, "progress": progress, "trouble": sheet.trouble}
