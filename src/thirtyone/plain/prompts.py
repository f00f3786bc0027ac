"""A match at the plain prompts."""

from contextlib import suppress
from functools import partial

from rich.rule import Rule
from rich.text import Text

from thirtyone.engine import STANDARD, ParseError, quote
from thirtyone.engine.setup import name_key
from thirtyone.store import Store
from thirtyone.table.old import Table
from thirtyone.words import narration, results
from thirtyone.words.rules import rules_in_force

from . import board
from .answers import understand
from .asides import Asides
from .curtain import Curtain
from .keyboard import EndOfInput, Keyboard, Leave


class Prompts:
    def __init__(self, table: Table, keys: Keyboard, store: Store | None) -> None:
        self._table = table
        self._keys = keys
        self._asides = Asides(table, keys, store)
        self._curtain = Curtain(keys, table)
        self._told: dict[int | None, int] = {}
        """How many of this game's events each seat has read, or under None, everyone."""

    def run(self) -> None:
        """Play until the match is over or the players leave."""
        table, keys = self._table, self._keys
        if table.setup.rules != STANDARD:
            keys.say(*rules_in_force(table.setup.rules))
        if keys.typed:
            keys.say("Get as near to 31 as you can with three cards of one suit.")
            keys.say("Besides a move, you can type help, rules, hint, stats or quit.", style="dim")
        try:
            with self._curtain:
                self._play_game()
                while not table.over:
                    self._pause("for the next game", "game")
                    table.deal()
                    self._play_game()
        except (Leave, KeyboardInterrupt) as why:
            self._leave(why)
        else:
            self._asides.summary()
            with suppress(Leave, KeyboardInterrupt), self._curtain:
                self._pause("to leave", "match")

    def _play_game(self) -> None:
        table, keys = self._table, self._keys
        self._told = {}
        limit = f" of {table.setup.games:,}" if table.setup.games else ""
        keys.say("", Rule(Text(f"Game {table.number:,}{limit}", "bold"), align="left", style="dim"))
        while (seat := table.to_move) is not None:
            if table.computer_to_move:
                table.play(table.think())
                continue
            self._show_table(seat)
            while not keys.ask(f"{table.setup.names[seat]}>", partial(self._move, seat)):
                keys.say("", *board.moves(table.view(seat), keys.ascii))
        self._show_result()

    def _show_table(self, seat: int) -> None:
        keys, view = self._keys, self._table.view(seat)
        if self._curtain.hides_from(seat) and self._told:
            self._curtain.close()
            keys.say(f"Game {self._table.number:,}: what {view.players[seat]} missed", style="dim")
        self._tell(seat if self._curtain.needed else None)
        self._curtain.open_for(seat)
        keys.say("", *board.table(view, keys.console.width, keys.ascii))
        keys.say(*board.moves(view, keys.ascii))

    def _move(self, seat: int, answer: str) -> bool:
        """Act on `answer`, and return whether it was a move."""
        view = self._table.view(seat)
        if answer.lower() == "q":
            if any(card.rank == "Q" for card in view.legal.cards):
                raise ParseError("'q' could mean quit or a queen, so type quit or the card's name")
            raise Leave
        if self._asides.answer(answer, seat):
            return False
        self._table.play(understand(answer, view))
        return True

    def _show_result(self) -> None:
        table, keys = self._table, self._keys
        view = table.view(None)
        if self._curtain.needed and self._told:
            self._curtain.close()
            keys.say(f"Game {table.number:,}: how it ended", style="dim")
        self._told[None] = min(self._told.values(), default=0)
        self._tell(None)
        keys.say("", *board.shown_hands(view, keys.console.width, keys.ascii))
        keys.say(*results.result(view), style="bold")
        keys.say(narration.standings(table.match))

    def _tell(self, reader: int | None) -> None:
        keys, view = self._keys, self._table.view(None)
        keys.say(*board.news(view.events[self._told.get(reader, 0) :], view, keys.ascii))
        keys.say(*self._table.notices(), style="yellow")
        self._told[reader] = len(view.events)

    def _pause(self, enter: str, finished: str) -> None:
        """Wait after a game or the match, and offer its review."""
        people = self._table.setup.people
        review = "review" if len(people) == 1 else "review NAME"
        offer = f"{review} to go over the {finished}, " if people else ""
        done = not self._keys.typed
        while not done:
            self._keys.say("")
            done = self._keys.ask(f"Enter {enter}, {offer}or quit >", self._between_games)
            self._curtain.close()

    def _between_games(self, answer: str) -> bool:
        """Act on `answer`, and return whether it was to go on."""
        word, _, name = answer.partition(" ")
        if answer.lower() in ("", "y", "yes", "next", "deal"):
            return True
        if answer.lower() in ("q", "n", "no"):
            raise Leave
        if word.lower() in ("r", "review"):
            seat = self._reviewer(name)
            self._curtain.open_for(seat)
            self._asides.review(seat)
            if self._curtain.needed:
                self._keys.ask("Enter hides the review >", str)
        elif not self._asides.answer(answer, None):
            raise ParseError(f"{quote(answer)} is not Enter, review, stats, rules, help or quit")
        return False

    def _reviewer(self, name: str) -> int:
        setup = self._table.setup
        seats = [
            seat for seat in setup.people if name_key(name) in ("", name_key(setup.names[seat]))
        ]
        if len(seats) == 1:
            return seats[0]
        offers = [f"review {setup.names[seat]}" for seat in setup.people]
        raise ParseError(f"type {' or '.join(offers)}" if offers else "only computers are playing")

    def _leave(self, why: BaseException) -> None:
        table, keys = self._table, self._keys
        if isinstance(why, KeyboardInterrupt):
            keys.say("")
        if isinstance(why, EndOfInput) and not keys.typed:
            keys.say(f"The input ended before game {table.number:,} was over.", style="yellow")
        if table.records:
            self._asides.summary()
        keys.say(*table.notices(), style="yellow")
        if table.saved and not table.over:
            keys.say(f"The match is saved. To go on: thirty-one resume {table.match_id}")
