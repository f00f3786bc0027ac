"""One game: the deal, the betting, the turns and the end."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from . import pile
from .cards import Card
from .moves import NOTHING, WAGERS, IllegalMove, Legal, Move
from .outcome import Ending, Outcome, hands_shown, share_pot, take_lives
from .rules import LAST_ROUND, SEATS, STANDARD, Rules
from .scoring import THIRTY_ONE, score
from .view import Event, Phase, View

NAMES = ("Alice", "Bob", "Carol", "Dave", "Erin", "Frank", "Grace", "Heidi", "Ivan")

T = TypeVar("T")


class Game:
    """A game in play. It knows every card, so hand players its views and not the game.

    Every attribute is immutable and is replaced rather than changed, which makes `copy` cheap.
    """

    def __init__(
        self,
        deck: Iterable[Card],
        *,
        chips: Sequence[int] | None = None,
        dealer: int = 0,
        rules: Rules = STANDARD,
        players: Sequence[str] | None = None,
    ) -> None:
        cards = tuple(deck)
        if chips is None:
            chips = [rules.starting_chips] * (2 if players is None else len(players))
        self._players = NAMES[: len(chips)] if players is None else tuple(players)
        _check_table(cards, chips, dealer, self._players)
        self._rules = rules
        self._dealer = dealer
        self._chips = self._chips_at_deal = tuple(chips)
        self._order = self._still_in = clockwise(chips, after=dealer)
        self._waiting: tuple[int, ...] = ()
        self._phase: Phase = "betting"
        self._round = self._pot = 0
        self._bets = (0,) * len(chips)
        self._knocker: int | None = None
        self._outcome: Outcome | None = None
        self._events: tuple[Event, ...] = ()
        self._deal(cards)
        self._collect_antes()
        if any(self._score(seat) >= THIRTY_ONE for seat in self._order):
            self._end("thirty-one")
        else:
            self._start_round()
        self._legal = self._find_legal()

    @classmethod
    def at(cls, view: View, hands: Mapping[int, Sequence[Card]], stock: Sequence[Card]) -> Game:
        """The game in the position that `view` shows, with these `hands` and `stock`, top first."""
        game = cls.__new__(cls)
        game._players, game._rules, game._dealer = view.players, view.rules, view.dealer
        game._order, game._still_in, game._waiting = view.order, view.still_in, view.waiting
        game._phase, game._round, game._knocker = view.phase, view.round, view.knocker
        game._chips, game._bets, game._pot = view.chips, view.bets, view.pot
        seats = range(len(view.chips))
        game._chips_at_deal = tuple([view.chips[seat] + view.paid(seat) for seat in seats])
        game._events, game._outcome = view.events, view.outcome
        game._hands = tuple([tuple(hands.get(seat, ())) for seat in seats])
        game._stock, game._stock_size = pile.stack(stock), len(stock)
        game._discards = pile.stack(view.discards)
        game._legal = game._find_legal()
        return game

    @property
    def to_move(self) -> int | None:
        """The seat whose move it is, or None once the game is over."""
        return self._waiting[0] if self._waiting else None

    @property
    def outcome(self) -> Outcome | None:
        return self._outcome

    @property
    def piles(self) -> tuple[pile.Pile, pile.Pile]:
        """The stock and the discard pile. Their links lead to every hidden card."""
        return self._stock, self._discards

    def view(self, seat: int | None) -> View:
        """What `seat` may see, or with None what anyone may."""
        if seat is not None and not 0 <= seat < len(self._chips):
            raise ValueError(f"seats run from 0 to {len(self._chips) - 1}, not {seat}")
        return View(
            seat,
            () if seat is None else self._hands[seat],
            self._legal if self._waiting and seat == self._waiting[0] else NOTHING,
            self._players,
            self._rules,
            self._dealer,
            self._order,
            self._still_in,
            self._waiting,
            self._phase,
            self._round,
            self._chips,
            self._bets,
            self._pot,
            self._knocker,
            pile.top(self._discards),
            self._stock_size,
            self._events,
            self._outcome,
        )

    def play(self, move: Move) -> tuple[Event, ...]:
        """Make `move` for the seat to move and return what happened, or raise IllegalMove."""
        if not isinstance(move, Move):
            raise TypeError(f"play takes a Move, not {type(move).__name__}; see Move.parse")
        if not self._legal.allows(move):
            raise IllegalMove(self._refusal(move))
        seat, before = self._waiting[0], len(self._events)
        if move.card is not None:
            self._discard(seat, move.card)
        elif move.action in ("stock", "take"):
            self._draw(seat, move.action)
        elif move.action == "knock":
            self._knock(seat)
        elif move.action == "stand":
            self._note("stand", seat)
            self._next_turn()
        elif move.action == "fold":
            self._fold(seat)
        else:
            self._wager(seat, move.action, move.amount or max(self._bets))
        self._legal = self._find_legal()
        return self._events[before:]

    def copy(self) -> Game:
        """A game that goes on from here by itself."""
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        return twin

    # The deal

    def _deal(self, cards: Sequence[Card]) -> None:
        stock = pile.stack(cards)
        hands: list[tuple[Card, ...]] = [()] * len(self._chips)
        for seat in self._order * 3:
            card, stock = pile.draw(stock)
            hands[seat] += (card,)
        turned_up, self._stock = pile.draw(stock)
        self._discards: pile.Pile = pile.add(None, turned_up)
        self._stock_size = len(cards) - 3 * len(self._order) - 1
        self._hands = tuple(hands)
        self._note("deal", self._dealer, card=turned_up)

    def _collect_antes(self) -> None:
        if self._rules.ante and not self._rules.for_lives:
            ante = min(self._rules.ante, *(self._chips[seat] for seat in self._order))
            for seat in self._order:
                self._pay(seat, ante)
                self._note("ante", seat, paid=ante)

    def _start_round(self) -> None:
        self._round += 1
        self._bets = (0,) * len(self._chips)
        self._waiting = self._still_in
        has_betting = self._rules.has_betting(self._round)
        self._phase = "betting" if has_betting and self._cap() else "turn"
        self._note("round")

    # Betting

    def _cap(self) -> int:
        poorest = min([self._chips[seat] + self._bets[seat] for seat in self._still_in])
        return min(poorest, self._rules.max_bet or poorest)

    def _pay(self, seat: int, amount: int) -> None:
        self._chips = _replace(self._chips, seat, self._chips[seat] - amount)
        self._pot += amount

    def _wager(self, seat: int, action: str, total: int) -> None:
        cost = total - self._bets[seat]
        self._pay(seat, cost)
        self._bets = _replace(self._bets, seat, total)
        self._note(action, seat, total, cost)
        self._next_bettor()

    def _fold(self, seat: int) -> None:
        self._still_in = tuple(other for other in self._still_in if other != seat)
        self._note("fold", seat, max(self._bets) - self._bets[seat])
        if len(self._still_in) == 1:
            self._end("fold")
        else:
            self._next_bettor()

    def _next_bettor(self) -> None:
        self._waiting = self._waiting[1:]
        if not self._waiting:
            highest = max(self._bets)
            short = tuple([seat for seat in self._still_in if self._bets[seat] < highest])
            self._phase = "matching" if short else "turn"
            self._waiting = short or self._still_in

    # Turns

    def _draw(self, seat: int, action: str) -> None:
        if action == "stock":
            card, self._stock = pile.draw(self._stock)
            self._stock_size -= 1
            self._note("stock", seat)
        else:
            card, self._discards = pile.draw(self._discards)
            self._note("take", seat, card=card)
        self._hands = _replace(self._hands, seat, (*self._hands[seat], card))
        self._phase = "discard"

    def _discard(self, seat: int, card: Card) -> None:
        hand = self._hands[seat]
        place = [held.index for held in hand].index(card.index)
        self._hands = _replace(self._hands, seat, hand[:place] + hand[place + 1 :])
        self._discards = pile.add(self._discards, card)
        self._note("discard", seat, card=pile.top(self._discards))
        if self._score(seat) >= THIRTY_ONE:
            self._end("thirty-one")
        else:
            self._next_turn()

    def _knock(self, seat: int) -> None:
        place = self._still_in.index(seat)
        self._waiting = self._still_in[place + 1 :] + self._still_in[:place]
        self._knocker = seat
        self._note("knock", seat)

    def _next_turn(self) -> None:
        self._waiting = self._waiting[1:]
        self._phase = "turn"
        if self._knocker is not None:
            if not self._waiting:
                self._end("showdown")
        elif self._stock is None or (not self._waiting and self._round == LAST_ROUND):
            self._end("showdown")
        elif not self._waiting:
            self._start_round()

    # The end

    def _end(self, ending: Ending) -> None:
        scores = {seat: self._score(seat) for seat in self._still_in}
        shown, best = hands_shown(scores, ending, self._rules), max(scores.values())
        winners = [seat for seat in self._still_in if scores[seat] == best]
        if self._rules.for_lives:
            chips, losses = take_lives(self._chips, scores, self._knocker, self._rules)
            winners = [seat for seat in winners if chips[seat] == self._chips[seat]]
        else:
            chips, losses = share_pot(self._chips, self._pot, winners), {}
        seats = range(len(chips))
        self._outcome = Outcome(
            ending=ending,
            winners=tuple(sorted(winners)),
            scores=tuple([shown.get(seat) for seat in seats]),
            chips=chips,
            hands=tuple([self._hands[seat] if seat in shown else None for seat in seats]),
            net=tuple([chips[seat] - self._chips_at_deal[seat] for seat in seats]),
            pot=self._pot,
            losses=tuple(map(losses.get, seats)),
        )
        self._chips, self._pot, self._bets = chips, 0, (0,) * len(chips)
        self._phase, self._waiting = "over", ()
        self._note("end")

    # What is legal

    def _find_legal(self) -> Legal:
        """The one check behind both views and `play`."""
        if self._phase == "over":
            return NOTHING
        seat = self._waiting[0]
        if self._phase == "discard":
            must_keep_drawn = self._events[-1].kind == "take" and not self._rules.put_back
            return Legal(("discard",), cards=self._hands[seat][: 3 if must_keep_drawn else 4])
        if self._phase == "turn":
            draws = ("take",) if self._stock is None else ("stock", "take")
            if self._knocker is not None:
                return Legal((*draws, "stand"))
            return Legal(draws if self._bar_to_knocking(seat) else (*draws, "knock"))
        highest = max(self._bets)
        amounts = range(highest + 1, self._cap() + 1)
        if not highest:
            return Legal(("bet",), amounts)
        if amounts and self._phase == "betting":
            return Legal(("fold", "call", "raise"), amounts)
        return Legal(("fold", "call"))

    def _bar_to_knocking(self, seat: int) -> str | None:
        if self._round < self._rules.knock_round:
            return f"nobody may knock before round {self._rules.knock_round}"
        if self._rules.knock_min and self._score(seat) < self._rules.knock_min:
            return f"it takes a score of {self._rules.knock_min} to knock"
        return None

    def _refusal(self, move: Move) -> str:
        if not self._waiting:
            return "the game is over"
        seat, legal = self._waiting[0], self._legal
        cause = f"you cannot {'draw' if move.action == 'stock' else move.action} now"
        if move.action in WAGERS and move.action in legal.actions:
            wager = "a bet" if move.action == "bet" else "a raise is the round's new total, and"
            cause = f"{wager} must be from ${legal.amounts[0]} to ${legal.amounts[-1]}"
        elif move.card is not None and legal.cards:
            held = move.card in self._hands[seat]
            cause = f"you have just taken {move.card}" if held else f"you do not hold {move.card}"
        elif move.action == "knock" and self._phase == "turn":
            cause = self._bar_to_knocking(seat) or cause
        return f"{cause}; legal: {legal}"

    def _score(self, seat: int) -> float:
        return score(self._hands[seat], rules=self._rules)

    def _note(
        self,
        kind: str,
        seat: int | None = None,
        amount: int = 0,
        paid: int = 0,
        card: Card | None = None,
    ) -> None:
        self._events += (Event(kind, self._round, seat, amount, paid, card),)


def clockwise(chips: Sequence[int], *, after: int) -> tuple[int, ...]:
    """The seats that have chips, starting with the one after seat `after`."""
    return tuple(
        [seat for seat in (*range(after + 1, len(chips)), *range(after + 1)) if chips[seat]]
    )


def _replace(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    changed = list(values)
    changed[seat] = value
    return tuple(changed)


def _check_table(
    deck: Sequence[Card], chips: Sequence[int], dealer: int, players: Sequence[str]
) -> None:
    if len(deck) != 52 or len({card.index for card in deck if isinstance(card, Card)}) != 52:
        cards = Counter(card for card in deck if isinstance(card, Card))
        twice = [f", and this one repeats {card}" for card, times in cards.items() if times > 1]
        raise ValueError(f"a deck has 52 different cards{twice[0] if twice else ''}")
    if len(chips) not in SEATS:
        raise ValueError(f"a game has {SEATS[0]} to {SEATS[-1]} seats, not {len(chips)}")
    if any(type(each) is not int or each < 0 for each in chips):
        raise ValueError("chips are whole numbers, none below 0")
    if len(chips) - chips.count(0) < 2:
        raise ValueError("at least two players must have chips")
    if type(dealer) is not int or not 0 <= dealer < len(chips):
        raise ValueError(f"the dealer is a seat from 0 to {len(chips) - 1}")
    if len(players) != len(chips):
        raise ValueError(f"there are {len(players)} names for {len(chips)} seats")
