"""Seats, moves and the flow of a match, over real WebSockets."""

import re
from random import Random

import pytest
from support import ODD_NAMES, stacked

from tests.web.rig import (
    DECK,
    GAME,
    Phone,
    any_moves,
    play,
    review_that_hangs_and_dies,
    serving,
    table_of,
)
from thirtyone.store import Store, StoreError
from thirtyone.table import resume
from thirtyone.web import messages


def test_one_message_starts_a_match_against_the_computer(port):
    phone = Phone(port).do("open", name="Ann", against="easy")
    phone.until(lambda it: it.game["moves"])
    assert [each["level"] for each in phone.state["members"]] == [None, "easy"]
    assert phone.hand == ["AS", "8S", "3D"]
    assert "stacked" in phone.state["notices"][0]


@pytest.mark.parametrize("level", ["bot.py:Bot", "caller", "EASY", "\ud800"])
def test_a_browser_names_only_the_three_levels(port, level):
    assert "levels are easy, medium, expert" in Phone(port).ask("open", name="Ann", against=level)
    (host,) = table_of(port, "Ann", start=False)
    assert "levels are easy, medium, expert" in host.ask("add", level=level)


def test_names_are_kept_as_typed(port):
    host, *_ = table_of(port, *ODD_NAMES)
    assert [each["name"] for each in host.state["members"]] == ODD_NAMES


@pytest.mark.parametrize(
    ("name", "cause"), [(" ", "empty"), ("a\x1b[2J", "control"), ("x" * 500, "at most 20")]
)
def test_a_bad_name_is_refused_with_the_cause(port, name, cause):
    (host,) = table_of(port, "Ann", start=False)
    assert cause in host.friend().ask("sit", name=name)
    assert cause in Phone(port).ask("open", name=name, against="")


@pytest.mark.parametrize(("name", "offer"), [("Sam", "sam 2"), ("S" * 20, "s" * 17 + " 2")])
def test_a_taken_name_is_offered_a_number_and_never_the_seat(port, name, offer):
    host, _ = table_of(port, "Ann", name)
    other = host.friend()
    assert "already" in other.ask("sit", name=name.lower())
    assert other.heard[-2]["suggestion"] == offer
    other.do("sit", name=offer)
    assert (other.state["you"], other.game["seat"], other.game["hand"]) == (offer, None, None)


def test_a_table_seats_two_to_nine(port):
    (host,) = table_of(port, "Ann", start=False)
    assert "2 to 9" in host.ask("start")
    for _ in range(8):
        host.do("add", level="easy")
    assert "full" in host.ask("add", level="easy")
    assert "full" in host.friend().ask("sit", name="Late")
    assert len(host.do("start").game["seats"]) == 9


def test_house_rules_follow_the_hosts_choices(port):
    host, guest = table_of(port, "Ann", "Sam", start=False, stakes="lives", chips=2)
    assert "ante" not in [option["name"] for option in host.state["options"]]
    assert "from 0 to 30" in host.ask("option", name="knock_min", value="31")
    assert "not a house rule" in host.ask("option", name="seed", value="1")
    host.do("start")
    guest.catch_up()
    assert (guest.game["pot"], guest.game["seats"][0]["chips"]) == (None, "2 lives")


@pytest.mark.parametrize("start", [False, True])
def test_only_the_host_changes_the_table(port, start):
    host, guest = table_of(port, "Ann", "Sam", start=start)
    others, before = [guest, host.friend(), host.friend(key="guess"), host.watcher()], host.state
    for other in others:
        for kind in ("add", "remove", "option", "start", "end", "rematch", "stand_in", "hand_over"):
            refusal = other.ask(kind, level="easy", name="Ann", value="1", to="Sam")
            assert re.search("only the host|no seat", refusal)
    host.catch_up()
    assert host.state == before


def test_a_watcher_can_neither_sit_nor_learn_the_link_to_play(port):
    host, _ = table_of(port, "Ann", "Sam")
    watcher = host.watcher()
    assert "no seat" in watcher.ask("sit", name="Eve")
    assert host.table not in str(watcher.heard)
    assert watcher.game["hand"] is None


def test_people_leave_and_are_removed_only_while_they_hold_no_seat(port):
    host, sam, kim, lee = table_of(port, "Ann", "Sam", "Kim", "Lee", start=False)
    assert kim.do("leave").state["you"] is None
    host.do("remove", name="Lee").do("start")
    assert "no seat" in lee.ask("ready", at="")
    assert "cannot leave" in sam.ask("leave")
    assert "cannot leave" in host.ask("remove", name="Sam")


