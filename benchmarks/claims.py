"""Reads the text of a hint, and checks each statement in it against the engine.

It shares no code with the coach. Cards are counted by drawing them in real games, and a figure
that no rule here accounts for is itself a fault.
"""

import re
from random import Random

from thirtyone import Card, Game, Move, score
from thirtyone.engine import CALL, KNOCK, STOCK, TAKE
from thirtyone.terminal.console import ASCII
from thirtyone.words.narration import move_label

CARD, NUMBER, MONEY = r"(?:10|[2-9AJQK])[SHDC]", r"\d+(?:\.\d+)?", r"\$([\d,]+(?:\.\d+)?)"
HEIGHTS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
MOVE = rf"(?:draw|knock|stand|call|fold|(?:take|discard) {CARD}|(?:bet|raise to) \$[\d,]*\d)"
CLAIMS = {}


def claim(pattern):
    """`<c>` stands for a card, `<n>` for a number and `<$>` for a sum of money."""
    spelt = pattern.replace("<c>", f"({CARD})").replace("<n>", f"({NUMBER})").replace("<$>", MONEY)
    return lambda check: CLAIMS.setdefault(re.compile(spelt), check)


def faults(view, hint):
    """The statements of `hint` that are false or not understood, and how many were checked."""
    reader = Reader(view, hint)
    advice, _, left = f"{hint.text} {hint.detail}".translate(ASCII).partition(". ")
    wrong, checked = [], 3
    if reader.move(advice[0].lower() + advice[1:]) != hint.move:
        wrong.append(advice)
    if set(hint.outs) != (reader.outs() if view.phase == "turn" else set()):
        wrong.append(f"outs: {hint.outs}")
    ahead = max(hint.values.values()) > hint.values[hint.move] + 1e-9
    if ahead and "too close to tell apart" not in left and "at once" not in left:
        wrong.append(f"values: {hint.values}")
    if reader.gives_up_points() and not re.search(r", but |at once", hint.text):
        wrong.append("no reason for giving up points")
    for pattern, check in CLAIMS.items():
        for found in pattern.finditer(left):
            checked += 1
            if not check(reader, *map(_value, found.groups())):
                wrong.append(found[0])
        left = pattern.sub("", left)
    return wrong + [left] * bool(re.search(r"\d|bets", left)), checked


def _value(text):
    if re.fullmatch(CARD, text):
        return Card.parse(text)
    return float(text.replace(",", "")) if re.fullmatch(r"[\d,.]+", text) else text


def near(value, said):
    """Sums of $10 or more are said to the dollar."""
    return abs(value - said) <= 0.0051 + 0.5 * (abs(said) >= 10)


def throw(card):
    return Move("discard", card=card)


class Reader:
    def __init__(self, view, hint):
        self.view, self.hint = view, hint
        self.game = view.sample(Random(0))

    def after(self, *moves):
        game = self.game.copy()
        for move in moves:
            game.play(move)
        return game.view(self.view.seat)

    def hands(self, move):
        """What the hand can be once `move`, a take or a discard, is done with."""
        view = self.view
        if move == TAKE:
            return [{*view.hand, view.top_discard} - {card} for card in view.hand]
        return [set(view.hand) - {move.card}]

    def points(self, move):
        return max(map(self.score, self.hands(move)))

    def other_throws(self):
        return [move for move in self.view.legal.moves() if move != self.hint.move]

    def gives_up_points(self):
        move = self.hint.move
        if move.card:
            return self.points(move) < max(map(self.points, self.other_throws()))
        return move == TAKE and self.points(move) < self.view.score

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

    def outs(self):
        draws = self.draws(self.view.hand) if self.view.stock_size else {}
        return {card for card in draws if draws[card] > self.view.score}

    def named(self, words):
        cards = set(map(Card.parse, re.findall(CARD, str(words))))
        for suit, least in re.findall(r"any (\w+)(?: from the (\w+) up)?", str(words)):
            ranks = HEIGHTS[HEIGHTS.index(least or "2") :]
            cards |= {c for c in self.view.unseen if c.suit == suit + "s" and c.rank in ranks}
        return cards

    def move(self, label):
        """The legal move of that name, if there is one."""
        if wager := re.fullmatch(r"(bet|raise) (?:to )?\$([\d,]+)", label):
            move = Move(wager[1], amount=int(wager[2].replace(",", "")))
            return move if self.view.legal.allows(move) else None
        moves = [move for move in self.hint.values if not move.amount]
        names = {move_label(move, self.view).translate(ASCII): move for move in moves}
        return (names | {name.split()[0]: move for name, move in names.items()}).get(label)

    def leads_by(self, amount, other):
        return near(self.hint.values[self.hint.move] - self.hint.values[other], amount)

    def follower(self):
        seats = self.view.still_in
        return seats[(seats.index(self.view.seat) + 1) % len(seats)]

    def more_bets(self):
        """Whether betting comes round again if everyone calls."""
        game = self.game.copy()
        while (view := game.view(game.to_move)).phase in ("betting", "matching"):
            game.play(CALL)
        funded = all(view.chips[seat] for seat in view.still_in)
        return funded and view.knocker is None and view.rules.betting == "round"


