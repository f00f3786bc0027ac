"""Past matches, and their games replayed with every hand face up."""

from collections.abc import Sequence
from functools import partial
from itertools import islice
from typing import ClassVar

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.widgets import Footer, Label, OptionList, Static

from thirtyone.driver import thread_for
from thirtyone.files.record import GameRecord, frames
from thirtyone.store import MatchSummary, StoreError
from thirtyone.table import felt_of, resume
from thirtyone.words.narration import listed
from thirtyone.words.results import result
from thirtyone.words.standings import standing

from .canvas import Canvas, Picture
from .felt import Scene
from .screen import BaseScreen, Button, Stage
from .words import Log

_LISTED = 200


class HistoryScreen(BaseScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q", "app.pop_screen", "Back"),
        Binding("enter", "replay", "Replay", key_display="enter", priority=True),
        Binding("r", "resume", "Resume"),
    ]

    _matches: Sequence[MatchSummary] = ()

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
            self.sit_down(partial(resume, store, saved.id))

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
        self._go(0, 0)

    def _go(self, game: int, step: int) -> None:
        if game in range(len(self._records)):
            self._game, self._step, self._record = game, max(0, step), self._records[game]
            self._frame = next(islice(frames(self._record), self._step, None))

    def beside(self) -> ComposeResult:
        yield Picture(self._draw_log, id="log")

    def heading(self) -> tuple[Sequence[str], Sequence[str]]:
        which = f"Replay of game {self._record.number} of {self._records[-1].number}"
        return [which], [f"move {self._step} of {len(self._record.moves)}"]

    def scene(self) -> Scene:
        record, frame = self._record, self._frame
        people = (seat for seat in range(len(record.players)) if seat not in record.computers)
        felt = felt_of(frame.view, {seat: view.hand for seat, view in enumerate(frame.seats)})
        return Scene(felt, next(people, 0), result(frame.view))

    def prompt(self) -> tuple[str, list[Button]]:
        game, step, last = self._game, self._step, len(self._record.moves)
        following = (game, step + 1) if step < last else (game + 1, 0)
        return "", [
            Button("up", "Earlier game", partial(self._go, game - 1, 0)),
            Button("left", "Back", partial(self._go, game, step - 1)),
            Button("right", "Forward", partial(self._go, *following), lit=True),
            Button("end", "Result", partial(self._go, game, last)),
            Button("down", "Next game", partial(self._go, game + 1, 0)),
        ]

    def _draw_log(self, size: Size) -> Canvas:
        log, view = Log(), self._frame.view
        log.follow(None, self._record.number, view, result(view))
        return log.draw(size)
