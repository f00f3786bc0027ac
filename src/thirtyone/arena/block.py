"""Plays one block of decks from every seat, and names any bot that fails."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from thirtyone.bots import Bot, BotFailed, dismiss, finish, is_own, make_bot
from thirtyone.bots.external.bot import OwnBot
from thirtyone.bots.protocol import BotHung
from thirtyone.engine import Move, Outcome, shuffled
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


def play_block(contest: Contest, number: int) -> Results:
    """The block's results, or its first BotFault."""
    seatings: list[list[Outcome]] = [[] for _ in contest.kinds]
    with closing(Block(contest, number, lent={}).games()) as games:
        for shift, ending in games:
            if isinstance(ending, BotFault):
                raise ending
            seatings[shift].append(ending.outcome)
    results = Results.empty(len(seatings))
    for outcomes in zip(*(each[contest.warmup :] for each in seatings), strict=True):
        results.add_deck(list(outcomes))
    return results


class Finished(NamedTuple):
    start: GameRecord
    moves: list[Move]
    outcome: Outcome

    @property
    def record(self) -> GameRecord:
        """Few games are kept, so it is made only when asked for."""
        return replace(self.start, moves=tuple(self.moves))


def play_out(start: GameRecord, bots: Sequence[Bot]) -> Finished | BotFault:
    """Play on from the end of a record. A fault's `bot` is the seat."""
    game, moves = start.start(), list(start.moves)
    for move in moves:
        game.play(move)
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
    return Finished(start, moves, game.outcome)


class Block:
    def __init__(self, contest: Contest, number: int, lent: Mapping[str, OwnBot]) -> None:
        """Users' bots are dismissed after the games, but for those `lent`, by kind."""
        self._contest = contest
        self._rng = Random(f"{contest.seed} {number}")
        decks = contest.warmup + contest.decks_in(number)
        self._decks = [tuple(shuffled(self._rng)) for _ in range(decks)]
        self._chips = (contest.starting_chips,) * len(contest.kinds)
        self._own = {
            bot: lent.get(kind) or OwnBot(kind, contest.limits)
            for bot, kind in enumerate(contest.kinds)
            if is_own(kind)
        }
        self._hired = [bot for bot in self._own.values() if bot not in lent.values()]

    def games(self) -> Generator[tuple[int, Finished | BotFault], None, None]:
        """Each game as it ends, with the seat that bot 0 had in it.

        A bot that fails is made anew for the next game. One that cannot be made raises BotFault.
        """
        with ExitStack() as stack:
            for bot in self._hired:
                stack.callback(dismiss, bot)
            for shift in range(len(self._chips)):
                for ending in self._play_seating(shift):
                    yield shift, ending

    def _play_seating(self, shift: int) -> Iterator[Finished | BotFault]:
        seats = len(self._chips)
        seated = [(seat - shift) % seats for seat in range(seats)]
        names = tuple(self._contest.names[bot] for bot in seated)
        luck = self._rng.random()
        bots = [self._make(bot, luck) for bot in seated]
        rules, computers = self._contest.rules, tuple(range(seats))
        for number, deck in enumerate(self._decks):
            deal = GameRecord(names, rules, self._chips, number % seats, deck, computers=computers)
            ending = play_out(deal, bots)
            if isinstance(ending, BotFault):
                seat, bot = ending.bot, seated[ending.bot]
                yield replace(ending, bot=bot)
                bots[seat] = self._make(bot, self._rng.random())
            else:
                yield ending

    def _make(self, bot: int, luck: float) -> Bot:
        seed = int(self._rng.random() * 2**31)
        if bot not in self._own:
            return make_bot(self._contest.kinds[bot], seed=seed)
        try:
            # No two bots may draw the same numbers from their global generators.
            self._own[bot].start(seed, luck + list(self._own).index(bot))
        except BotFailed as error:
            raise BotFault(bot, str(error)) from None
        return self._own[bot]
