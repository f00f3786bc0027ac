import json
import os
import signal
import subprocess
import textwrap
from pathlib import Path

import pytest
from support import COMMAND, ROOT, run

from thirtyone.files import recordfile


def bot_file(folder, choose, more=""):
    """A bot that runs `choose`, and then plays as `caller` does."""
    path = folder / "mine.py"
    path.write_text(
        "import os, sys, time\n"
        "from thirtyone import Move, make_bot\n"
        "class Mine:\n"
        "    def __init__(self, seed=None):\n"
        "        self.plain, self.seen = make_bot('caller'), set()\n"
        "    def choose(self, view):\n"
        f"{textwrap.indent(choose, ' ' * 8)}\n"
        "        return self.plain.choose(view)\n"
        f"{textwrap.indent(more, ' ' * 4)}\n"
    )
    return f"{path}:Mine"


def result(*arguments):
    done = run("arena", "--json", "--seed", 1, *arguments)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_a_seed_gives_one_result_whatever_the_jobs(home):
    contest = ("easy", "quick", "--games", 2100)
    one = result(*contest, "--jobs", 1)
    assert one == result(*contest, "--jobs", 3)
    assert one["games"] == sum(one["endings"].values()) == 2100
    assert sum(bot["win_percent"]["mean"] for bot in one["bots"]) == pytest.approx(100)
    assert one["bots"][0]["net"]["mean"] == -one["bots"][1]["net"]["mean"] != 0
    assert not home.exists()


def test_each_deck_is_played_from_every_seat_so_equal_bots_tie_exactly():
    found = result(*["caller"] * 3, "--games", 100, "--warmup", 5)
    assert found["games"] == 102
    assert [bot["name"] for bot in found["bots"]] == ["caller", "caller 2", "caller 3"]
    assert [bot["net"] for bot in found["bots"]] == [{"mean": 0, "margin": 0}] * 3


def test_the_table_for_lives():
    done = run("arena", "medium", "easy", "--stakes", "lives", "--games", 200, "--seed", 1)
    assert "200 games, seed 1" in done.stdout
    assert "Lives a game" in done.stdout
    assert "+/-" in done.stdout


def test_no_bot_meets_a_deck_twice_and_money_starts_afresh(tmp_path):
    watch = (
        "def finish(self, view):\n"
        "    deal = view.events[0].card, view.hand, view.outcome.hands, view.events\n"
        "    assert deal not in self.seen and sum(view.chips) == 200\n"
        "    assert view.chips[view.seat] - view.outcome.net[view.seat] == 100\n"
        "    self.seen.add(deal)"
    )
    mine = bot_file(tmp_path, "pass", watch)
    assert result(mine, mine, "--games", 200, "--warmup", 20)["games"] == 200


def test_what_bots_print_does_not_spoil_the_json(tmp_path):
    mine = bot_file(tmp_path, "print('hello'); os.write(1, b'there')", "print('loading')")
    assert result(mine, "easy", "--games", 4)["bots"][0]["name"] == "Mine"


@pytest.mark.parametrize(
    ("choose", "cause"),
    [
        ("if view.round == 2: 1 / 0", "Mine raised ZeroDivisionError"),
        ("sys.exit()", "Mine raised SystemExit"),
        ("return Move.parse('stand')", "Mine made the illegal move 'stand'"),
        ("return 'call'", "Mine returned 'call', which is not a Move"),
        ("while True: pass", "Mine "),
    ],
)
def test_a_failing_bot_is_named_with_a_game_to_replay(tmp_path, choose, cause):
    mine = bot_file(tmp_path, choose)
    done = run(
        "arena", "caller", mine, "--timeout", 2, "--seed", 1, "--jobs", 1, TMPDIR=str(tmp_path)
    )
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert "Traceback" not in done.stderr
    (game,) = recordfile.load(Path(done.stderr.split("thirty-one replay ")[1].strip()).read_bytes())
    assert game.players[game.end().to_move] == "Mine"


def test_a_bot_that_ends_its_process_is_named(tmp_path):
    done = run("arena", "easy", bot_file(tmp_path, "os._exit(1)"), "--games", 2)
    assert done.returncode == 2
    assert "Mine ended its process" in done.stderr


@pytest.mark.parametrize(
    ("bots", "cause"),
    [
        (["easy"], "2 to 9"),
        (["easy"] * 10, "2 to 9"),
        (["easy", "wizard"], "'wizard' is not a computer player"),
        (["easy", "absent.py:Bot"], "no bot file"),
        (["easy", f"{ROOT}/examples/bot.py:Absent"], "no class 'Absent'"),
    ],
)
def test_bad_entrants_are_refused(bots, cause):
    done = run("arena", *bots, "--games", 2)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert cause in done.stderr


@pytest.mark.skipif(os.name == "nt", reason="sends Ctrl-C to a process group")
def test_ctrl_c_prints_the_result_so_far(tmp_path):
    # A worker makes one bot for each of a block's two seatings, so a fifth means two blocks done.
    mine = bot_file(tmp_path, "if not self.seen: self.seen = print('made', flush=True) or True")
    command = [*COMMAND, "arena", mine, "quick", "--games", "1000000", "--jobs", "1", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, start_new_session=True, **pipes) as process:
        for _ in range(5):
            process.stderr.readline()
        os.killpg(process.pid, signal.SIGINT)
        out, errors = process.communicate(timeout=60)
    assert "Traceback" not in errors
    assert json.loads(out)["complete"] is False
    assert 0 < json.loads(out)["games"] < 1_000_000


def test_the_example_bot_is_the_one_in_the_manual_and_beats_a_caller():
    source = (ROOT / "examples/bot.py").read_text(encoding="utf-8")
    assert source in (ROOT / "docs/writing-a-bot.md").read_text(encoding="utf-8")
    net = result(f"{ROOT}/examples/bot.py:Sturdy", "caller", "--games", 1000)["bots"][0]["net"]
    assert net["mean"] > net["margin"]
