"""Decks as JSON and as code."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import deck_of

from thirtyone import ParseError, parse_decks
from thirtyone.engine import DECK
from thirtyone.files.deckfile.spelling import VALUE_WORDS

SHAPES = [
    lambda card: str(card),
    lambda card: [card.rank, card.suit],
    lambda card: [card.suit, f"img/{card.rank}_of_{card.suit}.png", str(card.value), card.points],
    lambda card: {"suit": card.suit, "value": card.value},
    lambda card: {"value": card.rank, "Suit": "♠♥♦♣"[card.index // 13]},
    lambda card: {"rank": card.rank, "suit": card.suit, "value": card.points, "image": "as.png"},
    lambda card: {"value": card.points, "name": f"{VALUE_WORDS[card.value - 1]} of {card.suit}"},
    lambda card: {"cardSuit": card.suit, "face": card.rank, "points": 10, "faceUp": False},
]
WRAPPERS = [
    lambda cards: cards,
    lambda cards: {"deck": cards},
    lambda cards: {"name": "Mine", "game": {"players": ["Al", "Di"], "cards": cards, "left": 52}},
]
WRITERS = [
    json.dumps,
    lambda value: json.dumps(value, indent=2, sort_keys=True),
    lambda value: json.dumps(value, ensure_ascii=False).upper(),
    lambda value: f"deck = {value!r}",
    lambda value: f"// top first\nconst deck = {json.dumps(value, indent=1)};",
]


@settings(max_examples=60)
@given(
    deck=st.permutations(DECK),
    shape=st.sampled_from(SHAPES),
    wrap=st.sampled_from(WRAPPERS),
    write=st.sampled_from(WRITERS),
)
def test_a_deck_is_read_back_however_a_program_writes_it(deck, shape, wrap, write):
    assert parse_decks(write(wrap([shape(card) for card in deck]))) == [list(deck)]


@pytest.mark.parametrize(
    "text",
    [
        '[{"suit": "Hearts", "value": "A"}, {"suit": "Spades", "value": 10}]',
        'cards = ["AH", "10S"]',
        'cards: list[str] = ["AH", "10S",]  # two',
        'SUITS = ["Hearts", "Spades"]\ndeck = [("A", "Hearts"), (10, "Spades")]\nprint(deck)',
        'String[] cards = new String[] {"AH", "10S"};',
        'char deck[52][4] = {"AH", /* next */ "10S"};',
        "struct card deck[] = {{.suit = 'h', .value = 1}, {.suit = 's', .value = 10}};",
        "let deck = [{suit: 'Hearts', rank: 'Ace', value: 11}, {suit: 'Spades', rank: 10}];",
        "[Card(suit='hearts', value=1), Card(suit='spades', value=10)]",
        "List.of(new Card(Suit.HEARTS, Rank.ACE), new Card(Suit::Spades, Rank::Ten));",
        'deck.add(new Card("A", "h"));\ndeck.add(new Card("10", "s"));',
        '{"suit": 2, "value": 1}\n{"suit": 1, "value": 10}',
        '{"deck": [[1, 2], [10, 1]]}',
        '{"deck": "AH 10S", "discards": []}',
        'deck = [("AH", 11), ("10S", 10)]',
        '[{"code": "AH", "value": 11}, {"code": "0S", "value": "10", "suit": "SPADES"}]',
        '[{"card": {"rank": "A", "suit": "h"}, "up": true}, {"card": {"rank": "T", "suit": "s"}}]',
        'interface Card { rank: string; suit: string; }\nconst deck: Card[] = ["AH", "10S"];',
        'interface Card { rank: "A" | "2"; suit: "Hearts" }\ndeck = ["AH", "10S"] as const;',
        'type Suit =\n | "Hearts"\n | "Spades"\nconst deck = ["AH", "10S"]',
        'class Card { suit: Suit; constructor() {} }\nconst deck = ["AH", "10S"];',
        'typedef struct card_s {char suit[9];} card;\ncard deck[] = {{"hearts", 1}, {"s", 10}};',
        '{"Ace of Hearts": [11, "Hearts"], "10 of Spades": [10, "Spades"]}',
        'points = {"AH": 11, "10S": 10}',
        '{"deck": {"AH": {"suit": "hearts", "value": 11}, "10S": {"image": "ts.png"}}}',
    ],
)
def test_any_language_will_do(text):
    assert parse_decks(text) == [list(deck_of("AH 10S"))]


def test_lists_of_whole_decks_are_a_deck_each():
    decks = [list(DECK), list(DECK[::-1])]
    assert parse_decks(json.dumps({"decks": decks}, default=str)) == decks


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[{"suit": "h", "value": 1},\n{"suit": "s"}]', "line 2, card 2: has no rank"),
        ('[{"suit": "h", "value": 1}, {"value": 2}]', "card 2: has no suit"),
        ('[{"suit": "h", "value": 10}, {"suit": "h", "value": 10}]', "card 2: repeats .* card 1"),
        ('[{"suit": "h", "rank": "K", "name": "Ace"}]', "card 1: its fields disagree"),
        ('[{"suit": "h", "name": "King of Clubs"}]', "card 1: its fields disagree"),
        ('[{"suit": "h", "rank": "Kign", "value": 10}]', "card 1: 'Kign' is no value"),
        ('[{"suit": 0, "rank": 12}]', "card 1: '0' is no suit"),
        ('[{"suit": "h", "value": 1.5}]', "card 1: has no rank"),
        ('[{"suit": null, "name": "Joker"}]', "card 1: a joker"),
        ('{"AH": [1, "Clubs"], "KS": [13, "Spades"]}', "card 1: its fields disagree"),
        ('{"AH": 11, "KS": 10, "Joker": 0}', "card 3: a joker"),
        ('{"deck": ["AH"], "hand": ["KS"]}', "both 'deck' and 'hand' hold cards"),
        ('{"hands": [["AH", "KS"], ["2C", "3C"]]}', "may be decks or parts of one"),
        ('cards = ["AH", "KX", "2C"]', "card 2: 'KX' is not a card"),
        ('cards = ["AH", "K", "2C"]', "card 2: 'K' is half a card"),
        ('{"name": {"first": "AH"}}', "card 1: has no suit or rank"),
        ('cards = ["AH", "", "KS"]', "card 2: is empty"),
        ('cards = ["AH", ["KS", "QS"]]', "card 2: is a list of cards"),
        ("cards = [1, 2, 3, 4]", "line 1: .* is not a card"),
        ('[["clubs", "img/9_of_clubs.png", "8", "8"]]', "card 1: its fields disagree"),
        ('[["clubs", "img/9_of_hearts.png", "9", "9"]]', "card 1: its fields disagree"),
        ('{"deck": ["AH", "KS"', "line 1: a bracket opens that no ] closes"),
        ('cards = ["AH"}', "line 1: } closes no bracket"),
        ("cards = " + "[" * 5000, "nested over 20 deep"),
        ("cards = [" + "1," * 60_000 + "]", "at most 100,000 values"),
        ('{"deck": []}', "no cards"),
        ("Deck = [AH]\nKS\nQX", "line 1"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_ambiguous_is_refused_with_the_card_and_the_cause(text, cause):
    with pytest.raises(ParseError, match=cause):
        parse_decks(text)


SCRAPS = [
    *"[]{}(),:=\n\"'",
    '"suit":',
    '"rank":',
    "deck=",
    '"AH"',
    "h",
    "1",
    "null",
    "\\ud800",
    "//",
]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(SCRAPS), max_size=14).map("".join))
def test_any_code_gives_whole_decks_or_a_printable_refusal(text):
    try:
        decks, refusal = parse_decks("x = [" + text + "]"), ""
    except ParseError as error:
        decks, refusal = [], str(error)
    assert decks or refusal
    assert all(len(deck) == len(set(deck)) == 52 for deck in decks)
    assert refusal.isprintable()
