import logging

import pytest

from tests.browser.server.rig import DECK, PATIENCE, serving


@pytest.fixture
def port():
    with serving(decks=(DECK,) * 3, seed=1) as port:
        yield port


@pytest.fixture
def patient_store(monkeypatch):
    """Nothing is shown before it is saved, however busy the machine."""
    monkeypatch.setattr("thirtyone.table.saving.SAVE_WAIT", PATIENCE)


@pytest.fixture(autouse=True)
def no_server_errors(capfd, caplog):
    """An error in a task of the server's fails no request, and would pass unseen."""
    yield
    assert "Traceback" not in capfd.readouterr().err
    assert not [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
