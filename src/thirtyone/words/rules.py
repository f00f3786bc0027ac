"""The rules in words: how to play, and the house rules and match options in force."""

from thirtyone.engine import HOUSE_RULES, Rules, Setup, changed_rules

from .narration import chips, count

FREE_RIDE_LIVES = 4
"""Classic Scat gives three tokens, and one more game after the last of them is gone."""

# What a rule means at a value other than the standard one. A rule that has no entry here is
# told by its label and help.
_SENTENCES = {
    ("stakes", "lives"): "The game is for lives, not money.",
    ("betting", "once"): "Only the first round has betting.",
    ("betting", "none"): "There is no betting: the antes are the pot.",
    "ante": "Each player antes ${:,}.",
    "max_bet": "Nobody may bet more than ${:,} in a round.",
    ("three_of_a_kind", 0): "Three of a kind scores by suit, like any other hand.",
    "three_of_a_kind": "Three of a kind scores {}.",
    "three_aces": "Three aces score 33: they end the game at once, and beat a 31.",
    "put_back": "A card taken from the discard pile may go straight back.",
    "knock_min": "It takes a score of {} to knock.",
    "knock_round": "Nobody may knock before round {}.",
    ("knock_penalty", 1): "A knocker who is lowest alone loses only 1 life.",
    ("tied_knocker", "loses"): "A knocker who ties for the lowest hand loses a life too.",
    "knocker_must_win": "At a showdown, a knocker who does not hold the best hand loses a life.",
    ("showdown_costs", "all"): "At a showdown, everyone below the best score loses a life.",
    ("thirty_one_costs", "lowest"): "At a 31 all hands are shown, and only the lowest loses.",
}


def on_free_ride(lives: int, starting_chips: int | None, rules: Rules) -> bool:
    """Whether a player with so many `lives` is said to be "on the free ride"."""
    return rules.for_lives and starting_chips == FREE_RIDE_LIVES and lives == 1


def rules_in_force(rules: Rules) -> list[str]:
    """A sentence for each house rule that differs from the standard game and has an effect."""
    lines = []
    for name, value in changed_rules(rules).items():
        rule = HOUSE_RULES[name]
        if rule.stakes in (None, rules.stakes):
            sentence = _SENTENCES.get((name, value)) or _SENTENCES.get(name)
            plain = f"{rule.label}: {rule.spell(value)} ({rule.help})."
            lines.append(sentence.format(value) if sentence else plain)
    return lines or ["The standard rules, with no house rules."]


def match_options(setup: Setup) -> list[str]:
    """What everyone starts with, how the ante rises, and how the match ends."""
    rules, start = setup.rules, setup.starting_chips
    ride = ", the last of them a free ride" * on_free_ride(1, start, rules)
    lines = [f"Everyone starts with {chips(start, rules)}{ride}."]
    if setup.rising_ante and not rules.for_lives:
        every = count(setup.rising_ante, "game").removeprefix("1 ")
        lines.append(f"The ante doubles after every {every}.")
    lines.append(f"The last player with {'a life' if rules.for_lives else 'money'} wins the match.")
    if setup.games:
        most = "lives" if rules.for_lives else "money"
        lines.append(f"After {count(setup.games, 'game')}, whoever has the most {most} wins it.")
    return lines


def options_in_force(setup: Setup) -> list[str]:
    return [*rules_in_force(setup.rules), *match_options(setup)]


def how_to_play(rules: Rules) -> list[str]:
    """The game as played under `rules`, in a few short paragraphs."""
    if rules.for_lives:
        return [_scoring(rules), _turn(rules), _knock(rules), _showdown(rules), _at_31(rules)]
    end = "The highest hand wins the pot, and a tie splits it. A 31 wins at once."
    return [_scoring(rules), _betting(rules), _turn(rules), _knock(rules), end]


def _scoring(rules: Rules) -> str:
    text = (
        "Hold the best three cards. A hand scores its points in one suit: an ace is 11, "
        "a face card 10, any other card its number."
    )
    if rules.three_of_a_kind:
        text += f" Three of a kind scores {rules.three_of_a_kind}."
    if rules.three_aces:
        text += f" {_SENTENCES['three_aces']}"
    return text


def _betting(rules: Rules) -> str:
    ante = f"Each player antes ${rules.ante:,}, or what the poorest has. " if rules.ante else ""
    if rules.betting == "none":
        return ante + _SENTENCES["betting", "none"]
    limit = f"${rules.max_bet:,}, or more than " if rules.max_bet else ""
    return (
        f"{ante}{'Each' if rules.betting == 'round' else 'The first'} round starts with betting. "
        "The first player must bet; the others call, fold, or raise to a higher total, once each. "
        f"No bet may be more than {limit}the poorest player still in can match."
    )


def _turn(rules: Rules) -> str:
    return (
        "On your turn, draw from the stock or take the top discard, then discard a card. A card "
        f"taken from the discard pile {'may' if rules.put_back else 'cannot'} go straight back."
    )


def _knock(rules: Rules) -> str:
    text = "Or knock instead: everyone else gets one last turn, and then hands are shown."
    if rules.knock_min:
        text += " " + _SENTENCES["knock_min"].format(rules.knock_min)
    if rules.knock_round > 1:
        text += " " + _SENTENCES["knock_round"].format(rules.knock_round)
    return text


def _showdown(rules: Rules) -> str:
    alone = f"A knocker who is lowest alone loses {chips(rules.knock_penalty, rules)}."
    if rules.showdown_costs == "all":
        return f"{_SENTENCES['showdown_costs', 'all']} {alone}"
    if rules.knocker_must_win:
        tie = "All who tie for lowest lose one, and so does a knocker who is beaten by anyone."
        if rules.tied_knocker == "safe":
            tie += " A knocker who ties for the best hand is always safe."
        return f"The lowest hand loses a life. {tie} {alone}"
    return f"The lowest hand loses a life. {_tie(rules)} {alone}"


def _tie(rules: Rules) -> str:
    knocker = "except a knocker" if rules.tied_knocker == "safe" else "even a knocker"
    return f"All who tie for lowest lose one, {knocker}."


def _at_31(rules: Rules) -> str:
    if rules.thirty_one_costs == "all":
        text = "A 31 ends the game at once, and costs everyone else a life."
    else:
        text = "A 31 ends the game at once: all hands are shown, and only the lowest loses."
        text += f" {_tie(rules)}" * (rules.showdown_costs == "all" or rules.knocker_must_win)
    text += " Three aces cost everyone else a life." * rules.three_aces
    return text + " If everyone would be out at once, nobody loses a life."
