"""Which of a student's files is the bot. They are read here, and never run."""

import os
import re
from pathlib import Path

from thirtyone.words.narration import listed

from .unpacking import UNPACKED, Unusable, text_of

MOST_NAMED = 5
_KINDS = {
    **dict.fromkeys((".c", ".h"), "a C file"),
    **dict.fromkeys((".cc", ".cpp"), "a C++ file"),
    **dict.fromkeys((".7z", ".gz", ".rar", ".tar", ".tgz"), "an archive but no zip"),
    ".ipynb": "a notebook",
    ".java": "a Java file",
}


def has_bot(file: Path) -> bool:
    return bool(re.search(r"\b(def choose|class Bot)\b", text_of(file)))


def find_bot(files: list[Path]) -> list[Path]:
    """The bot's file, and then any others that hold a different bot."""
    sources = [file for file in files if file.suffix == ".py"]
    if not sources:
        raise Unusable(_no_python(files))
    sources.sort(key=lambda file: (len(file.parts), file.name.lower() != "bot.py", file))
    bots: dict[str, Path] = {}
    for file in sources:
        if has_bot(file) or file.name.lower() == "bot.py" or len(sources) == 1:
            bots.setdefault(text_of(file), file)  # A copy, as in a zip, is no second bot.
    if not bots:
        raise Unusable(f"there is no class with a method choose(view) in {_names(sources)}")
    first, *others = found = list(bots.values())
    # The name bot.py settles it, but only among the files in its own folder and below.
    named = first.name.lower() == "bot.py"
    if all(named and other.is_relative_to(first.parent) for other in others):
        return found
    number = "two" if len(found) == 2 else len(found)
    raise Unusable(f"{number} files could be the bot, {_names(found)}; call the right one bot.py")


def relative(files: list[Path]) -> list[str]:
    """The first few as paths from the folder that holds them all, and how many more there are."""
    parent = os.path.commonpath([file.parent for file in files])
    names = [file.relative_to(parent).as_posix().replace(UNPACKED, "") for file in files]
    more = [f"{len(names) - MOST_NAMED:,} more"] if len(names) > MOST_NAMED else []
    return names[:MOST_NAMED] + more


def _no_python(files: list[Path]) -> str:
    for file in files:
        if kind := _KINDS.get(file.suffix.lower()):
            return f"{file.name} is {kind}, and a bot is a Python file, ending in .py"
    return f"there is no Python file, only {_names(files)}" if files else "no file was handed in"


def _names(files: list[Path]) -> str:
    return listed(relative(files))
