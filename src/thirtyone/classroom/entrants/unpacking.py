"""Copies what was handed in to a scratch folder, within limits, and opens its zips."""

import os
import shutil
import sys
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from errno import EEXIST, EILSEQ, EINVAL, EISDIR, ENAMETOOLONG, ENOTDIR
from importlib.util import decode_source
from pathlib import Path
from tempfile import gettempdir

from thirtyone.engine import ParseError, SetupError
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
_BAD_NAME = EEXIST, EILSEQ, EINVAL, EISDIR, ENAMETOOLONG, ENOTDIR
CODE_PAGES = {"cp850": "", "cp852": "cs hr hu pl ro sk sl", "cp866": "be bg ru uk", "cp857": "tr"}
CODE_PAGES |= {"cp737": "el", "cp932": "ja", "cp936": "zh", "cp949": "ko", "cp950": "", "cp437": ""}
"""In which Windows writes the names in a zip, with the languages that we take each for."""


class Unusable(SetupError):
    """Why what was handed in gives no bot."""


def is_clutter(name: str) -> bool:
    """Whether it was put there by an editor, a virtual environment or the system."""
    return name.startswith(".") or name.lower() in _CLUTTER


def text_of(file: Path) -> str:
    """Enough of a source file to search it for words, in UTF-8, UTF-16 or a Windows code page."""
    with file.open("rb") as opened:
        return opened.read(LARGEST_READ).replace(b"\0", b"").decode("latin-1")


class Unpacker:
    def __init__(self, most_files: int, most_megabytes: int, encoding: str | None) -> None:
        """`encoding` is for names in a zip that are not UTF-8."""
        self._most_files, self._most_megabytes = most_files, most_megabytes
        self._encoding = encoding or _windows_code_page()
        self._files = self._size = 0
        self.bad_zips: list[Unusable] = []
        """Why any zip stays shut, which matters only if no bot is found."""

    def copy(self, files: Mapping[str, Path], folder: Path) -> list[Path]:
        """Fill `folder`, and list it."""
        for name, path in files.items():
            with _blaming(name):
                for file in _files_in(path):
                    self._spend("the submission", 1, file.stat().st_size)
                    copy = folder / name / file.relative_to(path)
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(file, copy)
        tried: set[Path] = set()
        for _ in range(DEEPEST_ZIP):
            for file in sorted(set(_files_in(folder)) - tried):
                tried.add(file)
                try:
                    if file.suffix.lower() == ".zip":
                        self.unzip(file, file.with_name(file.name + UNPACKED))
                except Unusable as error:
                    shutil.rmtree(file.with_name(file.name + UNPACKED), ignore_errors=True)
                    self.bad_zips.append(error)
        return [_made_importable(file) for file in list(_files_in(folder))]

    def unzip(self, path: Path, folder: Path) -> None:
        """`zipfile` writes only inside `folder`, makes no links, and stops at each stated size."""
        with _blaming(path.name), zipfile.ZipFile(path) as archive:
            members = [each for each in archive.infolist() if self._is_wanted(each)]
            self._spend(path.name, len(members), sum(each.file_size for each in members))
            for each in members:
                if each.flag_bits & _ENCRYPTED:
                    raise Unusable(f"{path.name} has a password")
                # The other methods unpack without limit in memory, whatever size is stated.
                if each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise Unusable(f"{path.name} is compressed by another method than Deflate")
            folder.mkdir(parents=True)
            archive.extractall(folder, members)

    def _spend(self, what: str, files: int, size: int) -> None:
        if self._files + files > self._most_files:
            raise Unusable(f"{what} holds more than {self._most_files:,} files")
        if self._size + size > self._most_megabytes * MB:
            raise Unusable(f"{what} holds more than {self._most_megabytes:,} MB")
        self._files, self._size = self._files + files, self._size + size

    def _is_wanted(self, member: zipfile.ZipInfo) -> bool:
        """This also mends its name: macOS does not mark UTF-8, and PowerShell has backslashes."""
        for encoding in () if member.flag_bits & _NAMES_ARE_UTF_8 else ("utf-8", self._encoding):
            with suppress(UnicodeError):
                member.filename = member.filename.encode("cp437").decode(encoding)
                break
        member.filename = member.filename.replace("\\", "/")
        parts = [part for part in member.filename.split("/") if part not in ("", ".", "..")]
        return bool(parts) and not any(map(is_clutter, parts))


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    """Unusable for what is wrong with the work. Anything else, such as a full disk, stops all."""
    try:
        yield
    except Unusable:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError):
        raise Unusable(f"{name} is no zip, or is damaged") from None
    except OSError as error:
        if error.errno not in _BAD_NAME:
            raise SetupError(f"cannot copy {name} to {gettempdir()}: {error.strerror}") from None
        raise Unusable(f"{name} cannot be unpacked: {error.strerror}") from None


def _windows_code_page() -> str:
    if sys.platform == "win32":
        return "oem"
    language = (os.environ.get("LANG") or "en")[:2]
    return next((page for page, its in CODE_PAGES.items() if language in its.split()), "cp850")


def _files_in(path: Path) -> Iterator[Path]:
    if path.is_file():
        yield path
    for parent, folders, names in os.walk(path):
        folders[:] = sorted(name for name in folders if not is_clutter(name))
        files = (Path(parent, name) for name in sorted(names) if not is_clutter(name))
        # A link could hand a bot one of the teacher's files.
        yield from (file for file in files if file.is_file() and not file.is_symlink())


def _made_importable(file: Path) -> Path:
    """Undo what Notepad does to Python: a .txt at the end, and an encoding other than UTF-8."""
    name = file.name[: -len(".txt")] if file.name.lower().endswith(".py.txt") else file.name
    if not name.lower().endswith(".py"):
        return file
    if not (source := file.with_name(f"{name[:-3]}.py")).exists():
        file = file.rename(source)
    try:
        decode_source(file.read_bytes())
    except (SyntaxError, UnicodeError):
        with suppress(ParseError):  # It is no text, as Python will say.
            file.write_text(read_text(file), encoding="utf-8")
    return file
