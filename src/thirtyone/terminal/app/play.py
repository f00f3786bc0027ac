"""The screen on which a match is played."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from msgspec.structs import replace
from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.timer import Timer

from thirtyone.stats.panels import DailyPanel
from thirtyone.table import PACES, Act, GameState, Kind, Place, SeatState
from thirtyone.terminal.panels import panel_lines

from . import palette, reports
from .canvas import Canvas, Picture
from .felt import Scene
from .move_picker import RESERVED, MovePicker
from .screen import Button, Stage
from .table import LEAVING, OpenTable, TableScreen
from .words import Margin, margin_words

_LONGEST_IN_LOG = 100
_MOST_BESIDE_WORDS = 3
_BEAT = 0.7
"""The pause for each hand that is turned over, as a share of that before a computer's move."""


class PlayScreen(Stage, TableScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("h", "hint", "Hint"),
        Binding("question_mark", "rules", "Rules"),
        Binding("i", "stats", "Statistics"),
        Binding("g", "log", "Log"),
        Binding("x", "pace", "Pace"),
        Binding("o", "other", "Other"),
        Binding("d", "past", "Past deal"),
        *LEAVING,
    ]

    def __init__(self, opened: OpenTable) -> None:
        super().__init__(opened)
        self._near = next((each.seat or 0 for each in self.state.members if not each.level), 0)
        self._picker: MovePicker | None = None
        self._reveal = Reveal(self)
        self._margin = Margin("margin")
        self._statistics: reports.Report | None = None
        self._take_up()

    def beside(self) -> ComposeResult:
        return self._margin, Picture(self._draw_log, id="log")

    def on_mount(self) -> None:
        self._fill_margin()

    def on_screen_suspend(self) -> None:
        if self.state.offer(Kind.SKIP):  # The computers wait for the player to be looking.
            self.opened.attend(False)

    def on_screen_resume(self) -> None:
        self.opened.attend(True)
        self._statistics = None
        if self.opened.state.stats:
            self.opened.take(Act(Kind.CLOSE_STATS))

    @property
    def game(self) -> GameState:
        assert self.state.game
        return self.state.game

    def follow(self) -> None:
        before, available = self.game, self._available
        super().follow()
        knocker = self.game.knocker
        if before.knocker is None and knocker is not None and before.seats[knocker].level:
            self.app.bell()
        self._reveal.follow(before, self.game, PACES[self.shell.memory["pace"]])
        self._take_up()
        if self._available != available:
            self.refresh_bindings()
        if self._statistics:
            self._statistics.fill(reports.statistics(self.state.stats))

    def _take_up(self) -> None:
        state, view, game = self.state, self.state.view, self.game
        if not (view and (moves := state.offers_in(Place.MOVE))):
            self._picker = None
        elif not (before := self._picker) or (before.view, before.offered) != (view, moves):
            self._picker = MovePicker(view, moves, self.take)
            if before and before.view == view:
                self._picker.carry_on(before)
        near = game.to_move if state.offer(Kind.LOOK) else game.seat
        self._near = self._near if near is None else near

    # What is shown

    def heading(self) -> tuple[Sequence[str], Sequence[str]]:
        flags = [flag.label for flag in reversed(self.state.flags)]
        return [self.game.title, *self.game.details], [*flags, f"pace: {self.shell.memory['pace']}"]

    def scene(self) -> Scene:
        game, picker, settled = self.game, self._picker, self._reveal.settled
        return Scene(
            replace(game, seats=tuple(self._reveal.seats(game))),
            self._near,
            result=game.result if settled else None,
            finale=game.standing if game.over else "",
            curtain=bool(self.state.offer(Kind.LOOK)),
            cursor=picker.cursor if picker else None,
            keys=picker.clicks if picker else {},
        )

    def asking(self) -> tuple[str, list[Button]]:
        game, state = self.game, self.state
        if not self._reveal.settled:
            return "Cards on the table…", [Button("space", "Skip ahead", self._reveal.stop)]
        others = [*state.offers_in(Place.NEXT), *filter(None, [state.offer(Kind.SKIP)])]
        if picker := self._picker:
            others += [each for each in state.offers_in(Place.MOVE) if each not in picker.offers]
            taken = [*RESERVED, *["enter"] * picker.uses_enter]
            words = "" if picker.wagering else game.prompt  # The amount takes that line.
            return words, picker.buttons + self.buttons(others, taken)
        if not game.result:
            return game.prompt, self.buttons(others, RESERVED)
        buttons = self.buttons(sorted(others, key=lambda each: not each.main))
        if game.over and not state.guide:
            buttons.insert(0, Button("enter", "Summary", self.action_stats, lit=True))
        elif not buttons:
            buttons.append(Button("e", "Start screen", partial(self.action_leave, "menu"), True))
        if state.guide and state.guide.share:
            buttons.append(Button("y", "Copy", partial(self._copy, state.guide.share)))
        fits = cell_len(game.standing) < self.size.width
        return game.standing if fits else f"Game {game.number} is over.", buttons

    def draw_bar(self, size: Size) -> Canvas:
        canvas = super().draw_bar(size)
        if self._picker and self._picker.wagering and not self.question:
            self._picker.draw_amount(canvas)
        return canvas

    @property
    def _long_notes(self) -> Sequence[str]:
        """Notes stand beside the table if they would push the news out of the log."""
        notes = self.opened.notes
        return notes if sum(map(len, notes)) > _LONGEST_IN_LOG else ()

    @property
    def _guide_in_log(self) -> Sequence[str]:
        """A few words are not worth cramping a full table for."""
        guide = self.state.guide
        says = [*(line.plain for line in panel_lines(guide.panel)), *guide.says] if guide else []
        crowded = len(self.game.seats) > _MOST_BESIDE_WORDS and not self.game.result
        return says if crowded and sum(map(len, says)) <= _LONGEST_IN_LOG else ()

    def _draw_log(self, size: Size) -> Canvas:
        notes = [] if self._long_notes else self.opened.notes
        pinned = [(words, palette.BRIGHT) for words in (*self._guide_in_log, *notes)]
        pinned += [(self.state.unsaved, palette.BAD)] if self.state.unsaved else []
        return self.opened.log.draw(size, pinned, result=self._reveal.settled)

    def repaint(self) -> None:
        self._fill_margin()
        super().repaint()

    def _fill_margin(self) -> None:
        if self._reveal.settled:  # The guide's words would give the result away.
            state = replace(self.state, guide=None) if self._guide_in_log else self.state
            words = margin_words(state, self._long_notes)
            self._margin.show(words)
            self.set_class(bool(words), "-noted")

    # What is done

    def press(self, key: str) -> bool:
        if key == "escape" and (self._long_notes or self.state.hint) and not self.question:
            self.opened.notes = []
            if close := self.state.offer(Kind.CLOSE_HINT):
                self.take(close)
            return True
        if super().press(key):
            return True
        picker = None if self.question else self._picker
        return bool(picker and picker.press(key)) or self._margin.turn(key)

    def _copy(self, line: str) -> None:
        self.app.copy_to_clipboard(line)
        self.opened.notes = ["Copied, if this terminal allows it. It is printed when you quit too."]

    @property
    def _available(self) -> dict[str, bool]:
        """For each of the footer's actions that come and go."""
        state = self.state
        other, past = bool(state.offers_in(Place.MENU)), bool(state.offer(Kind.DEAL))
        return {"hint": state.hints, "other": other, "past": past}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._available.get(action, True)

    def action_other(self) -> None:
        self.ask("", *self.buttons(self.state.offers_in(Place.MENU)))

    def action_past(self) -> None:
        """The latest deals that have not been played."""
        guide, offer = self.state.guide, self.state.offer(Kind.DEAL)
        if offer and guide and isinstance(guide.panel, DailyPanel):
            days = [day.date for day in reversed(guide.panel.days) if day.score is None][:4]
            ways = [(day, partial(self.opened.take, offer.act(day))) for day in days]
            buttons = [Button(str(number), *way) for number, way in enumerate(ways, 1)]
            self.ask("Which day? `thirty-one daily --date` plays any other.", *buttons)

    def action_hint(self) -> None:
        self.question = None
        self.opened.take(Act(Kind.HINT))
        self.redraw()

    def action_rules(self) -> None:
        self.app.push_screen(reports.rules(self.state.how_to_play, self.state.rules))

    def action_stats(self) -> None:
        self.on_screen_suspend()  # first, as going away closes the statistics
        self._statistics = reports.Report(reports.statistics(None))
        self.app.push_screen(self._statistics)
        self.opened.take(Act(Kind.STATS))

    def action_log(self) -> None:
        self.app.push_screen(reports.Report({"What has happened": self.opened.log.text}, end=True))

    def action_pace(self) -> None:
        paces = list(PACES)
        self.shell.remember(pace=paces[(paces.index(self.shell.memory["pace"]) + 1) % len(paces)])
        self.opened.set_pace(self.shell.memory["pace"])


