"""Nobody sees another's cards, and no stray key or click moves for the wrong seat."""

from random import Random

import pytest
from rigs import BOB_WINS, TO_SHOWDOWN, one_game
from support import ODD_NAMES, cards, stacked
from textual.events import MouseDown, MouseUp

from tests.terminal.app.driver import at_the_app, in_a_loop, moves, table_of
from thirtyone.driver import thread_for
from thirtyone.engine import Rules
from thirtyone.words.narration import card_label

HANDS = {"Bob": "AS 8S KH 7C", "Alice": "2C 3D 9H 5D"}
KEYS = [
    *"bbbccfrsssttkkn112234vvvylapm90.-",
    *["enter", "enter", "enter", "escape", "escape", "escape", "escape", "space", "tab"],
    *["left", "right", "up", "down", "backspace", "end", "f1", "ctrl+s", "李"],
]


async def flail(user, rng, keys, lines):
    """A burst of keys and clicks, sent faster than the app can answer them."""
    for key in rng.choices(keys, k=12):
        user.app.simulate_key(key)
    await user.pilot.pause(0)
    for _ in range(3):
        x, y = rng.randrange(80), rng.choice([rng.randrange(lines), lines - 1])
        for kind in (MouseDown, MouseUp):
            user.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))


@in_a_loop
async def test_no_frame_shows_one_persons_cards_to_the_next():
    seen = []

    def watch(frame):
        shown = [
            name
            for name, hand in HANDS.items()
            if any(card_label(card) in frame for card in cards(hand))
        ]
        if not seen or seen[-1] != shown:
            seen.append(shown)
        assert not (shown and "Pass the keyboard" in frame)

    deck = stacked("AS 8S QC", "2C 3D JC", then="4D KH 9H")
    async with at_the_app(table_of(None, decks=(deck,), hints=True), on_frame=watch) as user:
        for keys in ("b", "c", "s3", "s3", "b", "f"):
            await user.sees("Pass the keyboard")
            await user.press("v", *keys, keys[-1], "enter" if keys != "f" else "space")
        await user.sees("Bob wins the pot")
    assert seen == [[], ["Bob"], [], ["Alice"]] * 3 + [[]]


@in_a_loop
async def test_a_double_click_makes_one_move_and_lifts_no_curtain():
    table = table_of(None, decks=(BOB_WINS,))
    async with at_the_app(table) as user:
        await user.click("I am Bob", times=2)
        assert moves(table) == []
        await user.click("Bet $1", times=2)
        await user.sees("I am Alice")
        assert not user.face_up(cards("AS 8S KH 2C 3D 9H"))


@pytest.mark.parametrize(("where", "failure"), [("take", RuntimeError), ("tick", AssertionError)])
@in_a_loop
async def test_a_crash_does_not_print_the_hands(capsys, monkeypatch, where, failure):
    table = table_of(None, "Bob:easy,Alice", decks=(BOB_WINS,))

    def broken(*_):
        hand = str(table.match.view(0).hand)
        raise RuntimeError(f"a fault, with {len(hand)} secrets to hand")

    async def crash():
        async with at_the_app(table) as user:
            await thread_for("read").run(list)  # The remembered pace has been passed on.
            monkeypatch.setattr(table, where, broken)
            user.app.simulate_key("b")
            await user.sees_it_close()

    with pytest.raises(failure):
        await crash()
    report = capsys.readouterr().err
    assert "a fault" in report
    assert "clubs" not in report


@pytest.mark.parametrize(
    ("seed", "players", "rules"),
    [
        (1, "Alice,Bob:easy", Rules()),
        (2, "Alice,Bob,Cy:easy", Rules(ante=1, put_back=True)),
        (
            3,
            ",".join([*ODD_NAMES[:3], *(f"{n}:easy" for n in ODD_NAMES[3:])]),
            Rules(stakes="lives"),
        ),
    ],
)
@in_a_loop
async def test_random_keys_and_clicks(store, monkeypatch, seed, players, rules):
    rng, table = Random(seed), table_of(store, players, seed=seed, rules=rules, chips=500)
    play, by_people = table.live.play, []

    def checked(move):
        assert user.app.screen.scene().felt.seat == table.match.to_move
        by_people.append(move)
        return play(move)

    monkeypatch.setattr(table.live, "play", checked)
    async with at_the_app(table, store) as user:
        for burst in range(30):
            # Pages to read are slow to open, so most bursts stay at the table.
            keys = KEYS + ["h", "i", "g", "question_mark"] * (burst % 10 == 0)
            await flail(user, rng, keys, lines=23)
        await user.settle()
    assert len(by_people) >= 5


@in_a_loop
async def test_random_keys_clicks_and_sizes_on_every_screen(store, monkeypatch):
    rng, visited = Random(1), set()
    one_game(store, BOB_WINS, TO_SHOWDOWN)
    async with at_the_app(store=store) as user:
        monkeypatch.setattr(user.app, "exit", lambda *_: None)  # which would cut this short
        for _ in range(16):
            await flail(user, rng, [*KEYS, *"eeeeehhhhnnigxdz", "question_mark"], lines=24)
            if rng.random() < 0.2:
                for size in ((rng.randrange(1, 130), rng.randrange(1, 45)), (80, 24)):
                    await user.pilot.resize_terminal(*size)
            visited.add(type(user.app.screen))
            assert len(user.app.screen_stack) > 1
        await user.settle()
    assert len(visited) >= 3
