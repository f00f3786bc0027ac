"""An analysis in words, made from the figures that decided."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import groupby

from thirtyone.engine import CALL, FOLD, KNOCK, STOCK, SUITS, TAKE, Card, Move, View
from thirtyone.words.narration import card_label, hand_label, listed, move_label

from .analysis import CARD_PLAY, Analysis, is_betting, more_bets
from .points import draws, must_win, outs, points_after, replaced, top
from .results import Grade, Hint, about, percent
from .trials import is_expert

NOTABLE_LIFT = 3
"""The points that the top discard must add for a bet's reason to mention it."""
NOTABLE_FOLDS = 0.1
"""How much more often rivals must fold to a bigger bet for that to be given as a reason."""
LONGEST_LIST = 3
"""Of cards in one suit. More are summed up in a phrase, where one fits them exactly."""


class Reasons:
    def __init__(self, found: Analysis) -> None:
        self.found, self.view, self.best = found, found.view, found.best

    def hint(self) -> Hint:
        found, label = self.found, move_label(self.best, self.view)
        return Hint(
            move=self.best,
            text=f"{label[0].upper()}{label[1:]}. {self._reason(self._runner_up())}",
            win_chance=found.win_chance,
            outs=outs(self.view),
            values={move: found.value(move) for move in found.candidates},
            detail=self.detail(self.best),
        )

    def judgement(self, move: Move, grade: Grade, cost: float) -> str:
        """`grade` and `cost` are those against sound rivals, where they are kinder."""
        found, view = self.found, self.view
        chose, best = f"You chose to {move_label(move, view)}", move_label(self.best, view)
        if move == self.best:
            return f"{chose}: the best move. {self._reason(self._runner_up())}"
        if grade == "good" and found.grade(move) != "good":
            return f"{chose}, which is sound play."
        ours, theirs = self._chance(move), self._chance(self.best)
        rarer = ours != theirs and found.success(move) < found.success(self.best)
        if move == KNOCK and rarer and found.grade(move) != "mistake" and more_bets(view):
            return (
                f"{chose}, which wins about {ours} of the time, against {theirs} if you {best}. "
                "But it spares you later bets, so in money there is little in it."
            )
        if grade == "good":
            how = "about as good as" if found.shortfall(move, self.best) > -1 else "no worse than"
            return f"{chose}: {how} the coach's move, to {best}."
        loss = f"about {about(cost, view.rules)}" if round(cost, 2) else "a little"
        if not found.is_worse(move):
            advice = f"The coach would {best}, but there is little in it."
            return f"{chose}, which may cost {loss}. {advice}"
        reason = self._reason(move)
        if cost < found.cost(move):
            chose += f", which would cost {loss}{' even' * (grade == 'mistake')} against sound play"
            reason = f"At this table the gap is wider. {reason}"
        elif loss not in reason:
            chose += f", which cost {loss}"
        return f"{chose}. It was better to {best}. {reason}"

    def detail(self, made: Move, *, sound: bool = False) -> str:
        """The rest of the reasons. A `sound` move was good, though not the best at this table."""
        found, view = self.found, self.view
        more = f"At this table the coach would {move_label(self.best, view)}"
        sentences = [f"{more}, which {self._lead(made)}."] * sound + _prospects(view)
        if CALL in found.tried:
            sentences.append(
                f"A call of ${view.to_call:,} for a pot of ${view.pot:,} must win "
                f"{must_win(view):.0%} of the time if no more money goes in. "
                f"Played to the end, it wins about {percent(found.trials[CALL].wins)}."
            )
        sentences += ["That is all in."] * (view.cost(self.best) == view.chips[view.waiting[0]] > 0)
        sentences += [] if found.wins_at_once else self._comparison(made)
        if any(found.shortfall(move, self.best) < 0 for move in found.candidates):
            sentences.append("The coach's move is the plainest of those too close to tell apart.")
        rivals = [seat for seat in view.still_in if seat != view.seat]
        held = [
            f"{view.players[seat]} holds {hand_label(view.known(seat))}"
            for seat in rivals
            if seat in (_follower(view), view.knocker) and view.known(seat)
        ]
        sentences += [f"Known: {'; '.join(held)}."] * bool(held)
        experts = [view.players[seat] for seat in rivals if is_expert(found.rivals[seat])]
        sentences += [f"This allows for expert play by {listed(experts)}."] * bool(experts)
        return " ".join(sentences)

    def _runner_up(self) -> Move | None:
        """The move that the best one is set against, if any other would tempt a player."""
        found, view, best = self.found, self.view, self.best
        if best == KNOCK:
            return found.play
        if best.card and points_after(view, best) < view.score:
            return max(found.candidates, key=partial(points_after, view))

        def tempts(move: Move) -> bool:
            if move.amount:
                return best.action == "bet" and view.legal.wager(0) in (move, best)
            if move.card:
                return points_after(view, move) >= points_after(view, best)
            return move.action not in CARD_PLAY or points_after(view, move) > view.score

        behind = {move: found.shortfall(move, best) for move in found.candidates if move != best}
        others = [move for move in behind if behind[move] < 0 or tempts(move)]
        return min(others, key=behind.__getitem__, default=None)

    def _reason(self, other: Move | None) -> str:
        """Why the best move is advised, and not `other`."""
        view, best, betting = self.view, self.best, is_betting(self.view)
        if self.found.wins_at_once:
            return f"That makes {points_after(view, best)}, which wins at once."
        fact = self._hand() if betting else self._cards(other)
        if other is None:
            return self._risk_little() if betting and not self.found.is_ahead else f"{fact}."
        if self.found.is_worse(other):
            return self._why_bet(fact, other) if betting else self._why_play(fact, other)
        if {best, other} == {CALL, FOLD}:
            return f"There is little in it: {self._call()}."
        ours, theirs = points_after(view, best), points_after(view, other)
        if {best.action, other.action} <= {*CARD_PLAY} and ours > theirs <= view.score:
            return f"{fact}. There is little in it, so play for points."
        also = f"There is little in it: you could also {self._short(other)}."
        return also if best == FOLD else f"{fact}. {also}"

    # Turns and throws

    def _why_play(self, fact: str, other: Move) -> str:
        found, view, best = self.found, self.view, self.best
        ours, theirs = self._chance(best), self._chance(other)
        lead = found.value(best) - found.value(other)
        # Against a knock, money or lives decide. The chance is the reason if it explains most.
        by_chance = (found.success(best) - found.success(other)) * max(view.pot, 1)
        if ours != theirs and by_chance > (lead / 2 if KNOCK in (best, other) else 0):
            if best != KNOCK:
                you = "Bets aside, you" if more_bets(view) else "You then"
                fact += f". {you} {'lose a life' if view.rules.for_lives else 'win'}"
                fact += f" about {ours} of the time"
            return f"{fact}, against {theirs} if you {self._short(other)}."
        if KNOCK not in (best, other):
            return f"{fact}. You lose less to ties than if you {self._short(other)}."
        if best == TAKE and points_after(view, TAKE) > view.score:
            return f"{fact}, and {self._lead(other)}."
        if more_bets(view) and best == KNOCK:
            return f"That spares your {view.score} any more bets, and {self._lead(other)}."
        if more_bets(view):
            wait = "Throw the card back and keep betting. " * (best == STOCK and not outs(view))
            stop = f"A knock would stop the pot at ${view.pot:,}."
            return f"{wait}{stop} Playing on {self._lead(other)}."
        if other == KNOCK and view.rules.for_lives and found.tried[KNOCK].gains.min() < -1:
            return f"A knock that fails can lose two lives. Playing on {self._lead(other)}."
        return f"With your {view.score}, that {self._lead(other)}."

    def _cards(self, other: Move | None) -> str:
        """What the best turn or throw does to the hand."""
        view, best = self.view, self.best
        now, after = view.score, points_after(view, best)
        if best == KNOCK:
            verb = "loses a life" if view.rules.for_lives else "wins"
            return f"Your {now} then {verb} about {self._chance(best)} of the time"
        if best.card:
            return _throw(view, best.card, other)
        if best == TAKE and after > now:
            return f"That lifts your {now} to {after}"
        if best == TAKE:
            change = f"drops your {now} to {after}" if after < now else f"keeps your {now}"
            return f"That {change}{_in_return(view, replaced(view), top(view), 'but')}"
        if not (number := len(outs(view))):
            return f"No card in the stock can improve your {now}"
        if best != STOCK:
            return f"That keeps your {now}, and leaves {card_label(top(view))} on the pile"
        taking, card = points_after(view, TAKE), card_label(top(view))
        if taking > now and (above := sum(each > taking for each in draws(view.hand, view))):
            beat = f"{above} cards beat" if above > 1 else "one card beats"
            return f"{card} makes only {taking}, and {beat} that"
        improve = f"{number} cards improve" if number > 1 else "One card improves"
        return f"{improve} your {now}" + f", and {card} does not" * (not other and taking <= now)

    # Bets

    def _why_bet(self, fact: str, other: Move) -> str:
        found, view, best = self.found, self.view, self.best
        if best == FOLD or (best, other) == (CALL, FOLD):
            value, needed = found.value(CALL), f"{must_win(view):.0%}"
            # The price is the reason if it explains most of what a call is worth.
            if percent(found.win_chance) != needed and self._by_price() * value > value**2 / 2:
                return f"{fact}, and this price needs {'only ' * (value > 0)}{needed}."
            return f"{self._beyond_price()}, {self._call()}."
        if (best.amount or 0) > (other.amount or 0):
            crowd = f", good for one of {len(view.still_in)}" * (found.win_chance < 1 / 2)
            return f"{fact}{crowd}, so build the pot: that {self._lead(other)}."
        if not found.is_ahead:
            return self._risk_little()
        if found.trials[other].unopposed > found.trials[best].unopposed + NOTABLE_FOLDS:
            return f"{fact}, and a bigger bet drives weaker hands out."
        return f"With your {view.score}, that {self._lead(other)}."

    def _hand(self) -> str:
        """What the hand is, and how often it wins."""
        trial = self.found.trials[self.found.staying]
        hand = f"Your {_holding(self.view)} wins about {percent(trial.wins)} of the time"
        who = "the others fold" if len(self.view.still_in) > 2 else "your rival folds"
        by_folds = not self.found.is_ahead and trial.unopposed > trial.wins / 2
        return hand + f", mostly when {who}" * by_folds

    def _risk_little(self) -> str:
        who = "someone" if len(self.view.still_in) > 2 else "your rival"
        hand, chance = _holding(self.view), percent(self.found.trials[self.best].wins_if_called)
        return f"If {who} stays in, your {hand} wins only about {chance}, so risk little."

    def _by_price(self) -> float:
        """What a call would gain if no more money went in."""
        price = self.view.to_call
        return self.found.trials[CALL].wins * (self.view.pot + price) - price

    def _beyond_price(self) -> str:
        """What makes a call worth more, or less, than its price suggests."""
        gains = self.found.value(CALL) > 0
        if more_bets(self.view):
            return "Counting what later bets may win" if gains else "With more bets to face"
        return "As others may call too" if gains else "Counting raises and ties"

    def _call(self) -> str:
        value, call = self.found.value(CALL), f"a call with your {self.view.score}"
        if not round(value, 2):
            return f"{call} breaks even"
        amount = about(abs(value), self.view.rules)
        return f"{call} {'gains' if value > 0 else 'loses'} about {amount} on average"

    # Figures

    def _comparison(self, made: Move) -> list[str]:
        """The candidates and the move `made`, by the measure that decided, the best first."""
        found, view = self.found, self.view
        shown = dict.fromkeys([self.best, *found.candidates, made])

        def each(moves: Iterable[Move], figure: Callable[[Move], str]) -> str:
            return ", ".join(
                f"{text} if you {' or '.join(map(self._short, group))}"
                for text, group in groupby(moves, figure)
            )

        def averages(moves: Iterable[Move]) -> str:
            ranked = sorted(moves, key=found.value, reverse=True)
            return each(ranked, lambda move: about(found.value(move), view.rules, signed=True))

        if view.rules.for_lives:
            return [f"On average: {averages(shown)}."]
        if is_betting(view):
            misleads = CALL in found.tried and self._by_price() * found.value(CALL) < 0
            lead = f"But {self._beyond_price().lower()}" if misleads else "Counting every bet"
            return [f"{lead}, on average: {averages(shown)}."]
        chances = each(sorted(shown, key=found.success, reverse=True), self._chance)
        sentences = [f"Your chance of winning{', bets aside' * more_bets(view)}: {chances}."]
        if more_bets(view) and KNOCK in found.candidates:
            sentences.append(f"With the bets to come, on average: {averages([found.play, KNOCK])}.")
        return sentences

    def _lead(self, other: Move) -> str:
        lead = about(self.found.cost(other), self.view.rules)
        ahead = f"gains about {lead} more"
        if self.view.rules.for_lives:
            ahead = f"loses about {lead} fewer"
        return f"{ahead} than if you {self._short(other)}"

    def _chance(self, move: Move) -> str:
        """Of winning with no more betting, or for lives of losing one."""
        success = self.found.success(move)
        return percent(1 - success if self.view.rules.for_lives else success)

    def _short(self, move: Move) -> str:
        return {STOCK: "draw", CALL: "call"}.get(move) or move_label(move, self.view)


