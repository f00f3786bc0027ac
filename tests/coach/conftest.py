from importlib import import_module

import pytest
from support import ROOT

from thirtyone.cli import main
from thirtyone.coach import trials


@pytest.fixture
def trust(monkeypatch):
    """The benchmark, whose measures are tests when they are small."""
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    return import_module("trust")


@pytest.fixture
def hasty(monkeypatch):
    """Few imagined deals, for tests that do not hang on the advice being good."""
    monkeypatch.setattr(trials, "DEALS", dict.fromkeys(trials.DEALS, 40))


@pytest.fixture
def command(capsys):
    """Runs `thirty-one` in this process, and gives its status and its output on one line."""

    def run(*words):
        status = main([str(word) for word in words])
        printed = capsys.readouterr()
        return status, " ".join((printed.err if status == 2 else printed.out).split())

    return run
