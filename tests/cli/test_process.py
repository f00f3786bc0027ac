"""The command as a real process, in pipes and in a terminal."""

import os
import signal
import subprocess
from contextlib import contextmanager, suppress
from select import select

import pytest
from support import COMMAND, ROOT, run

EXAMPLE = ("--deck", str(ROOT / "examples/one-suit.deck"))
GAME = "bet 5\ncall\nknock\nstand\n"
HEAVY = {"numpy", "textual", "starlette", "uvicorn", "websockets", "segno", "asyncio"}


@contextmanager
def in_terminal(*arguments, term="xterm"):
    """Yields the process, its keyboard, and a function that reads up to some text."""
    outside, inside = pytest.importorskip("pty").openpty()
    env = os.environ | {"TERM": term, "COLUMNS": "80", "LINES": "24"}
    streams = {"stdin": inside, "stdout": inside, "stderr": inside}
    process = subprocess.Popen([*COMMAND, *arguments], env=env, **streams)
    os.close(inside)

    def read_to(text):
        seen = b""
        while text not in seen:
            assert select([outside], [], [], 60)[0], seen
            seen += os.read(outside, 4096)
        return seen

    try:
        yield process, outside, read_to
    finally:
        process.kill()
        process.wait()
        os.close(outside)


def imported(*arguments):
    timings = run(*arguments, PYTHONPROFILEIMPORTTIME="1").stderr
    return {line.rpartition("|")[2].strip() for line in timings.splitlines()}


def test_the_first_prompt_needs_no_heavy_import():
    modules = imported("--players", "Alice,Bob:medium", *EXAMPLE)
    assert "thirtyone.terminal.prompts" in modules
    assert not modules & {*HEAVY, "rich.table", "thirtyone.practice"}


def test_endless_input_is_refused_at_the_limit_on_a_line():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, *EXAMPLE], bufsize=0, **pipes) as process:
        with suppress(OSError):
            process.stdin.write(b"x" * 200_000)
        assert process.wait(60) == 2  # though the line has not ended
        assert b"at most 100,000 characters" in process.stderr.read()


def test_a_match_ends_though_the_program_that_plays_it_keeps_the_pipe_open():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, *EXAMPLE, "--games", "1"], bufsize=0, **pipes) as process:
        process.stdin.write(GAME.encode())
        assert (process.wait(60), process.stderr.read()) == (0, b"")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_script_may_be_in_any_encoding_that_notepad_saves(encoding):
    script = f"# Zoë's\n{GAME}".replace("\n", "\r\n").encode(encoding)
    done = subprocess.run([*COMMAND, *EXAMPLE], input=script, capture_output=True, check=True)
    assert b"Bob wins the pot" in done.stdout


def test_a_scripts_lines_may_end_as_on_any_system():
    done = run(*EXAMPLE, "--games", 1, stdin="bet 5\rcall\r\nknock\nstand")
    assert "Bob wins the pot" in done.stdout


def test_checking_a_deck_imports_no_screen():
    modules = imported("deck", EXAMPLE[1])
    assert "thirtyone.files.deckfile" in modules
    assert not modules & {*HEAVY, "rich"}


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_output_that_cannot_encode_suits_is_plain_ascii(encoding):
    flags = ("--players", "Alice,李明", *EXAMPLE, "--games", 1)
    done = run(*flags, stdin=GAME, PYTHONIOENCODING=encoding)
    assert (done.returncode, done.stderr) == (0, "")
    assert "holds AS 8S KC" in done.stdout
    assert "wins the pot" in done.stdout
    assert done.stdout.isascii()


def test_a_reader_that_goes_away_is_a_clean_exit_and_the_match_is_kept():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, *EXAMPLE], **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        _, errors = process.communicate(GAME.encode(), timeout=60)
    assert (process.returncode, errors) == (0, b"")
    assert run("resume").returncode == 0


@pytest.mark.parametrize("key", ["Ctrl-C", "Ctrl-D"])
def test_a_terminal_can_be_left_by_key(key):
    with in_terminal("--plain", "--players", "2", *EXAMPLE) as (process, keyboard, read_to):
        read_to(b"Alice>")
        if key == "Ctrl-C":
            process.send_signal(signal.SIGINT)
        else:
            os.write(keyboard, b"\x04")
        assert b"Traceback" not in read_to(b"thirty-one resume 1")
        assert process.wait(60) == 0


def test_being_terminated_hides_the_hand_and_says_what_was_not_saved(home):
    home.write_text("a file, where the folder should be")
    with in_terminal("--plain", "--players", "Ann,Ben", *EXAMPLE) as (process, keyboard, read_to):
        os.write(keyboard, b"\n")
        read_to(b"Ben>")
        process.terminate()
        assert b"\x1b[3J" in read_to(b"Not saved: a whole match")
        assert process.wait(60) == 128 + signal.SIGTERM


def test_a_real_terminal_opens_the_app_and_a_dumb_one_does_not():
    full_screen = b"\x1b[?1049h"
    with in_terminal() as (_, _, read_to):
        assert b"How many players" not in read_to(full_screen)
    with in_terminal(term="dumb") as (_, _, read_to):
        assert b"\x1b" not in read_to(b"How many players")
