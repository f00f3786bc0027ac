"""Users' bots for tests, and ways to watch their processes."""

import os
import select
import subprocess
import textwrap
from contextlib import contextmanager

import pytest
from support import COMMAND

LINE = 7
"""Where `choose` starts in a `bot_file`."""
HANG_IN_C = "re.match('(a+)+$', 'a' * 99 + 'b')"
PATIENCE = 60

posix_only = pytest.mark.skipif(os.name == "nt", reason="uses signals and named pipes")


def bot_file(path, choose="pass", more="", *, name="Mine", style="caller"):
    """A bot that runs `choose`, and then plays in that style."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        "import os, random, re, sys, time\n"
        "from thirtyone import Move, make_bot\n"
        f"class {name}:\n"
        "    def __init__(self, seed=None):\n"
        f"        self.plain, self.seen = make_bot('{style}', seed=seed), set()\n"
        "    def choose(self, view):\n"
        f"{textwrap.indent(choose, ' ' * 8)}\n"
        "        return self.plain.choose(view)\n"
        f"{textwrap.indent(more, ' ' * 4)}\n"
    )
    return f"{path}:{name}"


class Bell:
    """A named pipe that a bot rings, and that stays open for as long as its process lives."""

    def __init__(self, folder):
        path = folder / "bell"
        os.mkfifo(path)
        self._pipe = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
        self.ring = f"os.write(os.open({str(path)!r}, os.O_WRONLY), b'.')"

    def wait_for_ring(self):
        assert self._read() == b"."

    def wait_for_end(self):
        while self._read():
            pass
        os.close(self._pipe)

    def _read(self):
        assert select.select([self._pipe], [], [], PATIENCE)[0]
        return os.read(self._pipe, 1)


@contextmanager
def running(*arguments):
    """The command, in a process group that can be signalled as a terminal would."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = [*COMMAND, *map(str, arguments)]
    with subprocess.Popen(command, text=True, start_new_session=True, **pipes) as process:
        try:
            yield process
        except AssertionError as error:  # A bell also stays silent if the command could not start.
            process.kill()
            error.add_note(f"The command wrote: {process.communicate(timeout=PATIENCE)}")
            raise
        finally:
            process.kill()
