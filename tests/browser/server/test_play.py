"""What a page may ask and what it is told, over real WebSockets."""

import re
from datetime import date, datetime, timedelta, timezone
from random import Random

import pytest
from support import ODD_NAMES, stacked

from tests.browser.server.rig import DECK, GAME, Phone, play, serving, table_of, token
from thirtyone.engine import PRESETS, ChosenOptions
from thirtyone.store import Store
from thirtyone.table import Patience

pytestmark = pytest.mark.usefixtures("patient_store")


def option(phone, name):
    return next(each["value"] for each in phone.state["options"] if each["name"] == name)


def test_one_message_starts_a_match_against_the_computer(port):
    phone = Phone(port).open(against="easy", preset="scat", pace="fast")
    assert [each["name"] for each in phone.heard[0]["presets"]] == list(PRESETS)
    assert [each["level"] for each in phone.state["members"]] == [None, "easy"]
    assert (phone.hand, phone.game["seats"][0]["chips"]) == (["AS", "8S", "3D"], 4)
    assert phone.offers["pace"]["about"] == "fast"
    assert "stacked" in phone.state["notices"][0]


def test_a_lobby_starts_from_the_servers_choices_unless_another_preset_is_asked_for():
    with serving(choices=ChosenOptions({"ante": 7, "open_hands": True})) as port:
        for preset, ante in (("", "7"), ("standard", "7"), ("quick", "2")):
            phone = Phone(port).open(preset=preset)
            assert (option(phone, "ante"), option(phone, "open_hands")) == (ante, "true")
        watcher = phone.do("add", "easy").do("start").watcher()
        assert all(all(seat["cards"]) for seat in watcher.game["seats"] if seat["status"] == "")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"against": "bot.py:Bot"}, "levels are easy, medium, expert"),
        ({"against": "caller"}, "levels are easy, medium, expert"),
        ({"preset": "poker"}, "must be standard"),
        ({"practice": "poker"}, "learn, ladder"),
        ({"name": " "}, "empty"),
        ({"name": "x" * 500}, "at most 20"),
        ({"key": ""}, "does not understand"),
        ({"table": "1234"}, "does not understand"),
    ],
)
def test_a_refused_opening_says_why_and_leaves_no_table(port, fields, cause):
    phone = Phone(port)
    assert cause in phone.ask("open", **{"name": "Ann"} | fields)["reason"]
    phone.send("enter")
    assert "no such table" in phone.closure()[1]


def test_names_are_kept_as_typed_and_a_taken_one_is_offered_a_number(port):
    host, *_ = table_of(port, *ODD_NAMES)
    assert [each["name"] for each in host.state["members"]] == ODD_NAMES
    late = host.friend()
    assert "already" in late.act("sit", value="zoë")
    assert late.heard[-1]["suggestion"] == "zoë 2"


def test_a_request_whose_answer_was_lost_can_be_sent_again(port):
    first = Phone(port).open(against="easy")
    again = Phone(port, table=first.table, key=first.key).open(against="easy")
    assert (again.hand, len(again.state["members"])) == (first.hand, 2)

    ann, sam = table_of(port, "Ann", "Sam", start=False)
    ann.friend("Sam", key=sam.key)
    id = token()
    for phone in (ann, ann.friend(key=ann.key)):
        phone.do("add", "easy", id=id)
    assert [each["name"] for each in phone.state["members"]] == ["Ann", "Sam", "Bob"]


def test_a_move_is_made_once_and_answered_after_it_is_shown(port):
    ann, sam = table_of(port, "Ann", "Sam")
    sent = {"id": token(), "at": sam.state["at"]}
    assert sam.do("bet", value=5, **sent).game["pot"] == 5
    assert sam.friend(key=sam.key).act("bet", value=5, **sent) is None
    assert "moved on" in sam.act("bet", value=5, at=sent["at"])
    assert ann.catch_up().game["pot"] == 5


def test_the_start_page_can_ask_after_an_unfinished_match(port):
    ann, sam = phones = table_of(port, "Ann", "Sam", games=1)
    listed = lambda *tables: ann.ask("home", name="Ann", tables=tables)["home"]["unfinished"]
    assert listed(ann.table) == []  # Nobody has moved.
    play(phones, "bet 5")
    [unfinished] = listed(token(), ann.table)
    assert (unfinished["title"], unfinished["table"]) == ("Game 1 against Sam", ann.table)
    play(phones, "call, knock, stand")
    assert listed(ann.table) == []
    assert [(each["name"], each["highlights"]["pot"]) for each in sam.game["final"]] == [
        ("Sam", 10),
        ("Ann", 0),
    ]


def test_a_watcher_can_neither_sit_nor_learn_the_link_to_play(port):
    host, _ = table_of(port, "Ann", "Sam")
    watcher = host.watcher()
    assert watcher.act("sit", value="Eve")
    assert host.table not in str(watcher.heard)
    assert watcher.game["seat"] is None


def test_events_are_numbered_and_only_what_changed_is_sent(port):
    ann, _ = phones = table_of(port, "Ann", "Sam")
    first = ann.game["id"]
    play(phones, "bet 5, call, take, discard 2C")
    assert [
        (each["number"], each["kind"], each["seat"], each["paid"], each["card"])
        for each in ann.game["events"][2:]
    ] == [
        (2, "bet", 1, 5, None),
        (3, "call", 0, 5, None),
        (4, "take", 1, 0, "9C"),
        (5, "discard", 1, 0, "2C"),
    ]
    assert set(ann.heard[-2]["changed"]) == {"at", "offers", "game"}
    assert ann.do("end").do("start").game["id"] != first


