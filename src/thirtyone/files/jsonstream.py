"""Reading a large JSON text a small value at a time.

Parsed whole, a text such as `[{},{},...]` takes thirty times its size in memory.
"""

import json
import re
from collections.abc import Iterator
from itertools import count

from thirtyone.engine import ParseError

_SPACE = re.compile(r"[ \t\n\r]*")
_LONGEST_TOKEN = len("-Infinity")


class JsonStream:
    def __init__(self, text: str, *, largest_value: int) -> None:
        self._text, self._at, self._largest = text, 0, largest_value

    def peek(self) -> str:
        """The next character that is not white space, or "" at the end."""
        if space := _SPACE.match(self._text, self._at):
            self._at = space.end()
        return self._text[self._at : self._at + 1]

    def value(self) -> object:
        """The next value, whole."""
        self.peek()
        window = self._text[self._at : self._at + self._largest]
        try:
            value, length = json.JSONDecoder().raw_decode(window)
        except json.JSONDecodeError as error:
            at_edge = error.pos > len(window) - _LONGEST_TOKEN or "Unterminated" in error.msg
            if at_edge and len(window) == self._largest:
                raise ParseError(
                    f"line {self._line()} starts a value of over {self._largest // 1000} KB, "
                    "which is more than any game takes"
                ) from None
            self._at += error.pos
            raise self._invalid(error.msg) from None
        except (ValueError, RecursionError):
            raise ParseError(f"line {self._line()} cannot be read as JSON") from None
        self._at += length
        return value

    def items(self, brackets: str = "[]") -> Iterator[int]:
        """Step into a list, and stop before each item for the caller to read it."""
        self._take(brackets[0])
        for place in count(1):
            if self.peek() == brackets[1]:
                break
            if place > 1:
                self._take(",")
            yield place
        self._take(brackets[1])

    def fields(self) -> Iterator[object]:
        """Step into an object, and give each name for the caller to read its value."""
        for _ in self.items("{}"):
            name = self.value()
            self._take(":")
            yield name

    def end(self) -> None:
        if self.peek():
            raise self._invalid("Extra data")

    def _take(self, mark: str) -> None:
        if self.peek() != mark:
            raise self._invalid(f"Expecting {mark!r}")
        self._at += 1

    def _invalid(self, cause: str) -> ParseError:
        return ParseError(f"line {self._line()} is not valid JSON: {cause}")

    def _line(self) -> int:
        return self._text.count("\n", 0, self._at) + 1
