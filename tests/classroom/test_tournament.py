import csv
import io
import json
from collections import Counter
from pathlib import Path
from random import Random
from statistics import fmean

import pytest
from external_bots import HANG_IN_C, LINE, bot_file

from thirtyone import Rules
from thirtyone.arena import Estimate, Limits
from thirtyone.classroom.entrants import Entrant
from thirtyone.classroom.league import against_the_field, league
from thirtyone.classroom.tournament import Tournament
from thirtyone.cli import main
from thirtyone.files import recordfile


@pytest.fixture
def entrants_of(capsys):
    def by_name(folder, *flags):
        flags = "--json", "--seed", 1, "--games", 12, "--jobs", 1, *flags
        assert main(["tournament", str(folder), *map(str, flags)]) == 0
        return {each["name"]: each for each in json.loads(capsys.readouterr().out)["entrants"]}

    return by_name


def unplayed(size, seed=1):
    entrants = [Entrant(f"{number:03}", "easy") for number in range(size)]
    return Tournament(entrants, 200, seed, Rules(), 100, Limits())


def test_faulty_entrants_are_out_and_change_nothing_for_the_rest_whatever_the_jobs(
    tmp_path, entrants_of
):
    folder = tmp_path / "class"
    whim = "if view.to_call and random.random() < 0.2: return Move('fold')"
    bot_file(folder / "ann.py", f"print('hm')\n{whim}", style="bluffer")
    bot_file(
        folder / "Doe, Jo/Bot.py",
        "import helper; open('log', 'a').write(open('notes').read())",
        name="Bot",
    )
    (folder / "Doe, Jo/helper.py").touch()
    (folder / "Doe, Jo/notes").touch()
    sound = entrants_of(folder, "--with", "medium")
    assert [each["games"] for each in sound.values()] == [24] * 3
    scores = [each["score"] for each in sound.values()]
    assert scores == sorted(scores, reverse=True)
    assert sum(scores) == pytest.approx(150, abs=0.2)

    bot_file(folder / "peeks.py", "import ann")
    bot_file(folder / "hangs.py", HANG_IN_C)
    (folder / "broken.py").write_text("def (")
    (folder / "wrote_c.c").touch()
    before = sorted(folder.rglob("*"))
    found = entrants_of(folder, "--with", "medium", "--jobs", 2, "--timeout", 2)
    assert list(found.items())[:3] == list(sound.items())
    assert sorted(folder.rglob("*")) == before
    assert "wrote_c.c is a C file" in found["wrote_c"]["cause"]
    causes = {"broken": "SyntaxError", "hangs": "2 seconds", "peeks": "No module named 'ann'"}
    for name, cause in causes.items():
        assert cause in found[name]["cause"]
        assert (found[name]["net"]["mean"], found[name]["forfeits"]) == (-100, 5 * 12)
    assert f"(peeks.py, line {LINE})" in found["peeks"]["cause"]
    for name in ("hangs", "peeks"):
        (game,) = recordfile.load(Path(found[name]["record"]).read_bytes())
        assert game.players[game.end().to_move] == "Your bot"


@pytest.mark.parametrize(("stakes", "lost", "won"), [("money", 100, 100), ("lives", 3, 0)])
def test_a_forfeited_game_costs_every_chip_and_play_goes_on(
    tmp_path, entrants_of, stakes, lost, won
):
    bot_file(tmp_path / "class/quits.py", more="def finish(self, view): raise KeyError")
    found = entrants_of(tmp_path / "class", "--with", "easy", "--games", 4, "--stakes", stakes)
    assert [(each["net"]["mean"], each["forfeits"], each["out"]) for each in found.values()] == [
        (won, 0, False),
        (-lost, 4, False),
    ]


def test_the_screen_and_the_csv_keep_names_as_text(tmp_path, capsys):
    bot_file(tmp_path / "class/=[b]old.py", "if view.round == 2: 1 / 0")
    command = ["tournament", str(tmp_path / "class"), "--with=easy,rock", "--games=4", "--seed=1"]
    command.append("--jobs=1")
    assert main(command) == 0
    report = capsys.readouterr().out
    assert "3 entrants, 4 games a pair, seed 1." in report
    assert "Each row's score against each column" in report
    assert "=[b]old forfeited" in report
    assert main(["replay", report.split("thirty-one replay ")[1].strip()]) == 0
    assert "ZeroDivisionError" in capsys.readouterr().out
    assert main([*command, "--csv"]) == 0
    text = capsys.readouterr().out
    assert text.startswith("\ufeffname,score,score_margin,league_place,mean,margin,")
    rows = {row["name"]: row for row in csv.DictReader(io.StringIO(text[1:]))}
    assert list(rows) == sorted(rows, key=lambda name: report.index(name.lstrip("'")))
    assert set(rows) == {"'=[b]old", "easy", "rock"}
    assert float(rows["easy"]["against rock"]) == -float(rows["rock"]["against easy"])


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


def played(leads, lives=False):
    """From what the first of each two letters wins from the second, give or take 3 or so."""
    entrants = {name: Entrant(name, "easy") for name in sorted(set("".join(leads)))}
    tournament = Tournament(list(entrants.values()), 200, 1, Rules(), 100, Limits())
    for (one, other), lead in leads.items():
        for luck in (-9, 9) * 5:
            mine, theirs = 2 * lead + luck - 99 * lives, -2 * lead - luck - 99 * lives
            tournament.pairings[entrants[one]][entrants[other]].add(mine, theirs)
            tournament.pairings[entrants[other]][entrants[one]].add(theirs, mine)
    return tournament


def league_of(tournament):
    return [(row.name, row.league_place) for row in league(tournament)]


@pytest.mark.parametrize("lives", [False, True])
def test_one_who_beats_all_leads_the_league_though_another_takes_more_money(lives):
    assert league_of(played({"ab": 5, "ac": 5, "bc": 90}, lives)) == [("a", 1), ("b", 2), ("c", 3)]


def test_hopeless_entrants_do_not_reorder_the_top():
    top = {"ab": 1, "ac": 5, "ad": 5, "bc": 5, "bd": 5, "cd": 5}
    hopeless = {one + weak: 10 if one == "a" else 50 for one in "abcd" for weak in "xyz"}
    assert league_of(played(top | hopeless))[:4] == league_of(played(top))


def test_those_yet_to_play_come_after_those_who_have_lost():
    tournament = played({"bc": 5}, lives=True)
    tournament.entrants.insert(0, Entrant("a", "easy"))
    assert [row.name for row in league(tournament)] == ["b", "c", "a"]
