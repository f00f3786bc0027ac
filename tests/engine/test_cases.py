"""Whole games whose legal moves and results two independent engines agree on."""

import json

import pytest
from support import ROOT, cards

from thirtyone.engine import Game, Move, Rules

CASES = [
    json.loads(line)
    for name in ("games", "house-rules")
    for line in (ROOT / f"tests/data/{name}.jsonl").read_text().splitlines()
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_game(case):
    rules = Rules(**case["rules"])
    game = Game(cards(case["deck"]), chips=case["chips"], dealer=case["dealer"], rules=rules)
    for seat, move, legal in case["steps"]:
        assert game.to_move == seat
        assert str(game.view(seat).legal) == legal
        game.play(Move.parse(move))
    assert game.to_move is None
    assert game.outcome.ending == case["ending"]
    assert list(game.outcome.winners) == case["winners"]
    assert list(game.outcome.scores) == case["scores"]
    assert list(game.outcome.chips) == case["chips_after"]