class Reveal:
    """The hands of a finished game, turned over one by one before its result is told."""

    def __init__(self, screen: Stage) -> None:
        self._screen = screen
        self._before: Sequence[SeatState] = ()
        self._face_down: list[int] = []
        self._timer: Timer | None = None

    @property
    def settled(self) -> bool:
        return self._timer is None

    def follow(self, before: GameState, game: GameState, pause: float) -> None:
        if not game.result:
            self.stop()
        elif pause and not before.result and len(before.seats) == len(game.seats):
            self._before = before.seats
            first = next(at for at, seat in enumerate(game.seats) if seat.dealer) + 1
            order = [*range(first, len(game.seats)), *range(first)]
            hidden = [seat for seat in order if not any(before.seats[seat].cards)]
            self._face_down = [seat for seat in hidden if game.seats[seat].shown]
            self._timer = self._screen.set_interval(_BEAT * pause, self._turn_one)

    def stop(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = None

    def seats(self, game: GameState) -> Sequence[SeatState]:
        """The seats of `game`, with what is yet to be told kept back."""
        if self.settled:
            return game.seats
        return [
            replace(old, status="knocked" if old.status == "knocked" else "")
            if place in self._face_down
            else replace(
                seat,
                chips=old.chips,
                free_ride=old.free_ride,
                net=0,
                status="" if seat.status == "won" else seat.status,
            )
            for place, (old, seat) in enumerate(zip(self._before, game.seats, strict=True))
        ]

    def _turn_one(self) -> None:
        if self._face_down:
            self._face_down.pop(0)
        else:
            self.stop()
        self._screen.redraw()