def test_a_double_tap_is_applied_once(port):
    ann, sam = table_of(port, "Ann", "Sam")
    play([ann, sam], "bet 5")
    at = ann.game["at"]
    ann.send("move", at=at, moves=["call"])
    assert "moved on" in ann.ask("move", at=at, moves=["call"])
    assert ann.game["pot"] == "$10"


def test_a_move_out_of_turn_or_from_an_earlier_match_is_refused(port):
    ann, sam = table_of(port, "Ann", "Sam")
    assert "not your turn" in ann.move("bet 5")
    at = sam.game["at"]
    ann.do("end").do("start")
    assert "moved on" in sam.ask("move", at=at, moves=["bet 5"])


def test_a_bad_bet_changes_nothing(port):
    _, sam = table_of(port, "Ann", "Sam")
    before = sam.state
    for amount in ("-50", "0", "101"):
        assert "from $1 to $100" in sam.move(f"bet {amount}")
    for amount in ("1.5", "ten", "9" * 2000, ""):
        assert sam.move(f"bet {amount}")
    assert sam.state == before


def test_a_pick_up_is_made_with_its_discard_or_not_at_all(port):
    ann, sam = table_of(port, "Ann", "Sam")
    assert "cannot take" in sam.move("take", "discard 2C")
    play([ann, sam], "bet 5, call")
    assert [each["leaves"] for each in sam.game["pickup"]["cards"]] == [11, 11, 20, None]
    for second in ("discard 9C", "discard AS", "knock"):
        assert "legal: discard KH" in sam.move("take", second)
        assert sam.hand == ["KH", "QH", "2C"]
    assert sam.move("take", "discard 2C") is None
    assert sam.hand == ["KH", "QH", "9C"]


def test_a_result_stays_until_those_present_are_ready(port):
    ann, sam = phones = table_of(port, "Ann", "Sam")
    play(phones, GAME)
    at = ann.game["at"]
    assert (
        "Sam wins the pot of $10 with 20, a gain of $5."
        in ann.do("ready", at=at).game["result"]["lines"]
    )
    assert sam.do("ready", at=at).game["number"] == 2
    sam.do("ready", at=at)  # A second tap must not count for the next result.
    play(phones, GAME)
    assert ann.do("ready", at=ann.game["at"]).game["number"] == 2


def test_a_result_goes_by_itself():
    with serving(decks=(DECK,), result_pause=0.05) as port:
        phones = table_of(port, "Ann", "Sam")
        play(phones, GAME)
        phones[1].until(lambda it: it.game["number"] > 1)
        assert "decks are used up" in phones[1].state["notices"][-1]


def test_those_who_are_out_or_late_watch_and_join_the_rematch():
    deck = stacked("KH QH 2C", "2D 3H 4C", "AS 8S 3D")
    with serving(decks=(deck, DECK)) as port:
        ann, _, kim = phones = table_of(port, "Ann", "Sam", "Kim", stakes="lives", chips=1)
        late = ann.friend("Lee")
        play(phones, "knock, stand, stand")
        for phone in phones:
            phone.do("ready", at=phone.game["at"])
        assert (kim.game["number"], kim.game["hand"]) == (2, None)
        assert "not over" in ann.ask("rematch")
        play(phones, "knock, stand")
        assert "wins the match" in kim.game["result"]["final"]
        ann.do("rematch")
        for phone in (kim, late):
            phone.catch_up()
            assert len(phone.hand) == 3


def test_games_count_in_the_statistics_and_the_terminal_leaves_them_alone(port):
    phones = table_of(port, "Ann", "Sam")
    play(phones, GAME)
    phones[0].send("stats")
    players = phones[0].expect("stats")["players"]
    assert {each["name"]: each["net"] for each in players} == {"Ann": "-$5", "Sam": "+$5"}
    with Store.open() as store:
        assert store.stats().games == 1
        with pytest.raises(StoreError, match="no unfinished match"):
            resume(store)


def test_play_goes_on_when_nothing_can_be_saved(home):
    home.write_text("a file where the folder should be")
    with serving(decks=(DECK,)) as port:
        phones = table_of(port, "Ann", "Sam")
        play(phones, GAME)
        assert phones[0].game["result"]
        assert "not being saved" in phones[0].state["notices"][-1]


