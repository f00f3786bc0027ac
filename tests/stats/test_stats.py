import csv
import io
import json
import re

import pytest
from rich.cells import cell_len
from rigs import BOB_DRAWS_31, BOB_WINS, DEALT_31, SPLIT, TO_SHOWDOWN, one_game, start
from support import ODD_NAMES, run, stacked

from thirtyone.cli import main
from thirtyone.engine import Rules
from thirtyone.stats.games import TREND_POINTS

NOTHING = {
    "games": 0,
    "endings": {"thirty-one": 0, "fold": 0, "showdown": 0},
    "players": [],
    "hand_values": [],
}


def rows(dicts):
    return [tuple(value for name, value in row.items() if name != "level") for row in dicts]


@pytest.fixture
def games(store):
    one_game(store, BOB_WINS, TO_SHOWDOWN)
    one_game(store, SPLIT, TO_SHOWDOWN, "ALICE,bob")
    one_game(store, BOB_WINS, "bet 5,raise 9,fold")
    one_game(store, BOB_DRAWS_31, "bet 2,call,take,discard 2H")
    one_game(store, BOB_WINS, "knock,stand", rules=Rules(stakes="lives"))
    one_game(store, BOB_WINS, "bet 50,call")


def test_with_no_games_it_says_so():
    assert "No finished games yet" in run("stats").stdout
    assert "No matches yet" in run("history").stdout
    assert json.loads(run("stats", "--json").stdout) == {
        "money": NOTHING,
        "lives": NOTHING,
        "progress": [],
        "form": [],
    }
    assert run("stats", "--csv").stdout.count("\n") == 1


def test_a_showdown_a_split_a_fold_and_a_31_are_each_counted_as_played(games):
    both = json.loads(run("stats", "--json").stdout)
    figures = both["money"]
    assert figures["games"] == 4
    assert figures["endings"] == {"thirty-one": 1, "fold": 1, "showdown": 2}
    assert figures["players"] == [
        {"name": "Alice", "games": 4, "wins": 2, "win_percent": 50.0, "net": -2, "level": None},
        {"name": "Bob", "games": 4, "wins": 3, "win_percent": 75.0, "net": 2, "level": None},
    ]
    columns = ["score", "shown", "wins", "win_percent", "share_of_wins_percent"]
    assert list(figures["hand_values"][0]) == columns
    assert rows(figures["hand_values"]) == [
        (9, 1, 0, 0.0, 0.0),
        (19, 3, 3, 100.0, 60.0),
        (31, 1, 1, 100.0, 20.0),
        (None, 0, 1, None, 20.0),
    ]
    assert rows(both["lives"]["players"]) == [("Alice", 1, 0, 0.0, -1), ("Bob", 1, 1, 100.0, 0)]


def test_one_player_is_found_in_any_letter_case(games, store):
    stats = store.stats("aLiCe")
    assert (stats.player, stats.money.games) == ("Alice", 4)
    assert [player.trend for player in stats.money.players] == [(0, -5, -5, 0, -2)]
    assert [(row.score, row.wins) for row in stats.money.hand_values] == [
        (9, 0),
        (19, 1),
        (None, 1),
    ]
    assert "No finished games for [/] yet" in run("stats", "[/]").stdout


def test_a_dealt_31_wins_nothing_but_is_a_win(store):
    one_game(store, DEALT_31, "")
    assert rows(store.stats().as_json()["money"]["players"]) == [
        ("Alice", 1, 0, 0.0, 0),
        ("Bob", 1, 1, 100.0, 0),
    ]


@pytest.mark.parametrize("rules", [Rules(ante=1, three_of_a_kind=30.5), Rules(stakes="lives")])
def test_stored_totals_equal_those_worked_out_from_the_games(store, rules):
    table = start(store, "9", rules=rules, chips=30, games=105, seed=2).play_out()
    assert store.stats() == table.take("stats").state.stats.match
    section = store.stats().lives if rules.for_lives else store.stats().money
    assert section.games == len(table.records)
    assert [player.net for player in sorted(section.players, key=lambda each: each.name)] == [
        chips - 30 for chips in table.match.standings.chips
    ]
    assert sum(row.share_of_wins_percent for row in section.hand_values) == pytest.approx(
        100, abs=1
    )
    for player in section.players:
        assert len(player.trend) == 1 + min(player.games, TREND_POINTS)
        assert player.trend[-1] == player.net


def test_odd_names_stay_text(store):
    names = [*ODD_NAMES, "@sum", "-1"]
    start(store, ",".join(names), games=2, seed=1, rules=Rules(max_bet=1)).play_out()
    table = csv.DictReader(io.StringIO(run("stats", "--csv", PYTHONIOENCODING="ascii").stdout))
    assert {row["name"] for row in table if row["kind"] == "player"} == {
        "'" + name if name in ("=1+1", "@sum", "-1") else name for name in names
    }
    lines = run("stats").stdout.splitlines()
    players = [line for line in lines if line.split(" ")[0] in names]
    assert (len(players), len(set(map(cell_len, players)))) == (len(names), 1)
    assert all(name in run("history").stdout for name in names[:3])


@pytest.mark.parametrize(("flags", "encoding"), [(["--ascii"], "utf-8"), ([], "cp1252")])
def test_the_charts_can_be_ascii(games, flags, encoding):
    report = run("stats", *flags, PYTHONIOENCODING=encoding).stdout
    assert report.isascii()
    assert "100.0%  ####" in report
    assert "Bob's money won or lost over 4 games" in report


def test_history_lists_the_newest_matches(games):
    _, _, newest, older, _, more = run("history", "--limit", 2).stdout.splitlines()
    assert " ".join(newest.split()[3:]) == "0 unfinished Alice $100, Bob $100"
    assert " ".join(older.split()[3:]) == "1 over Alice 2 lives, Bob 3 lives"
    assert "--limit 6" in more


def test_three_aces_have_a_row_and_a_bar_of_their_own(store, capsys):
    aces = stacked("AS AH AD", "2C 3D 9H")
    one_game(store, aces, "", rules=Rules(three_aces=True, ante=1))
    assert [row.score for row in store.stats().money.hand_values] == [33]
    assert main(["stats", "--ascii"]) == 0
    assert re.search(r"^ *33 .*100\.0%.*#", capsys.readouterr().out, re.MULTILINE)
