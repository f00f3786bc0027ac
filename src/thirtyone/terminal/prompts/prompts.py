"""A table at the plain prompts: draw what it shows, ask, and pass the answer on."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from thirtyone.engine import ACTIONS, STANDARD, ParseError, View
from thirtyone.stats.panels import LadderPanel
from thirtyone.table import Act, Kind, Offer, Place, Table, TableState

from . import board
from .commentary import Commentary
from .keyboard import EndOfInput, Keyboard, Leave
from .prompter import Prompter


class Prompts:
    def __init__(self, table: Table, keys: Keyboard, *, show_lists: bool = False) -> None:
        self._keys = keys
        self._of_match = self._of_retry = Commentary(keys, show_lists=show_lists)
        self._prompter = Prompter(table, keys, self._follow)
        self._drawn: object = None
        self._said: object = None

    def run(self) -> None:
        """Play until there is nothing left to do, or the players leave."""
        keys = self._keys
        try:
            try:
                self._welcome(self._prompter.state)
                self._prompter.settle()
                while True:
                    self._attend(self._prompter.state)
            finally:
                keys.hide()
        except (Leave, KeyboardInterrupt) as why:
            self._leave(why)
        finally:
            if lost := self._prompter.close():
                print(lost, file=sys.stderr)

    def _welcome(self, state: TableState) -> None:
        keys = self._keys
        if state.view and state.view.rules != STANDARD and not state.guide:
            keys.say(" ".join(state.rules))
        if keys.typed and not state.guide:
            keys.say("Get as near to 31 as you can with three cards of one suit.")
            keys.say("Besides a move, you can type help, rules, hint, stats or quit.", style="dim")

    def _follow(self, state: TableState) -> None:
        if state.review:
            if (done := len(state.reviewed)) < (total := state.review.total):
                so_far = f"Reviewed {done:,} of {total:,} games"
                news = so_far if total > 1 else "Going over the moves"
                self._keys.status(f"{news}. Ctrl-C stops the coach.")
            self._of_retry = Commentary(self._keys, show_lists=False, known=state.notices)
        else:
            self._commentary(state).follow(state)

    def _commentary(self, state: TableState) -> Commentary:
        return self._of_retry if state.retrying else self._of_match

    def _attend(self, state: TableState) -> None:
        """Do the one thing that the table is waiting for."""
        if state.review:
            from .review import go_over

            people = [member for member in state.members if not member.level]
            self._keys.secret = self._keys.typed and len(people) > 1
            go_over(self._prompter, state.review)
            self._drawn = self._said = None
        elif state.game and (look := state.offer(Kind.LOOK)):
            if self._commentary(state).pass_to(state, look.target):
                self._hand_over(f"Pass the keyboard to {look.target}.")
            self._prompter.take(look.act())
        elif state.offers_in(Place.MOVE):
            self._ask_move(state)
        else:
            self._ask_choice(state, state.offers_in(Place.NEXT, Place.MENU))

    def _ask_move(self, state: TableState) -> None:
        keys, game, view = self._keys, state.game, state.view
        assert game
        assert view
        self._commentary(state).tell(state)
        if (game.id, view) != self._drawn:
            self._drawn = game.id, view
            keys.say("", board.heading(state), *board.table(game, keys.console.width))
            self._commentary(state).draw_lists()
        self._let_guide_speak(state)
        keys.say(*board.moves(state.offers_in(Place.MOVE, Place.NEXT)))
        listed = state.offers_in(Place.MOVE, Place.NEXT, Place.MENU)
        others = [offer for offer in listed if offer.kind not in ACTIONS]
        self._prompter.ask(f"{state.you}>", partial(self._move, view, others))

    def _move(self, view: View, others: Sequence[Offer], answer: str) -> None:
        from .answers import choose, understand  # with the deck reader, after the first prompt

        if answer.lower() == "q":
            if any(card.rank == "Q" for card in view.legal.cards):
                raise ParseError("'q' could mean quit or a queen, so type quit or the card's name")
            raise Leave
        if self._prompter.command(answer):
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
            if offer.kind == Kind.WHY:
                self._prompter.say_hint(self._prompter.state)
        else:
            self._prompter.take(Act.of(move))
            if self._prompter.state.view == view:
                self._said = None  # The guide has turned it down, perhaps in the same words again.

    def _ask_choice(self, state: TableState, offers: Sequence[Offer]) -> None:
        keys, main = self._keys, next((offer for offer in offers if offer.main), None)
        keys.hide()  # such as a review that has been closed
        self._let_guide_speak(state)
        if not keys.typed and (ready := state.offer(Kind.READY)):
            self._take(ready)
            return
        if not offers or not (keys.typed or state.guide):
            scripted = not keys.typed and any(not each.level for each in state.members)
            if scripted and (unused := keys.left_over()):
                print(unused, file=sys.stderr)
            raise Leave
        if not (state.guide and isinstance(state.guide.panel, LadderPanel)):  # which lists them
            keys.say("", *board.choices(offers, keys.console.width))
        enter = f"Enter for {offers.index(main) + 1}" if main else "Enter to leave"
        prompt = f"{enter}, or type a number or quit >" if keys.typed else "Choose>"
        self._prompter.ask(prompt, partial(self._choice, offers, main))

    def _choice(self, offers: Sequence[Offer], main: Offer | None, answer: str) -> None:
        from .answers import choose

        if answer.lower() in ("q", "n", "no") or not (answer or main):
            raise Leave
        if main and answer.lower() in ("", "y", "yes", "deal"):
            self._take(main)
        elif (past := self._prompter.state.offer(Kind.DEAL)) and "-" in answer:
            self._prompter.take(past.act(answer))
        elif not self._prompter.command(answer):
            if not (offer := choose(answer, offers, loosely=True)):
                raise ParseError("type a number or a name above, or stats, rules, help or quit")
            self._take(offer)

    def _take(self, offer: Offer) -> None:
        if offer.confirm and self._keys.typed:
            self._hand_over(offer.confirm)
        try:
            self._prompter.take(offer.act())
        except KeyboardInterrupt:
            if not self._prompter.state.review:
                raise
            self._keys.say("")

    def _hand_over(self, words: str) -> None:
        """Wait until one person has the screen alone."""
        self._keys.say("", words, style="bold")
        self._prompter.ask("Press Enter when nobody else can see >", _only_enter)
        self._keys.secret = True

    def _let_guide_speak(self, state: TableState) -> None:
        if (guide := state.guide) and guide != self._said:
            from thirtyone.terminal.panels import panel_lines  # which a match does without

            self._said = guide
            if not state.game:
                self._keys.say("", guide.title, style="bold")
            self._keys.say(*panel_lines(guide.panel), *guide.says, style="green")
            if state.offer(Kind.DEAL):
                self._keys.say("Type a date, as YYYY-MM-DD, to play a past deal.", style="dim")
            self._keys.say(*filter(None, [guide.share]), style="bold")

    def _leave(self, why: BaseException) -> None:
        keys, state = self._keys, self._prompter.state
        if isinstance(why, KeyboardInterrupt):
            keys.say("")
        if isinstance(why, EndOfInput) and not keys.typed and state.game and not state.game.result:
            keys.say(f"The input ended before game {state.game.number:,} was over.", style="yellow")
        if not state.guide:
            with suppress(KeyboardInterrupt):
                self._prompter.sum_up()


def _only_enter(answer: str) -> None:
    """A move that the last player typed too late must not show the next one's hand."""
    if answer.lower() == "q":
        raise Leave
    if answer:
        raise ParseError("only Enter by itself shows the hand; quit leaves the table")
