"""Advice for a game with real cards, of which the coach is told only a little."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from thirtyone.engine import (
    CALL,
    DECK,
    KNOCK,
    TAKE,
    THIRTY_ONE,
    Card,
    Event,
    Game,
    Move,
    Rules,
    SetupError,
    View,
    score,
)
from thirtyone.playout import seen_in
from thirtyone.playout.batch import NOBODY, TURN
from thirtyone.playout.hands import scores

from . import ordinary
from .analysis import Analysis
from .belief import Belief
from .points import must_win, points_after, score_with
from .reasons import Reasons

MOST_TURNS = 8
"""Of a rival's earlier turns, more are not imagined: by then a hand has all but stopped growing."""


@dataclass(frozen=True, kw_only=True)
class Position:
    """The player is first in the order, or second after whoever bet or knocked."""

    hand: tuple[Card, ...]
    """Three cards, or four with the drawn one last."""
    top: Card | None
    known: tuple[Card, ...]
    """What the next player was seen to take."""
    players: int
    round: int
    knocked: bool
    pot: int | None
    """Without one, it is the least that the rules allow."""
    to_call: int | None
    chips: int
    rules: Rules
    against: str | None
    """The level of all the rivals, if it is known."""

    @property
    def seat(self) -> int:
        return int(bool(self.knocked or self.to_call))

    @property
    def follower(self) -> int:
        return (self.seat + 1) % self.players

    @property
    def staked(self) -> int:
        """What each player is supposed to have put in, before any bet that is asked about."""
        if self.pot is not None or self.rules.for_lives:
            return 0
        rounds = range(1, self.round + (self.to_call is None))
        return min(self.chips, self.rules.ante + sum(map(self.rules.has_betting, rounds)))

    @property
    def taken(self) -> bool:
        """Whether the fourth card came from the discard pile."""
        return self.hand[3:] == (self.top,)


def advise(position: Position) -> dict[str, Any]:
    """The hint and its figures as JSON values, or SetupError if the position cannot arise."""
    _check_cards(position)
    _check_stakes(position)
    view = _view(position)
    rivals = [seat for seat in view.order if seat != view.seat]
    # Nothing is told of any but the next player and the first, so one belief does for the rest.
    last = _belief(position, view, rivals[-1])
    told = {0, position.follower} - {rivals[-1]}
    beliefs = {seat: _belief(position, view, seat) if seat in told else last for seat in rivals}
    if not beliefs[position.follower].chances(view, position.follower).any():
        raise SetupError("no hand with those known cards could still be in play")
    return _fields(Analysis(view, [position.against] * position.players, beliefs))


def _fields(found: Analysis) -> dict[str, Any]:
    view, hint = found.view, Reasons(found).hint()
    known = {view.players[seat]: view.known(seat) for seat in view.still_in if seat != view.seat}
    fields = {
        "move": str(hint.move),
        "text": hint.text,
        "detail": hint.detail,
        "score": view.score,
        "pot": view.pot,
        "win_chance": hint.win_chance,
        "known": {name: list(map(str, cards)) for name, cards in known.items() if cards},
        "values": {str(move): value for move, value in hint.values.items()},
    }
    if view.phase == "turn":
        fields["outs"] = list(map(str, hint.outs))
        fields["unseen"] = len(view.unseen)
        fields["improve_chance"] = len(hint.outs) / len(view.unseen)
        fields["score_with_discard"] = points_after(view, TAKE)
    if KNOCK in found.tried:
        fields["knock_win_chance"] = found.tried[KNOCK].wins
        if view.rules.for_lives:
            fields["knock_safe_chance"] = found.success(KNOCK)
    if CALL in found.tried:
        fields["call_must_win"] = must_win(view)
    return fields


def _check_cards(position: Position) -> None:
    hand, top, known = position.hand, position.top, position.known
    if len(hand) not in (3, 4):
        raise SetupError(f"a hand has three cards, or four after a draw, not {len(hand)}")
    if len(known) > 3:
        raise SetupError(f"the next player holds three cards, so {len(known)} cannot be known")
    told = [*hand, *known, *([] if top is None or position.taken else [top])]
    if repeated := [card for card in told if told.count(card) > 1]:
        raise SetupError(f"{repeated[0]} is given twice, and the deck has only one")
    if (points := score(hand[:3], rules=position.rules)) >= THIRTY_ONE:
        raise SetupError(f"that hand is {points}, so it has already won")
    if top is None and len(hand) == 3 and position.to_call is None:
        raise SetupError("a turn needs the top card of the discard pile, as in --top 7H")


