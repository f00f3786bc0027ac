"""Where puzzles come from: a person's own clear mistakes, and those of computer players."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any

from thirtyone import coach
from thirtyone.bots import make_bot
from thirtyone.engine import STANDARD, Rules, shuffled
from thirtyone.files.record import GameRecord
from thirtyone.files.recordfile import dump
from thirtyone.stats.progress import PUZZLE
from thirtyone.store import PlayedGame, deck_text

Puzzle = dict[str, Any]
"""As it is kept in a player's progress."""

_VARIETY = (Rules(ante=2), Rules(stakes="lives"), STANDARD)
_NATURAL_GAMES = 30
"""If `easy` does not show a habit in so many games, any move that would be one is tried."""
_MOST_GAMES = 60


def puzzle_of(
    game: GameRecord, seat: int, decision: Mapping[str, Any], rivals: object, source: str
) -> tuple[str, Puzzle]:
    """With its entry, which is the top of its deck, and so the same in any store."""
    place = {"game": dump([game]), "seat": seat, "step": decision["step"], "rivals": rivals}
    about = {"habit": decision["habit"], "source": source, "answers": {}}
    return PUZZLE + deck_text(game.deck)[:40], place | about


def own_puzzles(games: Sequence[PlayedGame], habit: str = "") -> Iterator[tuple[str, Puzzle]]:
    """The costliest clear mistake of each graded game, the latest first."""
    for game in reversed(games):
        clear = [d for d in game.graded or () if d.get("clear") and habit in ("", d["habit"])]
        with suppress(ValueError, LookupError):  # There is none, or the game is damaged.
            worst = max(clear, key=lambda each: each["cost"])
            source = f"From game {game.record.number} of one of your matches."
            yield puzzle_of(game.record, game.seat, worst, list(game.setup.levels), source)


def made_up(names: tuple[str, ...], seed: int, habit: str, tried: int) -> tuple[str, Puzzle] | None:
    """The puzzle in that seed's game, if it has one. So many were `tried` for that `habit`.

    A search goes a game at a time, so that it keeps nobody waiting for a hint.
    """
    from thirtyone.bots.expert import Expert  # It brings NumPy, which only this job needs.

    game, wanted = _game(names, seed), habit * (tried < _MOST_GAMES)
    for view, made in game.choices(0):
        # Grading is slow, and what the expert might do too is no clear mistake.
        sound = Expert().policy(view)
        kinds, best = {(m.action, m.card) for m in sound}, max(sound, key=sound.__getitem__)
        for move in [made] if tried < _NATURAL_GAMES else view.legal.moves()[:5]:
            if (move.action, move.card) not in kinds and wanted in ("", coach.habit_of(move, best)):
                decision = coach.grade(view, move)
                if decision.clear and wanted in ("", decision.habit):
                    return puzzle_of(game, 0, decision.as_json(), None, "From a made-up game.")
    return None


def _game(names: tuple[str, ...], seed: int) -> GameRecord:
    rules, deck = _VARIETY[seed % len(_VARIETY)], tuple(shuffled(Random(f"puzzle {seed}")))
    game = GameRecord(names, rules, (rules.starting_chips,) * 2, seed % 2, deck)
    bots = [make_bot("easy", seed=seed), make_bot("medium", seed=seed)]
    while (seat := (position := game.end()).to_move) is not None:
        game = game.then(bots[seat].choose(position.view(seat)))
    return replace(game, computers=(1,))
