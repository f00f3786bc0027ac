"""Reloads, restarts and players who leave: the table is never stuck."""

from tests.web.rig import DECK, GAME, Phone, play, serving, table_of
from thirtyone.store import Store


def returning(phone, port):
    return Phone(port).do("enter", table=phone.table, key=phone.key)


def test_a_restart_brings_back_a_lobby_a_game_in_play_and_a_result():
    with serving(decks=(DECK,)) as port:
        tables = [table_of(port, "Ann", "Sam", start=False, ante=2)]
        for moves in ("bet 5, call, stock", GAME):
            tables.append(table_of(port, "Ann", "Sam", games=1))
            play(tables[-1], moves)
    with serving(decks=(DECK,), port=port):
        for phones in tables:
            _ann, sam = (returning(phone, port) for phone in phones)
            assert sam.state == phones[1].state


def test_a_second_server_on_the_same_data_cannot_fork_a_match(port):
    _, sam = table_of(port, "Ann", "Sam")
    with serving() as other:
        assert returning(sam, other).move("bet 7") is None
    sam.move("bet 5")
    assert sam.game["pot"] == "$7"


def test_the_computer_stands_in_until_the_player_returns(port):
    ann, sam = table_of(port, "Ann", "Sam")
    assert "not an absent player" in ann.ask("stand_in", name="Sam")
    sam.close()
    ann.until(lambda it: it.member("Sam")["absent"])
    ann.do("stand_in", name="Sam").until(lambda it: it.game["moves"])
    back = returning(sam, port)
    assert (back.hand, back.member("Sam")["stand_in"]) == (sam.hand, False)
    assert ann.move("fold") is None
    with Store.open() as store:
        assert [player.name for player in store.stats().money.players] == ["Ann"]


def test_a_stand_in_outlasts_a_restart():
    with serving(decks=(DECK,), computer_pause=60) as port:
        ann, sam = table_of(port, "Ann", "Sam")
        sam.close()
        ann.until(lambda it: it.member("Sam")["absent"])
        ann.do("stand_in", name="Sam")
    with serving() as port:
        ann = returning(ann, port)
        ann.until(lambda it: it.game["moves"])
        assert ann.member("Sam")["stand_in"]


def test_a_player_who_does_not_move_is_absent_and_can_take_the_seat_back():
    with serving(decks=(DECK,), patience=0.05, computer_pause=60) as port:
        ann, sam = table_of(port, "Ann", "Sam")
        ann.until(lambda it: it.member("Sam")["absent"])
        ann.do("stand_in", name="Sam")
        assert "not your turn" in sam.move("bet 5")
        assert sam.game["moves"] == []
        assert sam.do("back").move("bet 5") is None


def test_a_seat_is_handed_to_a_new_phone_and_the_old_one_loses_it(port):
    ann, sam = table_of(port, "Ann", "Sam", computers=["easy"])
    new = ann.friend("Sam 2")
    assert "not an absent player" in ann.ask("hand_over", name="Sam", to="Sam 2")
    sam.close()
    ann.until(lambda it: it.member("Sam")["absent"])
    for seated in ("Ann", "Bob", "Sam"):
        assert "has a seat" in ann.ask("hand_over", name="Sam", to=seated)
    ann.do("hand_over", name="Sam", to="Sam 2")
    assert new.move("bet 5") is None
    assert (new.state["you"], new.hand) == ("Sam", sam.hand)
    assert returning(sam, port).game["hand"] is None


def test_a_player_but_no_latecomer_takes_charge_when_the_host_is_absent(port):
    ann, sam = table_of(port, "Ann", "Sam")
    late = ann.friend("Lee")
    ann.close()
    sam.until(lambda it: it.state["in_charge"])
    assert "only the host" in late.ask("hand_over", name="Ann", to="Lee")
    assert "only the host" in sam.ask("end")
    assert sam.do("stand_in", name="Ann").member("Ann")["stand_in"]


def test_a_host_who_ignores_a_stuck_table_does_not_keep_it_stuck():
    with serving(seed=1, patience=0.05) as port:
        _ann, sam, kim = table_of(port, "Ann", "Sam", "Kim")
        sam.close()
        kim.until(lambda it: it.state["in_charge"])
        kim.do("stand_in", name="Sam").until(lambda it: it.game["moves"])
        assert kim.game["pot"] != "$0"


def test_a_result_does_not_wait_for_someone_who_has_gone(port):
    ann, sam = phones = table_of(port, "Ann", "Sam")
    play(phones, GAME)
    sam.close()
    ann.until(lambda it: it.member("Sam")["absent"])
    assert ann.do("ready", at=ann.game["at"]).game["number"] == 2
