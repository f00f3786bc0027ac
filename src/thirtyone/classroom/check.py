"""One bot against the sparring styles, and in the positions that they seldom bring about."""

from collections import Counter
from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import islice
from math import ceil
from random import Random

from thirtyone.arena.block import BotFault, play_out
from thirtyone.arena.pool import in_order
from thirtyone.bots import Bot, BotFailed, make_bot
from thirtyone.bots.external.bot import Limits, OwnBot
from thirtyone.bots.styles import STYLES
from thirtyone.engine import CALL, KNOCK, STOCK, Card, Move, Rules, View, shuffled
from thirtyone.files.record import GameRecord

from .pairing import Pairing
from .tournament import YOURS

ERRATIC = "erratic"
OPPONENTS = (*STYLES, ERRATIC)
EMPTY_STOCKS = 5
"""How many games with an empty stock are dealt."""

RARE: dict[str, Callable[[View], bool]] = {
    "all-in": lambda view: view.to_call == view.chips[view.waiting[0]] > 0,
    "the cap": lambda view: view.phase == "betting" and len(view.legal.amounts) <= 1,
    "a last turn": lambda view: view.phase == "turn" and view.knocker is not None,
    "an empty stock": lambda view: view.phase == "turn" and not view.stock_size,
}
"""Whether the seat to move is in each position that bots often get wrong."""

_kept_bot = cache(OwnBot)
"""In a worker: one process serves all its trials, and ends with it."""


@dataclass
class Trial:
    """The games against one opponent, or with none those with an empty stock."""

    opponent: str | None
    pairing: Pairing = field(default_factory=Pairing)
    met: Counter[str] = field(default_factory=Counter)
    """The bot's moves in each rare position."""

    def note(self, record: GameRecord, seat: int) -> None:
        for game in record.positions():
            if game.to_move == seat:
                view = game.view(seat)
                self.met.update(name for name, holds in RARE.items() if holds(view))


@dataclass(frozen=True)
class Check:
    kind: str
    games: int
    """Against each opponent."""
    seed: int
    rules: Rules
    chips: int
    limits: Limits

    def trials(self, jobs: int) -> Generator[Trial, None, None]:
        """Each as it ends, or the first BotFault."""
        tasks = [partial(self._spar, opponent) for opponent in OPPONENTS]
        return in_order([*tasks, partial(self._empty_stock)], jobs)

    def _spar(self, opponent: str) -> Trial:
        rng, trial = Random(f"{self.seed} {opponent}"), Trial(opponent)
        decks = [tuple(shuffled(rng)) for _ in range(ceil(self.games / 2))]
        nets = [[0, 0] for _ in decks]
        for seat, step in enumerate((1, -1)):
            seed = int(rng.random() * 2**31)
            rival = Erratic(seed) if opponent == ERRATIC else make_bot(opponent, seed=seed)
            names, bots = (YOURS, opponent)[::step], (self._new_bot(seed + 1), rival)[::step]
            for number, deck in enumerate(decks):
                ending = play_out(self._deal(names, number % 2, deck), bots)
                if isinstance(ending, BotFault):
                    raise ending
                trial.note(ending.record, seat)
                nets[number][0] += ending.outcome.net[seat]
                nets[number][1] += ending.outcome.net[1 - seat]
        for mine, theirs in nets:
            trial.pairing.add(mine, theirs)
        return trial

    def _empty_stock(self) -> Trial:
        """Only a third player can find it empty, so the bot takes over a seat in a game of three.

        A bot need not cope with that. So a fault counts only if the bot does cope with taking
        over the same game half way through.
        """
        rng, trial = Random(self.seed), Trial(None)
        rivals = make_bot("caller"), make_bot("caller")
        deals = (self._drain_stock(rng) for _ in range(10 * EMPTY_STOCKS))
        for half_way, empty in islice(filter(None, deals), EMPTY_STOCKS):
            ending = play_out(empty, (self._new_bot(self.seed), *rivals))
            if isinstance(ending, BotFault):
                if isinstance(play_out(half_way, (self._new_bot(self.seed), *rivals)), BotFault):
                    break
                raise ending
            trial.met["an empty stock"] += 1
        return trial

    def _drain_stock(self, rng: Random) -> tuple[GameRecord, GameRecord] | None:
        """One game at two turns of seat 0: half way, and with no stock, if the rules allow."""
        record = self._deal((YOURS, "caller", "caller 2"), 1, tuple(shuffled(rng)))
        turns: list[GameRecord] = []
        while (seat := record.end().to_move) is not None:
            view = record.end().view(seat)
            if view.phase == "turn" and seat == 0:
                if not view.stock_size:
                    return turns[len(turns) // 2], record
                turns.append(record)
            # With this dealer, seat 1 knocks on the last card and seat 2 draws it.
            knocks = view.stock_size == 1 and view.legal.allows(KNOCK)
            record = record.then(KNOCK if knocks else _dawdle(view))
        return None

    def _deal(self, names: tuple[str, ...], dealer: int, deck: tuple[Card, ...]) -> GameRecord:
        seats = tuple(range(len(names)))
        chips = (self.chips,) * len(names)
        return GameRecord(names, self.rules, chips, dealer, deck, computers=seats)

    def _new_bot(self, seed: int) -> Bot:
        bot = _kept_bot(self.kind, self.limits)
        try:
            bot.start(seed)
        except BotFailed as error:
            raise BotFault(0, str(error)) from None
        return bot


class Erratic:
    """Bets the least, the most or just under it, and in each game knocks at once or never."""

    def __init__(self, seed: int) -> None:
        self._rng = Random(seed)
        self._knocks = True

    def choose(self, view: View) -> Move:
        legal = view.legal
        if legal.amounts and self._rng.random() < 0.5:
            most = legal.amounts[-1]
            return legal.wager(self._rng.choice((most / 2, most - 2, most - 1, most)))
        return KNOCK if self._knocks and legal.allows(KNOCK) else _dawdle(view)

    def finish(self, view: View) -> None:
        self._knocks = not self._knocks


def _dawdle(view: View) -> Move:
    """The move that does least to end the game."""
    if view.phase == "discard":
        return Move("discard", card=view.hand[3])
    if view.phase == "turn":
        return STOCK
    return view.legal.wager(1) if "bet" in view.legal.actions else CALL
