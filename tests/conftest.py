import os
import signal

import pytest
from hypothesis import settings

from thirtyone.store import Store

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

# As the command does: NumPy's threads only slow our small arrays, and other tests.
os.environ.setdefault("OMP_NUM_THREADS", "1")

# A shell's background job ignores Ctrl-C, and the commands that tests start would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets its own data folder, never the user's."""
    folder = tmp_path / "home"
    monkeypatch.setenv("THIRTY_ONE_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def _no_background_grading(request, monkeypatch):
    """It would take a tenth of a second for every move of every test. `grading` turns it on."""
    if "grading" not in request.fixturenames:
        monkeypatch.setattr("thirtyone.table.grades.Grades.want", lambda *_: None)
        monkeypatch.setattr(
            "thirtyone.practice.puzzles.Puzzles._grade_an_older_game", lambda _: None
        )


@pytest.fixture
def grading():
    """People's moves are graded in the background, as they are outside the tests."""


@pytest.fixture
def store(home):
    with Store.open() as opened:
        yield opened
