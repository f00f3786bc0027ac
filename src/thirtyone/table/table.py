"""The table: viewers come and go and take offers, time passes, and jobs finish."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from thirtyone.engine import ACTIONS, ParseError, SetupError
from thirtyone.store import Overtaken, Store

from .coaching import Coaching, why_no_hint
from .guide import Guide
from .hosting import Hosting
from .jobs import Failed, Job, JobKind, Jobs, Then, ignore
from .match import Match
from .offers import Act, Kind, Offer, Offers, Place, Refused
from .play import LiveMatch, NextStep
from .saving import Saver, StoredTable
from .seating import KEYBOARD, PACES, Member, Patience, Presence, Seating, Viewer
from .state import TableState, own_state, public_state
from .statistics import OpenStats, StatsSheet, read_own_stats, read_stats

_STALE_AFTER_A_MOVE = {*ACTIONS, Kind.UNDO, Kind.READY, Kind.NEXT_PUZZLE}
_REFUSALS = (Refused, ParseError, SetupError)
_ENDED: dict[str, str] = {
    Kind.TAKE: "The card that you had picked up was put back while you were away.",
    Kind.TRY_AGAIN: "“Try again” ended when the table was opened again. Here is your review.",
}


class Table:
    """Made by the functions of `opening`.

    After each input: run the `jobs`, draw each `state` unless the table is `saving`, and `tick`
    when it is `due`. Times are seconds on any clock that never goes back.
    """

    def __init__(
        self,
        store: Store | None,
        key: str | None = None,
        seating: Seating | None = None,
        patience: Patience | None = None,
        deals: dict[str, Any] | None = None,
    ) -> None:
        """A table with a `key` is for pages, and is stored under it. `deals` may fix its cards."""
        self.store, self._key, self._deals = store, key, deals or {}
        self._presence = Presence(seating or Seating([]), patience or Patience())
        self._jobs = Jobs()
        self._saver = Saver(store, key, self._presence, self._jobs, self._follow_the_store)
        self.live: LiveMatch | None = None
        self.guide: Guide | None = None
        self._coaching: dict[str | None, Coaching] = {}
        self._stats = OpenStats(self._jobs, self._stats_job)
        self._notice: str | None = None
        self._followed: tuple[str, int] | None = None
        self._restored = self._closed = False

    # In

    def arrive(self, viewer: Viewer, now: float, bookmark: Sequence[Act] = ()) -> None:
        """The `bookmark` is from the last state that this screen was shown, if any."""
        self._presence.now = now
        self._presence.arrive(viewer)
        if viewer.key:
            self._saver.recheck()  # Another server on the same store may have played on.
        if self.guide and self._presence.belongs(viewer):
            self.guide.welcome(viewer.date)
        if review := self._coaching_of(viewer).review:
            review.ask_coach()
        elif self.live:
            self._update()
            self._reopen(self.live, viewer, bookmark)
        self._update()

    def depart(self, viewer: Viewer, now: float) -> None:
        self._presence.now = now
        self._presence.depart(viewer)
        self._stats.close(viewer)
        if all(each.key != viewer.key for each in self._presence.viewers):
            self._coaching_of(viewer).pause()
        if self.guide and not self._presence.attended:
            self._jobs.cancel(self.guide)
        self._update()

    def take(self, viewer: Viewer, act: Act, now: float) -> None:
        """Do what `viewer` asks, or raise Refused and change nothing."""
        self._presence.now, live = now, self._coaching_of(viewer).retry or self.live
        at = live.at if live else ""
        try:
            self._take(viewer, act)
        except (ParseError, SetupError) as error:
            raise Refused(str(error)) from None
        self._update()
        if not self._coaching_of(viewer).retry:
            self._saver.remember(viewer, replace(act, at=at))

    def tick(self, now: float) -> None:
        """At most one thing happens, so that each can be shown."""
        self._presence.now = now
        if (step := self._step) and step[0] <= now:
            step[1]()
        self._update()

    def finish(self, job: Job, result: object, now: float) -> None:
        """`result` is what `attempt` made of the job."""
        self._presence.now = now
        self._jobs.finish(job, result)
        self._update()

    def close(self, timeout: float = 3) -> None:
        """Stop play, and ask for the jobs that try once more to save and let the bots go."""
        self._closed = True
        self._saver.close(timeout)
        self._jobs.cancel(self.guide or self)
        for coaching in self._coaching.values():
            coaching.pause()
        if self.live:
            self.live.close()
        self._update()

    # Out

    def state(self, viewer: Viewer) -> TableState:
        return self.states([viewer])[0]

    def states(self, viewers: Iterable[Viewer]) -> list[TableState]:
        """Cheaper than one at a time, since what is public is worked out once."""
        hosting, public, states = self._hosting, self._public_state(self.live), []
        for viewer in viewers:
            own = self._coaching_of(viewer)
            shown = self._public_state(own.retry) if own.retry else public
            state = own_state(shown, own.retry or self.live, self._presence, viewer, own)
            offers = (*self._hosting_offers(hosting, own, viewer), *self._offers(own, viewer))
            offered, stats = tuple([offer for offer, _ in offers]), self._stats.sheets.get(viewer)
            states.append(replace(state, offers=offered, stats=stats))
        return states

    def jobs(self) -> list[Job]:
        """The work that has come up since this was last asked."""
        return self._jobs.take_new()

    @property
    def seating(self) -> Seating:
        return self._presence.seating

    def name_of(self, viewer: Viewer) -> str | None:
        """The person at that screen, if it does more than watch."""
        me = self.seating.member(viewer)
        return me.name if me else None

    @property
    def saving(self) -> bool:
        """Whether a change is on its way to the store, and must not be shown yet."""
        return self._saver.waiting

    @property
    def unsaved(self) -> bool:
        return self._saver.behind

    @property
    def lost(self) -> str | None:
        """Once it is closed and its jobs are done: a sentence on what could not be saved."""
        return self._saver.lost

    @property
    def stopped(self) -> Exception | None:
        """Why play cannot go on: a user's bot failed, or another terminal has the match."""
        if cause := self._saver.overtaken:
            return Overtaken(f"{cause}; `{self._command}` goes on from where it now stands")
        return self.live.failure if self.live else None

    @property
    def resume_command(self) -> str | None:
        """What goes on with the match in a terminal, if it is unfinished and in the store."""
        match = self._saver.current
        return self._command if match and not match.over and not match.unsaved else None

    @property
    def _command(self) -> str:
        words = self.guide.command if self.guide else f"resume {self.seating.match_id}"
        return f"thirty-one {words}"

    @property
    def due(self) -> float | None:
        """When the table next needs a `tick`, if ever."""
        if self._closed or self._saver.overtaken:
            return None
        step = self._step
        times = self._saver.due, self._presence.due, step and step[0]
        return min((time for time in times if time is not None), default=None)

    # For the host and for guides

    @property
    def match(self) -> Match | None:
        return self.live.match if self.live else None

    @property
    def moves_made(self) -> int:
        """In the present game, a discard that has only been picked up included."""
        return len(self.live.match.game.moves) + self.live.picked_up if self.live else 0

    def begin(self, match: Match) -> None:
        """Play `match` from where it stands. A guide's is saved only if it has a label."""
        seating, players = self.seating, match.setup.players
        if self.guide or not self._key:  # There is no lobby, so the match says who is here.
            key = next((member.key for member in seating.members if member.key), KEYBOARD)
            own = self.guide.seat if self.guide else None
            seating.members = [
                Member.of(player, key if own in (None, seat) else None)
                for seat, player in enumerate(players)
            ]
        self._put_away()
        # The match that a table is restored with keeps its name, which a page's acts may quote.
        seating.matches, self._restored = seating.matches + (not self._restored), False
        members = [seating.named(player.name) for player in players]
        self.live = LiveMatch(
            str(seating.matches), match, members, self._presence, self._jobs, self.guide, self.store
        )
        self._saver.track(match if match.label or not self.guide else None)

    def clear(self) -> None:
        self._put_away()
        self._saver.track(None)
        self._restored = False
        self.seating.free_the_seats()

    def tell(self, notice: str | None) -> None:
        """Show everyone that, until the next deal or notice."""
        self._notice = notice

    def work(
        self, kind: JobKind, run: partial[Any], then: Then = ignore, failed: Failed = ignore
    ) -> None:
        """Ask for a job, in place of any other of its kind. A guide's goes when its player does."""
        self._jobs.add(kind, run, then, failed, owner=self.guide or self)

    def working(self, kind: JobKind) -> bool:
        return bool(self._jobs.pending(self.guide, kind))

    def save_progress(self, player: str, entry: str, value: Any) -> None:
        self._saver.progress.append((player, entry, value))

    def open_review(self) -> None:
        """Of the games that the guide's player played in the match."""
        assert self.live
        assert self.guide
        seat, games = self.guide.seat or 0, self.live.match.records
        me = self.live.members[seat]
        act = Act(Kind.REVIEW_MATCH if len(games) > 1 else Kind.REVIEW, me.name)
        self._coaching_of(Viewer(key=me.key)).open_review(self.live, games, seat, act)

    def set_guide(self, guide: Guide) -> None:
        self._jobs.cancel(self.guide)
        self.guide = guide

    def restore(self, stored: StoredTable) -> None:
        """Become the table that the store has."""
        self._put_away()
        self._presence.seating = stored.seating
        self._restored = True
        self._saver.start_from(stored.note)
        if stored.match:
            self.begin(stored.match)
        elif not stored.seating.practice:
            self.clear()
        self.tell(stored.trouble)

    def _put_away(self) -> None:
        if self.live:
            self.live.close()
        self.live = self._followed = self._notice = None
        self._stats.stale = True
        for viewer in self._presence.viewers:
            viewer.looking = None

    def _public_state(self, live: LiveMatch | None) -> TableState:
        stopped = self.stopped and f"Play has stopped: {self.stopped}."
        return public_state(
            live,
            presence=self._presence,
            guide=self.guide,
            deals=self._deals,
            notices=[str(each) for each in (stopped, self._notice) if each],
            trouble=self._saver.trouble,
            saved=self.store is not None,
            for_pages=self._key is not None,
        )

    # Offers

    @property
    def _hosting(self) -> Hosting:
        return Hosting(self._presence, self.live, self._deals, self)

    def _coaching_of(self, viewer: Viewer) -> Coaching:
        """A member's is kept."""
        if coaching := self._coaching.get(viewer.key):
            return coaching
        coaching = Coaching(viewer.key, self._presence, self._jobs)
        if self._presence.belongs(viewer):
            self._coaching[viewer.key] = coaching
        return coaching

    def _offers(self, own: Coaching, viewer: Viewer) -> Offers:
        """All but those of `Hosting`."""
        live = own.retry or self.live
        if self._presence.belongs(viewer):
            if live and not self.stopped:
                yield from live.offers(viewer, own.advised)
            if guide := live.guide if live else self.guide:
                yield from guide.offers()
            yield from own.offers(live, viewer)
            pace = Offer(Kind.PACE, "The computer's pace", Place.CONTROL, about=viewer.pace)
            yield pace, partial(_set_pace, viewer)
        yield from self._stats.offers(viewer)

    def _hosting_offers(self, hosting: Hosting, own: Coaching, viewer: Viewer) -> Offers:
        if not self.guide and not own.retry:
            yield from hosting.offers(viewer)

    def _take(self, viewer: Viewer, act: Act) -> None:
        own = self._coaching_of(viewer)
        live = own.retry or self.live
        if act.kind in _STALE_AFTER_A_MOVE and act.at not in (None, live.at if live else ""):
            raise Refused("the game has moved on, so that was not done")
        own.notice = None
        if act.kind in ACTIONS and live and not self.stopped:
            live.move(viewer, act)
        elif do := _answered(self._offers(own, viewer), act):
            do(act)
        elif do := _answered(self._hosting_offers(self._hosting, own, viewer), act):
            do(act)
            if self.seating.member(viewer) is self._presence.host:
                self._presence.active_at = self._presence.now
        else:
            hint = act.kind == Kind.HINT
            raise Refused(why_no_hint(live, viewer) if hint else "you cannot do that now")

    def _reopen(self, live: LiveMatch, viewer: Viewer, bookmark: Sequence[Act]) -> None:
        for act in bookmark:
            if act.kind != Kind.TAKE or (act.at == live.at and not live.picked_up):
                try:
                    self._take(viewer, act)
                except _REFUSALS:
                    gone = "Your review has closed, because the game has moved on."
                    self._coaching_of(viewer).notice = _ENDED.get(act.kind, gone)
                    return

    def _stats_job(self, viewer: Viewer) -> partial[StatsSheet]:
        match = self.match.stats.figures() if self.match else None
        if not self._key:
            return partial(read_stats, self.store, match)
        return partial(read_own_stats, self.store, match, self.name_of(viewer), viewer)

    # What happens unasked

    @property
    def _step(self) -> NextStep | None:
        matches = [coaching.retry for coaching in self._coaching.values()]
        matches.append(None if self.saving or self._saver.overtaken else self.live)
        steps = [step for live in matches if live and (step := live.step)]
        return min(steps, key=lambda step: step[0], default=None)

    def _update(self) -> None:
        """Let everything follow from what has changed."""
        if self._closed:
            self._saver.try_once_more()
            return
        if live := self.live:
            if self._followed != (followed := (live.deal_id, live.match.changes)):
                if self._followed and self._followed[0] != live.deal_id and not live.match.over:
                    self.tell(None)
                self._followed = followed
                self._stats.stale |= live.match.to_move is None
                if self.guide:
                    self.guide.after_move()
            live.update()
        for key in self._coaching.keys() - {KEYBOARD, *(m.key for m in self.seating.members)}:
            self._coaching.pop(key).close()
        for coaching in self._coaching.values():
            coaching.update(coaching.retry or self.live)
        self._presence.update()
        self._saver.update()
        if not self.saving:
            self._stats.update()

    def _follow_the_store(self, stored: StoredTable, acts: Iterable[tuple[Viewer, Act]]) -> None:
        """Take up another server's table, and then do again the `acts` that it knew nothing of."""
        self.restore(stored)
        if self.guide:
            self.guide.forget()
            return
        for viewer, act in acts:
            try:
                self._take(viewer, act)
            except _REFUSALS:
                self.tell("The table had moved on at another server, so that was not done.")


def _answered(offers: Offers, act: Act) -> Callable[[Act], object] | None:
    return next((do for offer, do in offers if offer.answered_by(act)), None)


def _set_pace(viewer: Viewer, act: Act) -> None:
    if act.value not in PACES:
        raise Refused(f"the paces are {', '.join(PACES)}")
    viewer.pace = act.value
