"""Statistics, and the start of a match, with 100,000 stored games; and the time of a commit."""

import os
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from thirtyone import make_bot
from thirtyone.engine import Rules, Setup
from thirtyone.engine.players import parse_players
from thirtyone.store import Store
from thirtyone.table import Match

MATCHES, GAMES_EACH = 4000, 25
LINE_UPS = [
    "Alice:easy,Bob:casual",
    "Alice:easy,Carol:steady",
    "Alice:easy,Bob:casual,Dave:quick",
    "Bob:casual,Erin:rock",
]


def played(players: str, seed: int) -> Match:
    setup = Setup(
        parse_players(players), rules=Rules(max_bet=10), chips=10**6, seed=seed, games=GAMES_EACH
    )
    match, bots = Match(setup), [make_bot(each.level, seed=seed) for each in setup.players]
    while not match.over:
        if (seat := match.to_move) is None:
            match.deal()
        else:
            match.play(bots[seat].choose(match.view(seat)))
    return match


def fill(folder: Path) -> None:
    """Save forty real matches a hundred times each."""
    matches = [played(LINE_UPS[seed % len(LINE_UPS)], seed) for seed in range(40)]
    with Store.open(folder) as store, store.writing() as ledger:
        for match in matches * (MATCHES // len(matches)):
            match_id = ledger.begin(replace(match.setup, seed=None), "terminal")
            ledger.advance(match_id, 0, match.standings, match.records)


def seconds(folder: Path, *words: str) -> float:
    """How long the command takes, start-up included. With no input, a match stops at its prompt."""
    began = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "thirtyone", *words],
        env=os.environ | {"THIRTY_ONE_HOME": str(folder)},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=True,
    )
    return time.perf_counter() - began


def commit_times(folder: Path) -> None:
    """What it costs to outlast a power cut. Without it, SQLite leaves the writing to the system."""
    with Store.open(folder) as store:
        for mode, label in (("FULL", "as shipped"), ("NORMAL", "without waiting for the disk")):
            store.save_note("warm", 0)
            store._database._connections["writer"].execute(f"PRAGMA synchronous = {mode}")
            began = time.perf_counter()
            for number in range(500):
                store.save_note("count", number)
            print(f"a commit, {label}: {2 * (time.perf_counter() - began):.2f} ms")


def main() -> None:
    with TemporaryDirectory() as scratch:
        full, empty = Path(scratch, "full"), Path(scratch, "empty")
        commit_times(Path(scratch, "commits"))
        fill(full)
        with Store.open(full) as store:
            print(f"{store.stats().games:,} games in {store.path.stat().st_size / 1e6:.0f} MB")
        for words in (["stats"], ["stats", "alice"], ["stats", "--json"]):
            best = min(seconds(full, *words) for _ in range(3))
            print(f"{' '.join(words)}: {best:.2f} s")
        start = ("--players", "Alice,Bob:medium")
        pairs = [(seconds(full, *start), seconds(empty, *start)) for _ in range(7)]
        with_games, without = map(min, zip(*pairs, strict=True))
        print(f"first prompt: {with_games:.3f} s (with no games, {without:.3f} s)")


if __name__ == "__main__":
    main()
