"""The standard streams, in whatever state the shell hands them over."""

import errno
import io
import json
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

_CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.EFBIG: "the output is larger than the limit on a file's size",
    errno.EBADF: "the output is closed",
}


def prepare() -> None:
    """Make every failure to write an OSError, and no character unwritable."""
    # ruff: disable[SIM115, PTH123]  # these files stay open as long as the process
    sys.stdin = sys.stdin or open(os.devnull)
    sys.stderr = sys.stderr or open(os.devnull, "w")
    if (out := sys.stdout) is None:
        raise OSError(errno.EBADF, os.strerror(errno.EBADF))
    if isinstance(getattr(out, "buffer", None), io.FileIO) and out.fileno() == 1:
        # Unbuffered, as under PYTHONUNBUFFERED, Python drops the rest of a partial write.
        sys.stdout = open(out.fileno(), "w", buffering=1, encoding=out.encoding, closefd=False)
    # ruff: enable[SIM115, PTH123]
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace", newline=None)


def detect_input_encoding() -> None:
    """For a script, before it is read. Notepad and PowerShell may have saved it as UTF-16."""
    stdin = sys.stdin
    if isinstance(stdin, io.TextIOWrapper) and isinstance(stdin.buffer, io.BufferedReader):
        stdin.reconfigure(encoding=json.detect_encoding(stdin.buffer.peek(4)), errors="replace")


@contextmanager
def input_so_far() -> Iterator[None]:
    """Standard input ends, for now, with what has been sent."""
    with ExitStack() as stack:
        with suppress(OSError, AttributeError):  # It is no pipe, or this is Windows before 3.12.
            os.set_blocking(sys.stdin.fileno(), False)
            stack.callback(os.set_blocking, sys.stdin.fileno(), True)
        yield


def reader_has_gone(error: OSError) -> bool:
    """Whether `error` is that of a closed pipe, which Windows reports as an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or on_windows


def cause(error: OSError) -> str:
    why = _CAUSES.get(error.errno or 0) or error.strerror or str(error)
    return f"{error.filename}: {why}" if error.filename else why


def abandon(stream: object) -> None:
    """Drop what a stream could not write; Python would try again as it exits, and complain."""
    if isinstance(stream, io.TextIOWrapper):
        with suppress(OSError), open(os.devnull, "w") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), stream.fileno())
