"""Asking at a table: the warning while the store is behind, and what may be typed at any time."""

from collections.abc import Callable
from typing import TypeVar

from thirtyone.engine import ParseError
from thirtyone.stats.games import Stats
from thirtyone.table import (
    KEYBOARD,
    Act,
    Kind,
    Place,
    Refused,
    StatsSheet,
    Table,
    TableState,
    Viewer,
)

from . import board
from .driver import BlockingDriver
from .keyboard import Keyboard

_HELP = {
    "bet 5": "or b 5, or just 5 or $5",
    "raise 8": "make this round's bet $8 in all; or r 8, or just 8",
    "call": "match the highest bet; or c",
    "fold": "give up this game; or f",
    "stock": "draw the top card of the stock; or s",
    "take": "draw the top card of the discard pile; or t",
    "discard 7H": "or just 7h, or the card's place in your hand, 1 to 4",
    "knock": "give the others one last turn, then compare hands; or k",
    "stand": "keep your hand on a last turn",
    "hint": "what the coach would do; then why, for its reasons",
    "review": "go over your decisions in the last game",
    "stats": "this match's figures; stats all for every saved game",
    "rules": "how to play, and the house rules in force",
    "quit": "leave the table",
}

T = TypeVar("T")


class Prompter(BlockingDriver):
    def __init__(self, table: Table, keys: Keyboard, show: Callable[[TableState], object]) -> None:
        super().__init__(table, Viewer(key=KEYBOARD, script=not keys.typed), show)
        self.keys = keys
        self._unsaved: str | None = None

    def ask(self, prompt: str, understand: Callable[[str], T]) -> T:
        return self.keys.ask(prompt, understand, read=self._read)

    def command(self, words: str) -> bool:
        """Answer `words`, or return False if they are no command."""
        keys, state = self.keys, self.state
        match words.lower().split():
            case ["help" | "?"]:
                keys.say(*board.menu(_HELP), *board.moves(state.offers_in(Place.MENU)))
            case ["rules"]:
                keys.say("", "\n\n".join([*state.how_to_play, " ".join(state.rules)]))
            case ["stats"] if stats := self._sheet().match:
                self._chart("This match (stats all covers every saved game)", stats)
            case ["stats"] | ["stats", "all"]:
                if not (sheet := self._sheet()).saved:
                    raise Refused(sheet.trouble)
                self._chart("Every saved game", sheet.saved)
            case ["hint"]:
                self.say_hint(self.take(Act(Kind.HINT)))
            case ["h"]:
                raise ParseError("'h' could mean help or hint")
            case _:
                return False
        return True

    def say_hint(self, state: TableState) -> None:
        if state.hint:
            self.keys.say(state.hint.text, style="green")

    def sum_up(self) -> None:
        if (stats := self._sheet().match) and stats.games:
            self._chart("This match", stats, charts=False)

    def close(self, timeout: float = 3) -> str | None:
        if not (lost := super().close(timeout)):
            self._tell_of_saving()
        return lost

    def _sheet(self) -> StatsSheet:
        sheet = self.take(Act(Kind.STATS)).stats
        self.take(Act(Kind.CLOSE_STATS))
        assert sheet
        return sheet

    def _chart(self, title: str, stats: Stats, *, charts: bool = True) -> None:
        from thirtyone.terminal.charts import StatsReport  # not before the first prompt

        self.keys.say("", title, StatsReport(stats, charts), style="dim")

    def _read(self, prompt: str) -> str:
        self._tell_of_saving()
        with self.waiting():
            return self.keys.read(prompt, warning="(not saved) " if self._unsaved else "")

    def _tell_of_saving(self) -> None:
        if self._unsaved and not self.table.unsaved:
            self._unsaved = None
            self.keys.say("Saving has caught up, and nothing was lost.", style="green")
        elif self.table.unsaved and (why := self.state.unsaved) and why != self._unsaved:
            self._unsaved = why
            self.keys.say(why, style="yellow")
