"""A whole match's review at once, for the screens that do not yet step through one."""

from collections.abc import Sequence
from typing import NamedTuple

from thirtyone.files.record import GameRecord

from .verdicts import verdict


class Mistake(NamedTuple):
    game: int
    step: int
    text: str


class Review(NamedTuple):
    player: str
    chances: tuple[tuple[float, ...], ...]
    mistakes: tuple[Mistake, ...]
    verdict: str


def review(records: Sequence[GameRecord], seat: int) -> Review:
    from .reviews import review_game

    games = [review_game(record, seat) for record in records]
    if not any(game.decisions for game in games):
        name = records[0].players[seat] if records else "This player"
        return Review(name, (), (), f"{name} has no game of their own to review here.")
    chances = tuple((*(each.chance for each in game.decisions), game.won) for game in games)
    mistakes = tuple(
        Mistake(number, step, decision.text)
        for number, game in enumerate(games)
        for step, decision in enumerate(game.decisions)
        if decision.grade == "mistake"
    )
    return Review(records[0].players[seat], chances, mistakes, verdict(games, records[0].rules))
