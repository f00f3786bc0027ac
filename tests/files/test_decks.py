import codecs
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import deck_of, run

from thirtyone import ParseError, parse_decks
from thirtyone.engine import DECK, SUITS
from thirtyone.files.deckfile import parse_card, parse_cards, read_deck_file
from thirtyone.files.deckfile.spelling import VALUE_WORDS

FORMS = [
    lambda card: f"{card.value} {card.suit[0]}",
    lambda card: f"{card.value} {card.suit}",
    lambda card: f"{card.value}  {SUITS.index(card.suit) + 1}",
    lambda card: str(card),
    lambda card: str(card).replace("10", "T"),
    lambda card: card.rank + "♠♥♦♣"[SUITS.index(card.suit)],
    lambda card: card.rank + "♤♡♢♧"[SUITS.index(card.suit)],
    lambda card: card.suit[0] + card.rank,
    lambda card: f"{card.suit[:-1]} {card.value}",
    lambda card: f"{VALUE_WORDS[card.value - 1]} of {card.suit}",
    lambda card: f"{VALUE_WORDS[card.value - 1]}_of_{card.suit[:-1]}",
    lambda card: f"{14 if card.value == 1 else card.value},{card.suit}",
    lambda card: f'"{card.rank}";"{card.suit}";;',
]


