"""The screen on which a match is played."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.geometry import Size
from textual.widgets import Footer

from thirtyone.table import PACES, Act, GameSight, Offer

from . import palette, reports
from .bar import Button, draw_amount, draw_bar
from .canvas import Canvas, Picture
from .decision import KEYS, RESERVED, Decision
from .felt import Scene
from .margin import Margin, beside
from .reveal import Reveal
from .seated import LEAVING, Seated
from .sitting import Sitting
from .stage import Stage

_REVIEWS = {"review": "Review game", "review_match": "Review match"}
"""One short button for each kind, however many people's reviews are on offer."""
_LONGEST_IN_LOG = 100
_MOST_BESIDE_WORDS = 3


class PlayScreen(Stage, Seated):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("h", "hint", "Hint"),
        Binding("question_mark", "rules", "Rules"),
        Binding("i", "stats", "Statistics"),
        Binding("g", "log", "Log"),
        Binding("x", "pace", "Pace"),
        *LEAVING,
    ]

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        self._near = next((each.seat or 0 for each in self.sight.members if not each.level), 0)
        self._decision: Decision | None = None
        self._reveal = Reveal(self.redraw)
        self._margin = Margin()
        self._hint_wanted = False
        self._statistics: reports.Report | None = None
        self._take_up()

    def compose(self) -> ComposeResult:
        yield Picture(self.draw_heading, id="heading")
        with Container(id="middle"):
            yield Picture(self.draw_felt, id="felt")
            with Container(id="side"):
                yield self._margin
                yield Picture(self._draw_log, id="log")
        yield Picture(self.draw_bar, id="bar")
        yield Footer()

    def on_mount(self) -> None:
        self._fill_margin()

    def on_screen_suspend(self) -> None:
        # Going away would end a game that is being tried again, and put back a card picked up.
        if self.sight.offer("skip") and not self.sight.offer("return"):
            self.sitting.attend(False)

    def on_screen_resume(self) -> None:
        self.sitting.attend(True)
        self._statistics = None
        if self.sitting.sight.stats:
            self.sitting.take(Act("close_stats"))

    def on_unmount(self) -> None:
        self._reveal.stop()

    @property
    def game(self) -> GameSight:
        assert self.sight.game
        return self.sight.game

    def follow(self) -> None:
        before = self.game
        super().follow()
        knocker = self.game.view.knocker
        if before.view.knocker is None and knocker is not None and before.seats[knocker].level:
            self.app.bell()
        self._reveal.follow(before, self.game, PACES[self.shell.memory["pace"]])
        self._take_up()
        if self._statistics:
            self._statistics.fill(reports.statistics(self.sight.stats, ascii=self.shell.ascii))

    def _take_up(self) -> None:
        sight, view = self.sight, self.game.view
        moves = [offer for offer in sight.offers if offer.kind in KEYS]
        if not moves:
            self._decision = None
        elif not self._decision or self._decision.view != view:
            self._decision = Decision(view, moves, self.take)
        near = view.to_move if sight.offer("look") else view.seat
        self._near = self._near if near is None else near

    # What is shown

    def heading(self) -> tuple[Sequence[str], Sequence[str]]:
        return self.game.heading, [*self.sight.flags[::-1], f"pace: {self.shell.memory['pace']}"]

    def scene(self) -> Scene:
        game, decision, settled = self.game, self._decision, self._reveal.settled
        return Scene(
            game.view,
            self._reveal.seats(game),
            self._near,
            result=game.result if settled else (),
            finale=game.standing if game.over else "",
            curtain=bool(self.sight.offer("look")),
            cursor=decision.cursor if decision else None,
            keys=decision.clicks if decision else {},
        )

    def asking(self) -> tuple[str, list[Button]]:
        game, sight = self.game, self.sight
        if not self._reveal.settled:
            return "Cards on the table…", [Button("space", "Skip ahead", self._reveal.stop)]
        others = [each for each in sight.offers if each.kind not in (*KEYS, *_REVIEWS)]
        if self._decision:
            taken = [*RESERVED, *["enter"] * self._decision.uses_enter]
            return game.prompt, self._decision.buttons + self.buttons(others, taken)
        if not game.result:
            return game.prompt, self.buttons(others, RESERVED)
        others += [
            replace(o, label=label) for kind, label in _REVIEWS.items() if (o := sight.offer(kind))
        ]
        buttons = self.buttons(sorted(others, key=lambda each: not each.main))
        if game.over and not sight.guide:
            buttons.insert(0, Button("enter", "Summary", self.action_stats, lit=True))
        elif not buttons:
            buttons.append(Button("e", "Start screen", partial(self.action_leave, "menu"), True))
        if sight.guide and sight.guide.share:
            buttons.append(Button("y", "Copy", partial(self._copy, sight.guide.share)))
        fits = cell_len(game.standing) < self.size.width
        return game.standing if fits else f"Game {game.number} is over.", buttons

    def draw_bar(self, size: Size) -> Canvas:
        decision = self._decision
        if self.question or not (decision and decision.wagering):
            return super().draw_bar(size)
        canvas = draw_bar(size, "", self.prompt()[1], outlines=self.shell.outlines)
        label, amount = decision.wagering.label, decision.amount
        draw_amount(canvas, label, amount, decision.presets, decision.problem)
        return canvas

    @property
    def _long_notes(self) -> Sequence[str]:
        """Notes stand beside the table if they would push the news out of the log."""
        notes = self.sitting.notes
        return notes if sum(map(len, notes)) > _LONGEST_IN_LOG else ()

    @property
    def _guide_in_log(self) -> Sequence[str]:
        """A few words are not worth cramping a full table for."""
        says = self.sight.guide.says if self.sight.guide else ()
        crowded = len(self.game.seats) > _MOST_BESIDE_WORDS and not self.game.result
        return says if crowded and sum(map(len, says)) <= _LONGEST_IN_LOG else ()

    def _draw_log(self, size: Size) -> Canvas:
        notes = [] if self._long_notes else self.sitting.notes
        pinned = [(words, palette.BRIGHT) for words in (*self._guide_in_log, *notes)]
        pinned += [(self.sight.unsaved, palette.BAD)] if self.sight.unsaved else []
        return self.sitting.log.draw(size, pinned, result=self._reveal.settled)

    def repaint(self) -> None:
        self._fill_margin()
        super().repaint()

    def _fill_margin(self) -> None:
        if self._reveal.settled:  # The guide's words would give the result away.
            sight = self.sight._replace(guide=None) if self._guide_in_log else self.sight
            words = beside(sight, self._long_notes, hint=self._hint_wanted)
            self._margin.show(words)
            self.set_class(bool(words), "-noted")

    # What is done

    def press(self, key: str) -> bool:
        closable = self._long_notes or (self._hint_wanted and self.sight.hint)
        if key == "escape" and closable and not self.question:
            self._hint_wanted, self.sitting.notes = False, []
            return True
        if super().press(key):
            return True
        decision = None if self.question else self._decision
        return bool(decision and decision.press(key)) or self._margin.turn(key)

    def take(self, offer: Offer, value: str = "") -> None:
        if offer.kind in _REVIEWS and offer.confirm:
            theirs = [each for each in self.sight.offers if each.kind == offer.kind]
            choose = partial(Seated.take, self)
            whose = [Button(str(n), o.target, partial(choose, o)) for n, o in enumerate(theirs, 1)]
            self.ask("Whose play?", *whose)
        else:
            super().take(offer, value)

    def _copy(self, line: str) -> None:
        self.app.copy_to_clipboard(line)
        self.sitting.notes = [
            "Copied, if this terminal allows it. It is printed when you quit too."
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "hint" or self.sight.hints

    def action_hint(self) -> None:
        self.question, self._hint_wanted = None, True
        if offer := self.sight.offer("hint"):
            self.take(offer)
        else:
            self.sitting.notes = ["Ask for a hint when it is your move."]
        self.redraw()

    def action_rules(self) -> None:
        self.app.push_screen(reports.Report(reports.rules(self.sight.terms)))

    def action_stats(self) -> None:
        self.on_screen_suspend()  # first, as going away closes the statistics
        self._statistics = reports.Report(reports.statistics(None, ascii=self.shell.ascii))
        self.app.push_screen(self._statistics)
        self.sitting.take(Act("stats"))

    def action_log(self) -> None:
        self.app.push_screen(reports.Report({"What has happened": self.sitting.log.text}, end=True))

    def action_pace(self) -> None:
        paces, memory = list(PACES), self.shell.memory
        memory.keep(pace=paces[(paces.index(memory["pace"]) + 1) % len(paces)])
        self.sitting.set_pace(memory["pace"])
