"""Reading the small text files that people write, whichever editor saved them."""

import codecs
import re
from pathlib import Path

from thirtyone.engine import ParseError

LARGEST = 1024 * 1024

_MARKED = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it starts with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")


def read_text(path: str | Path) -> str:
    """The text of a file, or a ParseError with the cause, for the caller to name the file."""
    try:
        with Path(path).expanduser().open("rb") as file:
            return decode(file.read(LARGEST + 1))
    except ParseError:
        raise
    except OSError as error:
        raise ParseError(f"cannot be read: {error.strerror}") from None
    except (ValueError, RuntimeError):  # a null character; the home folder of no such user
        raise ParseError("cannot be read: no file has such a name") from None


def decode(data: bytes | str) -> str:
    """`data` as text whose lines end in a line feed."""
    if len(data) > LARGEST:
        raise ParseError("is larger than 1 MB")
    text = data if isinstance(data, str) else _decode(data)
    text = text.removesuffix("\x1a")  # the end-of-file mark of DOS tools
    if _CONTROL.search(text):
        raise ParseError("is a binary file, not text; save it as plain text in UTF-8")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKED:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
