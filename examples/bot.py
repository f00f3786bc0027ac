from thirtyone import Move, score


class Sturdy:
    def __init__(self, seed=None):
        pass  # a bot that plays at random would seed its generator here

    def choose(self, view):
        legal, strong = view.legal, view.score >= 17 + 2 * view.round
        if "discard" in legal.actions:
            return Move("discard", card=max(legal.cards, key=view.score_without))
        if "bet" in legal.actions:
            return legal.wager(10 if strong else 1)
        if "call" in legal.actions:
            return Move("call" if strong or view.to_call <= 5 else "fold")
        if "knock" in legal.actions and strong:
            return Move("knock")
        swaps = [(*view.hand[:n], view.top_discard, *view.hand[n + 1 :]) for n in range(3)]
        if max(score(hand, rules=view.rules) for hand in swaps) > view.score:
            return Move("take")
        return Move("stock" if "stock" in legal.actions else "stand")
