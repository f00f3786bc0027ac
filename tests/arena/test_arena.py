import json
import os
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from external_bots import HANG_IN_C, bot_file
from support import ROOT, run, stacked

from thirtyone import Game, Rules, shuffled_deck
from thirtyone.arena import Contest
from thirtyone.files import recordfile


def result(*arguments):
    done = run("arena", "--json", "--seed", 1, "--jobs", 1, *arguments)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_a_seed_gives_one_result_whatever_the_jobs(home):
    contest = ("easy", "quick", "--games", 1020)
    one = result(*contest, "--jobs", 1)
    assert one == result(*contest, "--jobs", 2)
    assert one["games"] == sum(one["endings"].values()) == 1020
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
    mine = bot_file(tmp_path / "mine.py", "pass", watch)
    assert result(mine, mine, "--games", 60, "--warmup", 10)["games"] == 60


def test_what_bots_print_does_not_spoil_the_json(tmp_path):
    mine = bot_file(
        tmp_path / "mine.py", "print('hello'); os.write(1, b'there')", "print('loading')"
    )
    assert result(mine, "easy", "--games", 4)["bots"][0]["name"] == "Mine"


@pytest.mark.parametrize(
    ("choose", "cause"),
    [
        ("if view.round == 2: 1 / 0", "Mine raised ZeroDivisionError"),
        ("os._exit(1)", "Mine ended its process"),
        (HANG_IN_C, "Mine took more than 2 seconds over a move"),
    ],
)
def test_a_failing_bot_is_named_with_a_game_to_replay(tmp_path, choose, cause):
    mine = bot_file(tmp_path / "mine.py", choose)
    done = run("arena", "caller", mine, "--timeout", 2, "--seed", 1, "--jobs", 1)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert "Traceback" not in done.stderr
    (game,) = recordfile.load(Path(done.stderr.split("thirty-one replay ")[1].strip()).read_bytes())
    assert game.players[game.end().to_move] == "Mine"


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


@pytest.mark.parametrize(
    ("kinds", "names"),
    [
        ("a.py:Bot b.py:Bot easy", "a,b,easy"),
        ("a/bot.py:Bot b/bot.py:Bot c.py:Cy", "a,b,Cy"),
        ("a.py:Bot a.py:Bot a.py:Other", "Bot,Bot 2,Other"),
        ("easy.py: easy", "easy,easy 2"),
    ],
)
def test_bots_are_named_by_class_or_else_by_file_or_folder(kinds, names):
    assert Contest(tuple(kinds.split()), games=2, seed=1).names == tuple(names.split(","))


def test_the_example_bot_is_the_one_in_the_manual_and_beats_a_caller():
    source = (ROOT / "examples/bot.py").read_text(encoding="utf-8")
    assert source in (ROOT / "docs/writing-a-bot.md").read_text(encoding="utf-8")
    net = result(f"{ROOT}/examples/bot.py:Sturdy", "caller", "--games", 300)["bots"][0]["net"]
    assert net["mean"] > net["margin"]


def test_the_search_bot_plays_legally_and_passes_over_a_small_gain():
    bot = runpy.run_path(str(ROOT / "examples/search_bot.py"))["Searcher"](seed=1)
    for top, move in (("6C", "stock"), ("AS", "take")):
        game = Game(stacked("2H 4D 5S", "KD QH 3H", then=top), rules=Rules(stakes="lives"))
        assert str(bot.choose(game.view(1))) == move
    game = Game(shuffled_deck(1), rules=Rules(ante=1, betting="once"), chips=[100] * 3)
    while game.to_move is not None:
        game.play(bot.choose(game.view(game.to_move)))


@pytest.mark.skipif(sys.platform != "linux", reason="sets an affinity")
def test_a_command_keeps_to_the_cores_that_it_may_use_and_to_one_thread():
    def output_of(code):
        env = {name: value for name, value in os.environ.items() if "THREADS" not in name}
        return subprocess.check_output([sys.executable, "-c", f"import os; {code}"], env=env)

    pin = "os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])"
    assert output_of(f"{pin}; from thirtyone.arena import CORES; print(CORES)") == b"1\n"
    threads = "import numpy; print(len(os.listdir('/proc/self/task')))"
    assert output_of(f"from thirtyone import cli; cli.main(['rules']); {threads}").endswith(
        b"\n1\n"
    )
