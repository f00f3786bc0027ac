"""Runs a user's file and finds the bot in it. This runs in the bot's process."""

import gc
import random
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec, module_from_spec, spec_from_loader
from multiprocessing import spawn
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from thirtyone.engine import quote


class NoBot(Exception):
    """The file is not there, has no such class, or cannot be run."""


class Seeder:
    """Seeds the global generators: that of `random` at once, and NumPy's once it is imported.

    Importing NumPy for every bot would cost each a tenth of a second, so this is an import hook.
    """

    def seed(self, luck: float | None) -> None:
        random.seed(luck)
        self._numpy_seed = random.Random(luck).getrandbits(32)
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
        sys.path.append(str(path.parent))
    _forget_modules_in(path.parent)
    gc.collect()  # An earlier bot's memory must not count against this one.
    module = _run(path)
    name = name or _name_of_bot(module, path)
    found = getattr(module, name, None)
    if not hasattr(found, "choose"):
        raise NoBot(f"{path.name} has no class {quote(name)} with a method choose(view)")
    return found


def _run(path: Path) -> ModuleType:
    name = _module_name(path)
    loader = SourceFileLoader(name, str(path))
    spec = spec_from_loader(name, loader)
    assert spec is not None
    module = sys.modules[name] = module_from_spec(spec)
    with _no_spawning():
        # From the source, since cached bytecode misses an edit made within the same second.
        exec(loader.source_to_code(path.read_bytes(), str(path)), vars(module))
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


def _forget_modules_in(folder: Path) -> None:
    for name, module in list(sys.modules.items()):
        package, file = name.partition(".")[0], getattr(module, "__dict__", {}).get("__file__")
        beside = isinstance(file, str) and file.startswith(str(folder / package))
        if beside and package != "thirtyone":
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
