"""The words beside the table. The log is told only what everyone at the table saw."""

from collections import deque
from collections.abc import Sequence

from rich.style import Style
from rich.text import Text
from textual.containers import VerticalScroll
from textual.geometry import Size
from textual.widgets import Static

from thirtyone.engine import View
from thirtyone.table import TableState
from thirtyone.terminal.panels import panel_lines
from thirtyone.words import narration
from thirtyone.words.narration import hand_label
from thirtyone.words.results import Result
from thirtyone.words.standings import Placing

from . import palette
from .canvas import Canvas, Look, wrap

_KEPT = 500
Entry = tuple[str, Style]


class Log:
    def __init__(self) -> None:
        self._past: deque[Entry] = deque(maxlen=_KEPT)
        self._game: list[Entry] = []
        self._result: list[Entry] = []
        self._deal: object = None

    def follow(self, deal: object, number: int, view: View, result: Result | None) -> None:
        """Tell a game as it stands. With another `deal`, the one before becomes the past."""
        if deal != self._deal and self._game:
            self._past += [*self._game, *self._result, ("", palette.TEXT)]
        self._deal, self._game = deal, [(f"Game {number}.", palette.GOOD)]
        for line in narration.news(view.events, view.players):
            style = palette.BAD if line[0].kind == "knock" else palette.TEXT
            self._game.append((" ".join(each.text for each in line), style))
        self._result = [(result.why, palette.TEXT)] if result else []
        if result:
            self._result += [(text, palette.BRIGHT) for text in (result.headline, *result.more)]

    @property
    def text(self) -> Text:
        return Text("\n").join(Text(*entry) for entry in (*self._past, *self._game, *self._result))

    def draw(self, size: Size, pinned: Sequence[Entry] = (), *, result: bool = True) -> Canvas:
        """The latest entries, and then the `pinned`."""
        canvas = Canvas(size, palette.ROOM, Look())
        entries = [*self._past, *self._game, *self._result * result, *pinned]
        lines = [
            (min(n, 1), line, style)
            for words, style in entries[-size.height :]
            for n, line in enumerate(wrap(words, size.width - 1) or [""])
        ]
        for y, (indent, line, style) in enumerate(lines[-size.height :]):
            canvas.write(indent, y, line, style)
        return canvas


class Margin(VerticalScroll, can_focus=False):
    def __init__(self, id: str) -> None:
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


def margin_words(state: TableState, notes: Sequence[str]) -> Text:
    """A note, a hint, the guide's paragraphs and the final standings."""
    parts = [_passing("Note", " ".join(notes))] * bool(notes)
    if state.hint:
        parts.append(_passing("Hint", state.hint.text))
    if (guide := state.guide) and (guide.says or guide.panel):
        says = [Text("\n\n".join(guide.says))] * bool(guide.says)
        lines = [Text(guide.title, palette.BRIGHT), *panel_lines(guide.panel), *says]
        parts.append(Text("\n").join(lines))
    if guide and guide.share:
        parts.append(Text(guide.share, palette.GOOD))
    if state.game and state.game.final:
        rows = map(_standing, state.game.final)
        parts.append(Text("\n").join([Text("Final standings", palette.BRIGHT), *rows]))
    return Text("\n\n").join(parts)


def _passing(title: str, words: str) -> Text:
    return Text.assemble((title, palette.BRIGHT), (" esc closes\n", palette.QUIET), words)


def _standing(standing: Placing) -> Text:
    highlights, who = standing.highlights, f"{standing.place}. {standing.name}"
    row = Text.assemble((who, palette.STRONG), f" {standing.chips}")
    if highlights.hand:
        row.append(f"\n  best {highlights.score}: {hand_label(highlights.hand)}", palette.QUIET)
    if highlights.pot:
        row.append(f"\n  biggest pot ${highlights.pot:,}", palette.QUIET)
    return row
