"""Finds the bot in a user's file. This runs in the bot's process."""

import gc
import sys
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path
from types import ModuleType
from typing import Any

from thirtyone.engine import quote


class NoBot(Exception):
    """The file is not there, or has no such class."""


def load_class(path: Path, name: str, *, alone: bool) -> Any:
    """The class `name`, or with no name the class `Bot` or the only one that has `choose`.

    The file may import those beside it unless it is `alone`. They are all run afresh, so that
    nothing is remembered of the decks that an earlier bot met.
    """
    if not path.is_file():
        raise NoBot(f"there is no bot file {path}")
    if not alone:
        if str(path.parent) not in sys.path:
            sys.path.append(str(path.parent))
        _forget_modules_in(path.parent)
    module = _run(path)
    name = name or _name_of_bot(module, path)
    found = getattr(module, name, None)
    if not hasattr(found, "choose"):
        raise NoBot(f"{path.name} has no class {quote(name)} with a method choose(view)")
    return found


def _run(path: Path) -> ModuleType:
    name = f"thirtyone_bot_{path.stem}"
    sys.modules.pop(name, None)
    gc.collect()  # An earlier bot's memory must not count against this one.
    loader = SourceFileLoader(name, str(path))
    spec = spec_from_loader(name, loader)
    assert spec is not None
    module = sys.modules[name] = module_from_spec(spec)
    # From the source, since cached bytecode misses an edit made within the same second.
    exec(loader.source_to_code(path.read_bytes(), str(path)), vars(module))
    return module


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
