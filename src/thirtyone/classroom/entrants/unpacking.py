"""Copies what was handed in to a scratch folder, within limits, and opens its zips."""

import os
import shutil
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import decode_source
from pathlib import Path

from thirtyone.engine import ParseError
from thirtyone.files.text import MB, read_text

SUBMISSION = 2_000, 200
CLASS = 50_000, 2_000
"""The most files and megabytes, once unpacked."""
LARGEST_READ = 20 * MB
DEEPEST_ZIP = 2
"""A student's zip may hold a zip, but one within that is left shut."""
UNPACKED = ".unpacked"
"""The folder for a zip's files has its name and this."""

_CLUTTER = {"__macosx", "__pycache__", "desktop.ini", "thumbs.db", "venv", "site-packages"}
_NAMES_ARE_UTF_8 = 0x800
_ENCRYPTED = 0x1


class Unusable(Exception):
    """Why what was handed in gives no bot."""


@dataclass
class Allowance:
    most_files: int
    most_megabytes: int
    files: int = 0
    size: int = 0

    def spend(self, what: str, files: int, size: int) -> None:
        if self.files + files > self.most_files:
            raise Unusable(f"{what} holds more than {self.most_files:,} files")
        if self.size + size > self.most_megabytes * MB:
            raise Unusable(f"{what} holds more than {self.most_megabytes:,} MB")
        self.files, self.size = self.files + files, self.size + size


def is_clutter(name: str) -> bool:
    """Whether it was put there by an editor, a virtual environment or the system."""
    return name.startswith(".") or name.lower() in _CLUTTER


def text_of(file: Path) -> str:
    """Enough of a source file to search it for words, in UTF-8, UTF-16 or a Windows code page."""
    with file.open("rb") as opened:
        return opened.read(LARGEST_READ).replace(b"\0", b"").decode("latin-1")


def copy_submission(files: Mapping[str, Path], folder: Path) -> list[Unusable]:
    """Fill `folder`, and say why any zip stays shut. That matters only if no bot is found."""
    allowance, bad_zips = Allowance(*SUBMISSION), []
    try:
        copies = {}
        for name, path in files.items():
            for file in _files_in(path):
                allowance.spend("the submission", 1, file.stat().st_size)
                copies[folder / name / file.relative_to(path)] = file
        for copy, file in copies.items():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, copy)
        tried: set[Path] = set()
        for _ in range(DEEPEST_ZIP):
            for file in sorted(set(folder.rglob("*.[zZ][iI][pP]")) - tried):
                tried.add(file)
                try:
                    unzip(file, file.with_name(file.name + UNPACKED), allowance)
                except Unusable as error:
                    bad_zips.append(error)
        for file in list(_files_in(folder)):
            _make_importable(file)
    except OSError as error:
        name = Path(error.filename or "a file").name
        raise Unusable(f"{name} cannot be copied: {error.strerror}") from None
    return bad_zips


def unzip(path: Path, folder: Path, allowance: Allowance) -> None:
    """`zipfile` writes only inside `folder`, makes no links, and stops at each stated size."""
    try:
        with zipfile.ZipFile(path) as archive:
            members = [each for each in archive.infolist() if _is_wanted(each)]
            allowance.spend(path.name, len(members), sum(each.file_size for each in members))
            for each in members:
                if each.flag_bits & _ENCRYPTED:
                    raise Unusable(f"{path.name} has a password")
                # The other methods unpack without limit in memory, whatever size is stated.
                if each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise Unusable(f"{path.name} is compressed by another method than Deflate")
            folder.mkdir(parents=True)
            archive.extractall(folder, members)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError):
        shutil.rmtree(folder, ignore_errors=True)
        raise Unusable(f"{path.name} is no zip, or is damaged") from None
    except OSError as error:
        shutil.rmtree(folder, ignore_errors=True)
        raise Unusable(f"{path.name} cannot be unpacked: {error.strerror}") from None


def _is_wanted(member: zipfile.ZipInfo) -> bool:
    """This also mends its name: macOS does not mark UTF-8, and PowerShell writes backslashes."""
    if not member.flag_bits & _NAMES_ARE_UTF_8:
        with suppress(UnicodeError):
            member.filename = member.filename.encode("cp437").decode()
    member.filename = member.filename.replace("\\", "/")
    parts = [part for part in member.filename.split("/") if part not in ("", ".", "..")]
    return bool(parts) and not any(map(is_clutter, parts))


def _files_in(path: Path) -> Iterator[Path]:
    if path.is_file():
        yield path
    for parent, folders, names in os.walk(path):
        folders[:] = sorted(name for name in folders if not is_clutter(name))
        files = (Path(parent, name) for name in sorted(names) if not is_clutter(name))
        yield from filter(Path.is_file, files)


def _make_importable(file: Path) -> None:
    """Undo what Notepad does to Python: a .txt at the end, and an encoding other than UTF-8."""
    name = file.name[: -len(".txt")] if file.name.lower().endswith(".py.txt") else file.name
    if not name.lower().endswith(".py"):
        return
    if not (source := file.with_name(f"{name[:-3]}.py")).exists():
        file = file.rename(source)
    try:
        decode_source(file.read_bytes())
    except (SyntaxError, UnicodeError):
        with suppress(ParseError):  # It is no text, as Python will say.
            text = read_text(file)
            file.unlink()  # It may be read-only.
            file.write_text(text, encoding="utf-8")
