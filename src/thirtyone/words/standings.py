"""The words for a match: how far it has come, who leads, and how it ended."""

from collections.abc import Sequence
from typing import NamedTuple

from thirtyone.engine import Card, Match, Terms, View
from thirtyone.engine.game import clockwise
from thirtyone.engine.outcome import share_pot
from thirtyone.files.record import GameRecord

from .narration import chips, count, listed


class Feats(NamedTuple):
    """A player's best in a match. Only hands that were shown count, as the rest are secrets."""

    score: float | None = None
    hand: tuple[Card, ...] = ()
    pot: int = 0
    """The most that they took from one pot."""
    wins: int = 0

    def after(self, game: GameRecord, seat: int) -> "Feats":
        outcome = game.outcome
        assert outcome
        feats, hand, score = self, outcome.hands[seat], outcome.scores[seat]
        if hand and score and score > (self.score or 0):
            feats = feats._replace(score=score, hand=hand)
        if seat in outcome.winners:
            order = [s for s in clockwise(game.chips, after=game.dealer) if s in outcome.winners]
            taken = share_pot([0] * len(game.chips), outcome.pot, order)[seat]
            feats = feats._replace(pot=max(self.pot, taken), wins=self.wins + 1)
        return feats


class Placing(NamedTuple):
    place: int
    """From 1, and shared by those with equal chips."""
    name: str
    chips: str
    feats: Feats


def title(terms: Terms, number: int) -> str:
    return f"Game {number:,}" + (f" of {terms.games:,}" if terms.games else "")


def details(terms: Terms, number: int, view: View) -> tuple[str, ...]:
    parts = [f"Round {view.round}"] * bool(view.round)
    if view.rules.ante and not view.rules.for_lives:
        rise = terms.next_rise(number)
        parts.append(f"Ante ${view.rules.ante:,}" + (f", doubles in game {rise:,}" if rise else ""))
    return tuple(parts)


def standing(match: Match) -> str:
    """Who has won the match, or else what everyone has."""
    names, games = match.setup.names, count(match.played, "game")
    if winners := [names[seat] for seat in match.winners]:
        verb = "wins" if len(winners) == 1 else "share"
        return f"{listed(winners)} {verb} the match after {games}."
    held = [(names[seat], chips(match.chips[seat], match.rules)) for seat in _ranked(match)]
    return holdings(match.played, held)


def holdings(games: int, held: Sequence[tuple[str, str]]) -> str:
    """What each name has after so many `games`."""
    return f"After {count(games, 'game')}: {', '.join(map(' '.join, held))}."


def final(match: Match, feats: Sequence[Feats]) -> tuple[Placing, ...]:
    return tuple(
        Placing(
            1 + sum(other > match.chips[seat] for other in match.chips),
            match.setup.names[seat],
            chips(match.chips[seat], match.rules),
            feats[seat],
        )
        for seat in _ranked(match)
    )


def _ranked(match: Match) -> list[int]:
    return sorted(range(len(match.chips)), key=lambda seat: -match.chips[seat])
