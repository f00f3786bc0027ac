"""Results in words, the same on the screen and in the report."""

from collections.abc import Iterable

from thirtyone.arena.results import Estimate
from thirtyone.engine import Rules, View
from thirtyone.words.narration import card_label, chips, count, hand_label, listed

from .entrants import Entrant
from .league import all_have_met
from .ranking import Row
from .tournament import Tournament


def with_margin(estimate: Estimate, sign: str, decimals: int) -> str:
    margin = "" if estimate.margin is None else f" +/- {estimate.margin:.{decimals}f}"
    return f"{estimate.mean:{sign}.{decimals}f}{margin}"


def net_heading(rules: Rules) -> str:
    return "Lives a game" if rules.for_lives else "Dollars a game"


def net_text(net: Estimate, rules: Rules) -> str:
    return with_margin(net, "+", 3 if rules.for_lives else 2)


def cross_text(row: Row, other: str, rules: Rules) -> str:
    """A cell of the cross-table."""
    if other not in row.against:
        return ""
    mean = f"{row.against[other].mean:+z.{2 if rules.for_lives else 1}f}"
    return f"({mean})" if row.results[other] == "drawn" else mean


def places_heading(rules: Rules) -> str:
    return "By lives" if rules.for_lives else "By money"


def places_text(row: Row) -> str:
    best, worst = row.places
    return f"{best} to {worst}" if best < worst else str(best)


def terms_text(tournament: Tournament) -> str:
    sampled = tournament.opponents < len(tournament.players) - 1
    return (
        f"{'' if tournament.complete else 'Stopped early. '}"
        f"{count(len(tournament.entrants), 'entrant')}"
        f"{f' meeting {tournament.opponents} each' if sampled else ''}, "
        f"{count(tournament.games_a_pair, 'game')} a pair, seed {tournament.seed}."
    )


def league_text(rows: Iterable[Row]) -> str:
    """How the places were found."""
    how = "Places go by the share of the points that each could have had."
    if all_have_met({row.name: row.results for row in rows if not row.out}):
        how = "Whoever has fewest points comes last, and the rest are counted again without them."
    return f"A pairing won is a point, and one too close to call at 95% is drawn, for half. {how}"


def fate_text(row: Row) -> str:
    """What its faults cost it, to follow its name."""
    return "is out" if row.out else f"forfeited {count(row.forfeits, 'game')}"


def entry_notes(rows: list[Row]) -> list[str]:
    """What a teacher should know of the files, which changed no result."""
    groups = {tuple(sorted([row.name, *row.identical_to])) for row in rows if row.identical_to}
    return [
        f"The entries of {listed(names)} are identical, but for any comments and layout."
        for names in sorted(groups)
    ] + [f"{row.name}: {files_text(row.entrant)}" for row in rows if row.entrant.unused]


def files_text(entrant: Entrant) -> str:
    bot, *others = entrant.files
    uses = f", and uses {listed(others)}" if others else ""
    unused = f" Another bot, in {listed(entrant.unused)}, is not used." if entrant.unused else ""
    return f"The bot is in {bot}{uses}.{unused}"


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
