"""The game in words, once for all screens. Everything here is plain text, never markup."""

from collections.abc import Iterable, Sequence
from typing import Literal

from thirtyone.engine import (
    HOUSE_RULES,
    LAST_ROUND,
    THIRTY_ONE,
    Card,
    Event,
    Match,
    Move,
    Outcome,
    Rules,
    View,
    changed_rules,
)

SUIT_SIGNS = {"spades": "♠", "hearts": "♥", "diamonds": "♦", "clubs": "♣"}

SeatState = Literal["out", "folded", "won", "knocked", "to move", ""]


def card_label(card: Card, *, ascii: bool = False) -> str:
    return str(card) if ascii else card.rank + SUIT_SIGNS[card.suit]


def hand_label(cards: Iterable[Card], *, ascii: bool = False) -> str:
    return " ".join(card_label(card, ascii=ascii) for card in cards)


def spelled(text: str, *, ascii: bool) -> str:
    """`text`, with letters for its suit signs if it must be `ascii`."""
    letters = {ord(sign): suit[0].upper() for suit, sign in SUIT_SIGNS.items()}
    return text.translate(letters) if ascii else text


def count(number: int, one: str, many: str | None = None) -> str:
    """As in "1 game" and "2 games"."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def chips(amount: int, rules: Rules, *, signed: bool = False) -> str:
    """As in "$5" and "2 lives", or if `signed` "+$5" and "-1 life"."""
    sign = "-" if amount < 0 else "+" if signed and amount else ""
    return sign + (count(abs(amount), "life", "lives") if rules.for_lives else f"${abs(amount):,}")


def listed(words: Sequence[str]) -> str:
    """As in "Alice, Bob and Carol"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def seat_state(view: View, seat: int) -> SeatState:
    if seat not in view.order:
        return "out"
    if seat not in view.still_in:
        return "folded"
    if view.outcome and seat in view.outcome.winners:
        return "won"
    if seat == view.knocker:
        return "knocked"
    return "to move" if seat == view.to_move else ""


