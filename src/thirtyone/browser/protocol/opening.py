"""The ways from the start page to a table: what it lists, and a new table for each request."""

from thirtyone import practice
from thirtyone.engine import ChosenOptions, quote
from thirtyone.store import MatchSummary, Store
from thirtyone.table import Refused, Table, Viewer, can_carry_on, carry_on, open_lobby

from .options import ServiceOptions
from .requests import HomeRequest, Open, believed, day_of_deal, digest


def read_home(store: Store, name: str, request: HomeRequest, browser: str | None) -> practice.Home:
    """A job."""
    notes = {token: store.note(digest(token)) for token in request.tables}
    tokens = {
        note.get("match_id"): token for token, note in notes.items() if isinstance(note, dict)
    }

    def way(saved: MatchSummary) -> str | None:
        return tokens.get(saved.id) or ("" if can_carry_on(store, saved, browser) else None)

    today = day_of_deal(date) if (date := believed(request.date)) else None
    return practice.home(store, name, today=today, way=way, shared=bool(browser))


def new_table(store: Store, options: ServiceOptions, request: Open, viewer: Viewer) -> Table:
    """It reads the store only to go on with a match."""
    assert viewer.key
    key, name = digest(request.table), request.practice
    if name and name not in practice.MENU and not (name == "review" and request.match):
        raise Refused(f"there is {', '.join(practice.MENU)} to practise, not {quote(name)}")
    if name:
        return practice.open_table(
            name,
            request.name,
            store,
            key=key,
            holder=viewer.key,
            date=day_of_deal(request.deal) if request.deal else None,
            habit=request.habit,
            match=request.match,
        )
    if request.match:
        return carry_on(store, key, request.match, viewer, options.patience)
    choices = (
        options.choices.choose("preset", request.preset) if request.preset else options.choices
    )
    if request.first:
        choices = ChosenOptions(practice.FIRST_MATCH | dict(options.choices.chosen))
    host = request.name, viewer.key
    return open_lobby(store, key, choices, options.patience, host, request.against, **options.deals)
