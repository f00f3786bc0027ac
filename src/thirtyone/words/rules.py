"""The rules in words: how to play, and the house rules in force."""

from thirtyone.engine import HOUSE_RULES, Rules, changed_rules

from .narration import chips


def rules_in_force(rules: Rules) -> list[str]:
    """A line for each house rule that differs from the standard game and has an effect."""
    lines = []
    for name, value in changed_rules(rules).items():
        rule = HOUSE_RULES[name]
        if rule.stakes in (None, rules.stakes):
            lines.append(f"{rule.label}: {'yes' if value is True else value} ({rule.help}).")
    return lines or ["The standard rules, with no house rules."]


def how_to_play(rules: Rules) -> list[str]:
    """The game as played under `rules`, in a few short paragraphs."""
    scoring = (
        "Hold the best three cards. A hand scores its points in one suit: an ace is 11, "
        "a face card 10, any other card its number."
    )
    if rules.three_of_a_kind:
        scoring += f" Three of a kind scores {rules.three_of_a_kind}."
    turn = "On your turn, draw from the stock or take the top discard, then discard a card."
    if not rules.put_back:
        turn += " A card taken from the discard pile cannot go straight back."
    knock = "Or knock instead: everyone else gets one last turn, and then hands are shown."
    if rules.knock_min:
        knock += f" It takes a score of {rules.knock_min} to knock."
    if rules.knock_round > 1:
        knock += f" Nobody may knock before round {rules.knock_round}."
    if rules.for_lives:
        end = (
            "The lowest hand loses a life; a knocker who is lowest alone loses "
            f"{chips(rules.knock_penalty, rules)}. A 31 ends the game at once, and costs "
            "everyone else a life. The last player with a life left wins the match."
        )
        return [scoring, turn, knock, end]
    betting = (
        f"{'Each' if rules.betting == 'round' else 'The first'} round starts with betting. The "
        "first player must bet; the others call, fold, or raise to a higher total, once each. "
        "No bet may be more than the poorest player still in can match."
    )
    end = "The highest hand wins the pot, and a tie splits it. A 31 wins at once."
    return [scoring, betting, turn, knock, end]
