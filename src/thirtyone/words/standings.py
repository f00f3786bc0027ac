"""The words for a match: how far it has come, who leads, and how it ended."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from thirtyone.engine import Card, Setup, Standings, View
from thirtyone.engine.game import clockwise
from thirtyone.engine.outcome import share_pot
from thirtyone.files.record import GameRecord

from .narration import chips, count, listed


class Highlights(Struct, frozen=True):
    """A player's best in a match. Only hands that were shown count, as the rest are secrets."""

    score: float | None = None
    hand: tuple[Card, ...] = ()
    pot: int = 0
    """The most that they took from one pot."""
    wins: int = 0

    def after(self, game: GameRecord, seat: int) -> "Highlights":
        outcome = game.outcome
        assert outcome
        highlights, hand, score = self, outcome.hands[seat], outcome.scores[seat]
        if hand and score and score > (self.score or 0):
            highlights = replace(highlights, score=score, hand=hand)
        if seat in outcome.winners:
            order = [s for s in clockwise(game.chips, after=game.dealer) if s in outcome.winners]
            taken = share_pot([0] * len(game.chips), outcome.pot, order)[seat]
            highlights = replace(highlights, pot=max(self.pot, taken), wins=self.wins + 1)
        return highlights


class Placing(Struct, frozen=True):
    place: int
    """From 1. It may be shared."""
    name: str
    chips: str
    highlights: Highlights


def title(setup: Setup, number: int) -> str:
    return f"Game {number:,}" + (f" of {setup.games:,}" if setup.games else "")


def details(setup: Setup, number: int, view: View) -> tuple[str, ...]:
    parts = [f"Round {view.round}"] * bool(view.round)
    if view.rules.ante and not view.rules.for_lives:
        rise = setup.next_rise(number)
        parts.append(f"Ante ${view.rules.ante:,}" + (f", doubles in game {rise:,}" if rise else ""))
    return tuple(parts)


def standing(standings: Standings) -> str:
    """Who has won the match, or else what everyone has."""
    names, games = standings.setup.names, count(standings.played, "game")
    if winners := [names[seat] for seat in standings.winners]:
        verb = "wins" if len(winners) == 1 else "share"
        return f"{listed(winners)} {verb} the match after {games}."
    held = [
        (names[seat], chips(standings.chips[seat], standings.rules)) for seat in _ranked(standings)
    ]
    return holdings(standings.played, held)


def holdings(games: int, held: Sequence[tuple[str, str]]) -> str:
    """What each name has after so many `games`."""
    return f"After {count(games, 'game')}: {', '.join(map(' '.join, held))}."


def final(standings: Standings, highlights: Sequence[Highlights]) -> tuple[Placing, ...]:
    return tuple(
        Placing(
            standings.places[seat],
            standings.setup.names[seat],
            chips(standings.chips[seat], standings.rules),
            highlights[seat],
        )
        for seat in _ranked(standings)
    )


def _ranked(standings: Standings) -> list[int]:
    return sorted(range(len(standings.chips)), key=standings.places.__getitem__)
