"""Stepping through finished games, with every hand face up."""

from collections.abc import Sequence

from thirtyone.files.record import GameRecord, frames


class Replay:
    """Its `frame` is that of one game's `record`, after `step` moves."""

    def __init__(self, records: Sequence[GameRecord]) -> None:
        self.records = records
        self.go(0)

    def go(self, game: int, step: int = 0) -> bool:
        """This and `forward` say whether there is such a place."""
        if found := game in range(len(self.records)):
            self.game, self.record, self.step = game, self.records[game], 0
            self._frames = frames(self.record)
            self.frame = next(self._frames)
            for _ in range(step):
                self.forward()
        return found

    def forward(self) -> bool:
        if self.step == len(self.record.moves):
            return self.go(self.game + 1)
        self.step, self.frame = self.step + 1, next(self._frames)
        return True
