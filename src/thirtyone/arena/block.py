"""Plays one block of decks from every seat, and names any bot that fails."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from random import Random

from thirtyone.bots import Bot, BotFailed, dismiss, finish, is_own, make_bot
from thirtyone.bots.own.bot import OwnBot
from thirtyone.bots.protocol import BotHung
from thirtyone.engine import Card, Game, Outcome, shuffled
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
            seatings[shift].append(ending)
    results = Results.empty(len(seatings))
    for outcomes in zip(*(each[contest.warmup :] for each in seatings), strict=True):
        results.add_deck(list(outcomes))
    return results


class Block:
    def __init__(self, contest: Contest, number: int, lent: Mapping[str, OwnBot]) -> None:
        """Users' bots are dismissed after the games, but for those `lent`, by kind."""
        self._contest = contest
        self._rng = Random(f"{contest.seed} {number}")
        self._decks = [
            shuffled(self._rng) for _ in range(contest.warmup + contest.decks_in(number))
        ]
        self._chips = (contest.starting_chips,) * len(contest.kinds)
        self._own = {
            bot: lent.get(kind) or OwnBot(kind, contest.limits)
            for bot, kind in enumerate(contest.kinds)
            if is_own(kind)
        }
        self._hired = [bot for bot in self._own.values() if bot not in lent.values()]

    def games(self) -> Generator[tuple[int, Outcome | BotFault], None, None]:
        """Each game as it ends, with the seat that bot 0 had in it.

        A bot that fails is made anew for the next game. One that cannot be made raises BotFault.
        """
        with ExitStack() as stack:
            for bot in self._hired:
                stack.callback(dismiss, bot)
            for shift in range(len(self._chips)):
                for ending in self._play_seating(shift):
                    yield shift, ending

    def _play_seating(self, shift: int) -> Iterator[Outcome | BotFault]:
        seats = len(self._chips)
        seated = [(seat - shift) % seats for seat in range(seats)]
        names = tuple(self._contest.names[bot] for bot in seated)
        luck = self._rng.random()
        bots = [self._make(bot, luck) for bot in seated]
        for number, deck in enumerate(self._decks):
            ending = self._play_game(bots, seated, names, deck, dealer=number % seats)
            yield ending
            if isinstance(ending, BotFault):
                bots[seated.index(ending.bot)] = self._make(ending.bot, self._rng.random())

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

    def _play_game(
        self,
        bots: Sequence[Bot],
        seated: Sequence[int],
        names: tuple[str, ...],
        deck: Sequence[Card],
        dealer: int,
    ) -> Outcome | BotFault:
        rules = self._contest.rules
        game = Game(deck, chips=self._chips, dealer=dealer, rules=rules, players=names)
        try:
            while (seat := game.to_move) is not None:
                game.play(bots[seat].choose(game.view(seat)))
            for seat, bot in enumerate(bots):
                finish(bot, game.view(seat))
        except BotFailed as error:
            assert seat is not None
            record = GameRecord(
                *(names, rules, self._chips, dealer, tuple(deck)),
                moves=tuple(move for event in game.view(None).events if (move := event.move)),
                computers=tuple(range(len(names))),
                cut_short=f"{names[seat]} {error}",
            )
            return BotFault(seated[seat], str(error), record, isinstance(error, BotHung))
        assert game.outcome is not None
        return game.outcome
