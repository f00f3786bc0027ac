"""The ladder: short matches against ever harder opponents, each opened by winning the last."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from thirtyone.engine import Standings
from thirtyone.stats.panels import LadderPanel, RungState
from thirtyone.stats.progress import rung_entry
from thirtyone.store import Store, StoreError
from thirtyone.table import Act, Kind, Offer, Offers
from thirtyone.words.narration import chips, count

from .practice import YOU, Practice
from .rungs import RUNGS, Rung

NUMBERS = range(1, len(RUNGS) + 1)


class Ladder(Practice):
    name = "ladder"
    reviews = True

    @property
    def deals_on(self) -> bool:
        return self.table.match is not None and not _decided(self.table.match.standings)

    def kept_matches(self) -> list[str]:
        return [rung_entry(number) for number in NUMBERS]

    def reading_more(self) -> Callable[[Store], object]:
        return partial(standings_by_rung, player=self.player)

    def panel(self) -> LadderPanel | None:
        return None if self.table.match or self.working else LadderPanel(self._rungs)

    def show(self) -> None:
        if (entry := rung_entry(self._number)) in self.matches:
            self.resume(entry)

    def says(self) -> Sequence[str]:
        match, rung = self.table.match, RUNGS[self._number - 1]
        if self.working:
            return ()
        if match is None:
            won = sum(rung_entry(number) in self.entries for number in NUMBERS)
            return [f"{self.player} has won {won} of {len(RUNGS)} rungs."]
        if not _decided(match.standings):
            return [f"Rung {self._number}, {rung.name}. {rung.plays}"]
        if YOU not in match.standings.winners:
            return [f"Not this time. {rung.beaten_by}"]
        if self._number == len(RUNGS):
            return ["You have climbed the whole ladder!"]
        return [f"You have beaten {rung.name}, and {RUNGS[self._number].name} is open."]

    def offers(self) -> Offers:
        match = self.table.match
        if match is None:
            unlocked = [each for each in self._rungs if each.status != "locked"]
            for rung in () if self.working else unlocked:
                state = " (go on)" if rung.unfinished else " (won)" * (rung.status == "won")
                yield (
                    _offer(rung.number, rung.name + state, main=rung is unlocked[-1]),
                    self._choose,
                )
            return
        if _decided(match.standings):
            climbs = YOU in match.standings.winners and self._number < len(RUNGS)
            label = f"On to {RUNGS[self._number].name}" if climbs else "Play it again"
            yield _offer(self._number + climbs, label, main=True), self._choose
        if match.to_move is None:
            yield Offer(Kind.LADDER, "Back to the ladder"), self._step_down

    def after_move(self) -> None:
        if self.table.match and YOU in self.table.match.standings.winners:
            self.achieve(rung_entry(self._number))

    def play(self, number: int) -> None:
        """Go on with that rung's match, wherever it was begun, or else start one."""
        self.read(partial(self._play, number))

    @property
    def _number(self) -> int:
        """The rung that is being played, or 0."""
        return int(self.position.get("rung", 0))

    @property
    def _rungs(self) -> tuple[RungState, ...]:
        return rung_states(self.entries, self.more or {})

    def _choose(self, act: Act) -> None:
        self.play(int(act.target))

    def _play(self, number: int) -> None:
        self.remember(rung=number)
        rung, entry = RUNGS[number - 1], rung_entry(number)
        if entry in self.matches and not _decided(self.matches[entry].standings):
            self.resume(entry)
        else:
            self.begin(entry, replace(rung.setup, players=self.against(*rung.rivals)))

    def _step_down(self, act: Act) -> None:
        self.remember()
        self.table.clear()
        self.read(self.show)


def standings_by_rung(store: Store, player: str) -> dict[int, list[Standings]]:
    """By rung: how each of the player's matches stands."""
    key, records = store.key_of(player), {}
    for number in NUMBERS:
        with suppress(StoreError):
            ids = store.practice_matches(f"{rung_entry(number)} {key}")
            records[number] = [store.find(id).standings for id in ids]
    return records


def rung_states(
    entries: Mapping[str, Any], records: Mapping[int, Sequence[Standings]]
) -> tuple[RungState, ...]:
    states, unlocked = [], True
    for number, rung in zip(NUMBERS, RUNGS, strict=True):
        won, matches = rung_entry(number) in entries, records.get(number, ())
        wins = sum(YOU in each.winners for each in matches)
        states.append(
            RungState(
                number=number,
                name=rung.name,
                plays=rung.plays,
                terms=_terms(rung),
                status="won" if won else "open" if unlocked else "locked",
                unfinished=bool(matches) and not _decided(matches[-1]),
                wins=wins,
                losses=sum(map(_decided, matches)) - wins,
            )
        )
        unlocked &= won
    return tuple(states)


def _decided(standings: Standings) -> bool:
    """The computers do not play on without the player."""
    return standings.over or not standings.chips[YOU]


def _offer(number: int, label: str, *, main: bool) -> Offer:
    return Offer(Kind.RUNG, label, target=str(number), main=main, person=RUNGS[number - 1].name)


def _terms(rung: Rung) -> str:
    setup = rung.setup
    if setup.games:
        betting = "No betting. " * (setup.rules.betting == "none")
        return f"{betting}Most money after {count(setup.games, 'game')} wins."
    return f"{chips(setup.starting_chips, setup.rules)} each, and the lowest hand loses one."
