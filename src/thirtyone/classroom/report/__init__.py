"""A tournament as static pages: the league for the teacher, and one for each student."""

import re
from collections import Counter
from collections.abc import Generator
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile

from thirtyone.arena.pool import in_order
from thirtyone.classroom import wording
from thirtyone.classroom.ranking import Row
from thirtyone.classroom.tournament import STRIKES, Tournament
from thirtyone.engine import SetupError
from thirtyone.files import recordfile
from thirtyone.words import narration
from thirtyone.words.rules import rules_in_force

from .analysis import SAMPLE_SIZE, analyse
from .anonymous import anonymous_fault, anonymous_game

__all__ = ["INDEX", "SAMPLE_SIZE", "prepare", "students", "write"]

INDEX = "index.html"
STUDENTS = "students"
LARGEST_CROSS_TABLE = 200
_STUDENTS_FILE = re.compile(r".+_bot\d*(\.html|-fault-\d+\.json)")


def prepare(folder: Path) -> None:
    """Find out before any game is played whether the report could be written."""
    try:
        (folder / STUDENTS).mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise SetupError(f"cannot write the report in {folder}: {error.strerror}") from None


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
    pages.globals |= {"wording": wording, "words": narration, "strikes": STRIKES}
    pages.globals |= {"tournament": tournament, "rows": rows, "rules": tournament.rules}
    pages.globals["house_rules"] = rules_in_force(tournament.rules)

    # An earlier report's pages could be handed back by mistake.
    for path in (folder / STUDENTS).iterdir():
        if _STUDENTS_FILE.fullmatch(path.name):
            path.unlink()

    stems = _file_stems(students(rows))
    links = {name: f"{STUDENTS}/{stem}.html" for name, stem in stems.items()}
    page = pages.get_template("league.html").render(links=links, largest=LARGEST_CROSS_TABLE)
    (folder / INDEX).write_text(page, encoding="utf-8")

    samples = (tournament.samples[row.entrant] for row in students(rows))
    tasks = (partial(analyse, list(map(anonymous_game, games))) for games in samples)
    with closing(in_order(tasks, jobs)) as studies:
        for row, found in zip(students(rows), studies, strict=True):
            stem, faults = stems[row.name], list(map(anonymous_fault, row.faults))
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
