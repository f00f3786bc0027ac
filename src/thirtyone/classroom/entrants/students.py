"""Whose each file is, and which of a student's files count."""

import re
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

from thirtyone.engine import SetupError, printable

from .sites import SITES_OWN, Label, labels
from .sources import has_bot
from .unpacking import is_clutter, text_of

_IMPORT = re.compile(r"^[ \t]*(?:from[ \t]+\w+|import[ \t][^#\n]*)", re.MULTILINE)
_ENDING = re.compile(r"(\.py|\.tar)?\.\w+$", re.IGNORECASE)


class Submission(NamedTuple):
    label: Label
    """That of the latest file."""
    files: dict[str, Path]
    """Files and folders, by the names that the student gave them."""
    resubmitted: bool = False


def unwrapped(folder: Path, *, zipped: bool) -> Path:
    """The folder within, if that wraps the class and is not the only student's."""
    match _contents(folder):
        case [inner] if inner.is_dir() and not any(labels([inner])):
            is_a_student = not zipped or (inner / "bot.py").exists()
            if not is_a_student or any(labels(_contents(inner))):
                return inner
    return folder


def submissions(folder: Path, ignore: Path | None) -> dict[str, Submission]:
    """By the students' names, to which namesakes have their ids added."""
    found = [_latest(each) for each in _by_student([p for p in _contents(folder) if p != ignore])]
    namesakes, named = Counter(printable(each.label.student) for each in found), {}
    for each in found:
        name, number = printable(each.label.student), printable(each.label.id)
        named[f"{name} ({number})" if number and namesakes[name] > 1 else name] = each
    return named


def submission_of(path: Path) -> Submission:
    """`path`, and the files beside it that a tournament would add."""
    if any(labels([path])):
        students = _by_student(_contents(path.parent))
        return next(_latest(each) for each in students if any(path == file for _, file in each))
    label, beside = _plain_label(path), _contents(path.parent) if path.is_file() else []
    return _latest([(label, path), *_helpers(label, path, beside)])


def _contents(folder: Path) -> list[Path]:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise SetupError(f"cannot read the folder {folder}: {error.strerror}") from None
    return [path for path in paths if not is_clutter(path.name)]


def _by_student(paths: list[Path]) -> list[list[tuple[Label, Path]]]:
    found = list(labels(paths))
    taken = {path for _, path in found}
    loose = [p for p in paths if p not in taken and p.name not in (*SITES_OWN, "__init__.py")]
    helpers = [each for path in loose for each in _helpers(_plain_label(path), path, loose)]
    taken = {path for _, path in helpers}
    found += [(_plain_label(path), path) for path in loose if path not in taken] + helpers
    students = defaultdict[tuple[str, str], list[tuple[Label, Path]]](list)
    for label, path in found:
        students[printable(label.student), label.id].append((label, path))
    return [each for each in students.values() if any(path not in taken for _, path in each)]


def _plain_label(path: Path) -> Label:
    """For a file or folder that is named for its student."""
    return Label(path.name if path.is_dir() else _ENDING.sub("", path.name), "", path.name)


def _helpers(label: Label, path: Path, beside: list[Path]) -> list[tuple[Label, Path]]:
    """The files `beside` it that a file imports. One that holds a bot is a rival, and left out."""
    modules = {each.name.partition(".")[0]: each for each in beside if ".py" in each.suffixes}
    used = [path] if path.is_file() and ".py" in path.name.lower() else []
    for each in used:
        words = re.findall(r"\w+", " ".join(_IMPORT.findall(text_of(each))))
        files = {modules[word] for word in words if word in modules}.difference(used)
        used += [file for file in files if file.is_file() and not has_bot(file)]
    return [(label._replace(file=each.name), each) for each in used[1:]]


def _latest(labelled: list[tuple[Label, Path]]) -> Submission:
    """A later file replaces one of its name, and a later submission's bot any earlier bot."""
    labelled = sorted(labelled, key=lambda each: (each[0].attempt, each[0].number))
    entries = []
    for label, path in labelled:
        if label.file:  # With its dots, ".." would lead out of the scratch folder.
            entries.append((label.attempt, label.file.lstrip(".") or path.name, path))
        elif path.is_dir():
            own = [each for each in _contents(path) if not each.is_symlink()]
            entries += [(label.attempt, each.name, each) for each in own]
    bots = {path: attempt for attempt, _, path in entries if _may_hold_a_bot(path)}
    latest = max(bots.values(), default=())
    files = {name: path for _, name, path in entries if bots.get(path, latest) == latest}
    return Submission(labelled[-1][0], files, resubmitted=len(files) < len(entries))


def _may_hold_a_bot(path: Path) -> bool:
    name = path.name.lower()
    return path.is_dir() or name.endswith(".zip") or (".py" in name and has_bot(path))
