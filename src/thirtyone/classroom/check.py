"""One bot's own tournament: against the sparrers, and in positions that they seldom bring about."""

from collections import Counter
from collections.abc import Callable, Generator
from functools import cached_property
from itertools import islice, takewhile
from random import Random

from thirtyone.arena.block import BotFault, play_out
from thirtyone.bots import BotFailed, make_bot
from thirtyone.bots.erratic import dawdle
from thirtyone.bots.external.bot import ExternalBot
from thirtyone.engine import KNOCK, View, shuffled
from thirtyone.files.record import GameRecord

from .batch import YOURS, Forfeit, Pair, Seated
from .tournament import SPARRERS, Tournament

EMPTY_STOCKS = 5
"""How many games with an empty stock are dealt."""

RARE: dict[str, Callable[[View], bool]] = {
    "all-in": lambda view: view.to_call == view.chips[view.waiting[0]] > 0,
    "the cap": lambda view: view.phase == "betting" and len(view.legal.amounts) <= 1,
    "a last turn": lambda view: view.phase == "turn" and view.knocker is not None,
}
"""Whether the seat to move is in each position that bots often get wrong."""


class Check(Tournament):
    """Its entrants are the student's bot, and then the SPARRERS."""

    empty_stocks = 0

    @cached_property
    def pairs(self) -> list[Pair]:
        return [(self.entrants[0], sparrer) for sparrer in SPARRERS]

    def play(self, jobs: int) -> Generator[int, None, None]:
        entrant = self.entrants[0]
        yield from takewhile(lambda _: entrant not in self.out, super().play(jobs))
        if not self.forfeits[entrant]:
            bot = ExternalBot(entrant.kind, self.limits, entrant.folder)
            try:
                self._empty_the_stock(bot)
            except BotFailed as error:
                self.forfeit(entrant, Forfeit(str(error)))
            finally:
                bot.dismiss()

    def rare_positions(self) -> dict[str, int]:
        """How many of the bot's moves were made in each."""
        games = self.samples[self.entrants[0]]
        views = (view for record, seat, _ in games for view, _ in record.choices(seat))
        met = Counter(name for view in views for name, holds in RARE.items() if holds(view))
        return {name: met[name] for name in RARE} | {"an empty stock": self.empty_stocks}

    def _empty_the_stock(self, bot: ExternalBot) -> None:
        """Only a third player can find it empty, so the bot takes over a seat in a game of three.

        A bot need not cope with that. So a fault counts only if the bot does cope with taking
        over the same game half way through.
        """

        def fault_in(record: GameRecord) -> BotFault | None:
            bot.start(self.seed)
            ending = play_out(record, (bot, make_bot("caller"), make_bot("caller")))
            return ending if isinstance(ending, BotFault) else None

        rng = Random(self.seed)
        deals = (self._drain_stock(rng) for _ in range(10 * EMPTY_STOCKS))
        for half_way, empty in islice(filter(None, deals), EMPTY_STOCKS):
            if fault := fault_in(empty):
                if fault.record and not fault_in(half_way):
                    game = Seated(fault.record, 0, SPARRERS[0])
                    self.forfeit(self.entrants[0], Forfeit(fault.cause, game, fault.hung))
                return
            self.empty_stocks += 1

    def _drain_stock(self, rng: Random) -> tuple[GameRecord, GameRecord] | None:
        """One game at two turns of seat 0: half way, and with no stock, if the rules allow."""
        names, chips, deck = (YOURS, "caller", "caller 2"), (self.chips,) * 3, tuple(shuffled(rng))
        record = GameRecord(names, self.rules, chips, 1, deck, computers=(0, 1, 2))
        turns: list[GameRecord] = []
        while (seat := record.end().to_move) is not None:
            view = record.end().view(seat)
            if view.phase == "turn" and seat == 0:
                if not view.stock_size:
                    return turns[len(turns) // 2], record
                turns.append(record)
            # With this dealer, seat 1 knocks on the last card and seat 2 draws it.
            knocks = view.stock_size == 1 and view.legal.allows(KNOCK)
            record = record.then(KNOCK if knocks else dawdle(view))
        return None
