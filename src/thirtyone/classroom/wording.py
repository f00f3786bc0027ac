"""Results in words, the same on the screen and in the report."""

from thirtyone.engine import View
from thirtyone.words.narration import card_label, chips, count, hand_label, listed

from .entrants import Entrant
from .league import FIT_TO_MARK, Row, games_needed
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
        f"{count(tournament.games, 'game')} a pair, seed {tournament.seed}."
    )


def fault_text(row: Row) -> str:
    fate = "is out" if row.out else f"forfeited {count(row.forfeits, 'game')}"
    return f"{row.name} {fate}: it {row.faults[-1].cause}"


def notes(tournament: Tournament, rows: list[Row]) -> list[str]:
    """What a teacher should know before marking."""
    alike = [listed([title(each) for each in group]) for group in tournament.alike]
    unusual = [row for row in rows if row.entrant.files[1:] or row.entrant.resubmitted]
    found = [f"These made the same moves in a sample of games: {names}." for names in alike]
    if alike:
        found += ["Entrants who play alike share one score, and count once as an opponent."]
    found += [f"{row.name}: {files_text(row.entrant)}" for row in unusual]
    if tournament.complete and (games := games_needed(rows)):
        rivals = len(tournament.players) - 1
        more = f" --opponents {rivals}" if tournament.opponents < rivals else ""
        found += [
            f"Some scores are too uncertain to mark from. For +/- {FIT_TO_MARK} or less, "
            f"run it again with --games {games}{more}."
        ]
    return found


def title(entrant: Entrant) -> str:
    is_level = not entrant.folder and entrant.name == entrant.kind
    return f"the built-in {entrant.name}" if is_level else entrant.name


def files_text(entrant: Entrant) -> str:
    bot, others = entrant.files[:1], entrant.files[1:]
    sentences = ["The latest submission counts."] if entrant.resubmitted else []
    sentences += [f"The bot is in {file}." for file in bot]
    sentences += [f"Another bot, in {listed(others)}, is not entered."] if others else []
    return " ".join(sentences)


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
