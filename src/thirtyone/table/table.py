"""The table: viewers come and go and take offers, time passes, and jobs finish."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from thirtyone.engine import ACTIONS, ParseError, Setup, SetupError
from thirtyone.store import Origin, Overtaken, Store

from . import coaching, hosting, playing
from .company import Company
from .computers import Computers
from .course import Course
from .flow import Flow
from .guide import Guide
from .jobs import Job
from .offers import Act, Offer, Refused
from .pace import Patience
from .saving import Entry, Saving
from .seating import Member, Seating
from .sight import Sight, own_sight, public_sight
from .stored import Stored, read_table
from .viewer import Viewer

_OF_THE_MOMENT = (*ACTIONS, "put_back", "ready")
_REMEMBERED_ACTS = 20


class Table:
    """Made by the functions of `opening`. Screens and drivers use the first two parts below.

    After each input: run the `jobs`, draw each `sight` unless it is `holding`, and `tick` when
    it is `due`. Times are seconds on any clock that never goes back.
    """

    def __init__(
        self, store: Store | None, key: str | None = None, patience: Patience | None = None
    ) -> None:
        """A table with a `key` is for people on screens of their own, and is stored under it."""
        self.patience = patience or Patience()
        self.now = 0.0
        self.seating = Seating()
        self.company = Company(self.seating, self.patience.host)
        self.saving = Saving(store, self.seating, key)
        self.flow: Flow | None = None
        self.guide: Guide | None = None
        self.deals: dict[str, Any] = {}
        """The `seed` or `decks` of every match that is set up in the lobby."""
        self.news: list[str] = []
        self.stopped: Exception | None = None
        """Why play cannot go on: a user's bot failed, or another terminal has the match."""
        self._jobs: list[Job] = []
        self._unsaved_acts: deque[tuple[Viewer, Act]] = deque(maxlen=_REMEMBERED_ACTS)
        self._rereading = False
        self._uncounted = False

    # In

    def arrive(self, viewer: Viewer, now: float) -> None:
        self.company.arrive(viewer, now)
        # Another server on the same store may have seated them, or played on.
        self.saving.doubted |= bool(self.saving.stored_note and viewer.key)
        self._follow(now)

    def depart(self, viewer: Viewer, now: float) -> None:
        self.company.depart(viewer, now)
        viewer.hint = viewer.stats = viewer.study = viewer.aside = None
        self._follow(now)

    def take(self, viewer: Viewer, act: Act, now: float) -> None:
        """Do what `viewer` asks, or raise Refused and change nothing."""
        if aside := viewer.aside:
            aside.take(aside.company.viewers[0], act, now)
            return
        self.now, at = now, self.at
        try:
            self._take(viewer, act)
        except (ParseError, SetupError) as error:
            raise Refused(str(error)) from None
        self._follow(now)
        if self.holding or self.unsaved:
            self._unsaved_acts.append((viewer, act._replace(at=at)))

    def tick(self, now: float) -> None:
        """At most one thing happens, so that each can be shown."""
        self.now = now
        if (step := self._step) and step[0] <= now:
            step[1]()
        self._follow(now)
        for aside in self._asides:
            aside.tick(now)

    def finish(self, job: Job, result: object, now: float) -> None:
        """`result` is what `attempt` made of the job."""
        tables = [self, *self._asides]
        for table in tables:
            table.now = now
        if job.wanted():
            job.then(result)
        for table in tables:
            table._follow(now)

    def close(self, patience: float = 3) -> str | None:
        """With no save running: try once more to save, and return a sentence on anything lost."""
        if self.flow:
            self.flow.computers.dismiss()
        return None if isinstance(self.stopped, Overtaken) else self.saving.last_try(patience)

    # Out

    def sight(self, viewer: Viewer) -> Sight:
        return self.sights([viewer])[0]

    def sights(self, viewers: Iterable[Viewer]) -> list[Sight]:
        """Cheaper than one at a time, since what is public is worked out once."""
        public = public_sight(self)
        return [
            viewer.aside.sight(viewer.aside.company.viewers[0])
            if viewer.aside
            else own_sight(public, self, viewer, tuple(self._offers(viewer)))
            for viewer in viewers
        ]

    def jobs(self) -> list[Job]:
        """The work that has come up since this was last asked."""
        jobs, self._jobs = self._jobs, []
        return jobs + [job for aside in self._asides for job in aside.jobs()]

    @property
    def holding(self) -> bool:
        """Whether a change is on its way to the store, and must not be shown yet."""
        return self.saving.holding or self._rereading

    @property
    def unsaved(self) -> bool:
        return self.saving.behind

    @property
    def due(self) -> float | None:
        """When the table next needs a `tick`, if ever."""
        if self.stopped and not self.saving.key:
            return None
        times = [None if self._overtaken else self.saving.due, self.company.host_changes(self.now)]
        times += [aside.due for aside in self._asides]
        times.append(step[0] if (step := self._step) else None)
        return min((time for time in times if time is not None), default=None)

    # For the table's own parts, and guides

    @property
    def at(self) -> str:
        return self.flow.at if self.flow else ""

    def hand_out(self, job: Job) -> None:
        self._jobs.append(job)

    def begin(self, match: Setup | Course, practice: str | None = None) -> Entry:
        """Start a match. A guide's is saved if labelled."""
        course = Course(match) if isinstance(match, Setup) else match
        origin: Origin = "practice" if self.guide else "browser" if self.saving.key else "terminal"
        entry = Entry(course, origin, practice)
        self.sit_down(entry, kept=bool(practice) or not self.guide)
        self.seating.matches += 1
        assert self.flow
        self.flow.moved()
        return entry

    def sit_down(self, entry: Entry, *, kept: bool = True) -> None:
        """Go on with a match from where it stands."""
        setup = entry.course.setup
        computers = Computers(entry, self.saving.store)
        if self.guide or not self.saving.key:  # There is no lobby, so the match says who is here.
            key = next((member.key for member in self.seating.members if member.key), None)
            self.seating.members = [
                Member(player.name, player.level, None if player.level else key)
                for player in setup.players
            ]
        self._rise()
        self.flow = Flow(self, entry.course, computers)
        self.saving.track(entry if kept else None)

    def end(self, why: str | None = None) -> None:
        """Back to the lobby, without those who have left."""
        self._rise()
        self.saving.track(None)
        if self.saving.key:
            self.seating.members = [each for each in self.seating.members if each.level or each.key]
        for member in self.seating.members:
            member.stand_in = False
        self.news += filter(None, [why])

    def moved(self) -> None:
        assert self.flow
        self._uncounted |= self.flow.course.to_move is None
        if self.guide:
            self.guide.follow()

    def restore(self, stored: Stored) -> None:
        """Become the table that the store has."""
        self._rise()
        self.seating = self.company.seating = stored.seating
        self.saving = Saving(self.saving.store, self.seating, self.saving.key)
        self.saving.stored_note = stored.note
        self.news += filter(None, [stored.trouble])
        if stored.entry:
            self.sit_down(stored.entry)
        elif not self.seating.practice:
            self.end()

    def _rise(self) -> None:
        if self.flow and self.flow.computers.users_own:
            self.hand_out(Job("think", self.flow.computers.dismiss))
        self.flow, self.stopped, self._uncounted = None, None, True
        self.news.clear()
        for viewer in self.company.viewers:
            viewer.looking = viewer.hint = None

    @property
    def _asides(self) -> list[Table]:
        return [viewer.aside for viewer in self.company.viewers if viewer.aside]

    @property
    def _overtaken(self) -> bool:
        """Whether the store has gone on without this table, which must not write to it."""
        return self._rereading or isinstance(self.stopped, Overtaken)

    @property
    def _step(self) -> tuple[float, Callable[[], object]] | None:
        return self.flow.step if self.flow and not self.holding and not self.stopped else None

    def _offers(self, viewer: Viewer) -> Iterator[Offer]:
        plays = viewer.keyboard or self.company.member(viewer)
        if self.flow and not self.stopped:
            yield from playing.offers(self.flow, viewer)
        if not self.guide:
            yield from hosting.offers(self, viewer)
        elif plays:
            yield from self.guide.offers()
        yield from coaching.offers(self, viewer)
        if plays:
            yield playing.pace(viewer)

    def _take(self, viewer: Viewer, act: Act) -> None:
        if act.kind in _OF_THE_MOMENT and act.at not in (None, self.at):
            raise Refused("the game has moved on, so that was not done")
        if act.kind in ACTIONS and self.flow and not self.stopped:
            playing.move(self.flow, viewer, act)
        elif offer := next((each for each in self._offers(viewer) if each.answers(act)), None):
            offer.do(act)
        else:
            raise Refused("you cannot do that now")

    def _follow(self, now: float) -> None:
        self.now = now
        if self.flow:
            self.flow.follow()
        if not self._overtaken and (job := self.saving.job(now, self._saved)):
            self.hand_out(job)
        if self._uncounted and not self.holding:
            self._uncounted = False
            for viewer in self.company.viewers:
                if viewer.stats:
                    coaching.count_again(self, viewer)

    def _saved(self, error: Exception | None) -> None:
        store, key = self.saving.store, self.saving.key
        if not error:
            if not self.saving.behind:
                self._unsaved_acts.clear()
        elif not isinstance(error, Overtaken):
            self.saving.fail(str(error), self.now)
        elif store and key and not self.guide:
            self._rereading = True
            self.hand_out(Job("read", lambda: read_table(store, key), self._reread))
        else:
            self.stopped = error

    def _reread(self, stored: Stored | Exception | None) -> None:
        """Follow another server on the same store, and then do again what it knew nothing of."""
        self._rereading = False
        if not isinstance(stored, Stored):
            self.saving.fail(str(stored or "its table is gone"), self.now)
            return
        self.restore(stored)
        for viewer, act in self._unsaved_acts:
            try:
                self._take(viewer, act)
            except (Refused, ParseError, SetupError):
                self.news[:] = ["The table had moved on at another server, so that was not done."]
        self._unsaved_acts.clear()
