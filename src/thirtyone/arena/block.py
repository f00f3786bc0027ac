"""Plays one block of games, keeping track of who is thinking so that a failure has a name."""

import random
from collections.abc import Sequence

from thirtyone.bots import Bot, BotFailed, finish, load_bot
from thirtyone.engine import Card, Game, IllegalMove, Move, Outcome, quote, shuffled
from thirtyone.files.record import GameRecord

from .contest import Contest
from .results import Results


class BotFault(Exception):
    """A bot raised an error, moved illegally or hung."""

    def __init__(self, message: str, record: GameRecord | None = None) -> None:
        super().__init__(message, record)
        self.message, self.record = message, record


class Block:
    def __init__(self, contest: Contest, number: int) -> None:
        self._contest = contest
        self._rng = random.Random(f"{contest.seed} {number}")
        self._decks = [
            shuffled(self._rng) for _ in range(contest.warmup + contest.decks_in(number))
        ]
        self._chips = (contest.chips or contest.rules.starting_chips,) * len(contest.kinds)
        self._names = contest.names
        self._seat = 0
        self._table: tuple[Game, Sequence[Card]] | None = None
        self.calls = 0
        """How many times a bot has been called on."""

    def play(self) -> Results:
        seatings = [self._play_seating(shift) for shift in range(len(self._chips))]
        results = Results.empty(len(seatings))
        for outcomes in zip(*seatings, strict=True):
            results.add_deck(list(outcomes))
        return results

    def fault(self, what: str) -> BotFault:
        """The blame for the bot that was called on last."""
        message = f"{self._names[self._seat]} {what}"
        if self._table is None:
            return BotFault(message)
        game, deck = self._table
        view = game.view(None)
        moves = tuple(move for event in view.events if (move := event.move))
        seats = tuple(range(len(self._names)))
        deal = self._names, view.rules, self._chips, view.dealer, tuple(deck)
        return BotFault(message, GameRecord(*deal, moves, computers=seats, cut_short=message))

    def _play_seating(self, shift: int) -> list[Outcome]:
        contest, seats = self._contest, range(len(self._chips))
        random.seed(self._rng.random())  # for users' bots that draw on the global generator
        self._names = tuple(contest.names[seat - shift] for seat in seats)
        self._table = None
        bots = []
        for seat in seats:
            self._call_on(seat)
            bots.append(load_bot(contest.kinds[seat - shift], seed=int(self._rng.random() * 2**31)))
        outcomes = [
            self._play_game(bots, deck, n % len(bots)) for n, deck in enumerate(self._decks)
        ]
        return outcomes[contest.warmup :]

    def _play_game(self, bots: list[Bot], deck: Sequence[Card], dealer: int) -> Outcome:
        rules = self._contest.rules
        game = Game(deck, chips=self._chips, dealer=dealer, rules=rules, players=self._names)
        self._table = game, deck
        while (seat := game.to_move) is not None:
            self._call_on(seat)
            try:
                move: object = bots[seat].choose(game.view(seat))
            except BotFailed as error:
                raise self.fault(str(error)) from None
            if not isinstance(move, Move):
                raise self.fault(f"returned {quote(move)}, which is not a Move")
            try:
                game.play(move)
            except IllegalMove as error:
                raise self.fault(f"made the illegal move {quote(move)}: {error}") from None
        for seat, bot in enumerate(bots):
            self._call_on(seat)
            try:
                finish(bot, game.view(seat))
            except BotFailed as error:
                raise self.fault(str(error)) from None
        assert game.outcome is not None
        return game.outcome

    def _call_on(self, seat: int) -> None:
        self._seat = seat
        self.calls += 1
