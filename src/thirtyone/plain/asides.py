"""What may be typed besides a move. The charts are imported on use, to keep start-up quick."""

from thirtyone.engine import ParseError
from thirtyone.store import Store, StoreError
from thirtyone.table.old import Table
from thirtyone.words import narration
from thirtyone.words.rules import how_to_play, rules_in_force
from thirtyone.words.stats import Stats

from . import board
from .keyboard import Keyboard


class Asides:
    def __init__(self, table: Table, keys: Keyboard, store: Store | None) -> None:
        self._table = table
        self._keys = keys
        self._store = store

    def answer(self, words: str, seat: int | None) -> bool:
        """Answer `words` from the seat to move, if any, or return False if they are no aside."""
        rules = self._table.setup.rules
        match words.lower().split():
            case ["help" | "?"]:
                self._keys.say(*board.menu(board.HELP))
            case ["rules"]:
                for paragraph in how_to_play(rules):
                    self._keys.say("", paragraph)
                self._keys.say("", *rules_in_force(rules))
            case ["stats"]:
                self._chart("This match (stats all covers every saved game)", self._table.stats())
            case ["stats", "all"]:
                self._chart("Every saved game", self._saved_stats())
            case ["hint"]:
                self._hint(seat)
            case ["review"] if seat is not None:
                self.review(seat)
            case ["h"]:
                raise ParseError("'h' could mean help or hint")
            case _:
                return False
        return True

    def review(self, seat: int) -> None:
        """The last finished game, or once it is over, the match."""
        from thirtyone.terminal.charts import review_report

        table, keys = self._table, self._keys
        if not table.records:
            raise ParseError("there is no finished game to review yet")
        keys.say("Going over the moves...", style="dim")
        review = table.review(seat, whole_match=table.over)
        keys.say(review_report(review, width=keys.console.width, ascii=keys.ascii))

    def summary(self) -> None:
        self._chart("This match", self._table.stats(), charts=False)

    def _hint(self, seat: int | None) -> None:
        if seat is None:
            raise ParseError("a hint is for a move, and this game is over")
        if not self._table.may_hint:
            raise ParseError("with several people playing, hints need a match begun with --hints")
        advice = self._table.hint(seat).text
        self._keys.say(narration.spelled(advice, ascii=self._keys.ascii), style="green")

    def _saved_stats(self) -> Stats:
        if self._store is None:
            raise ParseError("saved games are not read under --no-save")
        try:
            return self._store.stats()
        except StoreError as error:
            raise ParseError(str(error)) from None

    def _chart(self, title: str, stats: Stats, *, charts: bool = True) -> None:
        from thirtyone.terminal.charts import stats_report

        keys = self._keys
        keys.say("", title, style="dim")
        keys.say(stats_report(stats, width=keys.console.width, ascii=keys.ascii, charts=charts))
