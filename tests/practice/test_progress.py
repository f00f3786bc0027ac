"""Progress is one person's, and stays true across screens, restarts and days."""

import json
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from functools import partial
from random import Random
from types import SimpleNamespace

import pytest
from rigs import BOB_WINS, TO_SHOWDOWN, Rig, keyboard, one_game
from support import run

from thirtyone import coach, make_bot, practice, shuffled_deck
from thirtyone import table as tables
from thirtyone.engine import Player, Rules, Setup
from thirtyone.practice import daily, finding, ladder, puzzles
from thirtyone.practice.lesson_games import GAMES
from thirtyone.store import Overtaken, Store
from thirtyone.table import Place, Refused

TODAY = date.today()
PAR = [1] * 3


@pytest.fixture(autouse=True)
def _short_matches(monkeypatch):
    monkeypatch.setattr(daily, "GAMES", len(PAR))
    monkeypatch.setattr(daily, "par_of", lambda day, decks: PAR)
    decks = lambda day: tuple(tuple(shuffled_deck(day.toordinal() + n)) for n in range(len(PAR)))
    monkeypatch.setattr(daily, "decks_of", decks)
    monkeypatch.setattr(
        daily.Daily, "against", lambda self, _: (Player(self.player), Player("E", "easy"))
    )
    short = Setup(rules=Rules(ante=2, max_bet=2), games=1)
    rungs = [each._replace(setup=short, rivals=(("Rival", "easy"),)) for each in ladder.RUNGS]
    monkeypatch.setattr(ladder, "RUNGS", rungs)


def page(store, name, key="table", today=TODAY, player="Ann", **options):
    table = practice.open_table(name, player, store, key=key, holder="ann", **options)
    return Rig(table).open(key="ann", date=str(today))


def reloaded(store, key="table", today=TODAY):
    return Rig(tables.reopen(store, key, practice.restore_guide)).open(key="ann", date=str(today))


def says(screen):
    return " ".join(screen.state.guide.says)


def progress(store, name="Ann"):
    return store.stats(name).progress[0]


@pytest.mark.parametrize("seed", range(3))
def test_screens_of_one_name_lose_nothing_and_count_nothing_twice(store, monkeypatch, seed):
    """A puzzle's answer is right or wrong by chance here, and the coach's search is skipped."""
    rng, answers, won, lines = Random(seed), [], set(), set()

    grade = lambda *_, **__: SimpleNamespace(
        grade=rng.choice(["good", "mistake"]), text="", detail=""
    )
    puzzle = lambda: finding.puzzle_of(game, 0, {"step": 0, "habit": ""}, None, "")[1]
    made_up = lambda names, seed, *_: (f"puzzle {seed}", puzzle())
    game = one_game(None, BOB_WINS, TO_SHOWDOWN, "Ann,Bob", dealer=1).records[0]
    monkeypatch.setattr("thirtyone.table.match.SystemRandom", lambda: rng)
    monkeypatch.setattr(
        "thirtyone.table.computers.load_bot", lambda *_, **__: make_bot("easy", seed=seed)
    )
    monkeypatch.setattr(coach, "grade", grade)
    monkeypatch.setattr(puzzles, "made_up", made_up)

    def opened(number):
        name = ("daily", "ladder", "puzzles")[number % 3]
        if number < 3:
            return keyboard(practice.open_table(name, "ANN", store))
        return (
            reloaded(store, str(number))
            if store.note(str(number))
            else page(store, name, str(number))
        )

    screens, seen = {}, {}
    for _ in range(350):
        number = rng.randrange(9)
        screen = screens.get(number)
        if not screen or screen.rig.table.stopped or rng.random() < 0.08:
            screen = screens[number] = opened(number)
        guide = screen.rig.table.guide
        ways = [each for each in screen.state.offers_in(Place.NEXT) if "review" not in each.kind]
        if screen.state.offers_in(Place.MOVE) and not (ways and rng.random() < 0.4):
            screen.move(make_bot("medium", seed=seed).choose(screen.view))
            if posed := list(guide.position.get("marks", ())):
                answers.append((posed[-1], says(screen).startswith("Right")))
        elif ways:
            answers += [(skipped, False) for skipped in [*guide.position.get("marks", ())][-1:]]
            screen.accept(rng.choice(ways))
        if not screen.rig.table.stopped:
            if says(screen).startswith(("You have beaten", "You have climbed")):
                won.add(f"ladder {guide.position['rung']}")
            lines |= {screen.state.guide.share} - {None}
        now = store.progress("Ann")
        solved = {
            entry
            for entry in now
            if entry.startswith("puzzle") and any(now[entry]["answers"].values())
        }
        assert seen.keys() <= now.keys()
        assert all(now[entry] == seen[entry] for entry in seen if entry.startswith("daily"))
        assert solved >= {
            entry
            for entry in seen
            if entry.startswith("puzzle") and any(seen[entry]["answers"].values())
        }
        seen = now

    first_tries = {}
    for entry, right in answers:
        first_tries.setdefault(entry, right)
    assert solved == {entry for entry, right in first_tries.items() if right}
    assert won == {entry for entry in seen if entry.startswith("ladder")}
    assert len(lines) == len(store.practice_matches(f"daily {TODAY} ann")) == 1
    finished = sum(len(store.records(id)) for id in range(1, 1 + store.history()[0].id))
    assert store.stats("Ann").games == finished
    assert won
    assert solved


