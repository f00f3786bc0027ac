"""The screen on which a match is played: whose cards show, the pace, and what comes next."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import ClassVar

from rich.cells import cell_len
from textual import work
from textual.binding import Binding, BindingType
from textual.geometry import Size

from thirtyone.engine import Move
from thirtyone.engine.setup import SetupError
from thirtyone.table.old import BotFailed, Overtaken, Table
from thirtyone.words import narration

from . import reports
from .bar import draw_decision
from .base import SPEEDS, GetUp, off_thread
from .canvas import Canvas
from .decision import Decision, Offer
from .felt import CURTAIN_KEY, Scene
from .stage import Stage


class PlayScreen(Stage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("h", "hint", "Hint"),
        Binding("question_mark", "rules", "Rules"),
        Binding("i", "stats", "Statistics"),
        Binding("g", "log", "Log"),
        Binding("x", "speed", "Speed"),
        Binding("e", "leave('menu')", "Menu"),
        Binding("q", "leave('quit')", "Quit"),
    ]

    def __init__(self, table: Table, notes: Sequence[str] = ()) -> None:
        super().__init__()
        self.table = table
        people = table.setup.people
        self._shared = len(people) > 1
        self._near = people[0] if people else 0
        self._looking = people[0] if len(people) == 1 else None
        """The only seat whose view is ever drawn; None for what anyone may see."""
        self._decision: Decision | None = None
        self._face_down: list[int] = []
        """The hands of a finished game that are still to be turned over."""
        self._settled = False
        self._question: tuple[str, list[Offer]] | None = None
        self._notes = list(notes)
        self._skipping = asyncio.Event()
        self._in_front = asyncio.Event()

    def on_mount(self) -> None:
        self.story.begin(self.table.number)
        self._go_on()

    def on_screen_resume(self) -> None:
        self._in_front.set()

    def on_screen_suspend(self) -> None:
        self._in_front.clear()

    # What is shown

    def heading(self) -> tuple[str, str]:
        table, view = self.table, self.table.view(None)
        limit = f" of {table.setup.games}" if table.setup.games else ""
        left = f"Game {table.number}{limit}" + f" · Round {view.round}" * bool(view.round)
        flags = ["stacked deck"] * table.stacked + ["not saved"] * (not table.saved)
        return left, " · ".join([*flags, f"speed: {self.room.speed}"])

    def scene(self) -> Scene:
        decision = self._decision
        view = decision.view if decision else self.table.view(self._looking)
        shown = enumerate(view.outcome.hands if view.outcome else ())
        return Scene(
            view,
            self._near,
            hands={seat: hand for seat, hand in shown if hand and seat not in self._face_down},
            settled=self._settled,
            levels=[player.level for player in self.table.setup.players],
            finale=self._finale,
            curtain=self._curtain,
            cursor=decision.cursor if decision else None,
            keys=decision.clicks if decision else {},
        )

    @property
    def _finale(self) -> str:
        match = self.table.match
        if len(match.winners) == 1:
            return f"{match.setup.names[match.winners[0]]} wins the match!"
        return "The match is over." if match.over else ""

    def prompt(self) -> tuple[str, list[Offer]]:
        table = self.table
        if self._question:
            return self._question
        if self._decision:
            return self._decision.prompt, self._decision.offers
        if self._settled:
            standings = narration.standings(table.match)
            fits = cell_len(standings) < self.size.width
            return standings if fits else f"Game {table.number} is over.", self._after_a_game()
        name = "" if table.to_move is None else table.setup.names[table.to_move]
        if self._curtain:
            # No move has this key, so no key pressed twice can lift the curtain.
            return f"{name} is next.", [Offer(CURTAIN_KEY, f"I am {name}", self._lift_curtain)]
        doing = f"{name} is thinking…" if name else "Cards on the table…"
        return doing, [Offer("space", "Skip ahead", self._skipping.set)]

    def draw_bar(self, size: Size) -> Canvas:
        if self._decision and not self._question:
            return draw_decision(size, self._decision, outlines=self.room.outlines)
        return super().draw_bar(size)

    def press(self, key: str) -> bool:
        if self._decision and not self._question:
            return self._decision.press(key)
        return super().press(key)

    # The course of a game

    @property
    def _curtain(self) -> bool:
        mover = self.table.to_move
        return mover is not None and not self.table.computer_to_move and mover != self._looking

    def _go_on(self) -> None:
        table = self.table
        view = table.view(None)
        self.story.follow(view)
        if notices := self._notes + table.notices():
            self._notes = []
            self.note(" ".join(notices), "Note")
            for notice in notices:
                self.story.add(notice)
        others = set(table.setup.people) & set(view.still_in) - {self._looking}
        if self._shared and view.to_move != self._looking and (others or view.outcome):
            self._looking = None
        self._decision = None
        if view.outcome:
            hands = view.outcome.hands
            self._face_down = [seat for seat in view.order if hands[seat]]
            self._turn_over()
        elif table.computer_to_move:
            self._computer_moves()
        else:
            self._skipping.clear()
            self._near = view.waiting[0]
            if not self._curtain:
                self._decision = Decision(table.view(self._near), self._person_moves)
        self.redraw()

    def _lift_curtain(self) -> None:
        self._looking = self.table.to_move
        self._go_on()

    def _person_moves(self, *moves: Move) -> None:
        self.workers.cancel_group(self, "hint")
        self.note()
        self._advance(*(partial(self.table.play, move) for move in moves))

    @work
    async def _computer_moves(self) -> None:
        just_knocked = self.table.view(None).events[-1].kind == "knock"
        try:
            move, _ = await asyncio.gather(
                off_thread(self.table.think), self._pause(2 if just_knocked else 1)
            )
        except BotFailed as error:
            self.room.exit(error)
            return
        await self._in_front.wait()
        if move.action == "knock":
            self.app.bell()
        self._advance(partial(self.table.play, move))

    def _advance(self, *steps: Callable[[], object]) -> None:
        try:
            for step in steps:
                step()
        except Overtaken as error:
            self._decision, self._question = None, ("", [])
            self.room.exit(error)
        else:
            self._go_on()

    @work
    async def _turn_over(self) -> None:
        while self._face_down:
            if self._face_down[0] != self._looking:
                await self._pause(0.7)
            self._face_down.pop(0)
            self.redraw()
        await self._pause(0.7)
        self.story.conclude(self.table.view(None))
        self._settled = True
        self._skipping.clear()
        self.redraw()

    async def _pause(self, beats: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._skipping.wait(), beats * SPEEDS[self.room.speed])

    # After a game

    def _after_a_game(self) -> list[Offer]:
        table = self.table
        reviewed = bool(table.setup.people)
        review = [Offer("r", "Review game", partial(self._review, whole_match=False))] * reviewed
        if not table.over:
            return [Offer("enter", "Next game", self._deal, lit=True), *review]
        return [
            Offer("enter", "Summary", self.action_stats, lit=True),
            *review,
            *[Offer("m", "Review match", partial(self._review, whole_match=True))] * reviewed,
            Offer("a", "Play again", self._rematch),
        ]

    def _deal(self) -> None:
        self._settled = False
        self.note()
        self.story.begin(self.table.number + 1)
        self._advance(self.table.deal)

    def _rematch(self) -> None:
        fresh = replace(self.table.setup, seed=None, decks=())
        try:
            self.sit_down(Table.start(fresh, self.room.store))
        except SetupError as error:
            self.note(f"A new match cannot start: {error}.", "Note")

    def _review(self, *, whole_match: bool) -> None:
        def show(seat: int) -> None:
            self.app.push_screen(reports.review(self.table, seat, whole_match=whole_match))

        setup = self.table.setup
        if self._shared:
            choices = {
                str(n): (setup.names[seat], partial(show, seat))
                for n, seat in enumerate(setup.people, 1)
            }
            self._ask("Whose play? A review shows that player's cards.", choices)
        else:
            show(self._near)

    def _ask(self, question: str, choices: Mapping[str, tuple[str, Callable[[], object]]]) -> None:
        def answer(do: Callable[[], object]) -> None:
            self._question = None
            do()

        choices = {**choices, "escape": ("Back", self.redraw)}
        offers = [Offer(key, label, partial(answer, do)) for key, (label, do) in choices.items()]
        self._question = question, offers
        self.redraw()

    # The footer's keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "hint" or self.table.may_hint

    def action_hint(self) -> None:
        if self._decision:
            self._decision.cancel()
            self.note("The coach is thinking…", "Hint")
            self._advise(self._near)
            self.redraw()
        else:
            self.note("Ask again when it is your move.", "Hint")

    @work(group="hint", exclusive=True)
    async def _advise(self, seat: int) -> None:
        self.note((await off_thread(partial(self.table.hint, seat))).text, "Hint")

    def action_rules(self) -> None:
        self.app.push_screen(reports.rules(self.table.setup.rules))

    def action_stats(self) -> None:
        self.app.push_screen(reports.statistics(self.room.store, self.table))

    def action_log(self) -> None:
        self.app.push_screen(reports.log(self.story.text))

    def action_speed(self) -> None:
        speeds = list(SPEEDS)
        self.room.speed = speeds[(speeds.index(self.room.speed) + 1) % len(speeds)]
        self.redraw()

    def action_leave(self, to: str) -> None:
        leave = self.app.exit if to == "quit" else partial(self.post_message, GetUp())
        if self.table.saved or self.table.over:
            leave()
        else:
            self._ask("This match is not saved, so leaving ends it.", {"y": ("Leave", leave)})
