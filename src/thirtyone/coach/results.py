"""What the coach hands back, and what reviews add up to. A screen needs no NumPy to show it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from msgspec import Struct, structs

from thirtyone.engine import WAGERS, Card, Move, Rules, View
from thirtyone.words.narration import chips, count

Grade = Literal["good", "doubtful", "mistake"]

Rivals = Sequence[str | None]
"""By seat: the level that plays there, or None where that is not known."""


class Hint(Struct, frozen=True):
    """The advised `move`, and in `text` the reason for it."""

    move: Move
    text: str
    win_chance: float
    """Of winning the game after `move`, or after a call if `move` is a fold."""
    outs: tuple[Card, ...]
    """On a turn, the unseen cards that would raise the score."""
    values: Mapping[Move, float]
    """The money or lives that each candidate move is expected to gain from here."""
    detail: str = ""
    """The rest of the reasons, for a player who asks why."""


class Decision(Struct, frozen=True):
    """A move, judged only by what its player could know."""

    step: int
    """Its place in the record's moves."""
    view: View
    move: Move
    best: Move
    """What a hint would have advised."""
    cost: float
    """The money or lives given up on average: against these rivals, or sound ones if less."""
    grade: Grade
    habit: str
    """The kind of mistake, as in "knocking early", or "" if it was none."""
    hard: bool
    """Whether it was good play that was hard to find."""
    clear: bool
    """Whether it was a mistake, and so is every move of another kind or card than `best`."""
    chance: float
    """Of winning the game after `move`."""
    best_chance: float
    """Of winning the game after `best`, or after a call if `best` is a fold."""
    text: str
    detail: str
    """The rest of the reasons, for a player who asks why."""

    def as_json(self) -> dict[str, Any]:
        """Every field but `view`, as a plain JSON value."""
        fields = {name: value for name, value in structs.asdict(self).items() if name != "view"}
        rounded = {name: round(fields[name], 3) for name in ("cost", "chance", "best_chance")}
        return fields | rounded | {"move": str(self.move), "best": str(self.best)}


class Cards(NamedTuple):
    """How a seat's cards ran in a game."""

    deal: float
    """The share of all hands that score less than the one dealt, an equal one counting half."""
    draws: int
    """From the stock."""
    improved: int
    """How many of them raised the score."""
    expected: float
    """How many would on average, counting the cards that the player had not seen."""


class GameReview(Struct, frozen=True):
    number: int
    net: int
    """The money or lives won in the game."""
    decisions: tuple[Decision, ...]
    """Empty if the seat was out, had a stand-in or never had to move."""
    cards: Cards | None = None
    """None if the seat was out."""

    @property
    def play(self) -> float:
        """What the decisions gained against the best ones, so never more than nothing."""
        return 0.0 - sum(decision.cost for decision in self.decisions)

    def as_json(self) -> dict[str, Any]:
        cards = self.cards and {name: round(n, 3) for name, n in self.cards._asdict().items()}
        return {
            "number": self.number,
            "net": self.net,
            "play": round(self.play, 3),
            "cards": cards,
            "decisions": [each.as_json() for each in self.decisions],
        }


def about(amount: float, rules: Rules, *, signed: bool = False) -> str:
    """An average of money or lives, as in "$0.40" and "-0.25 lives"."""
    size = abs(amount)
    figure = f"{size:,.2f}" if size < 10 or rules.for_lives else f"{size:,.0f}"
    sign = "" if not round(size, 2) else "-" if amount < 0 else "+" * signed
    return f"{sign}{figure} lives" if rules.for_lives else f"{sign}${figure}"


def percent(chance: float) -> str:
    """It is never rounded to a certainty."""
    return f"{min(max(chance, 0.01), 0.99):.0%}"


def verdict(reviews: Sequence[GameReview], rules: Rules) -> str:
    """A sentence each for the result of these games, the mistakes and the cards."""
    net = sum(review.net for review in reviews)
    evens = "You lost no life" if rules.for_lives else "You broke even"
    result = f"You {'won' if net > 0 else 'lost'} {chips(abs(net), rules)}" if net else evens
    result += f" over {len(reviews):,} games" * (len(reviews) > 1)
    decisions = [each for review in reviews for each in review.decisions]
    cards = [review.cards for review in reviews if review.cards]
    return f"{result}. {_mistakes(decisions, rules)}." + (f" {_cards(cards)}." if cards else "")


def _mistakes(decisions: Sequence[Decision], rules: Rules) -> str:
    if not decisions:
        return "There was no decision of your own to review"
    if not (costs := [each.cost for each in decisions if each.grade == "mistake"]):
        return "You made no mistake"
    loss, them = about(sum(costs), rules), "them" if len(costs) > 1 else "it"
    better = f"saved about {loss}" if rules.for_lives else f"been about {loss} better off"
    made = f"You made {count(len(costs), 'mistake')}"
    return f"{made}: without {them} you would have {better}, on average"


def _cards(games: Sequence[Cards]) -> str:
    deals, draws, improved, expected = zip(*games, strict=True)
    deal = "Your deal was" if len(games) == 1 else "Your average deal was"
    dealt = f"{deal} better than {percent(sum(deals) / len(deals))} of all deals"
    if not sum(draws):
        return dealt
    helped = f"{sum(improved):,} of your {sum(draws):,} draws helped"
    usual = f"where {sum(expected):,.1f} usually would"
    if sum(draws) == 1:
        helped = f"your one draw {'helped' if sum(improved) else 'did not help'}"
        usual = f"with a {sum(expected):.0%} chance that it would"
    return f"{dealt}, and {helped}, {usual}"


def leaks(reviews: Iterable[GameReview]) -> list[tuple[str, int, float]]:
    """Each habit that was repeated, how often, and what it cost, the costliest first."""
    costs: defaultdict[str, list[float]] = defaultdict(list)
    for decision in (each for review in reviews for each in review.decisions if each.habit):
        costs[decision.habit].append(decision.cost)
    found = [(habit, len(each), sum(each)) for habit, each in costs.items() if len(each) > 1]
    return sorted(found, key=lambda leak: -leak[2])


def habit_of(played: Move, better: Move) -> str:
    """The kind of mistake that it is to make `played` in place of `better`."""
    match played.action, better.action:
        case "knock", _:
            return "knocking early"
        case _, "knock":
            return "knocking late"
        case "fold", _:
            return "folding too much"
        case "call", "fold":
            return "calling too much"
        case "discard", _:
            return "throwing the wrong card"
        case _, "take":
            return "passing up good discards"
        case "take", _:
            return "taking poor discards"
        case "stand", _:
            return "standing when a draw is free"
        case "stock", _:
            return "drawing when it is safer to stand"
    too_much = played.action in WAGERS and (played.amount or 0) > (better.amount or 0)
    return "betting too much" if too_much else "betting too little"
