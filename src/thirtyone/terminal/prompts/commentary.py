"""What has happened at the table, told once to whoever has the screen."""

from collections.abc import Sequence

from rich.text import Text

from thirtyone.table import GameState, Place, TableState
from thirtyone.words.narration import stakes_of
from thirtyone.words.standings import holdings

from . import board
from .keyboard import Keyboard


class Commentary:
    def __init__(self, keys: Keyboard, show_lists: bool, known: Sequence[str] = ()) -> None:
        """The notices that are `known` are not told again."""
        self._keys = keys
        self._show_lists = show_lists
        self._deal: object = None
        self._last: TableState | None = None
        self._reader: str | None = None
        """Who has the screen alone, if anyone."""
        self._told: dict[str | None, int] = {}
        """How many of this game's events each reader has been told."""
        self._notices = known
        self._lists: list[Text] = []

    def follow(self, state: TableState) -> None:
        """Called after every change. Moves are kept for `tell`, so that they make whole lines."""
        keys, game, guide = self._keys, state.game, state.guide
        if guide and guide.working:
            keys.status(" ".join(guide.says))
        if not game:
            return
        if game.id != self._deal:
            self._deal, self._last, self._told = game.id, None, {}
            keys.rule(guide.title if guide else game.title)
        keys.say(*(each for each in state.notices if each not in self._notices), style="yellow")
        last, self._last, self._notices = self._last, state, state.notices
        if last and last.game and last.game.events == game.events:
            return
        if self._show_lists and (piles := state.piles):
            self.tell(state)
            self._lists = board.linked_lists(keys.console, last.piles if last else None, piles)
            if not state.offers_in(Place.MOVE):  # Else the table would push them off the screen.
                self.draw_lists()
        if game.result:
            self._show_result(state, game)

    def tell(self, state: TableState) -> None:
        view = state.view
        assert view
        self._keys.say(*board.news(view.events[self._told.get(self._reader, 0) :], view))
        self._told[self._reader] = len(view.events)

    def draw_lists(self) -> None:
        self._keys.say(*self._lists)
        self._lists = []

    def pass_to(self, state: TableState, name: str) -> bool:
        """Start afresh for the next person, or return False if they have the screen already."""
        if self._keys.secret and name == self._reader:
            return False
        if self._keys.hide() and state.game:
            self._keys.say(f"{state.game.title}: what {name} missed", style="dim")
        self._reader = name
        self.tell(state)
        return True

    def _show_result(self, state: TableState, game: GameState) -> None:
        keys = self._keys
        assert game.result
        if keys.hide():
            keys.say(f"{game.title}: how it ended", style="dim")
        self._reader, self._told[None] = None, min(self._told.values(), default=0)
        self.tell(state)
        shown = [seat for seat in game.seats if seat.shown or state.piles]
        keys.say("", board.heading(state), *board.hands(shown, keys.console.width))
        keys.say(*game.result.lines, style="bold")
        if game.final and not keys.typed:  # A script finds the same line after every game.
            keys.say(holdings(game.number, [(each.name, each.chips) for each in game.final]))
        keys.say(*filter(None, [game.standing]))
        if game.final:
            from thirtyone.terminal.charts import final_standings

            keys.say("", final_standings(game.final, stakes_of(game.lives)))
