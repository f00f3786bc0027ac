"""Whose each file is, by the names that course sites and people give them."""

import re
import unicodedata
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

from thirtyone.engine import SetupError

from .sources import has_bot
from .unpacking import CLASS, Allowance, Unusable, is_clutter, text_of, unzip

Files = dict[str, Path]
"""A student's files and folders, by the names that the student gave them."""

_MOODLE = re.compile(r"(.+)_(\d+)_assignsubmission_(?:file|onlinetext)_?(.*)")
_CANVAS = re.compile(
    r"([^_]+(?:_[^\W\d]+)*?)_(?:LATE_)?(\d\d+)_(?:\d+_|(?=text\.|link\.))(.+)", re.I
)
_SENT_AGAIN = re.compile(r"-\d+(?=\.\w+$)")
"""Canvas renames helpers.py to helpers-1.py when it is handed in a second time."""
_IMPORT = re.compile(r"^[ \t]*(?:from[ \t]+(?:\w+)|import[ \t][^#\n]*)", re.MULTILINE)
_ENDING = re.compile(r"(\.py|\.tar)?\.\w+$", re.IGNORECASE)


class _Label(NamedTuple):
    """What the name of a file or folder says."""

    student: str
    number: str
    """The course site's for the student, or ""."""
    file: str


def open_class(path: Path, scratch: Path) -> Path:
    """The folder that holds the students' files. A zip is unpacked into `scratch`."""
    zipped = path.is_file()
    if zipped:
        try:
            unzip(path, scratch, Allowance(*CLASS))
        except Unusable as error:
            raise SetupError(str(error)) from None
        path = scratch
    match _contents(path):
        case [inner] if inner.is_dir() and not _label(inner).number:
            # It wraps the class, unless it is the folder of the only student.
            within = _contents(inner)
            is_a_student = not zipped or any(each.name == "bot.py" for each in within)
            if not is_a_student or any(_label(each).number for each in within):
                return inner
    return path


def files_by_student(folder: Path, ignore: Path | None) -> dict[str, Files]:
    paths = [path for path in _contents(folder) if path != ignore]
    helpers = _helpers(paths)
    imported = {path for files in helpers.values() for path in files.values()}
    found: defaultdict[tuple[str, str], Files] = defaultdict(dict)
    for path in paths:
        if path not in imported:
            student, number, _ = _label(path)
            found[student, number] |= helpers.get(path, {})
            _add(found[student, number], path)
    namesakes = Counter(student for student, _ in found)
    return {
        f"{student} ({number})" if number and namesakes[student] > 1 else student: files
        for (student, number), files in found.items()
    }


def files_of_one(path: Path) -> tuple[str, Files]:
    """A student's name and files: `path`, and those beside it that a tournament would add."""
    label = _label(path)
    files: Files = {}
    if label.number:
        for each in _contents(path.parent):
            if _label(each).number == label.number:
                _add(files, each)
        return label.student, files
    if path.is_file():
        files = _helpers(_contents(path.parent)).get(path, {})
    return label.student, files | {path.name or "files": path}


def printable(text: str) -> str:
    letters = unicodedata.normalize("NFC", text)
    return "".join(letter if letter.isprintable() else " " for letter in letters)


def _contents(folder: Path) -> list[Path]:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise SetupError(f"cannot read the folder {folder}: {error.strerror}") from None
    return [path for path in paths if not (is_clutter(path.name) or path.name.startswith("__"))]


def _label(path: Path) -> _Label:
    if named := _MOODLE.fullmatch(path.name):
        return _Label(printable(named[1]), named[2], named[3] or "files")
    if path.is_dir():
        return _Label(printable(path.name), "", path.name)
    if named := _CANVAS.fullmatch(path.name):
        return _Label(printable(named[1]), named[2], _SENT_AGAIN.sub("", named[3]))
    return _Label(printable(_ENDING.sub("", path.name)), "", path.name)


def _add(files: Files, path: Path) -> None:
    """Two files that the student gave one name both keep the course site's."""
    name = _label(path).file.lstrip(".") or path.name  # ".." would lead out of the scratch folder
    if earlier := files.pop(name, None):
        files |= {earlier.name: earlier, path.name: path}
    else:
        files[name] = path


def _helpers(paths: list[Path]) -> dict[Path, Files]:
    """For each Python file that bears no course site's name, those beside it that it imports.

    One that holds a bot is a rival, and is left out.
    """
    named = [path for path in paths if path.name.lower().endswith((".py", ".py.txt"))]
    loose = [path for path in named if path.is_file() and not _label(path).number]
    modules = {path.name.partition(".")[0]: path for path in loose if not has_bot(path)}
    helpers = {}
    for path in loose:
        used = [path]
        for each in used:
            words = re.findall(r"\w+", " ".join(_IMPORT.findall(text_of(each))))
            used += {modules[word] for word in words if word in modules}.difference(used)
        helpers[path] = {each.name: each for each in used[1:]}
    return helpers
