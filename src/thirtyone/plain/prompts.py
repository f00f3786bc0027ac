"""A table at the plain prompts: draw what it shows, ask, and pass the answer on."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from thirtyone.engine import ACTIONS, STANDARD, ParseError, View
from thirtyone.table import Act, Offer, Sight, Table
from thirtyone.words.rules import match_terms, rules_in_force

from . import board
from .asides import answer_aside, sum_up
from .commentary import Commentary
from .keyboard import EndOfInput, Keyboard, Leave
from .sitting import Sitting

_REVIEWS = ("review", "review_match")
_NOT_LISTED = ("hint", "stats", "pace")
"""The first two are asides, and the computer's moves take no time here."""


class Prompts:
    def __init__(self, table: Table, keys: Keyboard, *, show_lists: bool = False) -> None:
        self._keys = keys
        self._of_match = self._of_retry = Commentary(keys, show_lists=show_lists)
        self._sitting = Sitting(table, keys, self._follow)
        self._drawn: object = None
        self._said: object = None

    def run(self) -> None:
        """Play until there is nothing left to do, or the players leave."""
        keys = self._keys
        try:
            try:
                self._welcome(self._sitting.sight)
                self._sitting.settle()
                while True:
                    self._attend(self._sitting.sight)
            finally:
                keys.hide()
        except (Leave, KeyboardInterrupt) as why:
            self._leave(why)
        finally:
            if lost := self._sitting.close():
                print(lost, file=sys.stderr)

    def _welcome(self, sight: Sight) -> None:
        keys, terms = self._keys, sight.terms
        if terms.rules != STANDARD and not sight.guide:
            keys.say(" ".join([*rules_in_force(terms.rules), *match_terms(terms)]))
        if keys.typed and not sight.guide:
            keys.say("Get as near to 31 as you can with three cards of one suit.")
            keys.say("Besides a move, you can type help, rules, hint, stats or quit.", style="dim")

    def _follow(self, sight: Sight) -> None:
        if sight.review:
            from .review import show_progress

            show_progress(self._keys, sight.review)
            self._of_retry = Commentary(self._keys)
        else:
            self._commentary(sight).follow(sight)

    def _commentary(self, sight: Sight) -> Commentary:
        return self._of_retry if sight.offer("return") else self._of_match

    def _attend(self, sight: Sight) -> None:
        """Do the one thing that the table is waiting for."""
        offers = [offer for offer in sight.offers if offer.kind not in _NOT_LISTED]
        if sight.review:
            from .review import go_over

            people = [member for member in sight.members if not member.level]
            self._keys.secret = self._keys.typed and len(people) > 1
            go_over(self._sitting, sight.review)
            self._drawn = self._said = None
        elif sight.game and (look := sight.offer("look")):
            if self._commentary(sight).pass_to(sight.game, look.target):
                self._hand_over(f"Pass the keyboard to {look.target}.")
            self._sitting.take(look.act())
        elif sight.game and sight.game.view.legal.actions:
            self._ask_move(sight, offers)
        else:
            self._ask_choice(sight, offers)

    def _ask_move(self, sight: Sight, offers: Sequence[Offer]) -> None:
        keys, game = self._keys, sight.game
        assert game
        self._commentary(sight).tell(game)
        if (game.deal, game.view) != self._drawn:
            self._drawn = game.deal, game.view
            table = board.table(game.view, game.seats, keys.console.width, keys.ascii)
            keys.say("", board.heading(sight), *table)
            self._commentary(sight).draw_lists()
        self._let_guide_speak(sight)
        keys.say(*board.moves([offer for offer in offers if offer.kind not in _REVIEWS]))
        others = [offer for offer in offers if offer.kind not in ACTIONS]
        self._sitting.ask(f"{sight.you}>", partial(self._move, game.view, others))

    def _move(self, view: View, others: Sequence[Offer], answer: str) -> None:
        from .answers import choose, understand  # with the deck reader, after the first prompt

        if answer.lower() == "q":
            if any(card.rank == "Q" for card in view.legal.cards):
                raise ParseError("'q' could mean quit or a queen, so type quit or the card's name")
            raise Leave
        if answer_aside(self._sitting, answer):
            self._keys.say("")
            return
        if not answer and (main := next((offer for offer in others if offer.main), None)):
            self._take(main)
            return
        try:
            move = understand(answer, view)
        except ParseError:
            if not (offer := choose(answer, others, loosely=False)):
                raise
            self._take(offer)
        else:
            self._sitting.take(Act.of(move))
            if self._sitting.sight.game and self._sitting.sight.game.view == view:
                self._said = None  # The guide has turned it down, perhaps in the same words again.

    def _ask_choice(self, sight: Sight, offers: Sequence[Offer]) -> None:
        keys, main = self._keys, next((offer for offer in offers if offer.main), None)
        keys.hide()  # such as a review that has been closed
        self._let_guide_speak(sight)
        if not keys.typed and (ready := sight.offer("ready")):
            self._take(ready)
            return
        if not offers or not (keys.typed or sight.guide):
            raise Leave
        keys.say("", *board.choices(offers, keys.console.width))
        enter = f"Enter for {offers.index(main) + 1}" if main else "Enter to leave"
        prompt = f"{enter}, or type a number or quit >" if keys.typed else "Choose>"
        self._sitting.ask(prompt, partial(self._choice, offers, main))

    def _choice(self, offers: Sequence[Offer], main: Offer | None, answer: str) -> None:
        from .answers import choose

        if answer.lower() in ("q", "n", "no") or not (answer or main):
            raise Leave
        if main and answer.lower() in ("", "y", "yes", "deal"):
            self._take(main)
        elif not answer_aside(self._sitting, answer):
            if not (offer := choose(answer, offers, loosely=True)):
                raise ParseError("type a number or a name above, or stats, rules, help or quit")
            self._take(offer)

    def _take(self, offer: Offer) -> None:
        if offer.confirm and self._keys.typed:
            self._hand_over(offer.confirm)
        try:
            self._sitting.take(offer.act())
        except KeyboardInterrupt:
            if not self._sitting.sight.review:
                raise
            self._keys.say("")

    def _hand_over(self, words: str) -> None:
        """Wait until one person has the screen alone."""
        self._keys.say("", words, style="bold")
        self._sitting.ask("Press Enter when nobody else can see >", _only_enter)
        self._keys.secret = True

    def _let_guide_speak(self, sight: Sight) -> None:
        if (guide := sight.guide) and guide != self._said:
            self._said = guide
            if not sight.game:
                self._keys.say("", guide.title, style="bold")
            self._keys.say(*guide.says, style="green")
            self._keys.say(*filter(None, [guide.share]), style="bold")

    def _leave(self, why: BaseException) -> None:
        keys, sight = self._keys, self._sitting.sight
        if isinstance(why, KeyboardInterrupt):
            keys.say("")
        if isinstance(why, EndOfInput) and not keys.typed and sight.game and not sight.game.result:
            keys.say(f"The input ended before game {sight.game.number:,} was over.", style="yellow")
        if not sight.guide:
            with suppress(KeyboardInterrupt):
                sum_up(self._sitting)


def _only_enter(answer: str) -> None:
    """A move that the last player typed too late must not show the next one's hand."""
    if answer.lower() == "q":
        raise Leave
    if answer:
        raise ParseError("only Enter by itself shows the hand; quit leaves the table")
