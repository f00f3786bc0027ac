"""What a worker does in a tournament: a batch of seatings, for which each bot is started once."""

from collections import Counter
from contextlib import ExitStack
from dataclasses import replace
from tempfile import TemporaryFile
from typing import NamedTuple

from thirtyone.arena.block import BotFault, play_seating
from thirtyone.arena.contest import Contest
from thirtyone.bots.external.bot import ExternalBot
from thirtyone.engine import SetupError
from thirtyone.files.record import GameRecord
from thirtyone.files.text import MB

from .entrants import Entrant

STRIKES = 10
"""The forfeit that puts an entrant out."""
NAMES = "Player 1", "Player 2"
"""What the bots are told, by seat, so that none can play for a friend or name one in an error."""
YOURS, OPPONENT = "Your bot", "Opponent"

Pair = tuple[Entrant, Entrant]


class Seated(NamedTuple):
    """A game, as one of its players had it."""

    record: GameRecord
    seat: int
    opponent: Entrant


class Forfeit(NamedTuple):
    cause: str
    game: Seated | None = None
    """None if the bot could not be entered or loaded."""
    hung: bool = False

    @property
    def puts_out(self) -> bool:
        """Running out of time does at once, since each time would keep the whole class waiting."""
        return self.hung or self.game is None


class PairBlock(NamedTuple):
    """A block of one pair's decks, with the first of the pair in seat `shift`."""

    pair: Pair
    contest: Contest
    block: int
    shift: int
    kept: int
    """How many of the games' records are wanted."""

    def seated(self, side: int, record: GameRecord) -> Seated:
        seat = (self.shift + side) % 2
        names = (OPPONENT, YOURS) if seat else (YOURS, OPPONENT)
        cut_short = record.cut_short and record.cut_short.replace(NAMES[seat], YOURS, 1)
        record = replace(record, players=names, cut_short=cut_short)
        return Seated(record, seat, self.pair[1 - side])


class PairResult(NamedTuple):
    nets: list[tuple[int, int]]
    """What the first and the second of the pair made with each deck."""
    forfeits: list[tuple[Entrant, Forfeit]]
    records: list[GameRecord]


def play_batch(seatings: list[PairBlock]) -> list[PairResult]:
    """Seatings are cut short or left unplayed once either bot is out."""
    last = {entrant: seating for seating in seatings for entrant in seating.pair if entrant.folder}
    bots = {each: ExternalBot(each.kind, last[each].contest.limits, each.folder) for each in last}
    strikes, results = Counter[Entrant](), [PairResult([], [], []) for _ in seatings]
    with ExitStack() as stack:
        for bot in bots.values():
            stack.callback(bot.dismiss)
        for seating, played in zip(seatings, results, strict=True):
            own = {side: each for side, each in enumerate(seating.pair) if each in bots}
            try:
                if all(strikes[each] < STRIKES for each in seating.pair):
                    _play(seating, {side: bots[own[side]] for side in own}, played, strikes)
            except (OSError, SetupError) as error:
                names = " or ".join(each.name for each in own.values())
                why = getattr(error, "strerror", None) or error
                raise SetupError(f"stopped while running the bot of {names}: {why}") from None
            for entrant in own.values():
                if last[entrant] is seating:
                    bots[entrant].dismiss()
    return results


def _play(
    seating: PairBlock, bots: dict[int, ExternalBot], played: PairResult, strikes: Counter[Entrant]
) -> None:
    pair, contest, block, shift, kept = seating
    contest = replace(contest, labels=NAMES[::-1] if shift else NAMES)

    def forfeit(fault: BotFault) -> None:
        with TemporaryFile(dir=pair[fault.bot].folder) as file:
            file.write(bytes(MB))  # If the disk is full, the fault is no student's: this raises.
        game = seating.seated(fault.bot, fault.record) if fault.record else None
        played.forfeits.append((pair[fault.bot], lost := Forfeit(fault.cause, game, fault.hung)))
        strikes[pair[fault.bot]] += STRIKES if lost.puts_out else 1

    # No game that is played out is worse for the loser, or better for the other.
    chips = contest.starting_chips
    walkover = -chips, 0 if contest.rules.for_lives else chips
    try:
        for ending in play_seating(contest, block, shift, bots):
            if isinstance(ending, BotFault):
                forfeit(ending)
                if strikes[pair[ending.bot]] >= STRIKES:
                    return
                played.nets.append(walkover[::-1] if ending.bot else walkover)
            else:
                played.nets.append((ending.outcome.net[shift], ending.outcome.net[1 - shift]))
                if len(played.records) < kept:
                    played.records.append(ending.record)
    except BotFault as not_loaded:
        forfeit(not_loaded)
