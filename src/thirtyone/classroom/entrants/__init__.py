"""From what a class handed in to one entrant for each student.

`students` says whose each file is, `unpacking` copies a student's files to a scratch folder, and
`sources` finds the bot among them. No student's code is run here.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from thirtyone.bots import is_own, make_bot
from thirtyone.engine import SetupError

from .sources import find_bot, fingerprint, relative
from .students import Files, files_by_student, files_of_one, open_class, printable
from .unpacking import Unusable, copy_submission

ENTRANTS = range(2, 1001)


class Entrant(NamedTuple):
    name: str
    kind: str = ""
    """One of our bots, or "path/to/bot.py:", which leaves the class to be found."""
    problem: str | None = None
    """Why there is no bot to enter."""
    files: tuple[str, ...] = ()
    """The names of the bot's file, and then of any others that hold a different bot."""
    fingerprint: str | None = None
    """The same for bots that differ only in comments and layout."""

    @property
    def built_in(self) -> bool:
        return not (self.problem or is_own(self.kind))


def find_entrants(
    path: Path, scratch: Path, ours: Iterable[str] = (), *, ignore: Path | None = None
) -> list[Entrant]:
    """The students in a folder or a zip, and those of `ours`, by name."""
    students = files_by_student(open_class(path, scratch / "class"), ignore)
    built_in = []
    for level in dict.fromkeys(level.lower() for level in ours):
        make_bot(level)  # which refuses a name that is not ours
        built_in.append(Entrant(f"{level} (built in)" if level in students else level, level))
    if (total := len(students) + len(built_in)) not in ENTRANTS:
        raise SetupError(
            f"a tournament has {ENTRANTS[0]} to {ENTRANTS[-1]:,} entrants, not {total:,}; "
            f"each is a file, a folder or a zip in {path}, or is added with --with"
        )
    entrants = [
        _enter(name, files, scratch / str(number))
        for number, (name, files) in enumerate(students.items())
    ]
    return sorted(entrants + built_in)


def one_entrant(path: Path, scratch: Path) -> Entrant:
    """One student's file, folder or zip."""
    if not path.exists():
        raise SetupError(f"there is no file or folder {path}")
    return _enter(*files_of_one(path), scratch)


def _enter(name: str, files: Files, folder: Path) -> Entrant:
    bad_zips = []
    try:
        bad_zips = copy_submission(files, folder)
        copies = sorted(path for path in folder.rglob("*") if path.is_file())
        bots = find_bot(copies)
    except Unusable as error:
        return Entrant(name, problem=printable(f"could not be entered: {[*bad_zips, error][0]}"))
    names = tuple(map(printable, relative(bots)))
    return Entrant(name, f"{bots[0]}:", files=names, fingerprint=fingerprint(copies))