@settings(max_examples=80)
@given(
    deck=st.permutations(DECK),
    form=st.sampled_from(FORMS),
    gap=st.sampled_from(["\n", "\r\n", "\r", "\n\n", " ", "\t", ",", " ; ", " # 2H\n"]),
    case=st.sampled_from([str, str.upper, str.lower, str.title]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_a_deck_is_read_back_however_it_is_written(deck, form, gap, case, encoding):
    text = case(gap.join(map(form, deck)))
    assert parse_decks(text.encode(encoding)) == [list(deck)]


@pytest.mark.parametrize(
    ("text", "top"),
    [
        ("QSAHKC\n10DTC2H", "QS AH KC 10D 10C 2H"),
        ("HAH10S2", "AH 10H 2S"),
        ("1 h\nKS\nseven of club\n12 3", "AH KS 7C QD"),
        ("Jack, Clubs, 11\n2, Clubs, 2", "JC 2C"),
        ("AH 11 KH 10", "AH KH"),
        ('card,value\n"ace of spades",13', "AS"),
        ("['AH', 'KS']", "AH KS"),
        ("A♥\ufe0f K♠\ufe0f", "AH KS"),
        ("AceOfHearts ten-of-clubs 01 s", "AH 10C AS"),
        ("Friday's stack\nvalue;suit;;\n\n1;2;;\n;;;", "AH"),
        ("Test data, deck 2\n---\nAH", "AH"),
        ("Deck without jokers\nAH", "AH"),
        ("suit,value\nhearts,1\n1,2", "AH 2S"),
        ("id,suit,value\n1,hearts,5", "5H"),
        ("value,card\n#N/A,ace of spades\n12,king of spades", "AS KS"),
        ('card,value,remarks\nAH,11,"no joker,\n2 of clubs"\nKS,10\nQH,10,#3', "AH KS QH"),
        ("My deck;;\nNotes;Suit;Rank\nfirst;Hearts;A\n;;\n;Spades;10", "AH 10S"),
        ("Suit  Value\n1  2\nAce of Hearts", "2S AH"),
        ("Card deck\nA h", "AH"),
        ("By rank and suit\nAH KS\nQ h", "AH KS QH"),
        ("| suit | rank |\n|---|---|\n| 2 | 1 |", "AH"),
        ("Zoë\u2019s deck\n1 h".encode("cp1252"), "AH"),
        ("Ace,Spades,Black\nRed;10;Hearts\n3,King,Clubs,10\nQD,Queen,Diamonds", "AS 10H KC QD"),
        ("2,Spades,2,2\nclubs,img/jack_of_clubs.png,10,11", "2S JC"),
        ("Cards separated by spaces\nAH KS", "AH KS"),
        ("8♠".encode(), "8S"),
        ("# Ångström\n1 h".encode("mac_roman"), "AH"),
        ("# デッキ\n1 h".encode("shift_jis"), "AH"),
        (codecs.BOM_UTF16_BE + "A♥".encode("utf-16-be"), "AH"),
    ],
)
def test_a_short_deck_is_read_and_filled_up(text, top):
    assert parse_decks(text) == [list(deck_of(top))]


@pytest.mark.parametrize("form", FORMS)
def test_typed_cards_are_read_in_every_form_that_a_file_may_use(form):
    assert [parse_card(form(card)) for card in DECK] == list(DECK)
    assert parse_cards(" ".join(map(form, DECK[11:14]))) == list(DECK[11:14])


@pytest.mark.parametrize("text", ["", "13", "h", "13 5", "AH KS", "joker"])
def test_what_is_not_just_one_card_is_none(text):
    assert parse_card(text) is None


def test_dashes_start_the_next_deck():
    decks = parse_decks("---\nGame one\nAH\n---\nGame two\nAH KS\n-----,,\n")
    assert decks == [list(deck_of("AH")), list(deck_of("AH KS"))]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("AH\nKS\n\n1 hearts", "line 4: repeats the ace of hearts .* of line 1"),
        ("AH KS 14 h", "line 1: holds the ace of hearts .* twice"),
        (" ".join(map(str, DECK)) + "\nAS", "line 2: .* --- starts the next deck"),
        ("AH\njoker,joker,15", "line 2: a joker"),
        ("Red Joker\nAH", "line 1: a joker"),
        ("Heart -1", "line 1: '-1' is no value"),
        ("H-1", "line 1: 'H-1' is not a card"),
        ("AH\n0 s", "line 2: '0' is no value"),
        ("AH\n1.5 s", "line 2: '1.5' is no value"),
        ("AH\n" + "9" * 5000 + " s", "line 2: '9+...' is no value"),
        ("AH\n2 5", "line 2: '5' is no suit"),
        ("1\n1\n3\n2", "line 1: '1' is half a card"),
        ("AH\nspades\n2", "line 2: 'spades' is half a card"),
        ("QSAHK\nC", "line 1: 'QSAHK' is not a card"),
        ("AH KS 2", "half a card"),
        ("1 2 11", "half a card"),
        ("1 2H 3", "half a card"),
        ("AH\nKings", "'Kings' is not a card"),
        ("2 h 3 4 h 5", "line 1: could be read two ways"),
        ("suit,value\n1 2", "line 2: could be read two ways"),
        ("note,card\nfirst,XX\nsecond,AH", "line 2: 'XX' is no value"),
        ('card,note\nAH,"open\nKS,shut', "line 2: a quotation mark"),
        ("value,suit,rank\nA,hearts,13", "line 2: its fields disagree"),
        ("AH\nKS,Qn Hrts", "line 2: 'Qn Hrts' is not a card"),
        ("AH\nAce,King,Spades,Black", "line 2: its fields disagree"),
        ("AH\n3,Spades,5,Black", "line 2: its fields disagree"),
        ("AH\nKign,Spades,10", "line 2: 'Kign' is no value"),
        ("AH\nKS,KS", "line 2: holds the king of spades .* twice"),
        ("AH\nThe rest\nKS", "line 2: 'The' is not a card"),
        ("AH\n---\nnothing", "line 3: 'nothing' is not a card"),
        ("AH\n[/] <b>", "line 2: '/' is not a card"),
        ("", "no cards"),
        ("# AH\n\n---\n", "no cards"),
        (b"\x89PNG\r\n\x1a\n\x00", "binary"),
        (b"AH" + b" " * 2**20, "larger than 1 MB"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_refusal_names_the_line_and_the_cause(text, cause):
    with pytest.raises(ParseError, match=cause):
        parse_decks(text)


@pytest.mark.parametrize(
    "first",
    [
        *("1 hx", "15 h", "Ace of Haerts", "Kign of spades", "AX", "XH", "H15", "QSAHKX", "Z♥"),
        *("Kng Hrts", "kng,hrts", "KngHrts", "Qn of Dmnds", "Spds 7", "KKH"),
    ],
)
def test_a_mistyped_first_card_is_not_taken_for_a_title(first):
    with pytest.raises(ParseError, match=r"line 1: .* start it with #"):
        parse_decks(f"{first}\n2 c")


def test_the_notes_say_how_a_file_was_read(tmp_path):
    path = tmp_path / "deck.txt"
    path.write_text("My deck\n1 2\nJack, Clubs, 11\n---\n" + "title\n" * 50 + "KS")
    notes = " ".join(read_deck_file(path).notes)
    for fact in ("3 cards in 2 decks", "101 missing", "line 1 as a title", "48 more", "2 hearts"):
        assert fact in notes
    path.write_text("Homework\n" * 4 + "rank,suit\nK,hearts")
    assert "Read line 5 as the names of the columns" in read_deck_file(path).notes[-1]


SCRAPS = [*"AKTHSC♥ ,;\n\r#'\"-.", "10", "1", "2", "14", "of", "ace", "clubs", "---", "joker", "İ"]


@settings(max_examples=250)
@given(st.binary() | st.text() | st.lists(st.sampled_from(SCRAPS), max_size=12).map("".join))
def test_anything_gives_whole_decks_or_a_short_printable_refusal(data):
    try:
        decks, refusal = parse_decks(data), ""
    except ParseError as error:
        decks, refusal = [], str(error)
    assert decks or refusal
    assert all(len(deck) == len(set(deck)) == 52 for deck in decks)
    assert refusal.isprintable()
    assert len(refusal) < 400


def calls_to_read(text):
    """Function calls are a measure of work that does not vary with the machine's load."""
    events = []
    sys.setprofile(lambda *_: events.append(None))
    try:
        parse_decks(text)
    except ParseError:
        pass
    finally:
        sys.setprofile(None)
    return len(events)


@pytest.mark.parametrize("piece", ["AH\n---\n", "title\n", "AH", "1 h 2 ", "deck ", "\n", "1 "])
def test_work_grows_in_line_with_size(piece):
    assert calls_to_read(piece * 1000) <= 10.5 * calls_to_read(piece * 100)


def test_the_command_prints_only_decks_on_standard_output(tmp_path):
    path = tmp_path / "deck.txt"
    path.write_text("Title\n1 h\n---\n13 1\n")
    done = run("deck", path)
    assert done.stdout.splitlines() == [" ".join(map(str, deck_of(top))) for top in ("AH", "KS")]
    assert "first card goes to" in done.stderr
    assert done.returncode == 0
