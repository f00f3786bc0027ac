"""Reads the text of a hint, and checks each statement in it against the engine.

It shares no code with the coach. Cards are counted by drawing them in real games, and a figure
that no rule here accounts for is itself a fault.
"""

import re
from random import Random

from thirtyone import Card, Game, Move, score
from thirtyone.engine import CALL, FOLD, KNOCK, STOCK, TAKE
from thirtyone.words.narration import move_label, spelled

CARD, NUMBER, MONEY = r"(?:10|[2-9AJQK])[SHDC]", r"\d+(?:\.\d+)?", r"\$([\d,]+(?:\.\d+)?)"
HEIGHTS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
CLAIMS = {}


def claim(pattern):
    """`<c>` stands for a card, `<n>` for a number and `<$>` for a sum of money."""
    spelt = pattern.replace("<c>", f"({CARD})").replace("<n>", f"({NUMBER})").replace("<$>", MONEY)
    return lambda check: CLAIMS.setdefault(re.compile(spelt), check)


def faults(view, hint):
    """The statements of `hint` that are false or not understood, and how many were checked."""
    reader, text = Reader(view, hint), spelled(hint.text, ascii=True)
    advice, _, left = text.partition(". ") if ". " in text else (text[:-1], "", "")
    wrong, checked = [], 2
    if advice.lower() != move_label(hint.move, view, ascii=True).lower():
        wrong.append(advice)
    if set(hint.outs) != (reader.outs() if view.phase == "turn" else set()):
        wrong.append(f"outs: {hint.outs}")
    for pattern, check in CLAIMS.items():
        for found in pattern.finditer(left):
            checked += 1
            if not check(reader, *map(_value, found.groups())):
                wrong.append(found[0])
        left = pattern.sub("", left)
    return wrong + [left] * bool(re.search(r"\d|more bets", left)), checked


def _value(text):
    if re.fullmatch(CARD, text):
        return Card.parse(text)
    return float(text.replace(",", "")) if re.fullmatch(r"[\d,.]+", text) else text


class Reader:
    def __init__(self, view, hint):
        self.view, self.hint = view, hint
        self.game = view.sample(Random(0))
        told = re.search(f"then discard ({CARD})", spelled(hint.text, ascii=True))
        self.thrown = Card.parse(told[1]) if told else hint.move.card

    def after(self, *moves):
        game = self.game.copy()
        for move in moves:
            game.play(move)
        return game.view(self.view.seat)

    def kept(self):
        """The view once the advised discard is made."""
        return self.after(*[TAKE] * (self.hint.move == TAKE), Move("discard", card=self.thrown))

    def rivals_to_kept(self):
        """The hands that the advised one may be set against."""
        view = self.view
        if self.hint.move == TAKE:
            return [view.hand]
        hands = [set(view.hand) - {card} for card in view.legal.cards if card != self.thrown]
        return [hand for hand in hands if self.score(hand) == max(map(self.score, hands))]

    def score(self, hand):
        return score(hand, rules=self.view.rules)

    def draws(self, hand):
        """By unseen card: the score on drawing it."""
        view = self.view._replace(phase="turn", stock_size=1)
        scores = {}
        for card in view.unseen:
            game = Game.at(view, {view.seat: tuple(hand)}, [card])
            game.play(STOCK)
            scores[card] = game.view(view.seat).score
        return scores

    def mean(self, hand):
        scores = self.draws(hand).values()
        return round(sum(scores) / len(scores), 1)

    def outs(self):
        draws = self.draws(self.view.hand) if self.view.stock_size else {}
        return {card for card in draws if draws[card] > self.view.score}

    def with_top(self):
        view = self.view
        four = {*view.hand, view.top_discard}
        return max(self.score(four - {card}) for card in view.hand)

    def named(self, words):
        cards = set(map(Card.parse, re.findall(CARD, str(words))))
        for suit, least in re.findall(r"any (\w+)(?: from the (\w+) up)?", str(words)):
            ranks = HEIGHTS[HEIGHTS.index(least or "2") :]
            cards |= {c for c in self.view.unseen if c.suit == suit + "s" and c.rank in ranks}
        return cards

    def move(self, label):
        moves = [move for move in self.hint.values if self.view.legal.allows(move)]
        return {move_label(move, self.view, ascii=True): move for move in moves}.get(label)

    def more_bets(self):
        """Whether betting comes round again if everyone calls."""
        game = self.game.copy()
        while (view := game.view(game.to_move)).phase in ("betting", "matching"):
            game.play(CALL)
        funded = all(view.chips[seat] for seat in view.still_in)
        return funded and view.knocker is None and view.rules.betting == "round"


@claim(r"<n> of the <n> unseen cards improves? your <n> \((.*?)\), a chance of <n>%")
def _(it, outs, unseen, points, words, chance):
    truth = len(it.outs()), len(it.view.unseen), it.view.score, it.outs()
    return (outs, unseen, points, it.named(words)) == truth and abs(
        chance - 100 * outs / unseen
    ) <= 0.5


@claim(r"No unseen card improves your <n>")
def _(it, points):
    return not it.outs() and points == it.view.score


@claim(r"<c> would make it <n>; a draw averages <n>")
def _(it, *said):
    return said == (it.view.top_discard, it.with_top(), it.mean(it.view.hand))