def test_going_back_to_an_older_ladder_page_goes_on_with_the_match_in_hand(store):
    older = page(store, "ladder", "older").take("rung", "1").play_out().go()
    newer = page(store, "ladder", "newer").take("rung", "1").step(Random(1))
    assert older.come().view == newer.view
    assert reloaded(store, "newer").view == newer.view


def test_a_page_whose_match_went_on_elsewhere_follows_it_and_says_so(store):
    phone, other = page(store, "daily"), page(store, "daily", "other")
    other.step(Random(1))
    assert "somewhere else" in phone.step(Random(2)).state.notices[-1]
    assert phone.view == other.view


def test_a_terminal_whose_daily_deal_went_on_elsewhere_names_the_command_that_follows_it(store):
    terminal = keyboard(practice.open_table("daily", "Mary Ann", store))
    page(store, "daily", player="mary ann").step(Random(1))
    command = f"`thirty-one daily --player 'Mary Ann' --date {TODAY}`"
    with pytest.raises(Overtaken, match=command):
        raise terminal.step(Random(2)).rig.table.stopped


def test_a_deal_begun_before_midnight_goes_on_and_counts_for_its_own_date(store):
    yesterday = TODAY - timedelta(1)
    view = page(store, "daily", today=yesterday).step(Random(1)).view
    assert reloaded(store).view == view
    afresh = page(store, "daily", "another")
    assert afresh.view == view
    assert str(yesterday) in afresh.play_out().state.guide.share
    assert list(store.progress("Ann")) == [f"begun {yesterday}", f"daily {yesterday}"]
    morning = reloaded(store)
    assert morning.state.offer("today").main
    assert says(morning.take("today")).startswith(str(TODAY))
    assert "today" not in reloaded(store).kinds


def test_past_deals_are_scored_and_are_no_part_of_a_streak(store):
    for back in (2, 1):
        screen = page(store, "daily", str(back), date=TODAY - timedelta(back)).play_out()
        assert "no part of a streak" in says(screen)
        assert "streak" not in screen.state.guide.share
    assert page(store, "daily").play_out().state.guide.share.endswith("streak 1")
    assert (progress(store).dailies, progress(store).best_streak) == (3, 1)


def test_a_deal_begun_on_its_day_and_finished_days_later_is_no_part_of_a_streak(store):
    page(store, "daily", today=TODAY - timedelta(2)).step(Random(1))
    reloaded(store).play_out()
    assert (progress(store).dailies, progress(store).best_streak) == (1, 0)


@pytest.mark.parametrize("order", [1, -1])
def test_a_score_made_in_time_is_kept_over_one_from_the_archive(store, order):
    with store.writing() as ledger:
        for result in [{"score": 1}, {"score": 9, "archive": True}][::order]:
            ledger.progress("Ann", f"daily {TODAY}", result | {"par": PAR})
    assert (progress(store).daily_score, progress(store).streak) == (1, 1)


