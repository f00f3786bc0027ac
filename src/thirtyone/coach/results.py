"""What the coach hands back, and what reviews add up to. A screen needs no NumPy to show it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from thirtyone.engine import WAGERS, Card, Move, Rules, View
from thirtyone.words.narration import chips, count

Grade = Literal["good", "doubtful", "mistake"]
GRADE_WORDS: dict[Grade, str] = {"good": "Good", "doubtful": "Doubtful", "mistake": "Mistake"}

Rivals = Sequence[str | None]
"""By seat: the level that plays there, or None where that is not known."""


@dataclass(frozen=True)
class Hint:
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


@dataclass(frozen=True)
class Decision:
    """A move, judged only by what its player could know."""

    step: int
    """Its place in the record's moves."""
    view: View
    move: Move
    best: Move
    cost: float
    """The money or lives that `move` gives up against `best`, on average."""
    grade: Grade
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
        fields = {name: value for name, value in vars(self).items() if name != "view"}
        rounded = {name: round(fields[name], 3) for name in ("cost", "chance", "best_chance")}
        return fields | rounded | {"move": str(self.move), "best": str(self.best)}


@dataclass(frozen=True)
class GameReview:
    number: int
    net: int
    """The money or lives won in the game, which is `play` plus `luck`."""
    won: bool
    decisions: tuple[Decision, ...]
    """Empty if the seat was out, had a stand-in or never had to move."""

    @property
    def play(self) -> float:
        """What the decisions gained against the best ones, so never more than nothing."""
        return 0.0 - sum(decision.cost for decision in self.decisions)

    @property
    def luck(self) -> float:
        """The rest of the result: the cards, and what the others did."""
        return self.net - self.play

    def as_json(self) -> dict[str, Any]:
        figures = {"net": self.net, "play": round(self.play, 3), "luck": round(self.luck, 3)}
        decisions = [each.as_json() for each in self.decisions]
        return {"number": self.number, **figures, "decisions": decisions}


def about(amount: float, rules: Rules, *, signed: bool = False) -> str:
    """An average of money or lives, as in "$0.40" and "-0.25 lives"."""
    size = abs(amount)
    figure = f"{size:,.2f}" if size < 10 or rules.for_lives else f"{size:,.0f}"
    sign = "" if not round(size, 2) else "-" if amount < 0 else "+" * signed
    return f"{sign}{figure} lives" if rules.for_lives else f"{sign}${figure}"


def verdict(reviews: Sequence[GameReview], rules: Rules) -> str:
    """The result of these games, split into play and luck."""
    if not any(review.decisions for review in reviews):
        return "There was no decision of your own to review."
    net = sum(review.net for review in reviews)
    play = sum(review.play for review in reviews)
    mistakes = sum(each.grade == "mistake" for review in reviews for each in review.decisions)
    evens = "You lost no life" if rules.for_lives else "You broke even"
    result = f"You {'won' if net > 0 else 'lost'} {chips(abs(net), rules)}" if net else evens
    if len(reviews) > 1:
        result += f" over {len(reviews):,} games"
    slips = count(mistakes, "mistake") if mistakes else "no clear mistake"
    if not round(play, 2):
        return f"{result}. Your play gave nothing away, so the result was down to luck."
    return (
        f"{result}, with {slips}. Your play cost about {about(-play, rules)} against the best "
        f"moves, and luck came to {about(net - play, rules, signed=True)}."
    )


class Leak(NamedTuple):
    """A kind of mistake that a player keeps making."""

    name: str
    times: int
    cost: float


def leaks(reviews: Iterable[GameReview]) -> list[Leak]:
    """The mistakes made more than once in these games, the costliest first."""
    costs: defaultdict[str, list[float]] = defaultdict(list)
    for review in reviews:
        for decision in review.decisions:
            if decision.grade == "mistake":
                costs[_leak_name(decision.move, decision.best)].append(decision.cost)
    found = [Leak(name, len(each), sum(each)) for name, each in costs.items() if len(each) > 1]
    return sorted(found, key=lambda leak: -leak.cost)


def _leak_name(played: Move, better: Move) -> str:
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
    too_much = played.action in WAGERS and (played.amount or 0) > (better.amount or 0)
    return "betting too much" if too_much else "betting too little"