def test_hints_need_a_table_that_allows_them_and_go_to_the_asker_alone(port):
    _, sam = table_of(port, "Ann", "Sam")
    assert "does not allow hints" in sam.ask("hint")
    ann, sam = table_of(port, "Ann", "Sam", hints="true")
    assert "not your turn" in ann.ask("hint")
    sam.send("hint")
    assert "bet" in sam.expect("hint")["text"].lower()
    ann.catch_up()
    assert "hint" not in [message["type"] for message in ann.heard]


def test_a_game_and_a_match_can_be_reviewed(port):
    ann, _ = phones = table_of(port, "Ann", "Sam")
    assert "no finished game" in ann.ask("review", whole=False)
    play(phones, GAME)
    for phone in phones:
        phone.do("ready", at=phone.game["at"])
    play(phones, GAME)
    for whole, decisions in ((False, [2]), (True, [2, 2])):
        ann.send("review", whole=whole)
        assert [len(game) - 1 for game in ann.expect("review")["chances"]] == decisions


def test_a_slow_review_holds_up_nobody_and_a_failed_one_is_reported(port, home, monkeypatch):
    first, second = (table_of(port, "Ann", "Sam", hints="true") for _ in range(2))
    play(first, GAME)
    with monkeypatch.context() as patch:
        patch.setattr(messages, "review", review_that_hangs_and_dies)
        first[0].do("review", whole=False)
    second[1].send("hint")
    second[1].expect("hint")
    play(second, GAME)
    (home / "die").touch()
    assert "review failed" in first[0].expect("refused")["reason"]
    first[0].send("review", whole=False)
    assert first[0].expect("review")["verdict"]


CARD = re.compile(r"\b(10|[2-9AJQK])([SHDC]\b|[♠♥♦♣])")
LETTERS = str.maketrans("♠♥♦♣", "SHDC")


@pytest.mark.parametrize(
    ("computers", "options"),
    [((), {"chips": 30}), (("easy",) * 6, {"stakes": "lives", "chips": 1, "put_back": "true"})],
)
def test_no_message_of_a_whole_match_holds_a_hidden_card(computers, options):
    seed, rng = 31415926535, Random(1)
    with serving(seed=seed, message_burst=10**6, result_pause=0.05) as port:
        phones = table_of(port, "Ann", "Sam", "Kim", computers=computers, games=8, **options)
        listeners = [*phones, phones[0].watcher(), phones[0].friend("Late")]
        lead = phones[0]
        while not (lead.game["result"] or {}).get("final"):
            if lead.game["to_move"] in range(3):
                mover = phones[lead.game["to_move"]]
                mover.catch_up()
                assert mover.move(*any_moves(mover.game, rng)) is None
                lead.catch_up()
            else:
                lead.hear()
        for phone in listeners:
            phone.catch_up()
    with Store.open() as store:
        games = {
            f"1.{record.number}.{len(game.view(None).events)}": game.copy()
            for record in store.records(1)
            for game in record.positions()
        }
    for seat, phone in zip([0, 1, 2, None, None], listeners, strict=True):
        for message in phone.heard:
            allowed = set()
            if game := message.get("game"):
                view = games[game["at"]].view(seat)
                shown = filter(None, view.outcome.hands) if view.outcome else ()
                allowed = {*view.hand, *(event.card for event in view.events), *sum(shown, ())}
            text = str({**message, "links": None, "key": None, "table": None})
            named = {"".join(card).translate(LETTERS) for card in CARD.findall(text)}
            assert named <= set(map(str, allowed))
            assert str(seed) not in text
            assert not any(each.key in str(message) for each in phones if each is not phone)
    assert len(lead.heard) > 30


def test_other_hidden_cards_give_the_very_same_messages():
    heard = []
    for deck in (DECK, stacked("4D 5D 2C", "AS 8S 3D", then="9C JH")):
        with serving(decks=(deck,)) as port:
            ann, _ = phones = table_of(port, "Ann", "Sam", hints="true")
            play(phones, "bet 5, call, stock, discard 2C")
            ann.send("hint")
            ann.expect("hint")
            heard.append(
                [{**each, "links": None} for each in ann.heard if each["type"] != "seated"]
            )
    assert heard[0] == heard[1]
