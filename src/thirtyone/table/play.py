"""A match being played: whose move is awaited and for how long, and what happens unasked."""

from collections.abc import Callable
from functools import partial

from thirtyone.engine import TAKE, THIRTY_ONE, WAGERS, Game, IllegalMove, Move, View
from thirtyone.engine.players import DEFAULT_LEVEL
from thirtyone.store import Store
from thirtyone.words.moves import about_move, all_in, bet_sizes
from thirtyone.words.narration import button_label

from .computers import Computers
from .grades import Grades
from .guide import Guide
from .jobs import Jobs
from .match import Match
from .offers import Act, Kind, Offer, Offers, Place, Refused, Wager
from .seating import PACES, Member, Presence, Viewer

NextStep = tuple[float, Callable[[], object]]
"""What is next to happen unasked, and when."""


class LiveMatch:
    def __init__(
        self,
        name: str,
        match: Match,
        members: list[Member],
        presence: Presence,
        jobs: Jobs,
        guide: Guide | None,
        store: Store | None,
    ) -> None:
        """The `name` tells it from the table's other matches. The `members` are by seat."""
        self.name, self.match, self.members, self.guide = name, match, members, guide
        self._presence, self._jobs = presence, jobs
        self.computers = Computers(match, jobs, store)
        self.ready: set[str | None] = set()
        """The keys of those who want the next game."""
        self.picked_up = False
        """Whether the mover has the top discard, which nobody else knows until they throw."""
        self.notices: list[str] = []
        self.failure: Exception | None = None
        self._skipping = False
        self._awaited: object = None
        self._since = presence.now
        """When the wait for that began."""
        self._computers_move: Move | None = None
        self.grades = Grades(match, jobs, store)

    # How things stand

    @property
    def deal_id(self) -> str:
        return f"{self.name}.{self.match.game.number}"

    @property
    def at(self) -> str:
        """A name for this moment of play, which is the same after a restart."""
        return f"{self.deal_id}.{len(self.match.game.moves)}"

    @property
    def mover(self) -> Member | None:
        seat = self.match.to_move
        return None if seat is None else self.members[seat]

    @property
    def computer_to_move(self) -> bool:
        mover = self.mover
        return mover is not None and bool(mover.level or mover.stand_in)

    @property
    def levels(self) -> tuple[str | None, ...]:
        """Who plays each seat, as the coach is told."""
        return tuple(DEFAULT_LEVEL if each.stand_in else each.level for each in self.members)

    @property
    def hints(self) -> bool:
        setup = self.match.setup
        return self.guide.hints if self.guide else setup.hints or len(setup.people) == 1

    @property
    def countdown(self) -> float | None:
        """When the next game is dealt, ready or not."""
        if self.match.between_games and self._timed:
            return self._since + self._presence.patience.result
        return None

    def away(self, member: Member) -> bool:
        presence = self._presence
        late = member is self.mover and presence.now >= self._since + presence.patience.move
        absent = member.stand_in or not presence.connected(member)
        return not member.level and (absent or (late and self._timed))

    def seats_of(self, viewer: Viewer) -> list[int]:
        key = viewer.key
        return [seat for seat, member in enumerate(self.members) if key and member.key == key]

    def seat_of(self, viewer: Viewer) -> int | None:
        """The seat whose cards that screen shows."""
        seats = self.seats_of(viewer)
        return viewer.looking if len(seats) > 1 else seats[0] if seats else None

    def moves_for(self, viewer: Viewer) -> bool:
        mover = self.mover
        if mover is None or mover.key != viewer.key or self.computer_to_move:
            return False
        return self.seat_of(viewer) == self.match.to_move

    def position(self, viewer: Viewer) -> Game:
        """A move ahead, for someone who has picked up the discard."""
        if self.picked_up and self.moves_for(viewer):
            return self.match.game.then(TAKE).end()
        return self.match.position

    def view(self, viewer: Viewer) -> View:
        return self.position(viewer).view(self.seat_of(viewer))

    @property
    def _timed(self) -> bool:
        """Whether anyone can be kept waiting by a person at another device."""
        people = [member for member in self.members if member.key]
        return len({each.key for each in people}) > 1 or any(each.stand_in for each in people)

    # What people do

    def offers(self, viewer: Viewer, advised: Move | None) -> Offers:
        """For a viewer who belongs to the table, and may have a hint open."""
        mover, deals_on = self.mover, not self.guide or self.guide.deals_on
        # With only computers in the match, anyone may keep it going.
        if not self.seats_of(viewer) and any(each.key for each in self.members):
            return
        if self.moves_for(viewer):
            yield from self._moves(viewer, advised)
        elif self.computer_to_move:
            if not self._timed and not self._skipping:
                yield Offer(Kind.SKIP, "Skip ahead", Place.CONTROL), self._skip
        elif mover and mover.key == viewer.key:
            look = Offer(Kind.LOOK, f"I am {mover.name}", target=mover.name)
            yield look, lambda _: setattr(viewer, "looking", self.match.to_move)
        elif self.match.between_games and deals_on and viewer.key not in self.ready:
            yield Offer(Kind.READY, "Next game", main=True), lambda _: self.ready.add(viewer.key)

    def move(self, viewer: Viewer, act: Act) -> None:
        """Make a move, offered or not, so that it is the engine that says what is wrong with it."""
        if not self.moves_for(viewer):
            raise Refused("it is not your turn")
        move = Move.parse(f"{act.kind} {act.target} {act.value}".strip())
        view = self.view(viewer)
        if not view.legal.allows(move):
            try:
                self.position(viewer).copy().play(move)
            except IllegalMove as error:
                raise Refused(str(error)) from None
        if self.guide and not self.guide.allows(view, move):
            return
        if move == TAKE and not viewer.script:
            self.picked_up = True
            return
        self.play(move)
        if not viewer.script and (not self.guide or self.match.label) and view.seat is not None:
            self.grades.want(view.seat)

    def play(self, move: Move) -> None:
        for each in [TAKE] * self.picked_up + [move]:
            self._play(each)
        self.match.played = True
        self.computers.learn()
        self._presence.active_at = self._presence.now

    def deal(self) -> None:
        self.ready, self.notices = set(), []
        self.computers.learn()
        self.match.deal()
        self._show_the_bots()

    def restart_turn(self) -> None:
        """For a seat that has changed hands."""
        self.picked_up, self._since = False, self._presence.now

    def close(self) -> None:
        self._jobs.cancel(self.grades)
        self.computers.close()

    def _skip(self, act: Act) -> None:
        self._skipping = True

    def _moves(self, viewer: Viewer, advised: Move | None) -> Offers:
        view, do = self.view(viewer), partial(self.move, viewer)
        meant = self.guide.script(view) if self.guide and not advised else advised
        for action in view.legal.actions:
            if action in WAGERS:
                yield _wager(view, meant), do
            elif action != "discard":
                yield _move(Move(action), view, meant), do
        for card in view.legal.cards:
            yield _move(Move("discard", card=card), view, meant), do
        if self.picked_up:
            about = "change your mind; nobody has seen you pick it up"
            undo = Offer(Kind.UNDO, "Put it back", Place.MOVE, about=about)
            yield undo, lambda _: setattr(self, "picked_up", False)

    # What happens unasked

    def update(self) -> None:
        """Start waiting afresh, if what is awaited has changed."""
        presence, computer = self._presence, self.computer_to_move
        awaited = (self.at, computer, self._timed, attended := presence.attended)
        if awaited != self._awaited:
            self._awaited, self._since, self._computers_move = awaited, presence.now, None
            self.picked_up &= not computer
            self._skipping &= computer
            self._jobs.cancel(self.computers, "think")
            if computer and attended:
                self._think()
        for viewer in presence.viewers:
            if len(seats := self.seats_of(viewer)) > 1:
                viewer.looking = self._shown_on_shared_screen(viewer, seats)
        self.grades.update()

    @property
    def step(self) -> NextStep | None:
        """Nothing happens while nobody is here."""
        if self.failure or not self._presence.attended:
            return None
        if self._computers_move:
            return self._since + self._pause, partial(self._play, self._computers_move)
        if self.match.between_games and self._all_ready:
            return self._since, self.deal
        if (countdown := self.countdown) is not None:
            return countdown, self.deal
        if (mover := self.mover) and self._timed and not (mover.level or self.away(mover)):
            return self._since + self._presence.patience.move, lambda: None  # Then they are away.
        return None

    def _play(self, move: Move) -> None:
        assert self.mover
        self.match.play(move, stand_in=self.mover.stand_in or bool(self.mover.taken_by))
        self.picked_up = False
        self._show_the_bots()

    @property
    def _all_ready(self) -> bool:
        dealt_in = [self.members[seat] for seat in self.match.view(None).order]
        awaited = {each.key for each in dealt_in if not each.level and not self.away(each)}
        return bool(self.ready) and self.ready >= awaited

    @property
    def _pause(self) -> float:
        """That of the player who likes it slowest. A knock takes longer to sink in."""
        presence, moves = self._presence, self.match.game.moves
        pause = max(PACES[each.pace] for each in presence.viewers if presence.belongs(each))
        knocked = moves and moves[-1].action == "knock"
        return 0 if self._skipping else pause * (2 if knocked else 1)

    def _think(self) -> None:
        seat = self.match.to_move
        assert seat is not None
        view, level = self.match.view(seat), self.levels[seat]
        assert level
        self._computers_move = self.guide.script(view) if self.guide else None
        if not self._computers_move:
            decided = partial(setattr, self, "_computers_move")
            self.computers.think(level, view, decided, partial(setattr, self, "failure"))

    def _show_the_bots(self) -> None:
        failed = lambda error: self.notices.append(f"{error} when shown the finished game.")
        self.computers.show_result(failed)

    def _shown_on_shared_screen(self, viewer: Viewer, seats: list[int]) -> int | None:
        """A hand is on the screen only while no other person at it could use it."""
        view = self.match.view(None)
        people = [seat for seat in seats if seat in view.order] or seats
        if len(people) == 1:
            return people[0]
        if viewer.script or self.match.setup.open_hands:
            return view.to_move if view.to_move in people else viewer.looking
        alone = set(people) & set(view.still_in) <= {viewer.looking} and not view.outcome
        return viewer.looking if alone or view.to_move == viewer.looking else None


