"""Reading the text files that people bring, whichever editor saved them."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from thirtyone.engine import ParseError

MB = 1024 * 1024

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")


@contextmanager
def errors_at(place: str, advice: str = "") -> Iterator[None]:
    """Turn a ValueError into a ParseError that says where it is, such as in a file or a line."""
    try:
        yield
    except ValueError as error:
        raise ParseError(f"{place}: {error}{advice}") from None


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


def decode(data: bytes | str) -> str:
    """`data` as text whose lines end in a line feed. What is not Unicode is Windows-1252."""
    try:
        text = data if isinstance(data, str) else data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        text = error.object.decode("cp1252", "replace")
    text = text.removesuffix("\x1a")  # the end-of-file mark of DOS tools
    if _CONTROL.search(text):
        raise ParseError("this is a binary file, not text; save it as plain text in UTF-8")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
