"""Ctrl-C, Ctrl-Z and being killed."""

import json
import os
import signal
from functools import partial

import pytest
from external_bots import HANG_IN_C, PATIENCE, Bell, bot_file, posix_only, running
from support import run

from thirtyone.processes import Worker, WorkerLost

pytestmark = posix_only


def interrupt(process, ending=signal.SIGINT):
    os.killpg(process.pid, ending)
    out, errors = process.communicate(timeout=PATIENCE)
    assert process.returncode == 130
    assert "Traceback" not in errors
    return out


def test_ctrl_c_prints_the_arenas_result_so_far(tmp_path):
    # A block makes four bots. A whole second block gives the first time to be added to the result.
    mine = bot_file(
        tmp_path / "mine.py",
        "return Move('fold') if view.to_call else Move.parse('bet 1')",
        "print('made')",
    )
    with running("arena", mine, mine, "--games", 10**6, "--jobs", 1, "--json") as process:
        for _ in range(10):
            process.stderr.readline()
        result = json.loads(interrupt(process))
    assert result["complete"] is False
    assert 0 < result["games"] < 10**6


@pytest.mark.parametrize("ending", ["SIGINT", "SIGHUP", "SIGTERM"])
def test_a_stopped_tournament_ends_every_bot_and_leaves_no_copy(tmp_path, monkeypatch, ending):
    bell, temporary = Bell(tmp_path), tmp_path / "temporary"
    temporary.mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    bot_file(tmp_path / "class/ann.py", f"{bell.ring}; {HANG_IN_C}")
    flags = "--with", "easy", "--timeout", 999, "--unconfined"
    with running("tournament", tmp_path / "class", *flags) as process:
        bell.wait_for_ring()
        assert list(temporary.rglob("ann.py"))
        assert interrupt(process, getattr(signal, ending)) == ""
    bell.wait_for_end()
    assert not list(temporary.iterdir())


def test_ctrl_c_while_workers_start_is_a_clean_exit(tmp_path, monkeypatch):
    bell = Bell(tmp_path)
    (tmp_path / "sitecustomize.py").write_text(
        f"import os, sys, time\nif '-c' in sys.orig_argv: {bell.ring}; time.sleep(999)"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with running("arena", "easy", "easy") as process:
        bell.wait_for_ring()
        assert interrupt(process) == ""
    bell.wait_for_end()


def test_time_under_ctrl_z_is_nobodys(tmp_path):
    # The bot stops the process that times it, so nothing depends on how soon this test wakes.
    stop, go_on = (f"os.kill(os.getppid(), {each:d})" for each in (signal.SIGSTOP, signal.SIGCONT))
    think = f"self.seen.add(1); {stop}; time.sleep(2.2); {go_on}; time.sleep(0.2)"
    mine = bot_file(tmp_path / "mine.py", f"if view.seat and not self.seen: {think}")
    done = run("arena", mine, "easy", "--games", 2, "--timeout", 2, "--seed", 1)
    assert done.returncode == 0, done.stderr


def test_a_bot_stuck_in_c_does_not_outlive_a_killed_program(tmp_path):
    bell = Bell(tmp_path)
    mine = bot_file(tmp_path / "mine.py", f"{bell.ring}; {HANG_IN_C}")
    with running("arena", mine, "easy", "--timeout", 999, "--jobs", 1) as process:
        bell.wait_for_ring()
        process.kill()
        process.communicate(timeout=PATIENCE)  # The worker holds these pipes too.
    bell.wait_for_end()


def test_a_worker_that_is_stopped_as_it_frees_something_ends_in_silence(capfd):
    task = "import signal, weakref; weakref.finalize(set(), signal.raise_signal, signal.SIGTERM)"
    worker = Worker()
    with pytest.raises(WorkerLost):
        worker.call(partial(exec, task, {}))
    worker.stop()
    assert capfd.readouterr().err == ""
