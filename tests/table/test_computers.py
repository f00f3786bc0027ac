from random import Random

import pytest
from rigs import BOB_WINS, TO_SHOWDOWN, Rig, one_game, resume, start

from thirtyone import table as tables
from thirtyone.bots import make_bot
from thirtyone.engine import Rules, Setup, SetupError
from thirtyone.engine.players import parse_players
from thirtyone.table import BotFailed, computers

DEEP = {"rules": Rules(max_bet=2), "chips": 10_000}


class Spy:
    """Takes the place of every computer player, and notes what it is given."""

    def __init__(self):
        self.choose = make_bot("caller").choose
        self.seen = []
        self.finish = self.seen.append

    def load(self, level, *, seed, tallies):
        self.tallies = tallies
        return self


@pytest.fixture
def spy(monkeypatch):
    spy = Spy()
    monkeypatch.setattr(computers, "load_bot", spy.load)
    return spy


def own_bot(folder, choose, finish="pass"):
    (folder / "mine.py").write_text(
        "import sys\nfrom thirtyone.engine import Move\n"
        "class Mine:\n"
        "    def __init__(self, seed): print('made')\n"
        f"    def choose(self, view): {choose}\n"
        f"    def finish(self, view): {finish}\n"
    )
    return f"Alice,Bob:{folder / 'mine.py'}:Mine"


def test_a_bot_learns_from_the_stored_games_of_those_at_its_table(store, spy):
    old = start(store, "Bob:medium,ALICE,Carol", games=3, **DEEP).play_out().records
    start(store, "Dave,Erin", games=2, **DEEP).play_out()
    one_game(store, BOB_WINS, TO_SHOWDOWN)
    spy.seen.clear()
    table = start(store, "Alice,Bob:expert", games=4, **DEEP).play_out()
    shown = [*old, *table.records][: len(spy.seen)]
    assert len(shown) > len(old)
    assert [view.events for view in spy.seen] == [game.end().view(None).events for game in shown]
    assert spy.seen[0] == old[0].end().view(0)._replace(players=("Bob", "Alice", ""))
    assert spy.seen[3] == table.records[0].end().view(1)


def test_history_is_not_read_before_the_first_prompt(store, spy):
    start(store, games=2, **DEEP).play_out()
    start(store, "Alice,Bob:expert")
    assert spy.seen == []


def test_a_resumed_match_is_learned_once(store, spy):
    table, rng = start(store, "Alice,Bob:expert", games=6, **DEEP), Random(1)
    while len(table.records) < 2:
        table.step(rng)
    spy.seen.clear()
    table = resume(store).play_out()
    assert len(spy.seen) >= 2
    assert spy.seen == [game.end().view(1) for game in table.records][: len(spy.seen)]


def test_a_stand_ins_habits_are_nobodys(spy):
    rig = Rig(tables.open_lobby(None, "table", seed=1))
    alice, ben = rig.seat("Alice", "Ben")
    alice.take("option", "stakes", "lives").take("start").take("leave")
    while not spy.seen:
        ben.step(Random(1))
    assert spy.seen[0].players == ("", "Ben")


def test_open_hands_teach_no_bot(store, spy):
    start(store, "Alice,Bob:expert", games=3, open_hands=True, **DEEP).play_out()
    start(store, "Alice,Bob:expert", games=1, **DEEP).play_out()
    assert (spy.seen, spy.tallies) == ([], {})


@pytest.mark.parametrize(
    ("stacking", "learned"), [({"seed": 1}, 1), ({"decks": (BOB_WINS,) * 2}, 0)]
)
def test_a_stacked_match_has_no_history(store, spy, stacking, learned):
    start(store, games=3, **DEEP).play_out()
    start(store, "Alice,Bob:expert", games=2, **stacking, **DEEP).play_out()
    assert (len(spy.seen), spy.tallies) == (learned, None)


