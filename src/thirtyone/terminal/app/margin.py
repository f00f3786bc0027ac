"""The words beside the table: a note, a hint, the guide's paragraphs and the final standings."""

from collections.abc import Sequence

from rich.text import Text
from textual.containers import VerticalScroll
from textual.widgets import Static

from thirtyone.table import TableState
from thirtyone.words.narration import hand_label
from thirtyone.words.standings import Placing

from . import palette


class Margin(VerticalScroll, can_focus=False):
    def __init__(self, id: str = "margin") -> None:
        self._sheet = Static()
        super().__init__(self._sheet, id=id)
        self.border_subtitle = "Page Up, Page Down"

    def watch_show_vertical_scrollbar(self, shown: bool) -> None:
        self.set_class(shown, "-more")

    def show(self, words: Text) -> None:
        if words != self._sheet.content:
            self._sheet.update(words)
            self.scroll_home(animate=False)

    def turn(self, key: str) -> bool:
        """Scroll, if `key` is one for that."""
        ways = {"up": -1, "down": 1, "pageup": -self.size.height, "pagedown": self.size.height}
        if key in ways:
            self.scroll_relative(y=ways[key], animate=False)
        return key in ways


def beside(state: TableState, notes: Sequence[str]) -> Text:
    parts = [_passing("Note", " ".join(notes))] * bool(notes)
    if state.hint:
        parts.append(_passing("Hint", state.hint.text))
    if (guide := state.guide) and guide.says:
        parts.append(Text.assemble((f"{guide.title}\n", palette.BRIGHT), "\n\n".join(guide.says)))
    if guide and guide.share:
        parts.append(Text(guide.share, palette.GOOD))
    if state.game and state.game.final:
        rows = map(_standing, state.game.final)
        parts.append(Text("\n").join([Text("Final standings", palette.BRIGHT), *rows]))
    return Text("\n\n").join(parts)


def _passing(title: str, words: str) -> Text:
    return Text.assemble((title, palette.BRIGHT), (" esc closes\n", palette.QUIET), words)


def _standing(standing: Placing) -> Text:
    highlights = standing.highlights
    row = Text.assemble(
        (f"{standing.place}. {standing.name}", palette.STRONG), f" {standing.chips}"
    )
    if highlights.hand:
        row.append(f"\n  best {highlights.score}: {hand_label(highlights.hand)}", palette.QUIET)
    if highlights.pot:
        row.append(f"\n  biggest pot ${highlights.pot:,}", palette.QUIET)
    return row