def _check_stakes(position: Position) -> None:
    rules, pot, price = position.rules, position.pot, position.to_call
    if rules.for_lives and (pot is not None or price is not None):
        raise SetupError("a game for lives has no pot and no bets")
    if position.knocked and position.round < rules.knock_round:
        raise SetupError(f"nobody may knock before round {rules.knock_round}; give the --round")
    if price is None:
        return
    if position.knocked or len(position.hand) == 4:
        raise SetupError("there is no betting after a knock, or in the middle of a turn")
    if not rules.has_betting(position.round):
        raise SetupError(f"under these rules round {position.round} has no betting")
    if pot is not None and pot < price:
        raise SetupError(f"the --pot must count the ${price:,} that was just bet")
    if max(price, 1) > (left := position.chips - position.staked):
        raise SetupError(f"no bet may be more than you have, ${left:,}; give --chips")
    if rules.max_bet and price > rules.max_bet:
        raise SetupError(f"no bet may be more than the highest allowed, ${rules.max_bet:,}")


def _view(position: Position) -> View:
    players, seat, price = position.players, position.seat, position.to_call or 0
    seats, drawn = tuple(range(players)), len(position.hand) == 4
    bets = (price, *[0] * (players - 1))
    names = (f"Player {each + 1}" for each in seats)
    view = (
        Game(DECK, chips=[1] * players, dealer=players - 1)
        .view(seat)
        ._replace(
            hand=position.hand,
            players=tuple(
                "the next player" if each == position.follower else name
                for each, name in zip(seats, names, strict=True)
            ),
            rules=position.rules,
            waiting=seats[seat:],
            phase="discard" if drawn else "turn" if position.to_call is None else "betting",
            round=position.round,
            chips=tuple(position.chips - position.staked - bet for bet in bets),
            bets=bets,
            pot=position.staked * players + price if position.pot is None else position.pot,
            knocker=0 if position.knocked else None,
            outcome=None,
        )
    )
    view = view._replace(events=tuple(_events(position, view)))
    stock = view.unseen[: max(1, view.stock_size - (position.round - 1) * players)]
    return Game.at(view, {seat: position.hand}, stock).view(seat)  # which finds what is legal


def _events(position: Position, view: View) -> Iterator[Event]:
    """Just enough of a past to tell what was seen. A "deal" stands for any card's turning up."""
    round_, seat = position.round, position.seat
    # Where the pile's card was not told, one of the player's own makes no other card seen.
    yield Event("deal", 0, view.dealer, card=min(position.hand, key=lambda card: card.points))
    for earlier in range(1, round_):
        yield from (Event("stock", earlier, each) for each in view.order)
    for card in position.known:
        yield Event("deal", round_, view.dealer, card=card)
        yield Event("take", round_, position.follower, card=card)
    if position.top or position.to_call is not None:
        yield Event("deal", round_, view.dealer, card=position.top or _idle_card(position, view))
    if position.to_call:
        yield Event("bet", round_, 0, position.to_call, position.to_call)
    if position.knocked:
        yield Event("knock", round_, 0)
    if position.taken:
        yield Event("take", round_, seat, card=position.top)
    elif len(position.hand) == 4:
        yield Event("stock", round_, seat)


def _idle_card(position: Position, view: View) -> Card:
    """A low card that does nothing for the hand."""
    free = [card for card in DECK if card not in (*position.hand, *position.known)]
    return min(free, key=lambda card: score_with(view.hand, card, view) + card.points)


def _belief(position: Position, view: View, seat: int) -> Belief:
    """A rival who has drawn in each earlier round without knocking."""
    belief, before = Belief(view.rules), seen_in(view)
    before.mover[0], before.knocker[0] = seat, NOBODY
    unseen_turns = min(position.round - 1, MOST_TURNS) - len(view.known(seat))
    for round_ in range(1, unseen_turns + 1):
        before.round[0] = round_
        knocks = ordinary.knocking(before, np.array([0]), scores(view.rules))
        belief.weigh(1 + ordinary.SLIPS - knocks)
        belief.drew_unseen(view.unseen)
    for card in view.known(seat):
        belief.took_unseen(card)
    before.round[0] = view.round
    if seat == view.knocker:
        before.phase[0] = TURN
        belief.made(KNOCK, before)
    elif price := view.bets[seat]:
        before.highest_bet[0] = before.bets[0, seat] = 0
        before.pot -= price
        belief.made(Move("bet", amount=price), before)
    return belief
