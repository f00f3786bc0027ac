"""Lines in and lines out, for a person at a terminal or a script in a pipe."""

import re
import sys
from collections.abc import Callable
from typing import TypeVar

from rich.console import Console, Group, RenderableType
from rich.control import Control
from rich.segment import ControlType
from rich.text import Text

from thirtyone.engine import IllegalMove, ParseError, SetupError
from thirtyone.table import Refused
from thirtyone.terminal.console import is_ascii
from thirtyone.words.narration import spelled

T = TypeVar("T")

LONGEST_LINE = 100_000
_LONGEST_ECHO = 60
_ERASE_LINE = (ControlType.ERASE_IN_LINE, 2)
_RED_CARD = re.compile(r"\b(?:10|[2-9AJQK])(?:[♥♦]|[HD]\b)")


class Leave(Exception):
    """The players have quit."""


class EndOfInput(Leave):
    """Ctrl-D, or the end of a pipe."""


class Keyboard:
    def __init__(self, console: Console) -> None:
        self.console = console
        self.ascii = is_ascii(console)
        self.typed = sys.stdin.isatty()
        """Whether a person is typing. A script is asked for moves and nothing else."""
        self.secret = False
        """Whether the screen shows what another person at the keyboard must not see."""
        self._can_wipe = console.is_terminal and not console.is_dumb_terminal
        self._status = ""
        self._lines_read = 0

    def say(self, *lines: RenderableType, style: str = "") -> None:
        if self._status and self._can_wipe:
            self.console.control(Control(ControlType.CARRIAGE_RETURN, _ERASE_LINE))
            self._status = ""
        shown = [Text(line, style) if isinstance(line, str) else line for line in lines]
        for line in shown:
            if isinstance(line, Text):
                line.plain = spelled(line.plain, ascii=self.ascii)
                line.highlight_regex(_RED_CARD, "red")
        if shown:
            self.console.print(Group(*shown))

    def status(self, line: str) -> None:
        """A line for a waiting person, which whatever comes next replaces if it can."""
        if self.typed and line != self._status:
            self.say()
            end = "" if self._can_wipe else "\n"
            self.console.print(Text(line.replace("…", "..."), "dim"), end=end, no_wrap=True)
            self._status = line

    def ask(
        self, prompt: str, understand: Callable[[str], T], read: Callable[[str], str] | None = None
    ) -> T:
        """What `understand` makes of the first answer that it does not refuse."""
        while True:
            answer = (read or self.read)(prompt)
            try:
                return understand(answer)
            except (ParseError, IllegalMove, SetupError, Refused) as error:
                lead = "Sorry," if self.typed else f"Refused line {self._lines_read}:"
                self.say(f"{lead} {error}", style="yellow")

    def read(self, prompt: str, *, warning: str = "") -> str:
        shown = Text.assemble((warning, "yellow"), (prompt, "bold cyan"), " ")
        self.console.print(shown, end="", soft_wrap=True)
        answer = self._next_line()
        if not self.typed:
            while not (answer := answer.partition("#")[0].strip()):
                answer = self._next_line()
            echo = "".join(each if each.isprintable() else " " for each in answer[:_LONGEST_ECHO])
            self.console.print(echo, soft_wrap=True)
        if answer.lower() in ("quit", "exit"):
            raise Leave
        return answer

    def hide(self) -> bool:
        """Wipe any secrets from the screen and its scrollback, and say whether there were any."""
        console, secret, self.secret = self.console, self.secret, False
        if secret and not self._can_wipe:
            console.line(console.height)
        elif secret:
            console.clear()
            if not console.legacy_windows:
                print("\x1b[3J", end="", file=console.file, flush=True)
        return secret

    def _next_line(self) -> str:
        # Not input(): with line editing, the arrow keys would recall what others typed.
        try:
            line = sys.stdin.readline() if self.typed else sys.stdin.readline(LONGEST_LINE + 1)
        except OSError:  # the terminal has gone
            line = ""
        self._lines_read += 1
        if not line:
            self.console.line()
            raise EndOfInput
        if len(line.removesuffix("\n")) > LONGEST_LINE:
            self.console.line()
            limit = f"a line of input has at most {LONGEST_LINE:,} characters"
            raise ParseError(f"{limit}, and line {self._lines_read:,} has more")
        return line.removeprefix("\ufeff").strip()
