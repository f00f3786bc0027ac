"""An option, such as the ante: what it means, and which values it takes."""

import re
import unicodedata
from dataclasses import dataclass, field, fields
from typing import Any

from .cards import quote

_NUMBER = re.compile(r"\$?\s*(-?(?:\d{1,30}|\d{1,3}(?:[,\u066c]\d{3}){1,9}))")


class SetupError(ValueError):
    """A name, a list of players or another choice that cannot be used."""


def typed_number(text: str) -> int | None:
    """A whole number as people type it: in any script's digits, with "$" or thousands marked."""
    found = _NUMBER.fullmatch(unicodedata.normalize("NFKC", text).strip())
    return int(re.sub("[,\u066c]", "", found[1])) if found else None


@dataclass(frozen=True)
class Option:
    label: str
    help: str
    values: tuple[Any, ...] | range
    default: Any = None
    """None, as in "no limit", is a value only of the options whose default it is."""
    stakes: str | None = None
    """The only stakes under which the option has an effect, if not both."""

    @property
    def optional(self) -> bool:
        return self.default is None

    @property
    def allowed(self) -> str:
        if isinstance(self.values, range):
            return f"a whole number from {self.values[0]} to {self.values[-1]:,}"
        *others, last = map(self.spell, self.values)
        return f"{', '.join(others)} or {last}"

    def check(self, name: str, value: object) -> None:
        if not self._allows(value):
            raise SetupError(f"{name} must be {self.allowed}, not {quote(value)}")

    def _allows(self, value: object) -> bool:
        if value is None:
            return self.optional
        if isinstance(self.values, range):
            return type(value) is int and value in self.values
        # True == 1 in Python, but a switch is not a number.
        return value in self.values and isinstance(value, bool) == isinstance(self.values[0], bool)

    def parse(self, text: str) -> Any:
        """The value that a person means by `text`, or a ValueError."""
        word = text.strip().lower()
        if self.optional and word in ("", "none"):
            return None
        if isinstance(self.values, range):
            if (number := typed_number(word)) is not None and number in self.values:
                return number
        else:
            for value in self.values:
                if word == self.spell(value):
                    return value
        raise ValueError(f"must be {self.allowed}, not {quote(text)}")

    @staticmethod
    def spell(value: object) -> str:
        """The text that `parse` reads as `value`."""
        return "" if value is None else str(value).lower()


def option(
    default: object, label: str, help: str, values: Any, *, stakes: str | None = None
) -> Any:
    """A dataclass field that people may set."""
    return field(default=default, metadata={"option": Option(label, help, values, default, stakes)})


def options_of(kind: Any) -> dict[str, Option]:
    """The fields of a dataclass that were made by `option`."""
    return {each.name: each.metadata["option"] for each in fields(kind) if each.metadata}
