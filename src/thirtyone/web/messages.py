"""What pages are told. `page/messages.d.ts` gives the shapes.

All that concerns cards is built from one seat's `View`, so it holds no more than that does.
"""

from thirtyone.engine import NAMES, STANDARD, TAKE, THIRTY_ONE, Legal, View, after_taking
from thirtyone.engine.setup import DEFAULT_LEVEL, LEVELS
from thirtyone.files.record import GameRecord
from thirtyone.table.old import Table
from thirtyone.words import narration, results
from thirtyone.words.rules import how_to_play, rules_in_force

from .browser import Browser, Message
from .room import Room
from .seating import MOST_SEATS, OPTIONS, Member, Seating
from .settings import Settings

LOG_LINES = 30
_STACKED = "The deck is stacked: this table began with deals fixed in advance."


def welcome(settings: Settings, version: str) -> Message:
    return {
        "type": "welcome",
        "version": version,
        "levels": LEVELS,
        "level": DEFAULT_LEVEL,
        "name": NAMES[0],
        "how_to_play": how_to_play(STANDARD),
        "notices": [_STACKED] * settings.stacked,
    }


def refused(reason: str, suggestion: str | None = None) -> Message:
    return {"type": "refused", "reason": reason, "suggestion": suggestion}


def show(room: Room) -> None:
    """Send every page in `room` the whole state, so that none depends on an earlier message."""
    seating, table = room.seating, room.table
    rules = table.setup.rules if table else seating.rules
    stacked = [_STACKED] * (table.stacked if table else room.settings.stacked)
    common = {
        "type": "state",
        "members": [_member(room, member) for member in seating.members],
        "full": len(seating.members) >= MOST_SEATS,
        "options": None if table else _options(seating),
        "rules": rules_in_force(rules) + _terms(seating),
        "how_to_play": how_to_play(rules),
    }
    public = _public(room, table) if table else {}
    for browser in room.browsers:
        me = seating.holder(browser.key)
        own = {
            "you": me and me.name,
            "hosting": me is seating.host,
            "in_charge": room.in_charge(me),
            "links": _links(room, browser),
            "notices": stacked + (room.notices if me else []),
            "game": table and public | _private(room, table, room.seat_of(me)),
        }
        browser.send(common | own)


def stats(table: Table) -> Message:
    rules, both = table.setup.rules, table.stats()
    figures = (both.lives if rules.for_lives else both.money).as_json()
    for player in figures["players"]:
        player["net"] = narration.chips(player["net"], rules, signed=True)
    return {"type": "stats", **figures}


def hint(view: View, at: str) -> Message:
    from thirtyone import coach  # It brings NumPy, which many tables never need.

    return {"type": "hint", "at": at, "text": coach.hint(view).text}


def review(games: list[GameRecord], seat: int) -> Message:
    from thirtyone import coach

    found = coach.review(games, seat)
    return {
        "type": "review",
        "verdict": found.verdict,
        "chances": found.chances,
        "mistakes": [
            {"game": each.game, "step": each.step, "text": each.text} for each in found.mistakes
        ],
    }


def _member(room: Room, member: Member) -> Message:
    return {
        "name": member.name,
        "level": member.level,
        "host": member is room.seating.host,
        "absent": room.absent(member),
        "stand_in": member.stand_in,
        "ready": member in room.ready,
    }


def _links(room: Room, browser: Browser) -> Message | None:
    if browser.invite is None:
        return None
    address = room.settings.address
    return {
        "invite": f"{address.url}?table={browser.invite}",
        "watch": f"{address.url}?watch={room.watch}",
        "qr": f"qr/{browser.invite}",
        "local": address.local,
    }


def _options(seating: Seating) -> list[Message]:
    options, stakes = [], seating.rules.stakes
    for name, rule in OPTIONS.items():
        value, values = seating.value(name), rule.values
        option = {"name": name, "label": rule.label, "help": rule.help, "optional": rule.optional}
        allowed: Message = (
            {"least": values[0], "most": values[-1]}
            if isinstance(values, range)
            else {"choices": [str(each).lower() for each in values]}
        )
        if rule.stakes in (None, stakes):
            options.append(
                option | allowed | {"value": "" if value is None else str(value).lower()}
            )
    return options


