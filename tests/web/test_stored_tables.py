from thirtyone.web.seating import Seating

VERSION_1 = {
    "members": [
        {"name": "Zoë", "level": None, "key": "digest", "stand_in": True},
        {"name": "Bob", "level": "expert", "key": None, "stand_in": False},
    ],
    "chosen": {"ante": 2, "hints": True},
    "matches": 3,
    "match_id": 7,
}


def test_a_table_stored_by_the_first_release_opens_whole():
    seating = Seating.from_note(VERSION_1)
    assert (seating.holder("digest").name, seating.rules.ante) == ("Zoë", 2)
    assert seating.note == VERSION_1
