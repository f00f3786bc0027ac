"""A Monte Carlo bot: it tries each draw and discard in imagined games, and makes the best."""

from random import Random

from thirtyone import Move, score

SAMPLES = 40
THIRTY_ONE_BONUS = 8


def by_rule_of_thumb(view):
    """How it bets, and how everyone is imagined to play on."""
    legal = view.legal
    if view.phase == "discard":
        return Move("discard", card=max(legal.cards, key=view.score_without))
    if view.phase != "turn":
        return legal.wager(1) if "bet" in legal.actions else Move("call")
    swaps = [(*view.hand[:n], view.top_discard, *view.hand[n + 1 :]) for n in range(3)]
    if max(score(hand, rules=view.rules) for hand in swaps) > view.score:
        return Move("take")
    return Move("stock" if "stock" in legal.actions else "stand")


def lead_after(move, game, start):
    """How far ahead our hand is a round later. Points are far less noisy than wins and losses."""
    game.play(move)
    while game.to_move is not None:
        view = game.view(game.to_move)
        game.play(by_rule_of_thumb(view))
        if view.seat == start.seat and view.round > start.round and view.phase == "discard":
            break
    scores = {seat: game.view(seat).score for seat in start.still_in}
    worth = {seat: points + THIRTY_ONE_BONUS * (points >= 31) for seat, points in scores.items()}
    return worth.pop(start.seat) - sum(worth.values()) / len(worth)


class Searcher:
    def __init__(self, seed=None):
        self.rng = Random(seed)

    def choose(self, view):
        if "knock" in view.legal.actions and view.score >= min(19 + 2 * view.round, 28):
            return Move("knock")
        moves = [by_rule_of_thumb(view)]
        if moves[0].action == "take":  # A small gain may be worth less than a draw.
            moves = [move for move in view.legal.moves() if move.action in ("take", "stock")]
        elif moves[0].action == "discard":
            moves = [m for m in view.legal.moves() if view.score_without(m.card) > view.score - 3]
        if len(moves) == 1:
            return moves[0]
        games = [view.sample(self.rng) for _ in range(SAMPLES)]  # the same ones for every move
        return max(moves, key=lambda move: sum(lead_after(move, g.copy(), view) for g in games))