def _move(move: Move, view: View, meant: Move | None) -> Offer:
    assert view.seat is not None
    cost = view.cost(move)
    everything = 0 < cost == view.chips[view.seat]
    left = view.score_without(move.card) if move.card else None
    return Offer(
        Kind(move.action),
        button_label(move, view),
        Place.MOVE,
        target=str(move.card or ""),
        about=about_move(move, view),
        confirm=all_in(cost) if everything else "",
        cost=cost,
        all_in=everything,
        card=view.top_discard if move == TAKE else move.card,
        score=left,
        marked=move == meant,
        wins=left is not None and left >= THIRTY_ONE,
    )


def _wager(view: View, meant: Move | None) -> Offer:
    assert view.seat is not None
    least, amounts = view.legal.wager(0), view.legal.amounts
    paid, chips = view.bets[view.seat], view.chips[view.seat]
    first = view.legal.wager(meant.amount or 0 if meant else 0).amount or 0
    total = paid + chips if paid + chips in amounts and len(view.legal.moves()) > 1 else None
    return Offer(
        Kind(least.action),
        "Bet" if least.action == "bet" else "Raise to",
        Place.MOVE,
        about=about_move(least, view),
        cost=view.cost(least),
        marked=bool(meant and meant.amount),
        wager=Wager(amounts[0], amounts[-1], first, paid, total, all_in(chips), bet_sizes(view)),
    )