@claim(r"Of the <n> unseen cards, <n>% add points: ([^.]*)\.")
def _(it, unseen, share, words):
    true = (unseen, it.named(words)) == (len(it.view.unseen), it.outs())
    return true and abs(share - 100 * len(it.outs()) / unseen) <= 0.5


@claim(r"leaves better draws")
def _(it):
    def total(hands):
        return [sum(it.draws(hand).values()) for hand in hands]

    move = it.hint.move
    others = [it.hands(each)[0] for each in it.other_throws()] if move.card else [it.view.hand]
    return max(total(it.hands(move))) > min(total(others))


@claim(r"(\d+|One) cards? improves? your <n>")
def _(it, outs, points):
    return (1 if outs == "One" else outs, points) == (len(it.outs()), it.view.score)


@claim(r"<c> makes only <n>, and (\d+|one) cards? beats? that")
def _(it, top, points, number):
    above = sum(each > points for each in it.draws(it.view.hand).values())
    truth = it.view.top_discard, it.points(TAKE), "one" if above == 1 else above
    return (top, points, number) == truth


@claim(r"No card in the stock can improve your <n>")
def _(it, points):
    return not it.outs() and points == it.view.score


@claim(r", and <c> does not")
def _(it, top):
    return top == it.view.top_discard and it.points(TAKE) <= it.view.score


@claim(r", and leaves <c> on the pile")
def _(it, top):
    return top == it.after(it.hint.move).top_discard


@claim(r"<c> in place of <c> makes <n>")
def _(it, top, thrown, points):
    return top == it.view.top_discard and it.after(TAKE, throw(thrown)).score == points


@claim(r", which <c> can lift to <n>,")
def _(it, top, points):
    first = it.view.seat == it.view.still_in[0]
    return first and (top, points) == (it.view.top_discard, it.points(TAKE))


@claim(r"That makes <n>, which wins at once")
def _(it, points):
    move = it.hint.move
    throws = [[TAKE, throw(card)] for card in it.view.hand] if move == TAKE else [[move]]
    ends = [it.after(*moves) for moves in throws]
    return any(end.score == points and it.view.seat in end.outcome.winners for end in ends)


@claim(r"That (lifts|drops) your <n> to <n>")
def _(it, verb, before, after):
    truth = it.view.score, it.points(TAKE), "lifts" if after > before else "drops"
    return (before, after, verb) == truth and before != after


@claim(r"That keeps your <n>")
def _(it, points):
    return points == it.view.score and (it.hint.move != TAKE or points == it.points(TAKE))


@claim(r"That keeps <n>, the most that you can")
def _(it, points):
    return points == it.points(it.hint.move) >= max(map(it.points, it.other_throws()))


@claim(r"That keeps <n>, not <n>")
def _(it, points, other):
    return it.points(it.hint.move) == points != other in map(it.points, it.other_throws())


@claim(r"That keeps <n>")
def _(it, points):
    return points == it.points(it.hint.move)


@claim(r"one card can make it <n>")
def _(it, reach):
    return any(max(it.draws(hand).values()) == reach for hand in it.hands(it.hint.move))