def test_a_deal_whose_day_has_come_nowhere_is_refused():
    refused = run("daily", "--date", TODAY + timedelta(3))
    assert (refused.returncode, "no daily deal" in refused.stderr) == (2, True)


@pytest.mark.parametrize(
    ("old", "new"), [("Anm", "Ann"), ("a", "Ann"), ("[d*", "Ann"), ("ann", "Ann")]
)
def test_a_name_with_a_slip_is_corrected_and_loses_nothing(store, old, new):
    one_game(store, BOB_WINS, TO_SHOWDOWN, f"{old},Bob")
    view = page(store, "daily", player=old).step(Random(1)).view
    with store.writing() as ledger:
        ledger.names.change(old, new)
    assert page(store, "daily", "another").view.hand == view.hand
    assert (store.stats(new).player, store.stats(new).games) == (new, store.stats(old).games)
    assert store.stats(new).games


def test_a_deal_that_was_only_looked_at_yesterday_makes_way_for_todays(store):
    page(store, "daily", today=TODAY - timedelta(1))
    assert says(page(store, "daily", "another")).startswith(str(TODAY))


@pytest.mark.parametrize(
    ("days_ago", "streak", "best"), [((0, 1, 2, 4), 3, 3), ((1, 5, 6), 1, 2), ((57, 58), 0, 2)]
)
def test_a_streak_is_current_only_until_a_day_is_missed(store, days_ago, streak, best):
    with store.writing() as ledger:
        for back in days_ago:
            ledger.progress("Ann", f"daily {TODAY - timedelta(back)}", {"score": 1, "par": PAR})
    [row] = store.stats().as_json()["progress"]
    assert (row["dailies"], row["streak"], row["best_streak"]) == (len(days_ago), streak, best)
    assert ("no current streak" in progress(store).summary) == (not streak)


def test_the_daily_deal_is_told_against_par_as_it_goes_and_game_by_game_at_the_end(store):
    screen, rng = page(store, "daily"), Random(1)
    while not screen.records:
        screen.step(rng)
    gap = screen.records[0].outcome.net[0] - 1
    assert f"${abs(gap)} against par" in says(screen)
    game = screen.play_out().state.game
    assert (game.standing, game.final) == ("", ())
    panel, nets = screen.state.guide.panel, [each.outcome.net[0] for each in screen.records]
    assert [(each.net, each.par) for each in panel.games] == list(zip(nets, PAR, strict=True))
    assert (panel.score, panel.streak) == (sum(nets) - sum(PAR), 1)
    assert [day.score for day in panel.days[-2:]] == [None, panel.score]
    assert screen.state.guide.link == f"?daily={TODAY}"
    with pytest.raises(Refused, match="yet"):
        screen.take("deal", value=str(TODAY + timedelta(1)))
    assert says(screen.take("deal", value="2026-03-01")).startswith("2026-03-01")


def test_the_lesson_goes_on_where_it_was_after_a_restart(store):
    screen = page(store, "learn")
    screen.play(",".join(step.move for step in GAMES[0].steps if step.says)).take("go_on")
    before = screen.play("bet 3").state
    assert (reloaded(store).view, says(reloaded(store))) == (before.view, says(screen))


def test_people_are_counted_apart_from_computers_and_each_level_apart(store):
    for players in ("Ann,Bob:easy", "Ann,Bob:medium", "Ann,Bob:medium"):
        one_game(store, BOB_WINS, "fold", players)
    rows = lambda *name: [
        (row["name"], row["level"], row["games"])
        for row in json.loads(run("stats", *name, "--json").stdout)["money"]["players"]
    ]
    assert rows("bob") == [("Bob", "medium", 2), ("Bob", "easy", 1)]
    one_game(store, BOB_WINS, TO_SHOWDOWN, "Ann,Bob")
    assert rows("bob") == [("Bob", None, 1)]
    assert "Bob (medium)" in run("stats").stdout
    assert run("stats", "--csv").stdout.splitlines()[0].endswith(",net,level")


