"""Reading the text files that people bring, whichever editor saved them."""

import re
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from thirtyone.engine import ParseError

MB = 1024 * 1024
ENCODINGS = ("utf_8", "utf_16", "utf_32", "cp1252", "latin_1")

_ANY_MESS = 1000.0  # the library takes rows of suit signs for a mess, and would give up
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")


def read_bytes(path: str | Path, largest: int = MB) -> bytes:
    """A file's bytes, or a ParseError with the cause, for the caller to name the file."""
    try:
        with Path(path).expanduser().open("rb") as file:
            # One read would set `largest` bytes aside, however small the file.
            data = b"".join(islice(iter(lambda: file.read(MB), b""), largest // MB + 1))
    except OSError as error:
        raise ParseError(f"cannot be read: {error.strerror}") from None
    except (ValueError, RuntimeError):  # a null character; the home folder of no such user
        raise ParseError("cannot be read: no file has such a name") from None
    if len(data) > largest:
        raise ParseError(f"is larger than {largest // MB} MB")
    return data


def read_text(path: str | Path) -> str:
    """The text of a small file, or a ParseError as from `read_bytes`."""
    return decode(read_bytes(path))


def decode(data: bytes | str, encodings: Sequence[str] = ENCODINGS) -> str:
    """`data` as text whose lines end in a line feed."""
    text = data if isinstance(data, str) else _text_of(data, encodings)
    text = text.removesuffix("\x1a")  # the end-of-file mark of DOS tools
    if _CONTROL.search(text):
        raise _binary()
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _text_of(data: bytes, encodings: Sequence[str]) -> str:
    from charset_normalizer import from_bytes

    matches = from_bytes(
        data, cp_isolation=list(encodings), threshold=_ANY_MESS, preemptive_behaviour=False
    )
    if not matches:
        raise _binary()
    # A file of one card is too short to be judged by its looks, and UTF-8 is no accident.
    return str(min(matches, key=lambda match: match.encoding != "utf_8" or b"\0" in data))


def _binary() -> ParseError:
    return ParseError("is a binary file, not text; save it as plain text in UTF-8")