@claim(r"keeps <c> from (\w+)")
def _(it, card, name):
    kept = any(card in hand for hand in it.hands(it.hint.move))
    plays = it.follower() != it.view.knocker
    return kept and plays and name == it.view.players[it.follower()]


@claim(rf"(\w+) holds ((?:{CARD} )*{CARD}[;.])")
def _(it, name, cards):
    return it.named(cards) == set(it.view.known(it.view.players.index(name)))


@claim(r"A call of <$> for a pot of <$> must win <n>% of the time")
def _(it, price, pot, share):
    paid = it.after(CALL).paid(it.view.seat) - it.view.paid(it.view.seat)
    return (price, pot) == (paid, it.view.pot) and abs(share - 100 * paid / (pot + paid)) <= 0.5


@claim(r"wins about <n>% of the time[^.]*, and this price needs (?:only )?<n>%")
def _(it, chance, share):
    exact = 100 * it.view.to_call / (it.view.pot + it.view.to_call)
    true = abs(share - exact) <= 0.5 and abs(chance - 100 * it.hint.win_chance) <= 1.001
    return true and chance != share and (chance > share) == (it.hint.move == CALL)


@claim(r"That is all in")
def _(it):
    return not it.after(it.hint.move).chips[it.view.seat]


@claim(r"more bets|later bets|[Bb]ets aside|bets to come")
def _(it):
    return it.more_bets()


@claim(r"A knock would stop the pot at <$>\.")
def _(it, pot):
    return it.more_bets() and pot == it.view.pot


@claim(r"A knock that fails can lose two lives")
def _(it):
    return it.view.rules.knock_penalty == 2 <= it.view.chips[it.view.seat]


@claim(r"a call with your <n> (gains|loses) about <$> on average")
def _(it, points, verb, amount):
    gains = verb == "gains"
    true = points == it.view.score and near(it.hint.values[CALL], amount if gains else -amount)
    return true and gains == (it.hint.move == CALL)


@claim(rf"(?:gains|loses) about \$?([\d,.]+) (?:more|lives fewer) than if you ({MOVE})")
def _(it, amount, label):
    return amount > 0 and it.leads_by(amount, it.move(label))


@claim(rf"You lose less to ties than if you ({MOVE})")
def _(it, label):
    values = it.hint.values
    return it.move(label) != it.hint.move and values[it.hint.move] >= values[it.move(label)]


@claim(rf"(win|lose)s? (?:a life )?about <n>% of the time, against <n>% if you ({MOVE})")
def _(it, verb, ours, theirs, label):
    better = ours > theirs if verb == "win" else ours < theirs
    return better and it.move(label) not in (None, it.hint.move)


@claim(r"(?:then|it) wins about <n>%")
def _(it, chance):
    """Of a knock or of a call."""
    wins = it.hint.win_chance
    return it.hint.move.amount or abs(chance - 100 * wins) <= 1.001


@claim(r"wins about <n>% of the time")
def _(it, chance):
    return abs(chance - 100 * it.hint.win_chance) <= 1.001


@claim(r", good for one of <n>, so build the pot")
def _(it, players):
    return players == len(it.view.still_in) and it.hint.win_chance >= 1 / players


@claim(r"wins only about <n>%, so risk little")
def _(it, chance):
    return chance <= min(100 / len(it.view.still_in), 100 * it.hint.win_chance) + 1.001


@claim(r"loses a life about <n>% of the time")
def _(it, chance):
    return chance - 1.001 <= -100 * it.hint.values[KNOCK] <= 2 * chance + 2


@claim(rf"([+-]?)\$?([\d,.]+)(?: lives)? if you ({MOVE}(?: or {MOVE})*)")
def _(it, sign, amount, labels):
    moves = [it.move(label) for label in labels.split(" or ")]
    value = -amount if sign == "-" else amount
    return all(near(it.hint.values[move], value) for move in moves)


@claim(rf"(?:\d+% if you|you could also) ({MOVE}(?: or {MOVE})*)")
def _(it, labels):
    return all(map(it.move, labels.split(" or ")))


@claim(r"[Yy]our <n>")
def _(it, points):
    return points == it.view.score
