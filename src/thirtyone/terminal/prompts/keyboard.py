"""Lines in and lines out, for a person at a terminal or a script in a pipe."""

import re
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from rich.console import Group, RenderableType
from rich.control import Control
from rich.rule import Rule
from rich.segment import ControlType
from rich.text import Text

from thirtyone.engine import IllegalMove, ParseError, SetupError, printable, quote
from thirtyone.table import Refused
from thirtyone.terminal.console import Output
from thirtyone.terminal.streams import detect_input_encoding, input_so_far

T = TypeVar("T")

LONGEST_LINE = 100_000
_LONGEST_ECHO = 60
_QUIT = ("quit", "exit")
_ERASE_LINE = (ControlType.ERASE_IN_LINE, 2)
_RED_CARD = re.compile(r"\b(?:10|[2-9AJQK])(?:[♥♦]|[HD]\b)")


class Leave(Exception):
    """The players have quit."""


class EndOfInput(Leave):
    """Ctrl-D, or the end of a pipe."""


class BadLine(Exception):
    """A script's line cannot be used. To go on would give the next line to the wrong player."""


class Keyboard:
    def __init__(self, ascii: bool) -> None:
        self.console = console = Output(ascii)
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
                line.highlight_regex(_RED_CARD, "red")
        if shown:
            self.console.print(Group(*shown))

    def rule(self, title: str) -> None:
        self.say("", Rule(Text(title, "bold"), align="left", style="dim"))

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
        """What `understand` makes of the answer. If it refuses, only a person is asked again."""
        while True:
            answer = (read or self.read)(prompt)
            try:
                return understand(answer)
            except (ParseError, IllegalMove, SetupError, Refused) as error:
                if not self.typed:
                    where = f"line {self._lines_read:,}, {quote(answer)}"
                    raise BadLine(f"{where}, is refused: {error}") from None
                self.say(f"Sorry, {error}", style="yellow")

    def read(self, prompt: str, *, warning: str = "") -> str:
        shown = Text.assemble((warning, "yellow"), (prompt, "bold cyan"), " ")
        self.console.print(shown, end="", soft_wrap=True)
        if (answer := self._next_answer()) is None:
            self.console.line()
            raise EndOfInput
        if not self.typed:
            self.console.print(printable(answer[:_LONGEST_ECHO]), soft_wrap=True)
        if answer.lower() in _QUIT:
            raise Leave
        return answer

    def left_over(self) -> str | None:
        """A sentence on the first line of a script that has not been read, if there is one."""
        with input_so_far():  # A program that plays through a pipe may be waiting for us to end.
            line = self._next_answer()
        if line is None or line.lower() in _QUIT:
            return None
        return f"Play was over before line {self._lines_read:,}, {quote(line)}; it is left over."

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

    def _next_answer(self) -> str | None:
        """None once the input has ended. A script's blank lines and comments are passed over."""
        # Not input(): with line editing, the arrow keys would recall what others typed.
        with suppress(OSError):  # the terminal has gone
            if not (self.typed or self._lines_read):
                detect_input_encoding()
            while line := sys.stdin.readline(LONGEST_LINE + 1):
                self._lines_read += 1
                if len(line.removesuffix("\n")) > LONGEST_LINE:
                    limit = f"a line of input has at most {LONGEST_LINE:,} characters"
                    raise ParseError(f"{limit}, and line {self._lines_read:,} has more")
                line = line.strip()
                if self.typed or (line := line.partition("#")[0].strip()):
                    return line
        return None
