"""A tournament as static pages: the league for the teacher, and one for each student."""

import re
from collections import Counter
from collections.abc import Generator
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile

from thirtyone.arena import results
from thirtyone.arena.pool import in_order
from thirtyone.classroom import wording
from thirtyone.classroom.batch import STRIKES
from thirtyone.classroom.check import Check
from thirtyone.classroom.entrants.unpacking import is_clutter, text_of
from thirtyone.classroom.league import Row
from thirtyone.classroom.tournament import Tournament
from thirtyone.engine import SetupError
from thirtyone.files import recordfile
from thirtyone.files.record import GameRecord
from thirtyone.words import narration
from thirtyone.words.rules import rules_in_force

from .analysis import SAMPLE_SIZE, analyse

__all__ = ["INDEX", "SAMPLE_SIZE", "STUDENTS", "page_names", "prepare", "write"]

INDEX = "index.html"
STUDENTS = "students"
LARGEST_CROSS_TABLE = 200
_STUDENTS_FILE = re.compile(r".+_bot\d*(\.html|-(fault|game)-\d+\.json)")
_TITLE = "<title>Thirty-One tournament</title>"


def prepare(folder: Path) -> None:
    """Find out before any game is played whether the report could be written."""
    try:
        _earlier_report(folder)
        (folder / STUDENTS).mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise SetupError(f"cannot write the report in {folder}: {error.strerror}") from None


def _earlier_report(folder: Path) -> list[Path]:
    """Its files, or SetupError if the folder holds anything else."""
    paths = [*folder.glob("*"), *folder.glob(f"{STUDENTS}/*")]
    files = [path for path in paths if path != folder / STUDENTS and not is_clutter(path.name)]
    for file in files:
        is_index = file == folder / INDEX and _TITLE in text_of(file)
        if not (is_index or (file.parent != folder and _STUDENTS_FILE.fullmatch(file.name))):
            raise SetupError(f"{file} is no part of a report; give --report a folder of its own")
    return files


def write(
    tournament: Tournament, rows: list[Row], folder: Path, jobs: int
) -> Generator[int, None, None]:
    """Write the teacher's page and then the students', yielding how many of those are done."""
    from jinja2 import Environment, PackageLoader, StrictUndefined

    pages = Environment(
        loader=PackageLoader(__name__, "pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.globals |= {"wording": wording, "words": narration, "results": results}
    pages.globals |= {"tournament": tournament, "rows": rows, "rules": tournament.rules}
    pages.globals |= {"house_rules": rules_in_force(tournament.rules), "strikes": STRIKES}

    for file in _earlier_report(folder):  # Its pages could be handed back by mistake.
        file.unlink()

    links = page_names(rows)
    if in_class := not isinstance(tournament, Check):
        page = pages.get_template("league.html").render(links=links, largest=LARGEST_CROSS_TABLE)
        (folder / INDEX).write_text(page, encoding="utf-8")

    def save(record: GameRecord, name: str) -> str:
        (folder / STUDENTS / name).write_text(recordfile.dump([record]), encoding="utf-8")
        return name

    template = pages.get_template("student.html", globals={"save": save, "in_class": in_class})
    students = [row for row in rows if row.name in links]
    tasks = (partial(analyse, tournament.samples[row.entrant]) for row in students)
    with closing(in_order(tasks, jobs)) as studies:
        for done, (row, found) in enumerate(zip(students, studies, strict=True), 1):
            path = folder / STUDENTS / links[row.name]
            path.write_text(template.render(row=row, play=found, stem=path.stem), encoding="utf-8")
            yield done


def page_names(rows: list[Row]) -> dict[str, str]:
    """By student. Any system allows them, and they differ even where letter case is ignored."""
    pages, seen = {}, Counter[str]()
    for name in sorted(row.name for row in rows if row.entrant.folder):
        stem = "-".join(re.findall(r"[^\W_]+", name))[:50] or "student"
        seen[stem.casefold()] += 1
        count = seen[stem.casefold()]
        # Windows keeps such names as Con and Aux for itself, so none stands alone.
        pages[name] = f"{stem}_bot{count if count > 1 else ''}.html"
    return pages
