import io

import pytest

from thirtyone.cli import main


class Typed(io.StringIO):
    """Standard input as a terminal, which echoes each line. A generator can act between lines."""

    def __init__(self, lines):
        super().__init__()
        self._lines = iter(lines)

    def isatty(self):
        return True

    def readline(self, limit=-1):
        line = next((f"{each}\n" for each in self._lines), "")
        if line == "^C\n":
            raise KeyboardInterrupt
        print(line, end="")
        return line


@pytest.fixture
def deck(tmp_path):
    """Writes cards to a deck file, and gives the flags that load it."""

    def write(cards):
        path = tmp_path / "deck.txt"
        path.write_text(" ".join(map(str, cards)))
        return "--deck", str(path)

    return write


@pytest.fixture
def command(monkeypatch, capsys):
    """Runs the command on lines that are piped or `typed`, and gives what it printed."""
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", "24")
    for name in ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)

    def run(*arguments, lines=(), typed=False, status=0):
        stdin = Typed(lines) if typed else io.StringIO("".join(f"{line}\n" for line in lines))
        monkeypatch.setattr("sys.stdin", stdin)
        assert main([str(argument) for argument in arguments]) == status
        out, err = capsys.readouterr()
        return out + err

    return run
