"""Plays a block of decks from each seat, and names any bot that fails."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from thirtyone.bots import Bot, BotFailed, finish, is_external, make_bot
from thirtyone.bots.external.bot import ExternalBot
from thirtyone.bots.protocol import BotHung
from thirtyone.engine import Outcome, shuffled
from thirtyone.files.record import GameRecord

from .contest import Contest
from .results import Results


@dataclass
class BotFault(Exception):
    """What one of a contest's bots did wrong."""

    bot: int
    cause: str
    record: GameRecord | None = None
    """The game, unless the bot could not be loaded."""
    hung: bool = False

    def __post_init__(self) -> None:
        super().__init__(self.bot, self.cause, self.record, self.hung)  # for pickle


class Finished(NamedTuple):
    record: GameRecord
    outcome: Outcome


def play_block(contest: Contest, number: int) -> Results:
    """The block's results, or its first BotFault."""
    kinds = dict(enumerate(contest.kinds))
    external = {
        n: ExternalBot(kind, contest.limits) for n, kind in kinds.items() if is_external(kind)
    }
    seatings: list[list[Outcome]] = [[] for _ in kinds]
    with ExitStack() as stack:
        for bot in external.values():
            stack.callback(bot.dismiss)
        for shift, outcomes in enumerate(seatings):
            for ending in play_seating(contest, number, shift, external):
                if isinstance(ending, BotFault):
                    raise ending
                outcomes.append(ending.outcome)
    results = Results.empty(len(seatings))
    for deck in zip(*(each[contest.warmup :] for each in seatings), strict=True):
        results.add_deck(list(deck))
    return results


def play_seating(
    contest: Contest, number: int, shift: int, external: Mapping[int, ExternalBot]
) -> Iterator[Finished | BotFault]:
    """Each game of a block as it ends, with bot 0 in seat `shift`.

    A bot that fails is made anew for the next game. One that cannot be made raises BotFault.
    """
    rng, seats = Random(f"{contest.seed} {number}"), tuple(range(len(contest.kinds)))
    decks = [tuple(shuffled(rng)) for _ in range(contest.warmup + contest.decks_in(number))]
    for _ in range(shift * (len(seats) + 1)):  # These numbers seed the earlier seatings' bots.
        rng.random()

    def make(bot: int, luck: float) -> Bot:
        seed = int(rng.random() * 2**31)
        if bot not in external:
            return make_bot(contest.kinds[bot], seed=seed)
        try:
            # No two bots may draw the same numbers from their global generators.
            external[bot].start(seed, luck + list(external).index(bot))
        except BotFailed as error:
            raise BotFault(bot, str(error)) from None
        return external[bot]

    seated, luck = [(seat - shift) % len(seats) for seat in seats], rng.random()
    bots = [make(bot, luck) for bot in seated]
    names = tuple(contest.names[bot] for bot in seated)
    chips = (contest.starting_chips,) * len(seats)
    for game, deck in enumerate(decks):
        deal = GameRecord(names, contest.rules, chips, game % len(seats), deck, computers=seats)
        ending = play_out(deal, bots)
        if isinstance(ending, BotFault):
            yield replace(ending, bot=seated[ending.bot])
            bots[ending.bot] = make(seated[ending.bot], rng.random())
        else:
            yield ending


def play_out(start: GameRecord, bots: Sequence[Bot]) -> Finished | BotFault:
    """Play on from the end of a record. A fault's `bot` is the seat."""
    game, moves = start.end(), list(start.moves)
    try:
        while (seat := game.to_move) is not None:
            moves.append(bots[seat].choose(game.view(seat)))
            game.play(moves[-1])
        for seat, bot in enumerate(bots):
            finish(bot, game.view(seat))
    except BotFailed as error:
        assert seat is not None
        record = replace(start, moves=tuple(moves), cut_short=f"{start.players[seat]} {error}")
        return BotFault(seat, str(error), record, isinstance(error, BotHung))
    assert game.outcome is not None
    return Finished(replace(start, moves=tuple(moves)), game.outcome)
