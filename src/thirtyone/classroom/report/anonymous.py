"""Games and faults with the other student's name taken out, so that they can be handed back."""

import re
from dataclasses import replace

from thirtyone.classroom.tournament import Forfeit, Seated

YOURS, OPPONENT = "Your bot", "Opponent"


def anonymous_game(game: Seated) -> Seated:
    record, seat, opponent = game
    names = [opponent.kind if opponent.built_in else OPPONENT] * 2
    names[seat] = YOURS
    return Seated(replace(record, players=tuple(names), cut_short=None), seat, opponent)


def anonymous_fault(fault: Forfeit) -> Forfeit:
    """A bot is told its opponent's name, and may have put it in an error's message."""
    if fault.game is None:
        return fault
    game, other = anonymous_game(fault.game), 1 - fault.game.seat
    name = rf"(?<!\w){re.escape(fault.game.record.players[other])}(?!\w|\.py)"
    cause = re.sub(name, game.record.players[other], fault.cause, flags=re.IGNORECASE)
    record = replace(game.record, cut_short=f"{YOURS} {cause}")
    return Forfeit(cause, game._replace(record=record))
