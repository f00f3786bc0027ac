"""Finding positions in which one move is clearly best, and another was made."""

from dataclasses import replace
from itertools import count
from random import Random

from thirtyone import coach
from thirtyone.bots import make_bot
from thirtyone.engine import STANDARD, Rules, shuffled
from thirtyone.files.record import GameRecord

_VARIETY = (Rules(ante=2), Rules(stakes="lives"), STANDARD)


def clear_mistake(record: GameRecord, seat: int) -> int | None:
    """The step of the seat's costliest clear mistake in a game, if it made one."""
    from thirtyone.bots.expert import Expert  # It brings NumPy, which only this job needs.

    mistakes = []
    for game, move in zip(record.positions(), record.moves, strict=False):
        if game.to_move == seat:
            view = game.view(seat)
            # Grading is slow, and what the expert might do too is no clear mistake.
            usual = {(each.action, each.card) for each in Expert().policy(view)}
            if (move.action, move.card) not in usual and (made := coach.grade(view, move)).clear:
                mistakes.append((made.cost, made.step))
    return max(mistakes)[1] if mistakes else None


def made_up(names: tuple[str, ...], first_seed: int) -> tuple[int, GameRecord, int]:
    """The first seed from there at which `easy`, in seat 0, errs clearly; its game; the step."""
    for seed in count(first_seed):
        rules, deck = _VARIETY[seed % len(_VARIETY)], tuple(shuffled(Random(f"puzzle {seed}")))
        record = GameRecord(names, rules, (rules.starting_chips,) * 2, seed % 2, deck)
        bots = [make_bot("easy", seed=seed), make_bot("medium", seed=seed)]
        while (seat := (game := record.end()).to_move) is not None:
            record = record.then(bots[seat].choose(game.view(seat)))
        if (step := clear_mistake(record, 0)) is not None:
            return seed, replace(record, computers=(1,)), step
    raise AssertionError("the seeds never run out")
