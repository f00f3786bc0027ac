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
from thirtyone.classroom.entrants.unpacking import is_clutter, text_of
from thirtyone.classroom.league import Row
from thirtyone.classroom.tournament import STRIKES, Tournament
from thirtyone.engine import SetupError
from thirtyone.files import recordfile
from thirtyone.words import narration
from thirtyone.words.rules import rules_in_force

from .analysis import SAMPLE_SIZE, analyse

__all__ = ["INDEX", "SAMPLE_SIZE", "prepare", "students", "write"]

INDEX = "index.html"
STUDENTS = "students"
LARGEST_CROSS_TABLE = 200
_STUDENTS_FILE = re.compile(r".+_bot\d*(\.html|-fault-\d+\.json)")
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


def students(rows: list[Row]) -> list[Row]:
    return [row for row in rows if not row.entrant.built_in]


def write(
    tournament: Tournament, rows: list[Row], folder: Path, jobs: int
) -> Generator[Path, None, None]:
    """Write the teacher's page, and then yield each student's as it is written."""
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

    stems = _file_stems(students(rows))
    links = {name: f"{STUDENTS}/{stem}.html" for name, stem in stems.items()}
    page = pages.get_template("league.html").render(links=links, largest=LARGEST_CROSS_TABLE)
    (folder / INDEX).write_text(page, encoding="utf-8")

    tasks = (partial(analyse, tournament.samples[row.entrant]) for row in students(rows))
    with closing(in_order(tasks, jobs)) as studies:
        for row, found in zip(students(rows), studies, strict=True):
            stem, faults = stems[row.name], row.faults
            for number, fault in enumerate(faults, 1):
                if fault.game:
                    record = folder / STUDENTS / f"{stem}-fault-{number}.json"
                    record.write_text(recordfile.dump([fault.game.record]), encoding="utf-8")
            template, path = pages.get_template("student.html"), folder / links[row.name]
            page = template.render(row=row, play=found, faults=faults, stem=stem)
            path.write_text(page, encoding="utf-8")
            yield path


def _file_stems(rows: list[Row]) -> dict[str, str]:
    """Names that any system allows, and that differ even where letter case is ignored."""
    stems, seen = {}, Counter[str]()
    for name in sorted(row.name for row in rows):
        stem = "-".join(re.findall(r"[^\W_]+", name))[:50] or "student"
        seen[stem.casefold()] += 1
        count = seen[stem.casefold()]
        # Windows keeps such names as Con and Aux for itself, so none stands alone.
        stems[name] = f"{stem}_bot{count if count > 1 else ''}"
    return stems
