"""The lesson's three games: their cards, every move, and what is said about it."""

from typing import NamedTuple

from thirtyone.engine import Rules


class Step(NamedTuple):
    move: str
    says: str = ""
    """Empty for the computer's moves. "{rival}" is its name."""
    again: str = ""
    """What to say when the player tries something else."""


class LessonGame(NamedTuple):
    rules: Rules
    you_start: bool
    deck: str
    """The two hands dealt in turn, the first discard, and the top of the stock."""
    steps: tuple[Step, ...]
    ending: str


GAMES = (
    LessonGame(
        Rules(betting="none", ante=1),
        True,
        "AH QH 7H 4S 3C 9S 2S KH 5S",
        (
            Step(
                "stock",
                "The aim is to get nearest to 31 with three cards of one suit. An ace is 11 and a "
                "face card 10, so your A♥ and 7♥ make 18. Draw from the stock for another heart.",
                "this time, draw from the stock.",
            ),
            Step(
                "discard 3C",
                "The K♥! You always keep three cards, so throw the 3♣.",
                "your three hearts make 28, so keep them and throw the 3♣.",
            ),
            Step("stock"),
            Step("discard QH"),
            Step(
                "take",
                "You may take the top discard instead of drawing. {rival} threw the Q♥: take it.",
                "the Q♥ is just what you need. Take it from the discard pile.",
            ),
            Step(
                "discard 7H",
                "An ace and two tens of one suit make 31, the best there is. Throw the 7♥.",
                "throw the 7♥, and the rest make 31.",
            ),
        ),
        "A 31 wins on the spot. Next: how to win without one.",
    ),
    LessonGame(
        Rules(betting="once", max_bet=5),
        True,
        "8S 10D 8D 5D KC 2H 8H 9D",
        (
            Step(
                "bet 5",
                "Now for money. The first player must bet: here, from $1 to $5. Bet $5.",
                "a fine hand is coming, so bet $5.",
            ),
            Step("call"),
            Step(
                "take",
                "Three of a kind scores 30, whatever the suits. You hold two eights: take the 8♥.",
                "a third eight is on the discard pile. Take it.",
            ),
            Step("discard KC", "Throw the K♣ for 30.", "keep all three eights, and throw the K♣."),
            Step("stock"),
            Step("discard 2H"),
            Step(
                "knock",
                "You are ahead, and this game has no more bets to win, so knock instead of "
                "drawing. {rival} gets one last turn, and then the higher hand takes the pot.",
                "30 will hardly get better. Knock.",
            ),
            Step("stand"),
        ),
        "Most games end so. If nobody knocks, hands are compared when the stock runs out. "
        "Last: how to answer a bet.",
    ),
    LessonGame(
        Rules(),
        False,
        "AC 9D 9C 6D 2H KC 4S 3S 8D 2S",
        (
            Step("bet 2"),
            Step(
                "call",
                "Every round starts with betting. To stay in, match {rival}'s bet: call.",
                "15 is a fair start, and $2 is cheap. Call.",
            ),
            Step("stock"),
            Step("discard 3S"),
            Step("stock", "Your turn. Look for a diamond in the stock.", "draw from the stock."),
            Step("discard KC", "Three diamonds make 23. Throw the K♣.", "keep the diamonds."),
            Step("bet 2"),
            Step(
                "raise 6",
                "With a good hand, raise: name a higher total. Raise to $6.",
                "try a small raise, to $6.",
            ),
            Step("call"),
            Step("take"),
            Step("discard 2H"),
            Step("stock", "{rival} took your K♣. Draw again.", "draw from the stock."),
            Step(
                "discard 2S", "No use. A card from the stock may go straight out.", "throw the 2♠."
            ),
            Step("bet 50"),
            Step(
                "fold",
                "{rival} took your K♣, and now bets $50. When you are likely beaten, "
                "fold: you lose only what is in the pot.",
                "so big a bet probably means three clubs. Save your money, and fold.",
            ),
        ),
        "That fold kept your $50. That is the whole game: build one suit, bet when ahead, knock "
        "before you are caught, and fold when beaten. Playing for lives has no bets: the lowest "
        "hand loses a life.",
    ),
)
