"""A name, with its progress and statistics, belongs to the browser that holds it."""

import pytest
from rigs import BOB_WINS, TO_SHOWDOWN, one_game
from support import run

from tests.browser.server.rig import GAME, Phone, play, token


@pytest.fixture
def browser(port):
    return lambda: Phone(port, browser=token())


def saved_games(phone, name):
    saved = phone.ask("stats", name=name)["stats"]["saved"]
    return saved and saved["money"]["games"]


def test_a_name_that_nobody_holds_goes_to_the_first_who_says_that_it_is_theirs(browser, store):
    one_game(store, BOB_WINS, TO_SHOWDOWN, "Ann,Bob")
    ann, other = browser(), browser()
    clash = ann.ask("name", name="ANN")["clash"]
    assert (clash["held"], clash["suggestion"], saved_games(ann, "Ann")) == (False, "ANN 2", None)
    assert ann.ask("name", name="Ann", sure=True)["name"] == "Ann"
    assert other.ask("name", name="Ann", sure=True)["clash"]["held"]
    assert (saved_games(ann, "Ann"), saved_games(other, "Ann")) == (1, None)


def test_no_request_plays_under_anothers_name_or_takes_its_progress(browser, store):
    one_game(store, BOB_WINS, TO_SHOWDOWN, "Bob,Cy")
    browser().open("Bob")
    host = browser().open("Sam")
    stranger = host.friend(browser=token())
    assert "is taken" in browser().ask("open", name="bob", practice="daily")["reason"]
    assert "is taken" in stranger.act("sit", value="Bob")
    assert "is taken" in host.act("add_person", value="Bob")
    assert "does not hold" in stranger.ask("share", name="Bob", token=token())["reason"]
    assert stranger.ask("name", name="Zed", old="Bob")["name"] == "Zed"
    assert saved_games(stranger, "Zed") == 0
    added = host.do("add_person").do("add_person").state["members"][1:]
    assert [each["name"].split()[0] for each in added] == ["Guest", "Guest"]


def test_nobody_can_take_the_place_of_a_computer_in_the_matches_that_it_played(browser, store):
    one_game(store, BOB_WINS, "fold", "Ann,Bob:easy")
    assert "colon" in browser().ask("name", name="Zed", old="Bob:easy")["reason"]
    assert (store.history(of="Zed"), store.stats("Zed").games) == ([], 0)


def test_two_anns_each_see_their_own_statistics_and_a_watcher_only_the_tables(browser, store):
    one_game(store, BOB_WINS, TO_SHOWDOWN, "Ann,Cy")
    ann = browser().open("Ann")
    second = ann.friend(browser=token())
    second.do("sit", value=second.ask("name", name="Ann")["clash"]["suggestion"])
    ann.do("start")
    play([ann, second], GAME)
    for phone, games in ((ann, 2), (second, 1), (ann.watcher(browser=token()), None)):
        sheet = phone.do("stats").until(lambda it: it.state["stats"]["match"]).state["stats"]
        assert sheet["match"]["money"]["games"] == 1
        assert (sheet["saved"] and sheet["saved"]["money"]["games"]) == games


def test_a_link_gives_the_name_to_one_more_browser(browser):
    first, second, third, link = browser().open("Ann"), browser(), browser(), token()
    assert first.ask("share", name="Ann", token=link)["link"].endswith(f"/?name={link}")
    assert second.ask("adopt", token=link)["name"] == "Ann"
    assert "has been used" in third.ask("adopt", token=link)["reason"]
    assert [each.ask("name", name="Ann")["name"] for each in (first, second, third)] == [
        "Ann",
        "Ann",
        None,
    ]


def test_a_lost_browsers_name_is_released_at_the_servers_computer(browser):
    lost, new, link = browser().open("Ann"), browser(), token()
    lost.ask("share", name="Ann", token=link)
    assert "next browser" in run("release", "ann").stdout
    assert new.ask("name", name="Ann", sure=True)["name"] == "Ann"
    assert lost.ask("name", name="Ann", sure=True)["clash"]["held"]
    assert lost.ask("adopt", token=link)["type"] == "refused"


def test_a_browser_that_has_lost_a_name_loses_its_practice_tables_too(browser, store):
    impostor = browser().open("Ann", practice="ladder")
    with store.writing() as ledger:
        ledger.names.release("Ann")
    browser().open("Ann")
    impostor.send("enter")
    assert "Another browser holds" in impostor.closure()[1]


def test_releasing_a_name_that_was_corrected_gives_away_nothing_of_its_player(browser, store):
    one_game(store, BOB_WINS, TO_SHOWDOWN, "Dan,Bob")
    ann, dan = browser().open("Dan"), browser()
    ann.ask("name", name="Ann", old="Dan")
    with store.writing() as ledger:
        assert ledger.names.release("Dan")
    assert dan.ask("name", name="Dan")["name"] == "Dan"
    assert (saved_games(dan, "Dan"), saved_games(ann, "Ann")) == (0, 1)