@claim(r", and can make <n>")
def _(it, reach):
    return reach == max(it.draws(it.view.hand).values())


@claim(r"a bigger bet does a little better")
def _(it):
    least = CALL if it.view.to_call else it.view.legal.wager(0)
    return it.hint.values[it.hint.move] >= it.hint.values[least]


@claim(r"You keep <n>, and <c> would give you <n>")
@claim(r"Your <n>, which <c> can lift to <n>,")
def _(it, *said):
    return said == (it.view.score, it.view.top_discard, it.with_top())


@claim(r"(?:Your|A knock on|which keeps your) <n>")
def _(it, points):
    return points == it.view.score


@claim(r"(?:It makes|That leaves) <n>, which wins at once")
def _(it, points):
    end = it.kept()
    return end.score == points and end.outcome and it.view.seat in end.outcome.winners


@claim(r"It lifts your <n> to <n> for certain")
def _(it, before, after):
    return it.view.score == before < after == it.kept().score


@claim(r"It leaves your score at <n>")
def _(it, points):
    return it.view.score == points == it.kept().score


@claim(r"It costs <n> points?, <n> down to <n>")
def _(it, cost, before, after):
    return (before, after, cost) == (it.view.score, it.kept().score, before - after)


@claim(r"then discard <c>")
def _(it, card):
    return card in it.after(TAKE).legal.cards


@claim(r"That keeps <n>, the most that you can")
def _(it, points):
    return points == it.kept().score >= it.score(it.rivals_to_kept()[0])


@claim(r"That keeps <n> rather than <n>")
def _(it, points, most):
    return it.kept().score == points < most == it.score(it.rivals_to_kept()[0])


@claim(r"your next draw then averages <n> instead of <n>")
def _(it, mean, other):
    return it.mean(it.kept().hand) == mean > other in map(it.mean, it.rivals_to_kept())


@claim(r"one card can then make it <n> instead of <n>")
def _(it, reach, other):
    best, *others = (max(it.draws(h).values()) for h in (it.kept().hand, *it.rivals_to_kept()))
    return best == reach > other and other <= max(others)


@claim(r"keeps <c> from (\w+), who (?:has taken|probably) (\w+)")
def _(it, card, name, suit):
    view = it.kept()
    if view.to_move is None or card not in view.hand:
        return False
    seats = view.still_in
    follower = seats[(seats.index(view.seat) + 1) % len(seats)]
    taken = {each.suit for each in view.known(follower)}
    return name == view.players[follower] and (suit == "has" or card.suit == suit in taken)


@claim(r"A knock would leave <c> for (\w+), who")
def _(it, card, name):
    view = it.after(KNOCK)
    return (card, name) == (view.top_discard, view.players[view.to_move])


@claim(rf"(\w+) holds ((?:{CARD} )*{CARD}[;.])")
def _(it, name, cards):
    return it.named(cards) == set(it.view.known(it.view.players.index(name)))


@claim(r"A call of <$> for a pot of <$> must win <n>% of the time to pay")
def _(it, price, pot, share):
    paid = it.after(CALL).paid(it.view.seat) - it.view.paid(it.view.seat)
    return (price, pot) == (paid, it.view.pot) and abs(share - 100 * paid / (pot + paid)) <= 0.5


@claim(r"That is all in")
def _(it):
    return not it.after(it.hint.move).chips[it.view.seat]


@claim(r"with more bets to face|playing on means more bets")
def _(it):
    return it.more_bets()


@claim(r"a knock ends the betting with only <$> in the pot")
def _(it, pot):
    return it.more_bets() and pot == it.view.pot


@claim(r"a knock that fails can cost <n> lives")
def _(it, lives):
    return lives == it.view.rules.knock_penalty <= it.view.chips[it.view.seat]


@claim(r"against strong players a call (gains|loses) about <$> on average")
def _(it, verb, amount):
    return (verb == "gains") == (it.hint.move == CALL) and amount > 0


@claim(r"a call (gains|loses) about <$> on average")
def _(it, verb, amount):
    gain = amount if verb == "gains" else -amount
    return abs(it.hint.values[CALL] - it.hint.values[FOLD] - gain) <= 0.0051 + 0.5 * (amount >= 10)


@claim(r"does about <$> (?:worse|better) on average")
@claim(r"does about <n> lives better on average")
def _(it, amount):
    leads = [it.hint.values[it.hint.move] - value for value in it.hint.values.values()]
    return any(abs(lead - amount) <= 0.0051 + 0.5 * (amount >= 10) for lead in leads)


@claim(r"\bwins? about <n>% of the time")
def _(it, chance):
    return abs(chance - 100 * it.hint.win_chance) <= 1.001


@claim(r"no life about <n>% of the time")
def _(it, chance):
    risk, lost = 1 - chance / 100, -it.hint.values[it.hint.move]
    return chance + 1 >= 100 * it.hint.win_chance and risk - 0.011 <= lost <= 2 * risk + 0.02


@claim(r"(?:against \d+% if you|you could also|much as if you) ([^.]*?)(?:\.|, since)")
def _(it, label):
    return it.move(label) not in (None, it.hint.move)
