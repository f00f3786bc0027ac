"""A view as the numbers that the network reads. Changing them means training it again."""

from functools import cache, lru_cache
from math import log1p, tanh

from thirtyone.bots import hands
from thirtyone.engine import Card, View

from .cardplay import prospects
from .habits import Habit, Notebook


@lru_cache(maxsize=4096)
def _money(dollars: float) -> float:
    return min(log1p(dollars), 7) / 3


@cache
def hand_features(three_of_a_kind: float, row: int) -> tuple[float, ...]:
    table = prospects(three_of_a_kind)
    points = table.score.item(row)
    return (
        (points - 19) / 5,
        (table.in_one.item(row) - 22) / 4,
        (table.worth.item(row) - 25) / 3,
        table.thirty_one.item(row) * 10,
        *(tanh((points - step) / 2) for step in (13, 17, 20, 23, 26, 29)),
    )


class Reading:
    """What one seat has given away in this game."""

    def __init__(self) -> None:
        self.known: tuple[Card, ...] = ()
        self.draws = self.takes = self.rounds_since_take = 0
        self.last_thrown = self.best_thrown = self.best_passed = 0
        self.pushes = self.push_now = self.push_before = self.most_called = 0
        self.push_in_pots = 0.0

    @property
    def known_points(self) -> int:
        """The known points in the suit that was taken last."""
        return sum([card.points for card in self.known if card.suit == self.known[-1].suit])

    def features(self) -> list[float]:
        return [
            self.known_points / 10,
            len(self.known) / 2,
            min(self.draws, 8) / 3,
            min(self.takes, 4) / 2,
            float(self.takes > 0 and not self.rounds_since_take),
            self.last_thrown / 8,
            self.best_thrown / 8,
            self.best_passed / 8,
            min(self.pushes, 4) / 2,
            _money(self.push_now),
            _money(self.push_before),
            min(self.push_in_pots, 6) / 3,
            _money(self.most_called),
        ]


def read_table(view: View) -> tuple[dict[int, Reading], int]:
    """Each seat's reading, and the rival: the knocker, last pusher or next player."""
    readings = {seat: Reading() for seat in view.order}
    rival = view.still_in[(view.still_in.index(view.waiting[0]) + 1) % len(view.still_in)]
    pot = highest = top = 0
    for kind, round_, seat, amount, paid, card in view.events:
        if seat is None:
            highest = 0
        elif kind == "deal" and card:
            top = card.points
        elif kind in ("bet", "raise"):
            if amount > 1:
                _read_push(readings[seat], amount - highest, pot, round_ == view.round)
                rival = seat if seat != view.seat and seat in view.still_in else rival
            highest = amount
        elif kind == "call":
            readings[seat].most_called = max(readings[seat].most_called, paid)
        elif card or kind == "stock":
            _read_turn(readings[seat], kind, card, top)
            top = card.points if card else top
        pot += paid
    return readings, rival if view.knocker is None else view.knocker


def _read_push(reading: Reading, size: int, pot: int, this_round: bool) -> None:
    reading.pushes += 1
    reading.push_in_pots = size / (pot + 1)
    if this_round:
        reading.push_now = size
    else:
        reading.push_before = max(reading.push_before, size)


def _read_turn(reading: Reading, kind: str, card: Card | None, top: int) -> None:
    if card is None:
        reading.draws += 1
        reading.rounds_since_take += 1
        reading.best_passed = max(reading.best_passed, top)
    elif kind == "take":
        reading.known += (card,)
        reading.takes += 1
        reading.rounds_since_take = 0
    else:
        if reading.known:
            reading.known = tuple([held for held in reading.known if held.index != card.index])
        reading.last_thrown = card.points
        reading.best_thrown = max(reading.best_thrown, reading.last_thrown)


def _cards(view: View) -> list[float]:
    kind, top = view.rules.three_of_a_kind, view.top_discard
    assert top is not None
    table = prospects(kind)
    worth = table.worth if view.knocker is None else table.score
    row = hands.row(*view.hand)
    taking = max(hands.rows_taking(view.hand, top), key=worth.item)
    edge = table.worth.item(taking) - table.worth_blind.item(row)
    return [
        *hand_features(kind, row),
        *hand_features(kind, taking),
        tanh(edge),
        max(edge, 0) / 4,
        top.points / 8,
    ]


def _situation(view: View, seat: int) -> list[float]:
    rules, phase, players = view.rules, view.phase, len(view.still_in)
    place = view.still_in.index(seat)
    highest = max(view.bets)
    to_call = highest - view.bets[seat]
    room = min([view.chips[other] + view.bets[other] for other in view.still_in]) - highest
    bets_to_come = room > 0 and rules.betting == "round" and view.knocker is None
    if rules.for_lives or not (bets_to_come or phase == "betting"):
        room = 0
    room = min(room, 4 * (rules.max_bet or room))
    return [
        phase == "betting" and not highest,
        phase == "betting" and highest > 0,
        phase == "matching",
        phase == "turn",
        view.knocker is not None,
        view.round == 1,
        view.round == 2,
        min(view.round, 9) / 4,
        max(0, 1 - view.stock_size / (2 * players)),
        players > 2,
        (players - 2) / 4,
        place == 0,
        place / (players - 1),
        (len(view.waiting) - 1) / 4,
        _money(view.pot),
        _money(to_call),
        min(to_call, 150) / 50,
        3 * to_call / (view.pot + to_call + 1),
        _money(room),
        room / (room + view.pot + to_call + 1),
        room == 0,
        rules.betting == "once" and room > 0,
        rules.for_lives,
        rules.for_lives and rules.knock_penalty == 2 and view.chips[seat] > 1,
        min(max(rules.knock_round - view.round, 0), 4) / 2,
        max(rules.knock_min - 15, 0) / 10,
    ]


def _crowd(view: View, others: list[Reading], notebook: Notebook) -> list[float]:
    """The opponents as a whole, where there are several."""
    if len(others) == 1:
        return [0.0] * 10
    habits = [notebook[view.players[seat]].summary for seat in view.still_in if seat != view.seat]
    telling = (Habit.FOLDS_TO_A_DOLLAR, Habit.FOLDS_TO_A_LITTLE, Habit.FOLDS_TO_A_LOT, Habit.RAISES)
    known = [reading.known_points for reading in others]
    return [
        max(known) / 10,
        min(known) / 10,
        sum(known) / 20,
        min(sum([reading.pushes for reading in others]), 6) / 3,
        _money(max([reading.most_called for reading in others])),
        sum([reading.best_thrown for reading in others]) / (8 * len(others)),
        *[sum([each[habit] for each in habits]) / len(habits) for habit in telling],
    ]


def features(view: View, notebook: Notebook) -> list[float]:
    """The inputs for a seat that is to bet, or to begin its turn."""
    seat = view.waiting[0]
    readings, rival = read_table(view)
    others = [readings[other] for other in view.still_in if other != seat]
    return [
        *_cards(view),
        *_situation(view, seat),
        *readings[seat].features(),
        *readings[rival].features(),
        *_crowd(view, others, notebook),
        *notebook[view.players[rival]].summary,
    ]
