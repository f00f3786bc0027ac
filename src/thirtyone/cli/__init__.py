"""The `thirty-one` command.

Each command is a module here with `add_arguments(parser)` and `run(arguments)`; those for practice
share one. Only the one that runs is imported, which keeps start-up quick.
"""

import argparse
import os
import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import NoReturn

from thirtyone.engine import ParseError, SetupError, quote
from thirtyone.terminal import streams

from .options import INTERRUPTED, UsageError, quick_imports

COMMANDS = {
    "play": "play a match (the default)",
    "resume": "go on with an unfinished match",
    "learn": "learn the game in three minutes",
    "ladder": "climb a ladder of ever harder opponents",
    "daily": "play the day's ten games, the same for everyone",
    "puzzles": "choose again where you once went wrong",
    "serve": "start a table in the browser, for friends' phones",
    "release": "free a name on the server, for someone who has lost their browser",
    "rules": "explain how to play, under any house rules",
    "stats": "show who wins, and with which hands",
    "history": "list the saved matches",
    "replay": "step through finished games with every hand face up",
    "export": "write a match's finished games as JSON",
    "review": "show where a match was won or lost",
    "hint": "advise on a hand in a game with real cards",
    "arena": "let computer players play each other",
    "check": "try your bot as a tournament would, before you hand it in",
    "tournament": "rank a class's bots, each against the others",
    "deck": "check a deck file and print its cards",
}
_PRACTICE = ("learn", "ladder", "daily", "puzzles")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see {self.prog} --help)")

    def print_help(self, file: object = None) -> None:
        print(self.format_help(), end="")  # argparse would hide a failure to write


def main(argv: Sequence[str] | None = None) -> int:
    with quick_imports():
        from thirtyone.store import StoreError
    # Our matrices are small and bots run side by side, so more threads would only waste CPU time.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    os.environ.setdefault("VECLIB_MAXIMUM_THREADS", "1")
    try:
        streams.prepare()
        try:
            return _run(list(sys.argv[1:] if argv is None else argv))
        finally:
            sys.stdout.flush()
    except (UsageError, ParseError, SetupError, StoreError) as error:
        return _refuse(str(error))
    except OSError as error:
        streams.abandon(sys.stdout)
        return 0 if streams.reader_has_gone(error) else _refuse(streams.cause(error))
    except MemoryError:
        return _refuse("there is not enough memory")
    except KeyboardInterrupt:
        return INTERRUPTED


def _refuse(cause: str) -> int:
    printable = [each if each.isprintable() else ascii(each)[1:-1] for each in cause]
    try:
        print("thirty-one:", "".join(printable), file=sys.stderr)
    except OSError:
        streams.abandon(sys.stderr)
    return 2


def _run(words: list[str]) -> int:
    if words[:1] == ["help"]:
        words = [*words[1:2], "--help"]
    name = words.pop(0) if words and not words[0].startswith("-") else "play"
    if name not in COMMANDS:
        raise UsageError(f"{quote(name)} is not a command; they are {', '.join(COMMANDS)}")
    with quick_imports():
        command = import_module(".practice" if name in _PRACTICE else f".{name}", __name__)
    parser = _parser(name)
    parser.set_defaults(command=name)
    command.add_arguments(parser)
    status: int = command.run(parser.parse_args(words))
    return status


def _parser(name: str) -> argparse.ArgumentParser:
    # To find the terminal's width, argparse would import shutil, and with it every compressor.
    formatter = partial(argparse.RawDescriptionHelpFormatter, width=79)
    parser = partial(_Parser, formatter_class=formatter, allow_abbrev=False)
    if name != "play":
        about = COMMANDS[name][0].upper() + COMMANDS[name][1:] + "."
        return parser(prog=f"thirty-one {name}", description=about)
    commands = "\n".join(f"  {each:<10} {about}" for each, about in COMMANDS.items())
    about = f"Thirty-One, the card game.\n\ncommands, each with its --help:\n{commands}"
    return parser(prog="thirty-one", usage="thirty-one [COMMAND] [options]", description=about)
