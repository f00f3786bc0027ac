"""The coach's review, a decision at a time, on the table as the player saw it."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container
from textual.widget import Widget

from thirtyone.table import Act, Kind, Place, ReviewState
from thirtyone.terminal.review import STYLES, chance_chart, decision_at
from thirtyone.words.narration import count

from . import palette
from .bar import Button
from .canvas import Picture
from .felt import Scene
from .margin import Margin
from .stage import Stage
from .table_screen import LEAVING, TableScreen


class ReviewScreen(Stage, TableScreen):
    BINDINGS: ClassVar[list[BindingType]] = [*LEAVING]

    def compose(self) -> ComposeResult:
        yield Picture(self.draw_heading, id="heading")
        with Container(id="middle"):
            yield Picture(self.draw_felt, id="felt")
            with Container(id="side"):
                yield Chart(self)
                yield Margin("verdict")
        yield Margin("comment")
        yield Picture(self.draw_bar, id="bar")

    def on_mount(self) -> None:
        self.repaint()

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
        if decision is None:
            return None
        return Scene(decision.felt, decision.felt.seat or 0)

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
        self.set_class(bool(self.question), "-asking")
        self.query_one("#verdict", Margin).show(Text(self.review.verdict))
        self.query_one("#comment", Margin).show(self._comment())
        self.query_one(Chart).refresh()
        super().repaint()

    def _comment(self) -> Text:
        review = self.review
        if review.decision:
            point = review.points[review.at or 0]
            grade = f"{point.grade.capitalize()}{'!' if point.hard else '.'} "
            return Text.assemble((grade, f"bold {STYLES[point.grade]}"), review.decision.text)
        if review.game:
            return Text(f"{review.player} had no decision to make in this game.")
        return Text("The coach is looking through the play…" * bool(review.total), palette.QUIET)


class Chart(Widget):
    """A click on a decision's column goes to it."""

    def __init__(self, owner: ReviewScreen) -> None:
        super().__init__()
        self._owner = owner

    def render(self) -> Text:
        review, ascii = self._owner.review, self._owner.shell.ascii
        return chance_chart(review.points, at=review.at, width=self.size.width, ascii=ascii)

    def on_click(self, event: events.Click) -> None:
        review = self._owner.review
        if review.game and review.points and self._owner.listening:
            place = decision_at(review.points, event.x, width=self.size.width)
            if place is not None:
                self._owner.go(review.game, place)
