"""What a student's bot can reach. Each file and server here is the test's own."""

import json
import socket

import pytest
from external_bots import LINE, bot_file
from support import ROOT

from thirtyone import Game, shuffled_deck
from thirtyone.bots import BotFailed
from thirtyone.bots.external.bot import ExternalBot, Limits
from thirtyone.bots.external.confine import can_confine
from thirtyone.cli import main

pytestmark = pytest.mark.skipif(not can_confine(), reason="this system cannot confine")

VIEW = Game(shuffled_deck(1)).view(1)


@pytest.fixture
def move(tmp_path):
    def of(choose, *, confined):
        kind = bot_file(tmp_path / "ann/bot.py", choose)
        bot = ExternalBot(kind, Limits(seconds=60, confined=confined), tmp_path / "ann")
        try:
            bot.start(seed=1)
            return bot.choose(VIEW)
        finally:
            bot.dismiss()

    return of


@pytest.mark.parametrize(
    "attempt",
    [
        "open({marks!r}).read()",
        "open({marks!r}, 'a').write('A+')",
        "os.listdir('..')",
        "import socket; socket.create_connection({server})",
        "import socket; socket.socket(type=socket.SOCK_DGRAM).sendto(b'.', {server})",
        "os.environ['GRADEBOOK_TOKEN']",
    ],
)
def test_what_is_the_teachers_is_refused_with_the_line(tmp_path, monkeypatch, move, attempt):
    monkeypatch.setenv("GRADEBOOK_TOKEN", "made up")
    (marks := tmp_path / "marks.csv").touch()
    with socket.create_server(("127.0.0.1", 0)) as server:
        attempt = attempt.format(marks=str(marks), server=server.getsockname())
        with pytest.raises(BotFailed, match=rf"(Permission|Key)Error.*\(bot.py, line {LINE}\)"):
            move(attempt, confined=True)
        assert move(attempt, confined=False).action == "bet"


def test_the_expert_a_pool_and_a_scratch_folder_still_work(tmp_path, move):
    choose = (
        "import multiprocessing, tempfile\n"
        "open('log', 'w').write(open('bot.py').read()); tempfile.TemporaryFile()\n"
        "with multiprocessing.get_context('spawn').Pool(1) as pool: pool.map(abs, [1])\n"
        "return make_bot('expert').choose(view)"
    )
    assert move(choose, confined=True).action == "bet"
    assert [path.name for path in tmp_path.rglob("*")] == ["ann", "bot.py"]


def test_both_commands_confine_by_default(tmp_path, capsys):
    bot_file(tmp_path / "class/ann.py", more=f"open({str(tmp_path / 'class/ann.py')!r})")
    assert main(["check", str(tmp_path / "class/ann.py")]) == 1
    assert main(["tournament", str(tmp_path / "class"), "--with=easy"]) == 0
    assert capsys.readouterr().out.count("raised PermissionError") == 2


def test_where_it_cannot_a_tournament_stops_and_a_check_says_so(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("nono_py.is_supported", lambda: False)
    command = ["tournament", str(tmp_path), "--with=easy,rock", "--games=2"]
    assert main(command) == 2
    assert "add --unconfined" in capsys.readouterr().err
    assert main([*command, "--unconfined"]) == 0
    bot_file(tmp_path / "ann.py")
    assert main(["check", str(tmp_path / "ann.py"), "--games=2", "--jobs=1"]) == 0
    assert "not confined here" in capsys.readouterr().out


@pytest.mark.parametrize("site", ["canvas-anonymous", "gradescope"])
def test_bots_find_their_own_data_and_modules(site, capsys):
    assert main(["tournament", str(ROOT / "tests/data/classes" / site), "--games=2", "--json"]) == 0
    assert [each["forfeits"] for each in json.loads(capsys.readouterr().out)["entrants"]] == [0] * 3
