import csv
import io
import json
import re
import subprocess
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import NormalDist, fmean

import pytest
from external_bots import HANG_IN_C, LINE, bot_file, posix_only
from support import COMMAND, ROOT

from thirtyone import Rules
from thirtyone.arena.results import Estimate
from thirtyone.bots.external.bot import Limits
from thirtyone.classroom.entrants import Entrant
from thirtyone.classroom.league import FIT_TO_MARK, against_the_field, games_needed, league
from thirtyone.classroom.tournament import SAMPLES, Tournament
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
        (game,) = recordfile.read_record_file(Path(found[name]["record"]))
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
    assert re.search(r"too uncertain to mark from.* --games \d+00", " ".join(report.split()))
    assert "3 entrants, 4 games a pair, seed 1." in report
    assert "Each row's score against each column" in report
    assert "=[b]old forfeited" in report
    assert main(["replay", report.split("thirty-one replay ")[1].split()[0]]) == 0
    assert "ZeroDivisionError" in capsys.readouterr().out
    assert main([*command, "--csv"]) == 0
    text = capsys.readouterr().out
    assert text.startswith("\ufeffname,id,score,score_margin,league_place,mean,margin,late,")
    rows = {row["name"]: row for row in csv.DictReader(io.StringIO(text[1:]))}
    assert list(rows) == sorted(rows, key=lambda name: report.index(name.lstrip("'")))
    assert rows["easy"]["seed"] == "1"
    assert set(rows) == {"'=[b]old", "easy", "rock"}
    assert float(rows["easy"]["against rock"]) == -float(rows["rock"]["against easy"])


def test_bots_that_play_alike_are_noted_and_have_one_score(tmp_path, entrants_of, monkeypatch):
    monkeypatch.setattr("thirtyone.classroom.tournament.SAMPLES", SAMPLES[:2])  # to save time
    wrapper = (
        "from thirtyone import make_bot\nclass Bot:\n"
        "    def __init__(self): self.it = make_bot('expert')\n"
        "    def choose(self, view): return self.it.choose(view)\n"
    )
    example = (ROOT / "examples/bot.py").read_text("utf-8")
    (folder := tmp_path / "class").mkdir()
    (folder / "ann.py").write_text(example)
    (folder / "bob.py").write_text(example.replace("strong", "good"))
    (folder / "cy.py").write_text(example.replace("<= 5", "<= 7"))
    (folder / "di.py").write_text(wrapper)
    found = entrants_of(folder, "--games", 4)
    assert {name: each["plays_like"] for name, each in found.items()} == {
        "ann": ["bob", "examples/bot.py"],
        "bob": ["ann", "examples/bot.py"],
        "cy": [],
        "di": ["the built-in expert without its learning"],
    }
    assert found["ann"]["score"] == found["bob"]["score"]
    assert sum(found[name]["score"] for name in ("ann", "cy", "di")) == pytest.approx(150, abs=0.2)


def test_no_process_meets_a_deck_twice(tmp_path, entrants_of):
    remembers = (
        "def finish(self, view):\n"
        "    deal = view.dealer, view.events[0].card, view.events[-1].round, view.outcome.hands\n"
        "    assert deal not in vars(sys).setdefault('deals', [])\n"
        "    sys.deals.append(deal)"
    )
    bot_file(tmp_path / "class/ann.py", more=remembers)
    assert entrants_of(tmp_path / "class", "--with", "caller")["ann"]["forfeits"] == 0


def test_a_bot_killed_from_outside_stops_the_run(tmp_path, capsys):
    bot_file(tmp_path / "class/ann.py", "os.kill(os.getpid(), 9)")
    assert main(["tournament", str(tmp_path / "class"), "--with=easy"]) == 2
    assert "the bot of ann: its process was killed" in capsys.readouterr().err


@posix_only
def test_a_fault_that_comes_of_a_disk_with_no_room_stops_the_run(tmp_path):
    bot_file(tmp_path / "class/ann.py", "open('log', 'wb', 0).writelines([bytes(2**19)] * 4)")
    command = [*COMMAND, "tournament", tmp_path / "class", "--with=easy"]
    limited = ["sh", "-c", 'ulimit -f 512; exec "$@"', "sh", *command]
    done = subprocess.run(limited, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert "stopped while running the bot of ann: File too large" in done.stderr


def test_a_run_broken_off_has_its_results_so_far():
    tournament = unplayed(4)
    with closing(tournament.play(jobs=1)) as steps:
        next(steps), next(steps)
    assert not tournament.complete
    assert [row.games for row in league(tournament)] == [400] * 4  # of 600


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


def simulated(rng, games):
    """Six entrants, each a little better than the next."""
    tournament = unplayed(6)
    for one, other in tournament.pairs:
        for _ in range(games // 2):
            lead = round(rng.gauss(2 * (int(other.name) - int(one.name)), 40))
            tournament.pairings[one][other].add(lead, -lead)
            tournament.pairings[other][one].add(-lead, lead)
    return league(tournament)


def test_a_scores_interval_holds_the_true_chance_and_the_games_advised_are_enough():
    rng = Random(1)
    truth = fmean(100 * (1 - NormalDist(25 * 2 * gap, 5 * 40).cdf(0)) for gap in range(1, 6))
    scores = [row.score for _ in range(100) for row in simulated(rng, 200) if row.name == "000"]
    assert 93 <= sum(abs(mean - truth) < margin for mean, margin in scores) < 100
    rows = simulated(rng, games_needed(simulated(rng, 10)))
    assert games_needed(rows) is None
    assert max(row.score.margin for row in rows) > FIT_TO_MARK / 2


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