def _holding(view: View) -> str:
    """The first player is sure of the top discard, so it is as good as in their hand."""
    reach = points_after(view, TAKE)
    if view.seat == view.still_in[0] and reach >= view.score + NOTABLE_LIFT:
        return f"{view.score}, which {card_label(top(view))} can lift to {reach},"
    return str(view.score)


def _throw(view: View, card: Card, other: Move | None) -> str:
    withheld = max((each for each in view.legal.cards if each != card), key=view.score_without)
    if other and other.card and view.score_without(card) >= view.score_without(withheld):
        withheld = other.card
    after, instead = view.score_without(card), view.score_without(withheld)
    if after > instead:
        return f"That keeps {after}, " + (f"not {instead}" if other else "the most that you can")
    points = f"That keeps {after}" + f", not {instead}" * (after < instead)
    return points + _in_return(view, card, withheld, "but" if after < instead else "and")


def _in_return(view: View, thrown: Card, withheld: Card, joint: str) -> str:
    """What throwing `thrown` has over leaving `withheld` on the pile, in points or otherwise."""
    seat, four = _follower(view), {*view.hand, withheld}
    suits = {card.suit for card in view.known(seat)}
    denies = f", {joint} keeps {card_label(withheld)} from {view.players[seat]}"
    denies *= seat != view.knocker
    if denies and withheld.suit in suits and thrown.suit not in suits:
        return denies
    if view.knocker is None and view.stock_size:
        kept, instead = draws([*four - {thrown}], view), draws([*four - {withheld}], view)
        if max(kept) > max(instead):
            return f", {joint} one card can make it {max(kept)}"
        if sum(kept) > sum(instead):
            return f", {joint} leaves better draws"
    # Points were given up for no gain to the hand, so the gain is in what the next player gets.
    return denies * (joint == "but")


