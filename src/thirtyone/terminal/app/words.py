"""The words beside the table. The log is told only what everyone at the table saw."""

from collections import deque
from collections.abc import Sequence
from itertools import chain

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text
from textual.containers import VerticalScroll
from textual.geometry import Size
from textual.widgets import Static

from thirtyone.engine import View
from thirtyone.stats.panels import DailyPanel, PuzzlePanel
from thirtyone.table import GuideState, TableState
from thirtyone.terminal.panels import daily_result, puzzle_marks
from thirtyone.words import narration
from thirtyone.words.narration import hand_label
from thirtyone.words.results import Result
from thirtyone.words.standings import Placing

from . import palette
from .canvas import Canvas, Look, wrap

_KEPT = 500
_STRIP = 3
"""In this many lines the entries run together, and fewer are left blank."""
_STYLES = {"knock": palette.BAD, "round": palette.QUIET, "fold": palette.QUIET}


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
        told = chain.from_iterable(narration.news(view.events, view.players))
        self._deal, self._game = deal, [(f"Game {number}.", palette.GOOD)]
        self._game += [(text, _STYLES.get(kind, palette.TEXT)) for kind, text in told]
        self._result = [(result.why, palette.TEXT)] if result else []
        if result:
            self._result += [(text, palette.BRIGHT) for text in (result.headline, *result.more)]

    @property
    def text(self) -> Text:
        return Text("\n").join(Text(*entry) for entry in (*self._past, *self._game, *self._result))

    def draw(self, size: Size, pinned: Sequence[Entry] = (), *, result: bool = True) -> Canvas:
        """The latest entries and then the `pinned`: as a column, or run together in a strip."""
        canvas = Canvas(size, palette.ROOM, Look())
        entries = [*self._game, *self._result * result, *pinned]
        if size.height > _STRIP:
            canvas.frame(size.region, palette.EDGE)
            canvas.write(2, 0, " Log ", palette.QUIET)
            area = size.region.shrink((1, 1, 1, 2))
            lines = _column([*self._past, *entries][-area.height :], area.width)
        else:
            area = size.region.shrink((0, 1, 0, 1))
            lines = _strip(entries, area.width, latest=len(self._game)) * (size.height == _STRIP)
        for y, line in enumerate(lines[-area.height :], area.y):
            x = area.x
            for text, style in line:
                x = canvas.write(x, y, text, style) + 1
        return canvas


def _column(entries: Sequence[Entry], width: int) -> list[list[Entry]]:
    return [
        [(" " * bool(n) + line, style)]
        for sentence, style in entries
        for n, line in enumerate(wrap(sentence, width - 1) or [""])
    ]


def _strip(entries: Sequence[Entry], width: int, latest: int) -> list[list[Entry]]:
    """Filled from the first entry of the game, so that lines keep still as others are added."""
    lines: list[list[Entry]] = []
    room = 0
    for n, (sentence, style) in enumerate(entries, 1):
        for piece in wrap(sentence, width):
            if cell_len(piece) > room:
                lines.append([])
                room = width
            faded = style == palette.TEXT and n < latest
            lines[-1].append((piece, palette.QUIET if faded else style))
            room -= cell_len(piece) + 1
    return lines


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
        lines = [Text(guide.title, palette.BRIGHT), *panel_lines(guide), *says]
        parts.append(Text("\n").join(lines))
    if guide and guide.share:
        parts.append(Text(guide.share, palette.GOOD))
    if state.game and state.game.final:
        rows = map(_standing, state.game.final)
        parts.append(Text("\n").join([Text("Final standings", palette.BRIGHT), *rows]))
    return Text("\n\n").join(parts)


def panel_lines(guide: GuideState) -> list[Text]:
    """The ladder has a screen of its own."""
    if isinstance(guide.panel, DailyPanel):
        return daily_result(guide.panel)
    return [puzzle_marks(guide.panel)] if isinstance(guide.panel, PuzzlePanel) else []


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
