"""How a game ended, in words: who won what, and why each life was lost or spared."""

from collections.abc import Sequence

from thirtyone.engine import LAST_ROUND, THIRTY_ONE, Outcome, View

from .narration import chips, listed


def result(view: View) -> list[str]:
    """Why the game ended, who won what, and who is out; nothing while it is in play."""
    outcome = view.outcome
    if outcome is None:
        return []
    settled = _lives_lost(view, outcome) if view.rules.for_lives else [_pot_won(view, outcome)]
    out = [seat for seat in view.order if not outcome.chips[seat]]
    gone = [f"{_who(view, out, 'is', 'are')} out."] if out else []
    return [_ending(view, outcome), *settled, *gone]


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