def _terms(seating: Seating) -> list[str]:
    rules, games = seating.rules, seating.value("games")
    start = narration.chips(seating.value("chips") or rules.starting_chips, rules)
    length = f", for {narration.count(games, 'game')} at most" if games else ""
    hints = ["Hints are allowed."] if seating.value("hints") else []
    return [f"Everyone starts with {start}{length}.", *hints]


def _public(room: Room, table: Table) -> Message:
    view = table.view(None)
    recent = list(enumerate(view.events))[-LOG_LINES:]
    told = [(number, narration.describe(event, view)) for number, event in recent]
    knocker = None if view.knocker is None else view.players[view.knocker]
    return {
        "at": room.at,
        "number": table.number,
        "games": table.setup.games,
        "round": view.round,
        "seats": [_seat(view, seat) for seat in range(len(view.players))],
        "to_move": view.to_move,
        "knock": knocker and f"{knocker} knocked! Last turns",
        "pot": None if view.rules.for_lives else narration.chips(view.pot, view.rules),
        "stock": view.stock_size,
        "discard": view.top_discard and str(view.top_discard),
        "log": [(number, line) for number, line in told if line],
        "result": view.outcome and _result(table, view) | {"seconds": room.settings.result_pause},
    }


def _result(table: Table, view: View) -> Message:
    lines, standings = results.result(view), narration.standings(table.match)
    if table.over and len(table.match.winners) > 1:
        return {"lines": [*lines, standings], "final": "The match is over."}
    return {"lines": lines, "final": standings if table.over else None}


def _seat(view: View, seat: int) -> Message:
    state, outcome = narration.seat_state(view, seat), view.outcome
    playing = seat in view.still_in
    held = 4 if seat == view.to_move and view.phase == "discard" else 3 if playing else 0
    shown = outcome.hands[seat] if outcome else None
    net = outcome.net[seat] if outcome else 0
    return {
        "chips": narration.chips(view.chips[seat], view.rules),
        "bet": view.bets[seat] if view.phase in ("betting", "matching") and playing else 0,
        "dealer": seat == view.dealer,
        "playing": playing,
        "knocked": state == "knocked",
        "winner": state == "won",
        "state": state if state in ("out", "folded", "knocked") else _last_turn(view, seat),
        "cards": [str(card) for card in shown] if shown else [None] * held,
        "score": outcome and outcome.scores[seat],
        "net": narration.chips(net, view.rules, signed=True) if net else None,
    }


def _last_turn(view: View, seat: int) -> str:
    """Where `seat` last drew from, which is the clue that players watch for."""
    if view.outcome is None and view.phase in ("turn", "discard"):
        for event in reversed(view.events):
            if event.seat == seat and event.kind == "take" and event.card:
                return f"took {narration.card_label(event.card)}"
            if event.seat == seat and event.kind in ("stock", "stand"):
                return "drew" if event.kind == "stock" else "stood"
    return ""


def _private(room: Room, table: Table, seat: int | None) -> Message:
    view = table.view(seat)
    if table.computer_to_move:  # perhaps standing in for this very seat
        view = view._replace(legal=Legal())
    return {
        "seat": seat,
        "hand": _hand(view),
        "pickup": _hand(after_taking(view)) if view.legal.allows(TAKE) else None,
        "moves": [
            {"action": action, "cost": view.to_call if action == "call" else 0}
            for action in view.legal.actions
        ],
        "wager": _wager(view),
        "may_hint": table.may_hint,
        "may_review": bool(room.reviewable(seat, whole=False)),
        "may_review_match": table.over and bool(room.reviewable(seat, whole=True)),
    }


def _hand(view: View) -> Message | None:
    if not view.hand:
        return None
    counting = view.counting
    leaves = {card: view.score_without(card) for card in view.legal.cards}
    cards = [
        {
            "card": str(card),
            "counts": card in counting,
            "leaves": leaves.get(card),
            "wins": leaves.get(card) == THIRTY_ONE,
        }
        for card in view.hand
    ]
    return {"score": view.score, "cards": cards}


def _wager(view: View) -> Message | None:
    amounts = view.legal.amounts
    if not amounts or view.seat is None:
        return None
    return {
        "action": view.legal.wager(0).action,
        "least": amounts[0],
        "most": amounts[-1],
        "paid": view.bets[view.seat],
        "all_in": view.bets[view.seat] + view.chips[view.seat],
        "presets": list(narration.bet_presets(view).items()),
    }
