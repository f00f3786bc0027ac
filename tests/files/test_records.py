import json
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rigs import BOB_WINS, SPLIT, TO_SHOWDOWN, one_game, start
from support import ODD_NAMES, ROOT, any_rng, any_rules, run

from thirtyone.cli import main
from thirtyone.engine import LAST_ROUND, MOST_CHIPS, Move, ParseError, Rules
from thirtyone.files.record import GameRecord, frames
from thirtyone.files.recordfile import dump, load

GAME = one_game(None, BOB_WINS, TO_SHOWDOWN).records[0]
DECK = json.loads(dump([GAME]))["games"][0]["deck"]


def with_second_game(**fields):
    document = json.loads(dump([GAME, GAME]))
    document["games"][1] |= fields
    return json.dumps(document)


@given(any_rules, any_rng)
def test_a_record_is_read_back_as_written(rules, rng):
    players = ",".join(ODD_NAMES[: rng.randint(2, 7)])
    records = start(None, players, rules=rules, seed=rng.randrange(99), games=2).play_out().records
    assert load(dump(records)) == records


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32-le", "cp1252"]
)
def test_a_record_saved_again_by_an_editor_is_read(encoding):
    game = replace(GAME, players=("Zoë", "Bob"))
    text = json.dumps(json.loads(dump([game])), ensure_ascii=False, indent="\t")
    assert load(text.replace("\n", "\r\n").encode(encoding)) == [game]


def test_the_documented_record_replays():
    example = (ROOT / "docs/matches.md").read_text("utf-8").split("```json")[2].split("```")[0]
    assert load(example)[0].outcome == GAME.outcome


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (with_second_game(moves=["bet 5", "knock"]), r"game 2, move 2 \('knock'\).*legal: fold"),
        (with_second_game(moves=["bet five"]), "game 2, move 1.*not a whole number"),
        (with_second_game(moves=["bet 5", "fold", "call"]), "game 2, move 3.*game is over"),
        (with_second_game(moves=["bet 5"]), "game 2: it stops after move 1"),
        (with_second_game(moves=["bet 5", 7]), 'game 2: "moves": item 2: Expected `str`'),
        (with_second_game(dealer="Al"), 'game 2: "dealer": Expected `int`'),
        (with_second_game(note="x" * 250_000), "game 2: is over 250 KB"),
        (dump([GAME]).replace("\n  ]", ",{}]"), "game 2: .*missing .* `deck`"),
        (dump([GAME]).replace('"dealer": 0', '"dealer": ?'), "line 12 is not valid JSON"),
        (with_second_game(outcome={"winners": [0]}), r'game 2: the moves give "winners": \[1\]'),
        (with_second_game(deck=DECK + " AS"), "game 2: the deck holds AS more than once"),
        (with_second_game(deck="AS 2S"), "game 2: a deck has 52"),
        (with_second_game(players=["Al", "\x1b[2J"]), "game 2: a name cannot hold control"),
        (with_second_game(rules={"jokers": 2}), "game 2: 'jokers' is not a house rule"),
        (with_second_game(chips=[10**50, 1]), 'game 2: "chips" holds more'),
        (with_second_game(dealer=2), "game 2: the dealer is a seat"),
        (dump([GAME]).replace('"version": 1', '"version": 2'), "version 1, not '2'; upgrade"),
        (dump([GAME])[:-20], "line .* is not valid JSON"),
        (dump([]), "holds no games"),
        ("[]", "not a record"),
        ("[" * 100_000, "not a record"),
        (b"\x81\x00\x8d", "binary"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_broken_record_is_refused_with_the_place_and_cause(text, cause):
    with pytest.raises(ParseError, match=cause):
        load(text)


any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["ante", "chips"]), inner),
    max_leaves=4,
)


@pytest.mark.parametrize("field", [*json.loads(dump([GAME]))["games"][0], "cut_short"])
@given(value=any_json)
def test_any_value_in_a_field_is_refused_or_replays(field, value):
    with suppress(ParseError):
        game = load(with_second_game(**{field: value}))[1]
        assert list(frames(game))[-1].view.outcome is not None


def test_an_export_replays_anywhere_and_hides_the_game_in_play(store, tmp_path):
    table = start(store, decks=(BOB_WINS, SPLIT, SPLIT), seed=987654321).play(TO_SHOWDOWN)
    table.take("ready")
    exported = run("export", 1).stdout
    assert load(exported) == [GAME]
    assert "987654321" not in exported
    (tmp_path / "match.json").write_text(exported)
    replay = run("replay", tmp_path / "match.json", THIRTY_ONE_HOME=str(tmp_path / "elsewhere"))
    assert replay.stdout == run("replay", 1).stdout
    assert "A♠  8♠  K♥  (19)" in replay.stdout
    assert "2♣  3♦  9♥  (9)" in replay.stdout
    assert replay.stdout.endswith("Bob wins the pot of $10 with 19, a gain of $5.\n")


def test_a_game_cut_short_replays_with_its_reason(tmp_path, capsys):
    game = replace(GAME, moves=GAME.moves[:1], cut_short="Alice raised\x1b an error")
    (tmp_path / "failed.json").write_text(dump([game]))
    assert main(["replay", str(tmp_path / "failed.json"), "--ascii"]) == 0
    assert capsys.readouterr().out.endswith("cut short: Alice raised  an error\n")


@pytest.mark.parametrize(
    ("keys", "last"),
    [("q", "(9)"), (" q", "Bob bets $5."), ("e", "Bob wins the pot of $10 with 19, a gain of $5.")],
)
def test_in_a_terminal_a_replay_waits_for_each_step(store, monkeypatch, capsys, keys, last):
    one_game(store, BOB_WINS, TO_SHOWDOWN)
    answers = iter(keys)
    monkeypatch.setenv("TERM", "dumb")  # no colour codes
    monkeypatch.setattr("builtins.input", lambda: next(answers))
    for stream in ("stdin", "stdout"):
        monkeypatch.setattr(f"sys.{stream}.isatty", lambda: True)
    assert main(["replay", "1"]) == 0
    assert capsys.readouterr().out.rstrip().endswith(last)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("replay 1", "no finished game"),
        ("export 1", "no finished game"),
        ("replay 2", "no match"),
        ("export one", "whole number"),
        ("replay nowhere.json", "nowhere.json: cannot be read"),
        ("stats --json --csv", "not allowed"),
    ],
)
def test_commands_refuse_with_the_cause(store, capsys, words, cause):
    start(store, decks=(BOB_WINS,))
    assert main(words.split()) == 2
    assert cause in capsys.readouterr().err


def test_the_longest_possible_game_is_read_back():
    chips = (MOST_CHIPS,) * 9
    names = tuple(f"{seat}" + "🂡" * 19 for seat in range(9))
    record = GameRecord(names, Rules(put_back=True), chips, 0, tuple(sorted(BOB_WINS, key=str)))
    game, moves = record.start(), []
    while game.to_move is not None:
        view = game.view(game.to_move)
        if view.legal.amounts:
            moves.append(view.legal.wager(max(view.bets) + 1_000_000))
        elif view.phase == "discard":
            moves.append(Move("discard", card=view.hand[-1]))
        else:
            moves.append(Move("take" if view.phase == "turn" else "call"))
        game.play(moves[-1])
    record = replace(record, moves=tuple(moves))
    assert game.view(None).round == LAST_ROUND
    assert (
        load(json.dumps(json.loads(dump([record] * 2)), indent=4, sort_keys=True)) == [record] * 2
    )
