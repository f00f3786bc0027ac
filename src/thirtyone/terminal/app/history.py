"""Past matches, and their games replayed with every hand face up."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.widgets import Footer, Label, OptionList, Static

from thirtyone.driver import thread_for
from thirtyone.files.record import GameRecord, frames
from thirtyone.store import MatchSummary, StoreError
from thirtyone.table import felt_of, resume
from thirtyone.words.narration import listed
from thirtyone.words.results import result
from thirtyone.words.standings import standing

from .bar import Button
from .base import BaseScreen, SitDown
from .canvas import Picture
from .felt import Scene
from .log import Log
from .stage import Stage

_LISTED = 200


class HistoryScreen(BaseScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q", "app.pop_screen", "Back"),
        Binding("enter", "replay", "Replay", key_display="enter", priority=True),
        Binding("r", "resume", "Resume"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._matches: list[MatchSummary] = []

    def compose(self) -> ComposeResult:
        yield Label(" History ", classes="title lit")
        yield OptionList(compact=True)
        yield Static(id="message", markup=False)
        yield Footer()

    @work
    async def on_mount(self) -> None:
        store = self.shell.store
        damaged: list[str] = []
        try:
            if store:
                read = partial(store.history, _LISTED, damaged=damaged.append)
                self._matches = await thread_for("read").run(read)
        except StoreError as error:
            self.say(f"Saved games cannot be read, because {error}.")
            return
        if damaged:
            more = f" So do {len(damaged) - 1} more." * (len(damaged) > 1)
            self.say(f"Not listed: {damaged[0]}.{more}")
        elif not self._matches:
            self.say("No saved matches yet. Play one, and it will be here.")
        elif len(self._matches) == _LISTED:
            self.say(f"These are the last {_LISTED}; `thirty-one history` lists older ones.")
        ruled = [option for saved in self._matches for option in (_entry(saved), None)]
        self.query_one(OptionList).add_options(ruled).action_first()

    def on_option_list_option_selected(self) -> None:
        self.action_replay()

    @work(exclusive=True, group="replay")
    async def action_replay(self) -> None:
        if (saved := self._chosen()) and self.shell.store:
            try:
                records = await thread_for("read").run(partial(self.shell.store.records, saved.id))
            except StoreError as error:
                self.say(f"That match cannot be read: {error}.")
                return
            if not records:
                self.say("That match has no finished game to replay yet.")
            elif self.listening:
                self.app.push_screen(ReplayScreen(records))

    def action_resume(self) -> None:
        if (saved := self._chosen()) and (store := self.shell.store):
            self.sit_down(lambda: SitDown(resume(store, saved.id)))

    def _chosen(self) -> MatchSummary | None:
        place = self.query_one(OptionList).highlighted
        return self._matches[place] if place is not None and self.listening else None

    def say(self, problem: str) -> None:
        self.query_one("#message", Static).update(problem)


def _entry(saved: MatchSummary) -> Text:
    state = "over" if saved.over else "unfinished"
    where = ", in the browser" * (saved.origin == "browser") + ", practice" * bool(saved.practice)
    players = listed(saved.setup.names)
    return Text.assemble(
        (f"Match {saved.id}", "bold"),
        f"  {saved.started:%Y-%m-%d %H:%M}  {state}{where}\n",
        standing(saved.standings) if saved.games else f"{players}, in their first game.",
    )


class ReplayScreen(Stage):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q", "app.pop_screen", "Back")]

    def __init__(self, records: Sequence[GameRecord]) -> None:
        super().__init__()
        self._records = records
        self._turn_to(0)

    def compose(self) -> ComposeResult:
        yield Picture(self.draw_heading, id="heading")
        with Container(id="middle"):
            yield Picture(self.draw_felt, id="felt")
            with Container(id="side"):
                yield Picture(lambda size: self._story.draw(size), id="log")
        yield Picture(self.draw_bar, id="bar")
        yield Footer()

    def heading(self) -> tuple[Sequence[str], Sequence[str]]:
        record = self._records[self._game]
        return (
            [f"Replay of game {record.number} of {self._records[-1].number}"],
            [f"move {self._step} of {len(record.moves)}"],
        )

    def scene(self) -> Scene:
        record, frame = self._records[self._game], self._frames[self._step]
        people = [seat for seat in range(len(record.players)) if seat not in record.computers]
        hands = {seat: view.hand for seat, view in enumerate(frame.seats)}
        felt = felt_of(frame.view, hands)
        return Scene(felt, people[0] if people else 0, result(frame.view))

    def prompt(self) -> tuple[str, list[Button]]:
        last = len(self._frames) - 1
        return "", [
            Button("up", "Earlier game", partial(self._turn_to, self._game - 1)),
            Button("left", "Back", partial(self._go, self._step - 1)),
            Button("right", "Forward", partial(self._go, self._step + 1), lit=True),
            Button("end", "Result", partial(self._go, last)),
            Button("down", "Next game", partial(self._turn_to, self._game + 1)),
        ]

    def _turn_to(self, game: int) -> None:
        if 0 <= game < len(self._records):
            self._game, self._frames = game, list(frames(self._records[game]))
            self._go(0)

    def _go(self, step: int) -> None:
        if step == len(self._frames):
            self._turn_to(self._game + 1)
        elif step >= 0:
            self._step, view = step, self._frames[step].view
            self._story = Log()
            self._story.follow(None, self._records[self._game].number, view, result(view))
