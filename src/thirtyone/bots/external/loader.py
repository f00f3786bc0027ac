"""Runs a user's file and finds the bot in it. This runs in the bot's process."""

import gc
import os
import random
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec
from itertools import count
from multiprocessing import spawn
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from thirtyone.engine import quote

_SEED = random.Random.seed


class NoBot(Exception):
    """The file is not there, has no such class, or cannot be run."""


class Seeder:
    """Seeds `random`, each `Random()` that is given no seed, and NumPy once it is imported.

    Importing NumPy for every bot would cost each a tenth of a second, so this is an import hook.
    """

    def seed(self, luck: float | None, first_seed: int | None) -> None:
        """Given `first_seed`, each `Random` gets the next number from that, whatever it asks."""
        fixed = None if first_seed is None else count(first_seed)

        def reseed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            given = next(fixed) if fixed else a
            _SEED(generator, random.getrandbits(64) if given is None else given, version)

        random.Random.seed = reseed  # type: ignore[method-assign, assignment]
        random.seed(luck)
        self._numpy_seed = random.getrandbits(32)
        if module := sys.modules.get("numpy.random"):
            module.seed(self._numpy_seed)

    def find_spec(self, name: str, path: Sequence[str] | None, _: Any = None) -> ModuleSpec | None:
        if name != "numpy.random":
            return None
        spec: Any = PathFinder.find_spec(name, path)
        run = spec.loader.exec_module
        spec.loader.exec_module = lambda module: run(module) or module.seed(self._numpy_seed)
        return spec  # type: ignore[no-any-return]


def load_class(path: Path, name: str) -> Any:
    """The class `name`, or with no name the class `Bot` or the only one that has `choose`.

    The file may import those beside it. They are all run afresh, so that nothing is remembered
    of the decks that an earlier bot met.
    """
    if not path.is_file():
        raise NoBot(f"there is no bot file {path}")
    if str(path.parent) not in sys.path:
        # First, as for `python bot.py`, unless the bot itself would hide a standard module.
        sys.path.insert(len(sys.path) * (path.stem in sys.stdlib_module_names), str(path.parent))
    _forget_modules_beside(path)
    gc.collect()  # An earlier bot's memory must not count against this one.
    module = _run(path)
    name = name or _name_of_bot(module, path)
    found = getattr(module, name, None)
    if not hasattr(found, "choose"):
        raise NoBot(f"{path.name} has no class {quote(name)} with a method choose(view)")
    return found


def _run(path: Path) -> ModuleType:
    name = _module_name(path)
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    with _no_spawning():
        # From the source, since cached bytecode misses an edit made within the same second.
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module


def _module_name(path: Path) -> str:
    """The name by which a spawned process can import the file, unless a library has that name."""
    spec = None if "." in path.stem or path.stem in sys.modules else find_spec(path.stem)
    return path.stem if spec and spec.origin == str(path) else f"thirtyone_bot_{path.stem}"


@contextmanager
def _no_spawning() -> Iterator[None]:
    """A spawned process runs the file again, so one started by the file would start another."""

    def refuse(name: str) -> NoReturn:
        raise NoBot("it starts processes as its file is run; start them in __init__ or choose")

    prepare, spawn.get_preparation_data = spawn.get_preparation_data, refuse
    try:
        yield
    finally:
        spawn.get_preparation_data = prepare


def _forget_modules_beside(path: Path) -> None:
    """Also any of Python's that has the name of a file there."""
    names = {file.stem for file in path.parent.glob("*.py") if file != path}
    folder = f"{path.parent}{os.sep}"
    for name, module in list(sys.modules.items()):
        package, file = name.partition(".")[0], getattr(module, "__dict__", {}).get("__file__")
        beside = package in names or (isinstance(file, str) and file.startswith(folder + package))
        if beside and package not in ("thirtyone", "__main__"):
            del sys.modules[name]


def _name_of_bot(module: ModuleType, path: Path) -> str:
    classes = {
        name: each
        for name, each in vars(module).items()
        if isinstance(each, type) and hasattr(each, "choose")
        if not each.__module__.startswith("thirtyone.")  # such as our protocol, also called Bot
    }
    if "Bot" in classes:
        return "Bot"
    written_here = {
        each: name for name, each in classes.items() if each.__module__ == module.__name__
    }
    match list(written_here.values() or classes):
        case [name]:
            return name
        case []:
            raise NoBot(f"{path.name} has no class with a method choose(view)")
        case several:
            raise NoBot(f"{path.name} has the bots {', '.join(several)}; call one of them Bot")
