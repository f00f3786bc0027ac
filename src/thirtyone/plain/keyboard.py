"""Lines in and lines out, for a person at a terminal or a script in a pipe."""

import re
import sys
from collections.abc import Callable
from typing import TypeVar

from rich.console import Console, RenderableType
from rich.text import Text

from thirtyone.engine import IllegalMove, ParseError
from thirtyone.engine.setup import SetupError
from thirtyone.terminal.console import is_ascii

T = TypeVar("T")

_RED_CARD = re.compile(r"\b(?:10|[2-9AJQK])(?:[♥♦]|[HD]\b)")


class Leave(Exception):
    """The players have quit."""


class EndOfInput(Leave):
    """Ctrl-D, or the end of a pipe."""


class Keyboard:
    def __init__(self, console: Console) -> None:
        self.console = console
        self.ascii = is_ascii(console)
        self.typed = sys.stdin is not None and sys.stdin.isatty()
        """Whether a person is typing. A script is asked for moves and nothing else."""
        self._lines_read = 0

    def say(self, *lines: RenderableType, style: str = "") -> None:
        for line in lines:
            shown = Text(line, style) if isinstance(line, str) else line
            if isinstance(shown, Text):
                shown.highlight_regex(_RED_CARD, "red")
            self.console.print(shown)

    def ask(self, prompt: str, understand: Callable[[str], T]) -> T:
        """What `understand` makes of the first answer that it does not refuse."""
        while True:
            answer = self._read(prompt)
            try:
                return understand(answer)
            except (ParseError, IllegalMove, SetupError) as error:
                lead = "Sorry," if self.typed else f"Refused line {self._lines_read}:"
                self.say(f"{lead} {error}", style="yellow")

    def clear(self) -> None:
        """Wipe the screen and its scrollback, or where that cannot be done, scroll it away."""
        console = self.console
        if console.is_dumb_terminal or not console.is_terminal:
            console.line(console.height)
            return
        console.clear()
        if not console.legacy_windows:
            console.file.write("\x1b[3J")

    def _read(self, prompt: str) -> str:
        self.console.print(Text.assemble((prompt, "bold cyan"), " "), end="", soft_wrap=True)
        answer = self._next_line()
        if not self.typed:
            while not (answer := answer.partition("#")[0].strip()):
                answer = self._next_line()
            echo = "".join(letter if letter.isprintable() else " " for letter in answer[:60])
            self.console.print(echo, soft_wrap=True)
        if answer.lower() in ("quit", "exit"):
            raise Leave
        return answer

    def _next_line(self) -> str:
        # Not input(): with line editing, the arrow keys would recall what others typed.
        try:
            line = sys.stdin.readline() if sys.stdin else ""
        except OSError:  # the terminal has gone
            line = ""
        if not line:
            self.console.line()
            raise EndOfInput
        self._lines_read += 1
        return line.removeprefix("\ufeff").strip()
