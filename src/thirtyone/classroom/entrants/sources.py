"""Which of a student's files is the bot. They are read here, and never run."""

import ast
import hashlib
import os
import re
import warnings
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from thirtyone.engine import ParseError
from thirtyone.files.text import MB, decode, read_bytes
from thirtyone.words.narration import listed

from .unpacking import UNPACKED, Unusable

LARGEST_READ = 20 * MB
MOST_NAMED = 5
_KINDS = {
    **dict.fromkeys((".c", ".h"), "a C file"),
    **dict.fromkeys((".cc", ".cpp"), "a C++ file"),
    **dict.fromkeys((".7z", ".gz", ".rar", ".tar", ".tgz"), "an archive but no zip"),
    ".ipynb": "a notebook",
    ".java": "a Java file",
}


class Source:
    """A Python file. One that cannot be parsed, or is too large to, is judged by its text."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.module = path.parent.name if path.stem == "__init__" else path.name.partition(".")[0]
        self.code: str | None = None
        text, nodes = "", []
        unreadable = ParseError, SyntaxError, ValueError, RecursionError, MemoryError
        with suppress(*unreadable), warnings.catch_warnings(action="ignore"):
            text = decode(read_bytes(path, LARGEST_READ))
            if len(text) <= MB:
                tree = ast.parse(text)
                nodes, self.code = list(ast.walk(tree)), _without_docstrings(tree)
        classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
        self.classes = {each.name for each in classes}
        self.bases = {word for each in classes for base in each.bases for word in _words(base)}
        statements = [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
        self.imports = {word for statement in statements for word in _words(statement)}
        methods = {getattr(member, "name", "") for each in classes for member in each.body}
        chooses = "choose" in methods if nodes else "def choose" in text
        self.has_bot = chooses or "Bot" in self.classes
        self.identity = self.code or path
        """The same for a file and its copy, as in a zip."""

    def with_imports(self, others: Sequence["Source"]) -> list["Source"]:
        """This file, and those of `others` that it imports, directly or not."""
        found = [self]
        for each in found:
            found += [o for o in others if o.module in each.imports and o not in found]
        return found

    def builds_on(self, other: "Source") -> bool:
        """Whether it has the bot, and `other` only a base class or a part of that."""
        if other is self or other.module not in self.imports:
            return False
        return "Bot" in self.classes or bool(self.bases & other.classes)


class BotFiles(NamedTuple):
    files: list[Path]
    """The bot's own, and then those that it imports or names."""
    fingerprint: str | None
    unused: list[str]
    """The names of other files that hold a different bot."""


def find_bot(folder: Path, bad_zips: list[Unusable]) -> BotFiles:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    sources = [Source(file) for file in files if file.suffix.lower() == ".py"]
    bots = _bots_among(sources)
    if not bots and bad_zips:
        raise bad_zips[0]
    match bots or sources:
        case []:
            raise Unusable(_no_python(files))
        case [bot]:
            return _with_its_files(bot, sources, files)
    names = _names([each.path for each in bots or sources])
    if not bots:
        raise Unusable(f"there is no class with a method choose(view) in {names}")
    number = "two" if len(bots) == 2 else len(bots)
    raise Unusable(f"{number} files could be the bot, {names}; hand in only one")


def _bots_among(sources: list[Source]) -> list[Source]:
    bots = [each for each in sources if each.has_bot]
    for base in bots:
        bots += [each for each in sources if each.builds_on(base) and each not in bots]
    # The name bot.py settles it, but only among the files in its own folder and below.
    for each in sorted(sources, key=lambda each: len(each.path.parts)):
        could_be = not bots or any(used in bots for used in each.with_imports(bots))
        named = each.path.name.lower() == "bot.py" and could_be
        if named and all(other.path.is_relative_to(each.path.parent) for other in bots):
            return [each]
    different: dict[object, Source] = {}
    for each in bots:
        if not any(other.builds_on(each) for other in bots):
            different.setdefault(each.identity, each)
    return list(different.values()) or bots


def _with_its_files(bot: Source, sources: list[Source], files: list[Path]) -> BotFiles:
    used = bot.with_imports([each for each in sources if each.path.is_relative_to(bot.path.parent)])
    code = "\n".join(each.code or "" for each in used)
    data = [file for file in files if file.suffix.lower() != ".py" and file.name in code]
    digest = hashlib.sha256(b"".join([code.encode(), *(file.read_bytes() for file in data)]))
    fingerprint = digest.hexdigest() if all(each.code for each in used) else None
    in_use = {each.identity for each in used}
    unused = [each.path for each in sources if each.has_bot and each.identity not in in_use]
    paths = [*(each.path for each in used), *data]
    return BotFiles(paths, fingerprint, _relative([bot.path, *unused])[1:])


def _no_python(files: list[Path]) -> str:
    for file in files:
        if kind := _KINDS.get(file.suffix.lower()):
            return f"{file.name} is {kind}, and a bot is a Python file, ending in .py"
    return f"there is no Python file, only {_names(files)}" if files else "it holds no file"


def _names(files: list[Path]) -> str:
    return listed(_relative(files))


def _relative(files: list[Path]) -> list[str]:
    """The first few as paths from the folder that holds them all, and how many more there are."""
    parent = os.path.commonpath([file.parent for file in files])
    names = [file.relative_to(parent).as_posix().replace(UNPACKED, "") for file in files]
    more = [f"{len(names) - MOST_NAMED:,} more"] if len(names) > MOST_NAMED else []
    return names[:MOST_NAMED] + more


def _words(node: ast.AST) -> list[str]:
    return re.findall(r"\w+", ast.unparse(node))


def _without_docstrings(tree: ast.AST) -> str:
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(
            node
        ):
            del node.body[0]
    return ast.dump(tree)