def bet_presets(view: View) -> dict[str, int]:
    """Legal totals for a bet or raise, by label and ascending, with no amount twice."""
    amounts, highest = view.legal.amounts, max(view.bets)
    if not amounts:
        return {}
    pot = view.pot + view.to_call
    labels = {amounts[-1]: "most", amounts[0]: "least"}
    for label, amount in (("pot", highest + pot), ("half pot", highest + pot // 2)):
        if amount in amounts:
            labels.setdefault(amount, label)
    return {labels[amount]: amount for amount in sorted(labels)}


def move_label(move: Move, view: View, *, ascii: bool = False) -> str:
    """A move as it is offered to the seat of `view`, with what it would cost."""
    cost = view.cost(move)
    match move.action:
        case "bet" | "call":
            return f"{move.action} ${cost:,}"
        case "raise":
            return f"raise to ${move.amount:,} (costs ${cost:,})"
        case "stock":
            return "draw from the stock"
        case "take" if view.top_discard:
            return f"take {card_label(view.top_discard, ascii=ascii)}"
        case "discard" if move.card:
            return f"discard {card_label(move.card, ascii=ascii)}"
    return move.action


_SENTENCES = {
    "deal": "{name} deals and turns up {card}.",
    "ante": "{name} antes ${paid:,}.",
    "round": "Round {round}.",
    "bet": "{name} bets ${amount:,}.",
    "call": "{name} calls ${paid:,}.",
    "raise": "{name} raises to ${amount:,}.",
    "fold": "{name} folds.",
    "stock": "{name} draws from the stock.",
    "take": "{name} takes {card} from the discard pile.",
    "discard": "{name} discards {card}.",
    "knock": "{name} knocks! Everyone else gets one last turn.",
    "stand": "{name} stands.",
}


def describe(event: Event, view: View, *, ascii: bool = False) -> str | None:
    """A sentence for `event`, or None for the end, which `result` tells."""
    if event.kind not in _SENTENCES:
        return None
    sentence = _SENTENCES[event.kind]
    if event.kind == "call" and event.paid < event.amount:
        sentence = "{name} calls ${paid:,} more."
    return sentence.format(
        name="" if event.seat is None else view.players[event.seat],
        card=event.card and card_label(event.card, ascii=ascii),
        round=event.round,
        amount=event.amount,
        paid=event.paid,
    )


def result(view: View) -> list[str]:
    """Why the game ended, who won what, and who is out; nothing while it is in play."""
    outcome = view.outcome
    if outcome is None:
        return []
    settled = _lives_lost(view, outcome) if view.rules.for_lives else [_pot_won(view, outcome)]
    out = [seat for seat in view.order if not outcome.chips[seat]]
    gone = [f"{_who(view, out, 'is', 'are')} out."] if out else []
    return [_ending(view, outcome), *settled, *gone]


def standings(match: Match) -> str:
    """Who has won the match, or else what everyone has."""
    if match.winner is not None:
        return f"{match.players[match.winner]} wins the match after {count(match.played, 'game')}."
    seats = sorted(range(len(match.players)), key=lambda seat: -match.chips[seat])
    held = [f"{match.players[seat]} {chips(match.chips[seat], match.rules)}" for seat in seats]
    return f"After {count(match.played, 'game')}: {', '.join(held)}."


def _who(view: View, seats: Sequence[int], one: str, many: str) -> str:
    return f"{listed([view.players[seat] for seat in seats])} {one if len(seats) == 1 else many}"


def _ending(view: View, outcome: Outcome) -> str:
    if outcome.ending == "fold":
        folded = [seat for seat in view.order if seat not in view.still_in]
        return f"{_who(view, folded, 'has', 'have')} folded, so no hand is shown."
    if outcome.ending == "thirty-one":
        verbs = ("makes", "make") if view.round else ("is dealt", "are dealt")
        return f"{_who(view, outcome.winners, *verbs)} {THIRTY_ONE}!"
    if view.knocker is not None:
        why = f"Showdown after the knock by {view.players[view.knocker]}"
    elif view.stock_size:
        why = f"Showdown, as round {LAST_ROUND} is over"
    else:
        why = "Showdown, as the stock is empty"
    ranked = sorted(view.still_in, key=lambda seat: -(outcome.scores[seat] or 0))
    return f"{why}: {listed([f'{view.players[s]} has {outcome.scores[s]}' for s in ranked])}."


def _pot_won(view: View, outcome: Outcome) -> str:
    winners, best = outcome.winners, outcome.scores[outcome.winners[0]]
    if not outcome.pot:
        return f"{_who(view, winners, 'wins', 'win')}, but there is nothing in the pot yet."
    won = f"{_who(view, winners, 'wins', 'split')} the pot of ${outcome.pot:,}"
    won += f" with {best}" if best else ""
    if len(winners) == 1:
        return won + "."
    paid = [sum(event.paid for event in view.events if event.seat == seat) for seat in winners]
    shares = [
        f"${outcome.net[seat] + put_in:,} to {view.players[seat]}"
        for seat, put_in in zip(winners, paid, strict=True)
    ]
    return f"{won}: {listed(shares)}."


def _lives_lost(view: View, outcome: Outcome) -> list[str]:
    lines = []
    if outcome.winners and outcome.ending == "showdown":
        best = outcome.scores[outcome.winners[0]]
        lines.append(f"{_who(view, outcome.winners, 'wins', 'win')} with {best}.")
    losers = [seat for seat in view.order if outcome.net[seat]]
    if not losers:
        because = " would put everyone out" if outcome.ending == "showdown" else " is shared by all"
        return [*lines, f"That{because}, so nobody loses a life."]
    lost = (
        f"{_who(view, losers, 'loses', 'each lose')} {chips(-outcome.net[losers[0]], view.rules)}"
    )
    if outcome.ending == "thirty-one":
        return [f"{lost}."]
    why = "knocking with" if losers == [view.knocker] else "having"
    lines.append(f"{lost} for {why} the lowest hand.")
    if view.knocker is not None and view.knocker not in losers:
        tied = outcome.scores[view.knocker] == outcome.scores[losers[0]]
        lines += [f"{view.players[view.knocker]} knocked, and is safe in a tie."] * tied
    return lines


def rules_in_force(rules: Rules) -> list[str]:
    """A line for each house rule that differs from the standard game and has an effect."""
    lines = []
    for name, value in changed_rules(rules).items():
        rule = HOUSE_RULES[name]
        if rule.stakes in (None, rules.stakes):
            lines.append(f"{rule.label}: {'yes' if value is True else value} ({rule.help}).")
    return lines or ["The standard rules, with no house rules."]


def how_to_play(rules: Rules) -> list[str]:
    """The game as played under `rules`, in a few short paragraphs."""
    scoring = (
        "Hold the best three cards. A hand scores its points in one suit: an ace is 11, "
        "a face card 10, any other card its number."
    )
    if rules.three_of_a_kind:
        scoring += f" Three of a kind scores {rules.three_of_a_kind}."
    turn = "On your turn, draw from the stock or take the top discard, then discard a card."
    if not rules.put_back:
        turn += " A card taken from the discard pile cannot go straight back."
    knock = "Or knock instead: everyone else gets one last turn, and then hands are shown."
    if rules.knock_min:
        knock += f" It takes a score of {rules.knock_min} to knock."
    if rules.knock_round > 1:
        knock += f" Nobody may knock before round {rules.knock_round}."
    if rules.for_lives:
        end = (
            "The lowest hand loses a life; a knocker who is lowest alone loses "
            f"{chips(rules.knock_penalty, rules)}. A 31 ends the game at once, and costs "
            "everyone else a life. The last player with a life left wins the match."
        )
        return [scoring, turn, knock, end]
    betting = (
        f"{'Each' if rules.betting == 'round' else 'The first'} round starts with betting. The "
        "first player must bet; the others call, fold, or raise to a higher total, once each. "
        "No bet may be more than the poorest player still in can match."
    )
    end = "The highest hand wins the pot, and a tie splits it. A 31 wins at once."
    return [scoring, betting, turn, knock, end]
