import argparse

import pytest
from support import ROOT

from thirtyone import Rules
from thirtyone.cli import COMMANDS, main
from thirtyone.cli.options import add_option_flags, add_rule_flags, setup_of
from thirtyone.engine import HOUSE_RULES, Setup


def rules_for(*words):
    parser = argparse.ArgumentParser()
    add_rule_flags(parser)
    return setup_of(parser.parse_args([str(word) for word in words])).rules


def refusal(capsys, *words):
    assert main([str(word) for word in words]) == 2
    out, err = capsys.readouterr()
    assert not out
    assert err.removesuffix("\n").isprintable()
    return err


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_each_house_rule_has_a_flag(name):
    value = HOUSE_RULES[name].values[1]
    words = ["--" + name.replace("_", "-"), *([] if value is True else [value])]
    assert rules_for(*words) == Rules(**{name: value})


def test_a_rule_file_overrides_a_preset_and_a_flag_both(tmp_path):
    path = tmp_path / "rules.toml"
    path.write_text('preset = "pub"\nante = 3\nchips = 50\nrising-ante = 9')
    parser = argparse.ArgumentParser()
    add_option_flags(parser)
    setup = setup_of(parser.parse_args(["--rules", str(path), "--rising-ante", "2"]))
    assert setup == Setup(rules=Rules(betting="none", ante=3), chips=50, rising_ante=2)


def test_flags_override_a_rule_file():
    rules = rules_for("--rules", ROOT / "examples/house-rules.toml", "--ante=2", "--max-bet=none")
    assert rules == Rules(ante=2, three_of_a_kind=30.5, knock_min=17)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_rule_file_is_read_as_any_editor_saves_it(tmp_path, encoding):
    path = tmp_path / "rules.toml"
    path.write_bytes(
        "# Zoë's\r\nput-back = true\r\nstakes = 'Lives'\r\nante = '0'".encode(encoding)
    )
    assert rules_for("--rules", path) == Rules(put_back=True, stakes="lives")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("anti = 1", "'anti' is not a house rule"),
        ("ante = -1", "ante must be a whole number"),
        ("ante = true", "ante must be a whole number"),
        ("stakes = [1]", "stakes must be money or lives"),
        ("stakes = lives", "line 1"),
        ("max_bet = 1\nmax-bet = 2", "twice"),
        ("ante = " + "[" * 5000, "nested"),
        ("ante = " + "9" * 5000, "digits"),
        ("\0", "binary"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_bad_rule_file_is_refused_with_its_name_and_the_cause(capsys, tmp_path, text, cause):
    path = tmp_path / "rules.toml"
    path.write_text(text)
    message = refusal(capsys, "--rules", path)
    assert "rules.toml" in message
    assert cause in message


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["stat"], "'stat' is not a command"),
        (["--play", "4"], "unrecognized arguments"),
        (["--x\x1b[2J"], "unrecognized arguments"),
        (["--players", "1"], "2 to 9 players"),
        (["--players", "10"], "2 to 9 players"),
        (["--players", ""], "cannot be empty"),
        (["--players", "Ann,"], "cannot be empty"),
        (["--players", "Ann,ANN"], "taken"),
        (["--players", "Ann,B\x1b[2J"], "control characters"),
        (["--players", "Ann," + "b" * 500], "at most 20"),
        (["--players", "Ann,Ben:hard"], "easy, medium, expert"),
        (["--players", "Ann,Ben:nowhere.py:Bot"], "no bot file"),
        (["--games", "0"], "--games: must be a whole number from 1"),
        (["--seed", "9" * 5000], "--seed: must be a whole number"),
        (["--chips", "1.5"], "--chips: must be a whole number"),
        (["--three-of-a-kind", "31"], "must be 30, 30.5 or 0"),
        (["--deck", "nowhere.txt"], "nowhere.txt: cannot be read"),
        (["--rules", "."], "cannot be read"),
        (["deck", "~nobody-at-all/deck.txt"], "cannot be read"),
        (["deck"], "required: FILE"),
        (["resume", "7"], "no match"),
        (["resume", "seven"], "whole number"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_bad_arguments_get_one_line_and_status_2(capsys, words, cause):
    assert cause in refusal(capsys, *words)


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_help(capsys, name):
    with pytest.raises(SystemExit, match="0"):
        main([name, "--help"])
    assert capsys.readouterr().out.startswith("usage: thirty-one")