@pytest.mark.parametrize("known", [False, True])
def test_a_guest_who_takes_a_name_loses_nothing(store, known):
    with store.writing() as ledger:
        guest = ledger.names.new_guest(None)
        ledger.progress(guest, "ladder 1", True)
    for name in [guest, "Ann"][: 1 + known]:
        one_game(store, BOB_WINS, TO_SHOWDOWN, f"{name},Bob")
    begun = page(store, "daily", player=guest)
    view = begun.step(Random(1)).view
    with store.writing() as ledger:
        ledger.names.change(guest, "Ann")
    assert page(store, "daily", "another").view == view
    begun.play_out()
    [row] = store.stats("Ann").money.players
    assert (row.games, row.trend[1], row.trend[-1]) == (1 + known + len(PAR), -5, row.net)
    assert (progress(store).rungs, progress(store).dailies) == (1, 1)
    assert {each.name for each in store.stats().money.players} == {"Ann", "Bob", "E"}


def test_a_guests_old_matches_are_listed_under_their_name_and_their_records_are_unchanged(store):
    with store.writing() as ledger:
        guest = ledger.names.new_guest(None)
    for rival in ("Bob", "Ann"):
        one_game(store, BOB_WINS, TO_SHOWDOWN, f"{guest},{rival}")
    record = run("export", 1).stdout
    with store.writing() as ledger:
        ledger.names.change(guest, "Ann")
    history = run("history").stdout
    assert "Ann $95, Bob $105" in history
    assert f"{guest} $95, Ann $105" in history
    assert run("export", 1).stdout == record


def test_statistics_at_a_servers_table_ask_as_much_of_the_store_however_many_have_played(home):
    def steps(strangers):
        with Store.open(home / str(strangers)) as store:
            for number in range(strangers):
                one_game(store, BOB_WINS, TO_SHOWDOWN, f"A{number},B{number}")
            one_game(store, BOB_WINS, TO_SHOWDOWN, "Ann,Bob")
            [ann], taken = Rig(tables.open_lobby(store, "t")).seat("Ann"), []
            with store._database.reading() as sql:
                sql.set_progress_handler(partial(taken.append, None), 1)
            saved = ann.take("stats").state.stats.saved
            assert (saved.games, [each.name for each in saved.money.players]) == (1, ["Ann", "Bob"])
            return len(taken)

    assert steps(40) == steps(2) > 0


def test_a_guests_later_try_does_not_take_the_place_of_the_first(store):
    line = page(store, "daily").play_out().state.guide.share
    with store.writing() as ledger:
        guest = ledger.names.new_guest(None)
    page(store, "daily", "guest's", player=guest).play_out(seed=5)
    with store.writing() as ledger:
        ledger.names.change(guest, "Ann")
    assert page(store, "daily", "again").state.guide.share == line


def test_a_deal_that_was_finished_before_par_came_is_scored_the_next_day(store, monkeypatch):
    table = practice.open_table("daily", "Ann", store, key="t", holder="ann")
    with monkeypatch.context() as patch:
        patch.setattr(daily, "par_of", lambda day, decks: 1 / 0)
        Rig(table).open(key="ann", date=str(TODAY - timedelta(1))).play_out().go()
    assert page(store, "daily").state.offer("today").main
    assert progress(store).streak == 1


@pytest.mark.parametrize("damage", ["DELETE FROM games", "UPDATE matches SET over = 1"])
def test_a_deal_whose_match_is_damaged_can_still_be_played(store, damage):
    page(store, "daily")
    with closing(sqlite3.connect(store.path)) as sql, sql:
        sql.execute(damage)
    assert page(store, "daily", "again").play_out().state.guide.share


def test_a_table_that_is_overtaken_before_its_first_save_follows_the_other(store):
    (late := Rig(practice.open_table("daily", "Ann", store, key="late", holder="ann"))).stalled = {
        "save"
    }
    screen, first = late.open(key="ann"), page(store, "daily").step(Random(1))
    late.stalled = set()
    late.settle()
    assert (screen.view, late.table.unsaved) == (first.view, False)


def test_the_first_day_of_the_calendar_has_a_deal():
    assert keyboard(practice.open_table("daily", "Ann", None, date=date.min)).view.hand


def test_a_terminal_does_not_take_a_phones_player_for_its_own(store):
    keyboard(practice.open_table("daily", "Zoë", store)).step(Random(1))
    page(store, "daily", player="Guest 1234").step(Random(1))
    assert practice.last_player(store) == "Zoë"
