"""Results in words, the same on the screen and in the report."""

from thirtyone.engine import View
from thirtyone.words.narration import card_label, chips, count, hand_label, listed

from .entrants import Entrant
from .league import Row
from .pairing import MATCH
from .tournament import Tournament

SCORE = f"A score is the chance in 100 of being ahead after {MATCH} games. Intervals are 95%."


def cross_text(row: Row, other: str) -> str:
    """A cell of the cross-table."""
    return f"{row.against[other].score().mean:.0f}" if other in row.against else ""


def terms_text(tournament: Tournament) -> str:
    sampled = tournament.opponents < len(tournament.players) - 1
    return (
        f"{'' if tournament.complete else 'Stopped early. '}"
        f"{count(len(tournament.entrants), 'entrant')}"
        f"{f' meeting {tournament.opponents} each' if sampled else ''}, "
        f"{count(tournament.games_a_pair, 'game')} a pair, seed {tournament.seed}."
    )


def fate_text(row: Row) -> str:
    """What its faults cost it, to follow its name."""
    return "is out" if row.out else f"forfeited {count(row.forfeits, 'game')}"


def entry_notes(rows: list[Row]) -> list[str]:
    """What a teacher should know of the files, which changed no result."""
    groups = {tuple(sorted([row.name, *row.identical_to])) for row in rows if row.identical_to}
    return [
        f"The entries of {listed(names)} are identical, but for any comments and layout."
        for names in sorted(groups)
    ] + [f"{row.name}: {files_text(row.entrant)}" for row in rows if row.entrant.files[1:]]


def files_text(entrant: Entrant) -> str:
    bot, *others = entrant.files
    unused = f" Another bot, in {listed(others)}, is not entered." if others else ""
    return f"The bot is in {bot}.{unused}"


def position_text(view: View) -> str:
    """What a bot could see when it had to move."""
    facts = [f"it held {hand_label(view.hand)}, which scores {view.score}"]
    if view.phase == "turn" and view.top_discard:
        facts.append(f"the top discard was {card_label(view.top_discard)}")
    if view.knocker is not None and view.knocker != view.seat:
        facts.append("its opponent had knocked")
    if view.seat is not None and len(view.players) == 2 and (known := view.known(1 - view.seat)):
        facts.append(f"its opponent was known to hold {hand_label(known)}")
    if view.pot:
        facts.append(f"the pot was {chips(view.pot, view.rules)}")
    if view.to_call:
        facts.append(f"a call cost {chips(view.to_call, view.rules)}")
    return f"{'At the end' if view.outcome else f'In round {view.round}'} {'; '.join(facts)}."