def test_tallies_leave_out_games_dealt_from_a_file(store, spy):
    one_game(store, BOB_WINS, TO_SHOWDOWN)
    shuffled = start(store, "Ann,Ben,Cy", seed=3).play("bet 1,call,call,knock,stand,stand")
    scores = shuffled.records[0].outcome.scores
    start(store, "Alice,Bob:caller")
    assert spy.tallies == {
        ("money", 3, score): (scores.count(score), scores.count(score) * (score == max(scores)))
        for score in scores
    }


def test_a_seed_repeats_a_match_whatever_is_stored(store):
    first, second = (
        start(store, "A:easy,B:medium,C:easy", seed=5, games=5).play_out() for _ in range(2)
    )
    assert first.records == second.records


@pytest.mark.parametrize("level", ["wizard", "", "missing.py:Bot", "~nobody-at-all/bot.py:Bot"])
def test_a_bad_bot_is_refused_before_anything_is_saved(store, level):
    with pytest.raises(SetupError):
        start(store, f"Alice,Bob:{level}")
    assert store.history() == []


@pytest.mark.parametrize(
    ("choose", "cause"),
    [
        ("1 / 0", r"raised ZeroDivisionError.*mine.py, line 5"),
        ("sys.exit(3)", "raised SystemExit"),
        ("raise BaseException('a\\n\\x1b[2Jb')", r"raised BaseException: a  \[2Jb"),
        ("return 'knock'", "returned 'knock', which is not a Move"),
        ("return Move('knock')", "illegal move 'knock'.*; legal: bet 1..100"),
    ],
)
def test_a_users_bot_that_fails_is_named_and_the_match_is_kept(store, tmp_path, choose, cause):
    table = start(store, own_bot(tmp_path, choose), decks=(BOB_WINS,))
    with pytest.raises(BotFailed, match=f"Bob's bot.*{cause}"):
        raise table.rig.table.stopped
    again = tables.resume(store)
    assert again.match.game == table.match.game
    for each in (table.rig, Rig(again)):  # or what its bot printed could reach the next test
        each.close()


def test_a_users_bot_prints_aside_and_may_fail_to_learn(tmp_path, capsys):
    players = own_bot(tmp_path, "print('hm'); return Move('bet', amount=1)", finish="1 / 0")
    table = start(None, players, seed=1)
    table.play("fold")
    assert ["ZeroDivisionError" in notice for notice in table.state.notices] == [True]
    table.rig.close()  # and with it the bot's process, once all that it printed is passed on
    assert tuple(capsys.readouterr()) == ("", "made\nhm\n")


def test_a_users_bot_is_found_again_from_another_folder(store, tmp_path, monkeypatch):
    own_bot(tmp_path, "return Move('bet', amount=7)")
    monkeypatch.chdir(tmp_path)
    Rig(tables.start(Setup(parse_players("Alice,Bob:mine.py:Mine"), seed=1), store)).close()
    monkeypatch.chdir(tmp_path.parent)
    assert resume(store).view.to_call == 7


@pytest.mark.parametrize("level", ["expert", "easy"])
def test_a_seeded_match_goes_on_as_if_unbroken_wherever_it_is_broken_off(store, level):
    def played(broken):
        screen = start(store, f"Ann,Bob:{level}", seed=3, games=5, rules=Rules(max_bet=5))
        me = make_bot("medium", seed=1)
        while not screen.match.over:
            screen = resume(store, screen.match.id) if broken else screen
            if "ready" in screen.kinds:
                screen.take("ready")
            elif not screen.match.over:
                screen.move(me.choose(screen.view))
        return screen.records

    assert played(broken=True) == played(broken=False)


def test_a_seeded_computer_that_is_left_in_mid_thought_makes_the_same_moves():
    def played(interrupted):
        screen, rng = (
            start(None, "Ann,Bob:easy", seed=3, games=5, rules=Rules(max_bet=5)),
            Random(1),
        )
        screen.viewer.pace = "slow"
        while not screen.match.over:
            if screen.view.legal.actions or "ready" in screen.kinds:
                screen.step(rng)
            (screen.go().come() if interrupted else screen).rig.wait(60)
        return screen.records

    assert played(interrupted=True) == played(interrupted=False)
