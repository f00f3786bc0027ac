import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rigs import BOB_DRAWS_31, BOB_WINS, DEALT_31, SPLIT
from support import any_rng, deck_of, play, positions, stacked

from thirtyone.engine import DECK, HOUSE_RULES, Game, Rules
from thirtyone.words.results import result

BOTH_30 = deck_of("2S AS 2H AH 2D AD 9C")
THREE_SEATS_31 = stacked("AS KS QS", "2C 3D 9H", "AD 8D 3H")


def for_lives(deck, lives=(3, 3), **rules):
    return Game(deck, chips=lives, rules=Rules(stakes="lives", **rules))


@pytest.mark.parametrize(
    ("game", "moves", "told"),
    [
        (
            Game(BOB_WINS),
            "bet 100,call,knock,stand",
            "Showdown after the knock by Bob: Bob has 19 and Alice has 9. "
            "Bob wins the pot of $200 with 19, a gain of $100. Alice is out.",
        ),
        (
            Game(BOB_WINS),
            "bet 5,raise 60,fold",
            "Bob has folded, so no hand is shown. Alice wins the pot of $65, a gain of $5.",
        ),
        (Game(BOB_WINS), "bet 5,fold", "Bob wins the pot of $5, and breaks even."),
        (Game(DEALT_31), "", "Bob is dealt 31! Bob wins, but there is nothing in the pot yet."),
        (
            Game(stacked("AS 8S 2H", "2C 3D 9H", "AD 8D 3H"), chips=(9, 9, 9)),
            "bet 1,call,call,knock,stand,stand",
            "Alice and Bob split the pot of $3 with 19: Alice gains $0 and Bob gains $1.",
        ),
        (
            Game(BOTH_30, rules=Rules(three_aces=True, ante=2)),
            "",
            "Alice is dealt 33 with three aces! Alice wins the pot of $4 with 33, a gain of $2.",
        ),
        (for_lives(BOB_DRAWS_31), "take,discard 2H", "Bob makes 31! Alice loses 1 life to the 31."),
        (
            for_lives(BOB_WINS),
            "take,discard KH,knock,stand",
            "Bob wins with 19. Alice loses 2 lives for knocking with the lowest hand.",
        ),
        (
            for_lives(BOTH_30),
            "knock,stand",
            "Bob wins with 30. Alice loses 1 life in the tie. Bob knocked, and is safe in a tie.",
        ),
        (
            for_lives(SPLIT, (1, 1), tied_knocker="loses"),
            "knock,stand",
            "Alice and Bob win with 19. The tie would put everyone out, so nobody loses a life.",
        ),
        (
            for_lives(
                stacked("AS 8S 2H", "AD KD 3H", "2C 3D 9H"), (3, 3, 3), knocker_must_win=True
            ),
            "knock,stand,stand",
            "Carol wins with 21. Alice loses 1 life for having the lowest hand. "
            "Bob loses 1 life for knocking without the best hand.",
        ),
        (
            for_lives(THREE_SEATS_31, (3, 3, 3), thirty_one_costs="lowest"),
            "",
            "Bob is dealt 31! Alice has 19 and Carol has 9. Carol loses 1 life for having the "
            "lowest hand. Alice is spared: only the lowest hand pays for a 31.",
        ),
    ],
)
def test_a_result_says_who_won_what_and_why(game, moves, told):
    assert " ".join(result(play(game, moves).view(None)).lines).endswith(told)


@pytest.mark.parametrize(("began", "riding"), [(4, True), (3, False), (None, False)])
def test_the_last_of_four_lives_is_the_free_ride(began, riding):
    view = play(for_lives(BOB_WINS, (2, 1)), "knock,stand").view(None)
    assert (result(view, starting_chips=began).lines[-1] == "Alice is on the free ride.") == riding


@st.composite
def close_games(draw):
    """Finished games for lives, dealt from so few cards that ties, 31s and aces are common."""
    rng = draw(any_rng)
    lives = [rng.choice((1, 1, 2, 3)) for _ in range(rng.randint(2, 4))]
    names = [name for name, rule in HOUSE_RULES.items() if rule.stakes == "lives"]
    rules = {name: rng.choice(HOUSE_RULES[name].values) for name in (*names, "three_aces")}
    values = rng.choice([(1, 12, 13), (1, 10, 11, 12, 13), (9, 10, 11, 12, 13)])
    deck = sorted(DECK, key=lambda card: (card.value not in values, rng.random()))
    game = for_lives(deck, lives, **rules)
    for _ in positions(game, rng):
        pass
    return game


def claims(game):
    """Each thing that a result can say of a seat, and the seats of which it is true."""
    view = game.view(None)
    seats = view.order
    scores = {seat: game.view(seat).score for seat in seats}
    best, least = max(scores.values()), min(scores.values())
    lowest = {seat for seat in seats if scores[seat] == least}
    below = {seat for seat in seats if scores[seat] < best}
    kept = {seat for seat in seats if not view.outcome.net[seat]}
    alone, tied = (lowest, set()) if len(lowest) == 1 else (set(), lowest)
    return {
        "to the 31": below if best == 31 else set(),
        "to the three aces": below if best == 33 else set(),
        "for falling short of the best hand": below,
        "for having the lowest hand": alone,
        "for knocking with the lowest hand": alone & {view.knocker},
        "for knocking without the best hand": below & {view.knocker},
        "for tying for the lowest hand": tied & below,
        "in the tie": tied - below,
        "and is safe in a tie": tied & kept & {view.knocker},
        "no protection in a tie": (tied - kept) & {view.knocker},
        "only the lowest hand pays for a 31": (below - lowest) & kept if best == 31 else set(),
        "so nobody loses a life": kept,
    }


@settings(max_examples=600)
@given(close_games())
def test_every_life_lost_is_told_once_and_every_reason_is_true(game):
    view = game.view(None)
    lost = dict.fromkeys(view.order, 0)
    for line in result(view).lines[1:]:
        if re.search(r"wins? with|(is|are) out", line):
            continue
        named = {seat for seat in view.order if view.players[seat] in line} or set(view.order)
        reason = max((each for each in claims(game) if line.endswith(f"{each}.")), key=len)
        assert named <= claims(game)[reason], line
        if lives := re.search(r"loses? (\d) li", line):
            for seat in named:
                lost[seat] += int(lives[1])
    assert lost == {seat: -view.outcome.net[seat] for seat in view.order}
    if not any(lost.values()):
        assert "nobody loses a life" in result(view).lines[-1]
