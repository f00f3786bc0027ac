"""The coach's review, a decision at a time, on the table as the player saw it."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Static

from thirtyone.table import Act, Kind, Place, ReviewState
from thirtyone.terminal.charts import chance_chart, comment
from thirtyone.words.narration import count

from . import palette
from .felt import Scene
from .screen import Button, Stage
from .table import LEAVING, TableScreen
from .words import Margin


class ReviewScreen(Stage, TableScreen):
    BINDINGS: ClassVar[list[BindingType]] = [*LEAVING]

    def beside(self) -> ComposeResult:
        return Static(id="chart"), Margin("verdict")

    def compose(self) -> ComposeResult:
        *table, bar, _footer = super().compose()
        return *table, Margin("comment"), bar

    def on_resize(self) -> None:
        self.call_after_refresh(self.repaint)

    @property
    def review(self) -> ReviewState:
        assert self.state.review
        return self.state.review

    def heading(self) -> tuple[Sequence[str], Sequence[str]]:
        review, done = self.review, len(self.state.reviewed)
        where = [f"Review for {review.player}"]
        if review.game:
            where.append(f"Game {review.game:,}")
        if review.game and review.at is not None:
            where.append(f"Move {review.at + 1} of {len(review.points)}")
        progress = [f"{done} of {count(review.total, 'game')} done"] * (done < review.total)
        return where, progress + ["not saved"] * bool(self.state.unsaved)

    def scene(self) -> Scene | None:
        decision = self.review.decision
        return Scene(decision.felt, decision.felt.seat or 0) if decision else None

    def asking(self) -> tuple[str, list[Button]]:
        review = self.review
        *steps, close = self.buttons(self.state.offers_in(Place.REVIEW))
        if review.game:
            numbers = [game.number for game in self.state.reviewed]
            place = numbers.index(review.game)
            for key, other in (("up", place + 1), ("down", place - 1)):
                if 0 <= other < len(numbers):
                    number = numbers[other]
                    steps.append(Button(key, f"Game {number:,}", partial(self.go, number, 0)))
        return "", [*steps, close]

    def go(self, number: int, decision: int) -> None:
        self.opened.take(Act(Kind.STEP, value=f"{number}.{decision}"))

    def press(self, key: str) -> bool:
        for margin in self.query(Margin) if key.startswith("page") else ():
            margin.turn(key)
        return super().press(key)

    def repaint(self) -> None:
        review = self.review
        self.set_class(bool(self.question), "-asking")
        self.query_one("#verdict", Margin).show(Text(review.verdict))
        waiting = Text("The coach is looking through the play…" * bool(review.total), palette.QUIET)
        self.query_one("#comment", Margin).show(comment(review) if review.game else waiting)
        chart = self.query_one("#chart", Static)
        chart.update(chance_chart(review.points, at=review.at, width=chart.size.width))
        super().repaint()

    def on_click(self, event: events.Click) -> None:
        """A click on a decision's column goes to it."""
        at = event.style.meta.get("decision")
        if at is not None and self.review.game and self.listening:
            self.go(self.review.game, at)
