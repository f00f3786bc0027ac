"""Many tables with the same players, whose habits are remembered from one sitting to the next."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from thirtyone.bots.expert.habits import Habits, sightings
from thirtyone.engine import DECK, Rules
from thirtyone.playout import Batch, Moves, deal, leads, play, settle
from thirtyone.playout.hands import Flags, Floats, Ints


class Lineup(NamedTuple):
    table: Ints
    """By row."""
    chair: Ints
    """By row and place: which of the hall's players is there."""
    habits: Floats
    """By row and place."""

    @property
    def by_chair(self) -> tuple[Ints, Ints]:
        """Turns an array by row and place into one by row and chair."""
        return np.arange(len(self.chair))[:, None], self.chair.argsort(axis=1)


class Contender:
    """Plays the same chairs at every table of a hall."""

    reads = False
    """Whether it needs to be told habits."""

    def moves(self, batch: Batch, rows: Ints, lineup: Lineup) -> Moves:
        """A move for the mover in each of `rows`."""
        raise NotImplementedError

    def finish(self, batch: Batch, leads: Floats, lineup: Lineup) -> None:
        """Learn from finished games."""


def share_out(turns: dict[Contender, Flags], batch: Batch, rows: Ints, lineup: Lineup) -> Moves:
    """A move in each of `rows`, from the player whose turn it is there."""
    moves = Moves(np.empty_like(rows), np.empty_like(rows))
    for player, theirs in turns.items():
        if theirs.any():
            moves.action[theirs], moves.detail[theirs] = player.moves(batch, rows[theirs], lineup)
    return moves


class Hall:
    def __init__(self, chairs: Sequence[Contender], tables: int) -> None:
        self.chairs, self.tables, self.sittings = chairs, tables, 0
        self._players = list(dict.fromkeys(chairs))
        self._habits = Habits(tables, len(chairs))

    def sit(self, rules: Rules, chips: Ints, rng: np.random.Generator) -> Floats:
        """Play a game for each row of `chips`, and return the leads by game and chair."""
        decks = rng.permuted(np.tile(np.arange(len(DECK)), (len(chips), 1)), axis=1)
        batch, lineup = deal(decks, chips, rules), self.seat(len(chips))
        while len(rows := batch.in_play()):
            play(batch, rows, self.moves(batch, rows, lineup))
        return self.finish(batch, settle(batch).net, lineup)

    def seat(self, games: int) -> Lineup:
        """The games go round the tables, and the deal round each table."""
        lap, table = np.divmod(np.arange(games), self.tables)
        places = np.arange(len(self.chairs))
        chair = ((table + lap + self.sittings)[:, None] + places) % len(places)
        return Lineup(table, chair, self._habits.summary[table[:, None], chair])

    def moves(self, batch: Batch, rows: Ints, lineup: Lineup) -> Moves:
        chair = lineup.chair[rows, batch.mover[rows]]
        turns = {
            player: np.take([each is player for each in self.chairs], chair)
            for player in self._players
        }
        return share_out(turns, batch, rows, lineup)

    def finish(self, batch: Batch, net: Ints, lineup: Lineup) -> Floats:
        self.sittings += 1
        led = leads(net, batch.rules)
        for player in self._players:
            player.finish(batch, led, lineup)
        if any(player.reads for player in self._players):
            sighted = sightings(batch)[lineup.by_chair]
            self._habits.see(sighted.reshape(-1, self.tables, *sighted.shape[1:]).sum(axis=0))
        return led[lineup.by_chair]
