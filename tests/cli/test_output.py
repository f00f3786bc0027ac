"""Commands whose output cannot be written, and input that is too large to read."""

import errno
import io
import json
import os
import subprocess
import tracemalloc

import pytest
from rigs import BOB_WINS, TO_SHOWDOWN, one_game
from support import COMMAND

from thirtyone.cli import main


def in_shell(script, folder, **env):
    """Run `script`, in which "$@" is the command."""
    words = ["sh", "-c", script, "sh", *COMMAND]
    done = subprocess.run(words, cwd=folder, env=os.environ | env, capture_output=True, timeout=60)
    return done.returncode, done.stderr.decode()


@pytest.mark.parametrize(
    ("script", "unbuffered", "cause"),
    [
        ('"$@" export 1 >/dev/full', "1", "the disk is full"),
        ('"$@" stats >/dev/full', "", "the disk is full"),
        ('"$@" --help >/dev/full', "1", "the disk is full"),
        ('"$@" stats >&-', "", "the output is closed"),
        # The limit is in blocks of 512 bytes, so the first write goes through in part.
        ('ulimit -f 1; "$@" --help >out', "1", "the output is larger than the limit"),
    ],
)
def test_output_that_is_lost_gets_one_line(store, tmp_path, script, unbuffered, cause):
    one_game(store, BOB_WINS, TO_SHOWDOWN)
    status, errors = in_shell(script, tmp_path, PYTHONUNBUFFERED=unbuffered)
    assert (status, errors.count("\n")) == (2, 1)
    assert errors.startswith(f"thirty-one: {cause}")


@pytest.mark.parametrize("streams", ["<&- 2>&-", "2>/dev/full"])
def test_a_refusal_that_cannot_be_said_keeps_its_status(tmp_path, streams):
    assert in_shell(f'"$@" replay 1 >out {streams}', tmp_path) == (2, "")
    assert (tmp_path / "out").read_text() == ""


@pytest.mark.parametrize(("platform", "status", "lines"), [("win32", 0, 0), ("linux", 2, 1)])
def test_windows_calls_a_closed_pipe_an_invalid_argument(
    monkeypatch, capsys, platform, status, lines
):
    class Closed(io.StringIO):
        def write(self, text):
            monkeypatch.setattr("sys.platform", platform)
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("sys.stdout", Closed())
    assert main(["stats", "--json"]) == status
    assert capsys.readouterr().err.count("\n") == lines


HEADER = json.dumps({"format": "thirty-one record", "version": 1})[:-1]
EMPTIES = "[" + "{}," * 1_000_000 + "{}]"


@pytest.mark.parametrize(
    ("command", "text", "cause"),
    [
        ("replay", EMPTIES, "not a record"),
        ("replay", f'{HEADER}, "games": {EMPTIES}}}', "game 1: "),
        ("replay", f'{HEADER}, "games": [{{"moves": {EMPTIES}}}]}}', "game 1: "),
        ("replay", f'{HEADER}, "notes": {EMPTIES}}}', "holds no games"),
        ("replay", HEADER + ', "a": 1' * 400_000 + "}", "holds no games"),
        ("rules --rules", "a." * 20_000 + "a = 1", "more than 100 dots"),
        ("rules --rules", "[" + "a." * 20_000 + "a]", "more than 100 dots"),
        ("rules --rules", "# a comment\n" * 10_000, "larger than 64 KB"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_file_built_to_fill_the_memory_is_refused_early(tmp_path, capsys, command, text, cause):
    (tmp_path / "file").write_text(text)
    main([*command.split(), os.devnull])  # so that imports are not counted
    tracemalloc.start()
    try:
        assert main([*command.split(), str(tmp_path / "file")]) == 2
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert cause in capsys.readouterr().err
    assert peak < 25_000_000
