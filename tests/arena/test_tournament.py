import csv
import io
import json
from collections import Counter
from pathlib import Path
from random import Random
from statistics import fmean

import pytest
from own_bots import HANG_IN_C, LINE, bot_file
from support import run

from thirtyone import Rules
from thirtyone.arena import Estimate, Limits
from thirtyone.arena.entrants import Entrant, find_entrants
from thirtyone.arena.ranking import against_the_field, ranking
from thirtyone.arena.results import Sums
from thirtyone.arena.tournament import Tournament
from thirtyone.cli import main
from thirtyone.engine import SetupError
from thirtyone.files import recordfile


def entrants_of(folder, *flags):
    done = run("tournament", folder, "--json", "--seed", 1, "--games", 12, *flags)
    assert done.returncode == 0, done.stderr
    return {entrant["name"]: entrant for entrant in json.loads(done.stdout)["entrants"]}


def unplayed(size, seed=1):
    entrants = [Entrant(f"{number:03}", "easy") for number in range(size)]
    return Tournament(entrants, 200, seed, Rules(), 100, Limits())


def test_faulty_entrants_are_out_and_change_nothing_for_the_rest_whatever_the_jobs(tmp_path):
    folder = tmp_path / "class"
    whim = "if view.to_call and random.random() < 0.2: return Move('fold')"
    bot_file(folder / "ann.py", f"print('hm')\n{whim}", style="bluffer")
    bot_file(folder / "Doe, Jo/Bot.py", "import helper; open('helper.py').close()", name="Bot")
    (folder / "Doe, Jo/helper.py").touch()
    sound = entrants_of(folder, "--with", "medium", "--jobs", 1)
    assert [each["games"] for each in sound.values()] == [24] * 3
    means = [each["net"]["mean"] for each in sound.values()]
    assert means == sorted(means, reverse=True)
    assert sum(means) == pytest.approx(0, abs=0.001)

    bot_file(folder / "peeks.py", "import ann")
    bot_file(folder / "hangs.py", HANG_IN_C)
    (folder / "broken.py").write_text("def (")
    found = entrants_of(folder, "--with", "medium", "--jobs", 2, "--timeout", 2)
    assert list(found.items())[:3] == list(sound.items())
    causes = {"broken": "SyntaxError", "hangs": "2 seconds", "peeks": "No module named 'ann'"}
    for name, cause in causes.items():
        assert cause in found[name]["cause"]
        assert (found[name]["net"]["mean"], found[name]["forfeits"]) == (-100, 5 * 12)
    assert f"(peeks.py, line {LINE})" in found["peeks"]["cause"]
    for name in ("hangs", "peeks"):
        (game,) = recordfile.load(Path(found[name]["record"]).read_bytes())
        assert game.players[game.end().to_move] == name


@pytest.mark.parametrize(("stakes", "lost", "won"), [("money", 100, 100), ("lives", 3, 0)])
def test_a_forfeited_game_costs_every_chip_and_play_goes_on(tmp_path, stakes, lost, won):
    bot_file(tmp_path / "class/quits.py", more="def finish(self, view): raise KeyError")
    found = entrants_of(tmp_path / "class", "--with", "easy", "--games", 4, "--stakes", stakes)
    assert [(each["net"]["mean"], each["forfeits"], each["out"]) for each in found.values()] == [
        (won, 0, False),
        (-lost, 4, False),
    ]


def test_the_report_and_the_csv_keep_names_as_text(tmp_path, capsys):
    bot_file(tmp_path / "class/=[b]old.py", "if view.round == 2 and 'easy' in view.players: 1 / 0")
    command = ["tournament", str(tmp_path / "class"), "--with=easy,rock", "--games=4", "--seed=1"]
    assert main(command) == 0
    report = capsys.readouterr().out
    assert "3 entrants, 4 games a pair, seed 1." in report
    assert "for each row against each column" in report
    assert "=[b]old forfeited" in report
    assert main(["replay", report.split("thirty-one replay ")[1].strip()]) == 0
    assert "ZeroDivisionError" in capsys.readouterr().out
    assert main([*command, "--csv"]) == 0
    rows = {row["name"]: row for row in csv.DictReader(io.StringIO(capsys.readouterr().out))}
    assert set(rows) == {"'=[b]old", "easy", "rock"}
    assert float(rows["easy"]["against rock"]) == -float(rows["rock"]["against easy"])


def test_who_is_an_entrant(tmp_path):
    files = "medium.py KIM.PY lee/bot.py lee/x.py notes/a.py a.txt ._KIM.PY __MACOSX/bot.py"
    for file in files.split():
        (tmp_path / file).parent.mkdir(exist_ok=True)
        (tmp_path / file).touch()
    entrants, left_out = find_entrants(tmp_path, ["Medium", "easy", "easy"])
    assert [each.name for each in entrants] == ["KIM", "easy", "lee", "medium", "medium (built in)"]
    assert left_out == ["notes"]
    with pytest.raises(SetupError, match="'wizard' is not a computer player"):
        find_entrants(tmp_path, ["wizard"])
    with pytest.raises(SetupError, match="2 to 1,000 entrants, not 1"):
        find_entrants(tmp_path / "notes")
    with pytest.raises(SetupError, match="cannot read the folder"):
        find_entrants(tmp_path / "a.txt")
    (tmp_path / "lee.py").touch()
    with pytest.raises(SetupError, match="are called lee"):
        find_entrants(tmp_path)


@pytest.mark.parametrize(("size", "met"), [(2, 1), (3, 2), (29, 28), (30, 29), (31, 28), (200, 28)])
def test_all_meet_all_or_else_a_sample_of_one_size(size, met):
    pairs = unplayed(size).pairs
    assert len({frozenset(pair) for pair in pairs}) == len(pairs) == size * met // 2
    assert set(Counter(entrant for pair in pairs for entrant in pair).values()) == {met}
    assert (set(pairs) == set(unplayed(size, seed=2).pairs)) == (size <= 30)


@pytest.mark.parametrize(("rivals", "met"), [(4, 4), (99, 28)])
def test_an_interval_holds_the_truth_95_times_in_100(rivals, met):
    rng = Random(1)
    edges = [rng.gauss(0, 3) for _ in range(rivals)]
    held = 0
    for _ in range(1000):
        results = [Estimate(rng.gauss(edge, 2), 1.96 * 2) for edge in rng.sample(edges, met)]
        mean, margin = against_the_field(results, rivals)
        held += abs(mean - fmean(edges)) < margin
    assert 925 < held < 975


def test_places_are_too_close_to_call_where_intervals_overlap():
    tournament = unplayed(4)
    for entrant, mean in zip(tournament.entrants, (0, 50, 1, -50), strict=True):
        for other in set(tournament.entrants) - {entrant}:
            sums = tournament.nets[entrant][other] = Sums()
            for luck in (-9, 9) * 5:
                sums.add(mean + luck)
    assert [(each.name, each.places) for each in ranking(tournament)] == [
        ("001", (1, 1)),
        ("002", (2, 3)),
        ("000", (2, 3)),
        ("003", (4, 4)),
    ]


def test_those_yet_to_play_come_after_those_who_have_lost_lives():
    tournament = unplayed(3)
    _, one, other = tournament.entrants
    tournament.nets[one][other].add(-1)
    tournament.nets[other][one].add(-2)
    assert [each.name for each in ranking(tournament)] == ["001", "002", "000"]
