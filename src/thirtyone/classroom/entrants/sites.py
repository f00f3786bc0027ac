"""What each course site's names for files and folders say."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from thirtyone.engine import ParseError, SetupError
from thirtyone.files.text import MB, decode, read_bytes

from .unpacking import text_of

GRADESCOPE_NAMES = "submission_metadata.yml"
SITES_OWN = GRADESCOPE_NAMES, "index.html"
"""The files in a download that are no student's."""

_MOODLE = re.compile(r"(.+)_(\d+)_assignsubmission_(?:file|onlinetext)_?(.*)")
_BLACKBOARD = re.compile(r"(.+_([^_]+)_attempt_(\d{4}(?:-\d\d){5}))(?:\.txt|_(.+))")
_BRIGHTSPACE = re.compile(
    r"(\d+)-\d+ - (.+?) - (\w+)\.? (\w+)\.?,? (\d{4}) (\d\d?)[:_]?(\d\d) ?([AP]M)?(?: - (.+))?"
)
_CANVAS_ANONYMOUS = re.compile(r"(LATE_)?anon_([^_]+)_(?:(\d+)_|(?=text\.|link\.))(.+)")
_CANVAS = re.compile(
    r"([^_]+(?:_[^\W\d]+)*?)_(LATE_)?(\d\d+)_(?:(\d+)_|(?=text\.|link\.))(.+)", re.IGNORECASE
)
_SENT_AGAIN = re.compile(r"-(\d+|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=(\.py)?\.\w+$)")
"""Canvas adds a number or a UUID to the name of a file that is handed in a second time."""
_MONTHS = "janfebmaraprmayjunjulaugsepoctnovdec"


class Label(NamedTuple):
    student: str
    id: str
    """The course site's for the student, or ""."""
    file: str
    """The student's own name for it. A folder has none, and nor has the site's receipt."""
    attempt: tuple[int, ...] = ()
    """Greater for a later submission."""
    number: int = 0
    """Greater for a later file."""
    late: bool | None = None
    """None where the site does not say."""


def labels(paths: list[Path]) -> Iterator[tuple[Label, Path]]:
    """Those of `paths` that a site named. A team's folder has a label for each member."""
    teams = next((_gradescope(path) for path in paths if path.name == GRADESCOPE_NAMES), {})
    for path in paths:
        label = _moodle(path) or _blackboard(path) or _brightspace(path) or _canvas(path)
        yield from ((each, path) for each in ([label] if label else teams.get(path.name, [])))


def _moodle(path: Path) -> Label | None:
    named = _MOODLE.fullmatch(path.name)
    return Label(named[1], named[2], named[3]) if named else None


def _blackboard(path: Path) -> Label | None:
    if not (named := _BLACKBOARD.fullmatch(path.name)):
        return None
    receipt = path.with_name(f"{named[1]}.txt")
    text = receipt.read_text("utf-8", "replace") if receipt.exists() else ""
    told = re.match(r"\s*.+?: (.+) \((.+)\)", text)
    student, user = told.groups() if told else (named[2], named[2])
    return Label(student, user, named[4] or "", tuple(map(int, named[3].split("-"))))


def _brightspace(path: Path) -> Label | None:
    if not (named := _BRIGHTSPACE.fullmatch(path.name)):
        return None
    user, student, first, second, year, hour, minute, half, file = named.groups("")
    day, month = sorted((first, second))  # in either order, and digits sort first
    hours = int(hour) % 12 + 12 * (half == "PM") if half else int(hour)
    time = year, _MONTHS.find(month[:3].lower()), day if day.isdecimal() else 0, hours, minute
    return Label(student, user, file, tuple(map(int, time)))


def _canvas(path: Path) -> Label | None:
    if named := _CANVAS_ANONYMOUS.fullmatch(path.name):
        late, user, number, file = named.groups()
        student = f"anon {user}"
    elif path.is_file() and (named := _CANVAS.fullmatch(path.name)):
        student, late, user, number, file = named.groups()
    else:
        return None
    if (suffix := _SENT_AGAIN.search(file)) and suffix[1].isdecimal() and ".py" not in file:
        # The number in weights-2.json is the student's own, if their code has "weights-".
        sources = (each for each in path.parent.glob("*.py*") if f"_{user}_" in each.name)
        if any(file[: suffix.start() + 1] in text_of(each) for each in sources):
            suffix = None
    file = _SENT_AGAIN.sub("", file) if suffix else file
    return Label(student, user, file, (bool(late),), int(number or 0), bool(late))


def _gradescope(path: Path) -> dict[str, list[Label]]:
    """By the name of each folder."""
    import yaml

    try:  # This loader makes only strings, lists and dicts, and passes over Ruby's tags.
        return {
            folder: [
                Label(each[":name"], each.get(":sid") or each.get(":email") or folder, "")
                for each in facts[":submitters"]
            ]
            for folder, facts in yaml.load(
                decode(read_bytes(path, 20 * MB)), yaml.BaseLoader
            ).items()
        }
    except ParseError as error:
        raise SetupError(f"{path.name}: {error}") from None
    except (yaml.YAMLError, LookupError, TypeError, AttributeError, RecursionError):
        raise SetupError(f"{path.name} is not as Gradescope writes it; download again") from None
