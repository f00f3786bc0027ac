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
    mistakes = [
        each for each in coach.review_game(record, seat).decisions if each.grade == "mistake"
    ]
    mistakes.sort(key=lambda each: -each.cost)
    return next((each.step for each in mistakes if coach.hint(each.view).clear), None)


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
