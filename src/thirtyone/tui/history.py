"""Past matches, and their games replayed with every hand face up."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Footer, Label, OptionList, Static

from thirtyone.engine.setup import SetupError
from thirtyone.files.record import GameRecord, frames
from thirtyone.store import SavedMatch, StoreError
from thirtyone.table.old import Table
from thirtyone.words import narration

from .base import Page
from .decision import Offer
from .felt import Scene
from .log import Log
from .stage import Stage

_LISTED = 200


class HistoryScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q", "app.pop_screen", "Back"),
        Binding("enter", "replay", "Replay", key_display="enter", priority=True),
        Binding("r", "resume", "Resume"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._matches: list[SavedMatch] = []

    def compose(self) -> ComposeResult:
        yield Label(" History ", classes="title lit")
        yield OptionList(compact=True)
        yield Static(id="message", markup=False)
        yield Footer()

    def on_mount(self) -> None:
        try:
            self._matches = self.room.store.history(_LISTED) if self.room.store else []
        except StoreError as error:
            self._say(f"Saved games cannot be read, because {error}.")
            return
        if not self._matches:
            self._say("No saved matches yet. Play one, and it will be here.")
        elif len(self._matches) == _LISTED:
            self._say(f"These are the last {_LISTED}; `thirty-one history` lists older ones.")
        ruled = [option for saved in self._matches for option in (_entry(saved), None)]
        self.query_one(OptionList).add_options(ruled).action_first()

    def on_option_list_option_selected(self) -> None:
        self.action_replay()

    def action_replay(self) -> None:
        if (saved := self._chosen()) and self.room.store:
            try:
                records = self.room.store.records(saved.id)
            except StoreError as error:
                self._say(f"That match cannot be read: {error}.")
                return
            if records:
                self.app.push_screen(ReplayScreen(records))
            else:
                self._say("That match has no finished game to replay yet.")

    def action_resume(self) -> None:
        if (saved := self._chosen()) and self.room.store:
            try:
                self.sit_down(Table.resume(self.room.store, saved.id))
            except (StoreError, SetupError) as error:
                self._say(f"That match cannot go on: {error}.")

    def _chosen(self) -> SavedMatch | None:
        place = self.query_one(OptionList).highlighted
        return self._matches[place] if place is not None and self.listening else None

    def _say(self, text: str) -> None:
        self.query_one("#message", Static).update(text)


def _entry(saved: SavedMatch) -> Text:
    state = "over" if saved.over else "unfinished"
    where = ", in the browser" * (saved.origin == "browser")
    players = narration.listed(saved.setup.names)
    return Text.assemble(
        (f"Match {saved.id}", "bold"),
        f"  {saved.started:%Y-%m-%d %H:%M}  {state}{where}\n",
        narration.standings(saved.match) if saved.games else f"{players}, in their first game.",
    )


class ReplayScreen(Stage):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q", "app.pop_screen", "Back")]

    def __init__(self, records: Sequence[GameRecord]) -> None:
        super().__init__()
        self._records = records
        self._open(0)

    def heading(self) -> tuple[str, str]:
        record = self._records[self._game]
        return (
            f"Replay of game {record.number} of {self._records[-1].number}",
            f"move {self._step} of {len(record.moves)}",
        )

    def scene(self) -> Scene:
        record, frame = self._records[self._game], self._frames[self._step]
        people = [seat for seat in range(len(record.players)) if seat not in record.computers]
        hands = {seat: view.hand for seat, view in enumerate(frame.seats)}
        return Scene(frame.view, people[0] if people else 0, hands)

    def prompt(self) -> tuple[str, list[Offer]]:
        last = len(self._frames) - 1
        return "", [
            Offer("up", "Earlier game", partial(self._open, self._game - 1)),
            Offer("left", "Back", partial(self._go, self._step - 1)),
            Offer("right", "Forward", partial(self._go, self._step + 1), lit=True),
            Offer("end", "Result", partial(self._go, last)),
            Offer("down", "Next game", partial(self._open, self._game + 1)),
        ]

    def _open(self, game: int) -> None:
        if 0 <= game < len(self._records):
            self._game, self._frames = game, list(frames(self._records[game]))
            self._go(0)

    def _go(self, step: int) -> None:
        if step == len(self._frames):
            self._open(self._game + 1)
        elif step >= 0:
            self._step, view = step, self._frames[step].view
            self.story = Log()
            self.story.begin(self._records[self._game].number)
            self.story.follow(view)
            self.story.conclude(view)