def test_a_page_that_comes_back_is_told_what_is_left_of_the_countdown():
    with serving(decks=(DECK,), patience=Patience(result=1000)) as port:
        ann, _ = phones = table_of(port, "Ann", "Sam")
        play(phones, GAME)
        back = ann.friend(key=ann.key)
        [now] = [each["now"] for each in back.heard if "now" in each]
        assert 0 < back.game["next_deal"] - now < 1000


def test_the_statistics_show_this_match_and_ones_own_saved_games(port):
    play(table_of(port, "Ann", "Kim"), GAME)
    ann, _ = phones = table_of(port, "Ann", "Sam")
    ann.do("stats")
    play(phones, GAME)
    ann.until(
        lambda it: it.state["stats"]["saved"] and it.state["stats"]["match"]["money"]["games"]
    )
    assert [
        {player["name"]: player["net"] for player in ann.state["stats"][part]["money"]["players"]}
        for part in ("match", "saved")
    ] == [{"Ann": -5, "Sam": 5}, {"Ann": -10, "Kim": 5, "Sam": 5}]


def test_a_hint_and_a_review_go_to_the_asker_alone_and_a_step_sends_one_decision(port):
    ann, sam = phones = table_of(port, "Ann", "Sam", hints="true", games=1)
    play(phones, "bet 5, call, knock")
    assert ann.hint()
    play(phones, "stand")
    ann.do("review", "Ann").until(lambda it: it.state["reviewed"])
    ann.do("step", value="1.0").do("next")
    assert set(ann.heard[-1]["changed"]) == {"offers", "review", "bookmark"}
    decision = ann.state["review"]["decision"]
    assert [each["move"] for each in ann.state["review"]["points"]] == ["call $5", "stand"]
    assert [seat["cards"] for seat in decision["felt"]["seats"]] == [ann.hand, [None] * 3]
    told = [message.get("changed", {}) for message in sam.catch_up().heard]
    assert not any(each.get("hint") or each.get("review") for each in told)


def test_practice_opens_by_name_and_outlives_a_restart():
    # One of these zones is always on another day than this computer.
    days = {datetime.now(timezone(timedelta(hours=zone))).date() for zone in (-12, 14)}
    elsewhere = str(max(days - {date.today()}))
    with serving() as port:
        phone = Phone(port).open(practice="daily", date=elsewhere).until(lambda it: it.game)
        assert elsewhere in phone.state["guide"]["says"][0]
        assert phone.state["links"] is None
        wrong = Phone(port).open(practice="daily", date="2001-01-01").until(lambda it: it.game)
        assert "2001" not in wrong.state["guide"]["says"][0]
    with serving() as port:
        back = Phone(port, table=phone.table, key=phone.key).enter().until(lambda it: it.game)
        assert (back.hand, back.state["guide"]) == (phone.hand, phone.state["guide"])


CARD = re.compile(r"\b(10|[2-9AJQK])([SHDC]\b|[♠♥♦♣])")
LETTERS = str.maketrans("♠♥♦♣", "SHDC")
WEIGHTS = dict.fromkeys(["bet", "call", "raise", "stock", "take", "discard", "knock", "stand"], 1)


def take_any_move(phone, rng):
    offers = phone.state["offers"]
    weights = [(WEIGHTS | {"fold": 0.2}).get(each["kind"], 0) for each in offers]
    (offer,) = rng.choices(offers, weights)
    phone.do(offer["kind"], offer["target"], offer["wager"]["least"] if offer["wager"] else "")


@pytest.mark.parametrize(
    ("computers", "options"),
    [((), {"chips": 30}), (("easy",) * 6, {"stakes": "lives", "chips": 1, "put_back": "true"})],
)
def test_no_message_of_a_whole_match_holds_a_hidden_card(computers, options):
    seed, rng = 31415926535, Random(1)
    with serving(seed=seed, patience=Patience(result=0.01)) as port:
        phones = table_of(port, "Ann", "Sam", "Kim", computers=computers, games=4, **options)
        lead = phones[0]
        listeners = [*phones, lead.watcher(), lead.friend("Late")]
        while not lead.game["over"]:
            if lead.game["to_move"] in range(3):
                take_any_move(phones[lead.game["to_move"]].catch_up(), rng)
                lead.catch_up()
            else:
                lead.hear()
        for phone in listeners:
            phone.catch_up()
    with Store.open() as store:
        games = {
            f"1.{record.number}.{moves}": game.copy()
            for record in store.records(1)
            for moves, game in enumerate(record.positions())
        }
    for seat, phone in zip([0, 1, 2, None, None], listeners, strict=True):
        at = ""
        for message in phone.heard:
            allowed = set()
            if at := message.get("changed", {}).get("at", at):
                view = games[at].view(seat)
                shown = filter(None, view.outcome.hands) if view.outcome else ()
                allowed = {*view.hand, *(event.card for event in view.events), *sum(shown, ())}
            text = re.sub(r"'hand': \[.*?\]", "", str(message))  # A best hand was shown before.
            named = {"".join(card).translate(LETTERS) for card in CARD.findall(text)}
            assert named <= set(map(str, allowed))
            assert str(seed) not in text
            assert not any(each.key in text for each in phones)
    assert len(lead.heard) > 30


def test_other_hidden_cards_give_the_very_same_messages():
    heard = []
    for deck in (DECK, stacked("4D 5D 2C", "AS 8S 3D", then="9C JH")):
        with serving(decks=(deck,)) as port:
            ann, _ = phones = table_of(port, "Ann", "Sam")
            since = len(ann.heard)
            play(phones, "bet 5, call, take, undo, stock, discard 2C")
            heard.append([each["changed"] for each in ann.heard[since:] if "changed" in each])
    assert heard[0] == heard[1]
    assert len(heard[0]) == 4