def _prospects(view: View) -> list[str]:
    """What the stock and the discard may bring on a turn."""
    sentences, unseen = [], view.unseen
    if cards := outs(view):
        share = f"{len(cards) / len(unseen):.0%} add points: {_named(cards, unseen)}"
        sentences.append(f"Of the {len(unseen)} unseen cards, {share}.")
    if view.phase == "turn" and (taking := points_after(view, TAKE)) > view.score:
        swap = f"{card_label(top(view))} in place of {card_label(replaced(view))}"
        sentences.append(f"{swap} makes {taking}.")
    return sentences


def _named(cards: Sequence[Card], unseen: Sequence[Card]) -> str:
    """Exactly `cards`, out of those `unseen`, as in "any club from the 9 up, 4♥ 5♥"."""
    phrases, singles = [], []
    for suit in SUITS:
        in_suit = (card for card in unseen if card.suit == suit)
        ranked = sorted(in_suit, key=lambda card: (card.points, card.value))
        start = max((n + 1 for n, card in enumerate(ranked) if card not in cards), default=0)
        if len(ranked) - start > LONGEST_LIST:
            phrases.append(f"any {suit[:-1]}" + f" from the {ranked[start].rank} up" * (start > 0))
            ranked = ranked[:start]
        singles += [card for card in ranked if card in cards]
    return ", ".join(filter(None, [*phrases, hand_label(singles)]))


def _follower(view: View) -> int:
    seats = view.still_in
    return seats[(seats.index(view.waiting[0]) + 1) % len(seats)]
