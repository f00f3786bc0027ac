"""Where games were won and lost, judged only by what the player could know at the time."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from thirtyone.bots.expert import Expert
from thirtyone.engine import WAGERS, Card, Move, Rules, View
from thirtyone.files.record import GameRecord
from thirtyone.words.narration import hand_label

from .advice import Decision, GameReview, Grade
from .chances import Chances
from .costs import cost
from .hints import explain, instruction, likeliest

EFFORT = 30_000
"""Moves of imagined play for each game. Counting moves and not seconds makes reviews repeat."""
MATCH_EFFORT = 15 * EFFORT
CERTAINTY = 2.5
"""A cost is mentioned only if it is this many standard errors above nothing."""
MOST_MISTAKES = 5


@dataclass(frozen=True)
class Mistake:
    game: int
    step: int
    """The decision is at `chances[game][step]` of its review."""
    round: int
    hand: tuple[Card, ...]
    played: Move
    better: Move
    cost: float
    habit: str
    text: str


@dataclass(frozen=True)
class Review:
    player: str
    chances: tuple[tuple[float, ...], ...]
    """For each game: the chance of winning at each decision, then 1 or 0 for the result.

    It is empty where the seat was out or had a stand-in.
    """
    mistakes: tuple[Mistake, ...]
    """The costliest few, worst first."""
    verdict: str


class Leak(NamedTuple):
    name: str
    times: int
    cost: float


def review(records: Sequence[GameRecord], seat: int) -> Review:
    """The finished games of one match, as `seat` played them."""
    charts: list[tuple[float, ...]] = []
    mistakes, net, total = [], 0, 0.0
    for game, record in enumerate(records):
        if not record.played_by(seat):
            charts.append(())
            continue
        decisions, end = _decisions(record, seat)
        assert end.outcome is not None
        chances = [Chances(view).of_winning() for view, _ in decisions]
        charts.append((*chances, float(seat in end.outcome.winners)))
        found = _mistakes(decisions, min(EFFORT, MATCH_EFFORT // len(records)), game)
        mistakes += found
        # One game's mistakes overlap, as they risk the same pot, so only its worst is added.
        total += max((mistake.cost for mistake in found), default=0)
        net += end.outcome.net[seat]
    mistakes.sort(key=lambda mistake: -mistake.cost)
    name = records[0].players[seat] if records else "This player"
    if not any(charts):
        return Review(name, (), (), f"{name} has no game of their own to review here.")
    verdict = _verdict(net, total, records[0].rules)
    return Review(name, tuple(charts), tuple(mistakes[:MOST_MISTAKES]), verdict)


def grade(view: View, move: Move) -> Decision:
    policy = Expert().policy(view)
    best = move if move in policy else likeliest(policy)
    chips, error = (0.0, 0.0) if best == move else cost(view, move, best, effort=EFFORT // 10)
    mark: Grade = "good" if chips <= 0 else "close"
    if chips > max(CERTAINTY * error, _trifle(view, move, best)):
        mark = "mistake"
    advice = explain(view, best)
    text = f"You chose to {instruction(move)}. {advice.text}"
    return Decision(0, view, move, best, max(chips, 0), mark, False, advice.win_chance, text)


def review_game(record: GameRecord, seat: int) -> GameReview:
    assert record.outcome is not None
    decisions = [
        replace(grade(game.view(seat), move), step=step)
        for step, (game, move) in enumerate(zip(record.positions(), record.moves, strict=False))
        if game.to_move == seat and record.played_by(seat)
    ]
    won = seat in record.outcome.winners
    return GameReview(record.number, record.outcome.net[seat], won, tuple(decisions))


def habits(games: Iterable[tuple[GameRecord, int]]) -> list[Leak]:
    """The three costliest repeated mistakes in these games, each given with the player's seat."""
    times: Counter[str] = Counter()
    costs: defaultdict[str, float] = defaultdict(float)
    for record, seat in games:
        for mistake in _mistakes(_decisions(record, seat)[0]):
            times[mistake.habit] += 1
            costs[mistake.habit] += mistake.cost
    found = [Leak(name, times[name], costs[name]) for name in times if times[name] > 1]
    return sorted(found, key=lambda habit: -habit.cost)[:3]


def about(chips: float, rules: Rules) -> str:
    if rules.for_lives:
        return f"{chips:.2f} of a life" if chips < 0.995 else f"{chips:.1f} lives"
    return f"${chips:,.2f}" if chips < 10 else f"${chips:,.0f}"


def _decisions(record: GameRecord, seat: int) -> tuple[list[tuple[View, Move]], View]:
    """The seat's view before each of its own moves, and at the end."""
    game, decisions = record.start(), []
    for move in record.moves:
        if game.to_move == seat:
            decisions.append((game.view(seat), move))
        game.play(move)
    return decisions, game.view(seat)


def _mistakes(
    decisions: list[tuple[View, Move]], effort: int = EFFORT, game: int = 0
) -> list[Mistake]:
    """Moves that the expert would not make, and that also lose when played out."""
    expert = Expert()
    policies = [expert.policy(view) for view, _ in decisions]
    doubtful = [step for step, (_, move) in enumerate(decisions) if move not in policies[step]]
    mistakes = []
    for step in doubtful:
        (view, played), better = decisions[step], likeliest(policies[step])
        chips, error = cost(view, played, better, effort=effort // len(doubtful))
        if chips > max(CERTAINTY * error, _trifle(view, played, better)):
            text = (
                f"Round {view.round}, holding {hand_label(view.hand)}: you chose to "
                f"{instruction(played)}, which costs about {about(chips, view.rules)} "
                f"on average. "
                f"Better: {instruction(better)}. {explain(view, better).text.partition('. ')[2]}"
            )
            habit = _habit(played, better)
            mistakes.append(
                Mistake(game, step, view.round, view.hand, played, better, chips, habit, text)
            )
    return mistakes


def _trifle(view: View, played: Move, better: Move) -> float:
    """A cost too small to speak of. A bet's worth hangs on the opponent, so it gets more room."""
    if view.rules.for_lives:
        return 0.04
    if view.phase in ("turn", "discard"):
        return 0.04 * max(view.pot, 2)
    return max(1, 0.1 * view.pot + min(5, max(view.cost(played), view.cost(better)) / 4))


def _habit(played: Move, better: Move) -> str:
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


def _verdict(net: int, cost: float, rules: Rules) -> str:
    if not cost:
        luck = ": that loss was down to the cards, not to your play" if net < 0 else ""
        return f"No clear mistake{luck}."
    slips = f"Better play was worth about {about(cost, rules)}"
    if net >= 0:
        return f"{slips} more."
    if cost >= -net / 2:
        return f"{slips}, so that loss was mostly down to play."
    return f"{slips}; the rest of that loss was down to the cards."
