"""How a game ended, in words: who won what, and why each life was lost or spared."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from thirtyone.engine import LAST_ROUND, THIRTY_ONE, THREE_ACES, Loss, Outcome, View

from .narration import chips, listed
from .rules import on_free_ride


class Result(Struct, frozen=True):
    why: str
    """Why the game ended."""
    headline: str
    more: tuple[str, ...]

    @property
    def lines(self) -> tuple[str, ...]:
        return (self.why, self.headline, *self.more)


def result(view: View, *, starting_chips: int | None = None) -> Result | None:
    """With the match's `starting_chips`, it says who has come down to the free ride."""
    outcome = view.outcome
    if outcome is None:
        return None
    headline, *lines = _lives(view, outcome) if view.rules.for_lives else [_pot_won(view, outcome)]
    losers = [seat for seat in view.order if outcome.net[seat] < 0]
    if riding := [s for s in losers if on_free_ride(outcome.chips[s], starting_chips, view.rules)]:
        lines.append(f"{_who(view, riding, 'is', 'are')} on the free ride.")
    if out := [seat for seat in losers if not outcome.chips[seat]]:
        lines.append(f"{_who(view, out, 'is', 'are')} out.")
    return Result(_ending(view, outcome), headline, tuple(lines))


def _who(view: View, seats: Sequence[int], one: str, many: str) -> str:
    return f"{listed([view.players[seat] for seat in seats])} {one if len(seats) == 1 else many}"


def _shown(view: View, outcome: Outcome) -> dict[int, float]:
    """The scores shown, by seat, the best first."""
    shown = [(seat, points) for seat in view.order if (points := outcome.scores[seat])]
    return dict(sorted(shown, key=lambda each: -each[1]))


def _ending(view: View, outcome: Outcome) -> str:
    if outcome.ending == "fold":
        folded = [seat for seat in view.order if seat not in view.still_in]
        return f"{_who(view, folded, 'has', 'have')} folded, so no hand is shown."
    shown = _shown(view, outcome)
    held = [f"{view.players[seat]} has {points}" for seat, points in shown.items()]
    if outcome.ending == "thirty-one":
        drawn = any(event.kind == "discard" for event in view.events)
        verbs = ("makes", "make") if drawn else ("is dealt", "are dealt")
        hand = f"{THREE_ACES} with three aces" if THREE_ACES in shown.values() else THIRTY_ONE
        others = held[len(outcome.winners) :]
        made = f"{_who(view, outcome.winners, *verbs)} {hand}!"
        return f"{made} {listed(others)}." if others else made
    if view.knocker is not None:
        why = f"Showdown after the knock by {view.players[view.knocker]}"
    elif view.stock_size:
        why = f"Showdown, as round {LAST_ROUND} is over"
    else:
        why = "Showdown, as the stock is empty"
    return f"{why}: {listed(held)}."


def _pot_won(view: View, outcome: Outcome) -> str:
    winners, best = outcome.winners, outcome.scores[outcome.winners[0]]
    if not outcome.pot:
        return f"{_who(view, winners, 'wins', 'win')}, but there is nothing in the pot yet."
    won = f"{_who(view, winners, 'wins', 'split')} the pot of ${outcome.pot:,}"
    won += f" with {best}" if best else ""
    gains = [outcome.net[seat] for seat in winners]
    if len(set(gains)) > 1:
        each = (f"{view.players[seat]} gains ${outcome.net[seat]:,}" for seat in winners)
        return f"{won}: {listed(list(each))}."
    if not gains[0]:
        return f"{won}, and {'breaks' if len(winners) == 1 else 'break'} even."
    return f"{won}, a gain of ${gains[0]:,}{' each' * (len(winners) > 1)}."


def _lives(view: View, outcome: Outcome) -> Iterator[str]:
    shown = _shown(view, outcome)
    if outcome.winners and outcome.ending == "showdown":
        yield f"{_who(view, outcome.winners, 'wins', 'win')} with {shown[outcome.winners[0]]}."
    if "reprieved" in outcome.losses:
        yield "The tie would put everyone out, so nobody loses a life."
        return
    if not any(outcome.losses):
        yield "Everyone has the same score, so nobody loses a life."
        return
    for loss, why in _reasons(outcome, list(shown.values())).items():
        if seats := [seat for seat in view.order if outcome.losses[seat] == loss]:
            lost = chips(-outcome.net[seats[0]], view.rules)
            yield f"{_who(view, seats, 'loses', 'each lose')} {lost} {why}."
    if view.knocker is not None and outcome.losses[view.knocker] == "safe knocker":
        yield f"{view.players[view.knocker]} knocked, and is safe in a tie."
    elif view.knocker is not None and outcome.losses[view.knocker] == "lowest":
        yield f"{view.players[view.knocker]} knocked, but that is no protection in a tie."
    if outcome.ending == "thirty-one":
        spared = [s for s in shown if s not in outcome.winners and not outcome.losses[s]]
        if spared:
            yield f"{_who(view, spared, 'is', 'are')} spared: only the lowest hand pays for a 31."


def _reasons(outcome: Outcome, scores: Sequence[float]) -> dict[Loss, str]:
    """Why a life is lost, for each kind of loss in a game with those `scores`, the best first."""
    if outcome.ending == "showdown":
        beaten = "for falling short of the best hand"
    else:
        beaten = "to the three aces" if scores[0] == THREE_ACES else f"to the {THIRTY_ONE}"
    if scores.count(scores[-1]) == 1:
        lowest = "for having the lowest hand"
    else:
        lowest = "in the tie" if scores[0] == scores[-1] else "for tying for the lowest hand"
    return {
        "beaten": beaten,
        "lowest": lowest,
        "lone knocker": "for knocking with the lowest hand",
        "beaten knocker": "for knocking without the best hand",
    }
