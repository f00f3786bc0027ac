"""From what a class handed in to one entrant for each student. No student's code is run here.

`sites` reads the course sites' names for files, `students` says whose each file is, `unpacking`
copies a student's files to a scratch folder, and `sources` finds the bot among them.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from thirtyone.bots import make_bot
from thirtyone.engine import SetupError, printable

from .sources import find_bot, relative
from .students import Submission, submission_of, submissions, unwrapped
from .unpacking import CLASS, SUBMISSION, Unpacker, Unusable

ENTRANTS = range(2, 1001)


class Entrant(NamedTuple):
    name: str
    kind: str = ""
    """One of our bots, or the path of a student's."""
    folder: Path | None = None
    """The copy of a student's files."""
    problem: str | None = None
    """Why there is no bot to enter."""
    files: tuple[str, ...] = ()
    """The names of the bot's file, and then of any others that hold a different bot."""
    id: str | None = None
    late: bool | None = None
    resubmitted: bool = False


def find_entrants(
    path: Path,
    scratch: Path,
    ours: Iterable[str] = (),
    ignore: Path | None = None,
    encoding: str | None = None,
) -> list[Entrant]:
    """The students in a folder or a zip, and those of `ours`, by name."""
    if zipped := path.is_file():
        Unpacker(*CLASS, encoding).unzip(path, scratch / "class")
    students = submissions(unwrapped(scratch / "class" if zipped else path, zipped=zipped), ignore)
    entrants = []
    for level in dict.fromkeys(level.lower() for level in ours):
        make_bot(level)  # which refuses a name that is not ours
        entrants.append(Entrant(f"{level} (built in)" if level in students else level, level))
    if (total := len(students) + len(entrants)) not in ENTRANTS:
        raise SetupError(
            f"a tournament has {ENTRANTS[0]} to {ENTRANTS[-1]:,} entrants, not {total:,}; "
            f"each is a file, a folder or a zip in {path}, or is added with --with"
        )
    for number, (name, submission) in enumerate(students.items()):
        entrants.append(_enter(name, submission, scratch / str(number), encoding))
    return sorted(entrants)


def one_entrant(path: Path, scratch: Path) -> Entrant:
    """One student's file, folder or zip."""
    if not path.exists():
        raise SetupError(f"there is no file or folder {path}")
    submission = submission_of(path)
    return _enter(printable(submission.label.student), submission, scratch / "0", None)


def _enter(name: str, submission: Submission, folder: Path, encoding: str | None) -> Entrant:
    label, files, again = submission
    entrant = Entrant(name, folder=folder, id=label.id or None, late=label.late, resubmitted=again)
    unpacker = Unpacker(*SUBMISSION, encoding)
    try:
        bots = find_bot(unpacker.copy(files, folder))
    except Unusable as error:
        cause = [*unpacker.bad_zips, error][0]
        return entrant._replace(problem=printable(f"could not be entered: {cause}"))
    return entrant._replace(kind=str(bots[0]), files=tuple(map(printable, relative(bots))))
