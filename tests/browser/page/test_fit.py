"""All that matters is in sight without scrolling, on every screen and at every size of table."""

import json
from pathlib import Path

from tests.browser.page.rig import serving
from tests.browser.server.rig import table_of
from thirtyone.practice.lesson_games import GAMES

SIZES = [
    *[(320, 568), (360, 560), (375, 553)],  # phones
    *[(568, 320), (844, 390)],  # on their sides
    *[(768, 1024), (1920, 1080)],  # a tablet and a TV
]
NAMES = [f"Maximiliana Woodham{letter}" for letter in "ABCDEFGHI"]
HABITS = ("bet 12", "call", "knock", "stand")
MISFITS = Path(__file__).with_name("misfits.js").read_text()
HINT = (
    "Draw from the stock. You have 19, and 9 of the 48 cards that you have not seen would raise "
    "that: any spade from the 2 up. The 9♣ adds nothing. A knock now wins about 31% of the time, "
    "and is worth about $2.40 less."
)
GUIDE = {
    "title": "The ladder",
    "says": ["Rung 4, the Bluffer. It bets big on nothing, and raises whenever you look weak."],
    "share": None,
    "link": None,
    "panel": None,
}
LESSON = GUIDE | {"says": [max((step.says for game in GAMES for step in game.steps), key=len)]}
PUZZLE = GUIDE | {"panel": {"type": "puzzles", "marks": [True, False, None, None, None], "at": 2}}
UNSAVED = {
    "unsaved": "This match is not saved, because the disk is full.",
    "flags": [{"kind": "unsaved", "label": "not saved"}],
}


def moments(port, seats, **options):
    """What the dealer and a TV are sent in the course of a match of two games, by name."""
    phones = table_of(port, *NAMES[:seats], games=2, **options)
    you, tv, states = phones[0], phones[0].watcher(), {}

    def note(name):
        states.setdefault(name, you.catch_up().state)
        states.setdefault(f"{name} on a TV", tv.catch_up().state)

    phones[1].close()
    you.until(lambda it: "stand_in" in it.offers)
    note("away")
    phones[1] = you.friend(key=phones[1].key)
    while not you.game["over"]:
        mover = phones[you.game["to_move"]].catch_up()
        habits = HABITS
        if mover is you:
            note(you.game["phase"])
            habits = (f"discard {you.hand[0]}", "stock", *HABITS)
        assert not mover.move(next(move for move in habits if move.split()[0] in mover.offers))
        if you.catch_up().game["result"]:
            note("match over" if you.game["over"] else "game over")
            for phone in phones:
                phone.act("ready")
            you.until(lambda it: it.game["over"] or not it.game["result"])
    for phone in (*phones, tv):
        phone.close()
    return states


def every_state(port):
    """Five seats make the fullest single row on a phone, and nine the fullest two."""
    for seats in range(2, 10):
        plain = moments(port, seats, preset="quick")
        for moment in ("betting", "game over", "match over"):
            yield f"{seats} seats, {moment}", plain[moment]
        if seats == 2:
            yield "the lesson", plain["turn"] | {"guide": LESSON}
            yield "a puzzle", plain["betting"] | {"guide": PUZZLE}
        if seats in (2, 5, 9):
            yield f"{seats} seats, hint", plain["betting"] | {"hint": {"text": HINT}}
            for moment in ("discard", "match over"):
                yield f"{seats} seats, {moment}, guide", plain[moment] | {"guide": GUIDE}
    for moment in ("away", "turn on a TV", "game over on a TV", "match over on a TV"):
        yield moment, plain[moment]
    yield "not saved", plain["betting"] | UNSAVED
    for seats in (5, 9):
        open_hands = moments(port, seats, open_hands="true")
        lives = moments(port, seats, preset="scat", showdown_costs="all")
        yield f"{seats} seats, open hands", open_hands["discard"]
        for moment in ("game over", "match over"):
            yield f"{seats} seats, {moment}, open hands", open_hands[moment]
            yield f"{seats} seats, {moment}, lives", lives[moment]


def test_everything_fits(visit):
    with serving(seed=1) as port:
        states, page = dict(every_state(port)), visit(port)
        page.get_by_text("Options").wait_for()
        for_two = {name: state for name, state in states.items() if name.startswith("2 seats")}
        misfits = []
        for shown in (states, for_two):
            for width, height in SIZES:
                page.set_viewport_size({"width": width, "height": height})
                misfits += page.evaluate(MISFITS, json.dumps(shown))
            for switch in ("larger cards", "left handed"):
                page.evaluate(f"localStorage['thirty-one {switch}'] = true")
    assert not misfits, "\n".join(misfits)
