"""A match in time: whose move is awaited and for how long, and what happens unasked."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from thirtyone.engine import TAKE, Game, Move, View
from thirtyone.engine.setup import DEFAULT_LEVEL

from .computers import Computers
from .course import Course
from .jobs import Job
from .pace import PACES
from .seating import Member
from .viewer import Viewer

if TYPE_CHECKING:
    from .table import Table


class Flow:
    def __init__(self, table: Table, course: Course, computers: Computers) -> None:
        self.table = table
        self.course = course
        self.computers = computers
        self.members = [table.seating.named(name) for name in course.setup.names]
        """By seat."""
        self.ready: set[Member] = set()
        self.picked_up = False
        """Whether the mover holds the top discard, which nobody else knows until they throw."""
        self.skipping = False
        self.since = table.now
        """When the present wait began."""
        self._moment: object = None
        self._thought: Move | None = None
        self._starting = bool(course.setup.people)  # Bots put off learning until the first prompt.

    # How things stand

    @property
    def at(self) -> str:
        """A name for this moment of play, which is the same after a restart."""
        game = self.course.game
        return f"{self.table.seating.matches}.{game.number}.{len(game.moves)}"

    @property
    def mover(self) -> Member | None:
        return None if self.course.to_move is None else self.members[self.course.to_move]

    @property
    def computer_to_move(self) -> bool:
        mover = self.mover
        return mover is not None and bool(mover.level or mover.stand_in)

    @property
    def hurried(self) -> bool:
        """Whether anyone can be kept waiting by a person."""
        people = [member for member in self.members if member.key]
        return len(people) > 1 or any(member.stand_in for member in people)

    @property
    def hints(self) -> bool:
        setup, guide = self.course.setup, self.table.guide
        return guide.hints if guide else setup.hints or len(setup.people) == 1

    def waited(self, spells: int) -> bool:
        """Whether the table has run out of patience that many times."""
        return self.table.now >= self.since + spells * self.table.patience.move and self.hurried

    def away(self, member: Member) -> bool:
        if member.level:
            return False
        slow = member is self.mover and self.waited(1)
        return slow or member.stand_in or not self.table.company.connected(member)

    def seat_of(self, viewer: Viewer) -> int | None:
        if viewer.keyboard:
            return viewer.looking
        member = self.table.company.member(viewer)
        return self.members.index(member) if member in self.members else None

    def moves_for(self, viewer: Viewer) -> bool:
        seat = self.seat_of(viewer)
        return seat is not None and seat == self.course.to_move and not self.computer_to_move

    def position(self, viewer: Viewer) -> Game | Course:
        """A move ahead, for someone who holds a discard that can be put back."""
        if self.picked_up and self.moves_for(viewer):
            return self.course.game.then(TAKE).end()
        return self.course

    def view(self, viewer: Viewer) -> View:
        return self.position(viewer).view(self.seat_of(viewer))

    @property
    def countdown(self) -> float | None:
        """When the next game is dealt, ready or not."""
        if self.course.between_games and self.hurried:
            return self.since + self.table.patience.result
        return None

    # What people do

    def play(self, move: Move) -> None:
        for each in [TAKE] * self.picked_up + [move]:
            self._play(each)
        self._starting = self.table.seating.unplayed = False
        if entry := self.table.saving.entry:
            entry.played = True

    def hold(self, picked_up: bool) -> None:
        """Pick up the top discard, or put it back."""
        self.picked_up, self.since = picked_up, self.table.now
        self._forget_hints()

    def deal(self) -> None:
        self.ready.clear()
        self.table.news.clear()
        self.course.deal()
        setup = self.course.setup
        if setup.decks and self.course.game.number == len(setup.decks) + 1:
            self.table.news.append("The file's decks are used up, so games are now shuffled.")
        self.moved()

    # What happens unasked

    def follow(self) -> None:
        """Start waiting afresh, if what is awaited has changed."""
        attended = self.table.company.attended
        moment = (self.at, self.computer_to_move, self.hurried, attended)
        if moment != self._moment:
            self._moment, self.since, self._thought = moment, self.table.now, None
            self.picked_up &= attended and not self.computer_to_move
            self.skipping &= self.computer_to_move
            if self.computer_to_move and attended:
                self._think(moment)
        for viewer in self.table.company.viewers:
            if viewer.keyboard:
                viewer.looking = self._shown_at_keyboard(viewer)

    @property
    def step(self) -> tuple[float, Callable[[], object]] | None:
        """What is next to happen unasked, and when. Nothing does while nobody is here."""
        if not self.table.company.attended:
            return None
        if self._thought:
            return self.since + self._pause, partial(self._play, self._thought)
        if self.course.between_games and self._all_ready:
            return self.since, self.deal
        if self.countdown is not None:
            return self.countdown, self.deal
        if self.hurried and not self.computer_to_move and not self.waited(2):
            spells = 2 if self.waited(1) else 1  # Someone's standing changes with each.
            return self.since + spells * self.table.patience.move, lambda: None
        return None

    def moved(self) -> None:
        """Let all that depends on the game follow a deal or a move."""
        self.picked_up = False
        self._forget_hints()
        if self.course.game.outcome:
            self._starting = False
            self._show_the_bots()
        self.table.moved()

    def _play(self, move: Move) -> None:
        assert self.mover
        self.course.play(move, stand_in=self.mover.stand_in)
        self.moved()

    def _forget_hints(self) -> None:
        for viewer in self.table.company.viewers:
            viewer.hint = None

    @property
    def _all_ready(self) -> bool:
        dealt_in = [self.members[seat] for seat in self.course.view(None).order]
        awaited = [each for each in dealt_in if not each.level and not self.away(each)]
        return bool(self.ready) and self.ready.issuperset(awaited)

    @property
    def _pause(self) -> float:
        """That of the player who likes it slowest. A knock takes longer to sink in."""
        pause = max(PACES[viewer.pace] for viewer in self.table.company.players)
        knocked = self.course.view(None).events[-1].kind == "knock"
        return 0 if self.skipping else pause * (2 if knocked else 1)

    def _think(self, moment: object) -> None:
        assert self.mover
        view, level = self.course.view(self.course.to_move), self.mover.level or DEFAULT_LEVEL
        if scripted := self.table.guide and self.table.guide.script(view):
            self._thought = scripted
            return

        def then(result: Move | Exception) -> None:
            if isinstance(result, Exception):
                self.table.stopped = result
            else:
                self._thought = result

        played, hurry = len(self.course.records), self._starting
        run = partial(self.computers.choose, level, view, played, hurry=hurry)
        wanted = lambda: self.table.flow is self and self._moment is moment
        self.table.hand_out(Job("think", run, then, wanted))

    def _show_the_bots(self) -> None:
        def then(result: object) -> None:
            if isinstance(result, Exception):
                self.table.news.append(f"{result} when shown the finished game.")

        if self.computers.users_own:
            run = partial(self.computers.finish, len(self.course.records))
            self.table.hand_out(Job("think", run, then))

    def _shown_at_keyboard(self, viewer: Viewer) -> int | None:
        """A hand is on the screen only while no other person at the keyboard could use it."""
        setup, view = self.course.setup, self.course.view(None)
        people = [seat for seat in view.order if seat in setup.people] or list(setup.people)
        if len(people) == 1:
            return people[0]
        if viewer.script or setup.open_hands:
            return view.to_move if view.to_move in people else viewer.looking
        alone = set(people) & set(view.still_in) <= {viewer.looking} and not view.outcome
        return viewer.looking if alone or view.to_move == viewer.looking else None
