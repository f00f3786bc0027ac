"""Whatever has happened, one seated person who keeps acting soon has a move, without the others."""

import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from rigs import Rig, Screen
from support import any_rng

from thirtyone import table as tables
from thirtyone.engine import ACTIONS
from thirtyone.store import Store
from thirtyone.table import Patience, Place, Refused, Viewer

PATIENCE = Patience()
PHONES = st.integers(0, 13)
SEATING = (
    *("leave", "sit_out", "play_in", "back", "stand_in", "hand_over"),
    *("remove", "add", "start", "rematch", "end", "lobby", "ready", "take_charge"),
)


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.store = Store.open(Path(self.folder.name))
        self.rig = Rig(tables.open_lobby(self.store, "table", seed=1))
        self.awake, self.rng = {}, Random(0)

    @initialize(people=st.sampled_from([1, 2, 3, 4, 9, 12]), dealt=st.booleans(), rng=any_rng)
    def gather(self, people, dealt, rng):
        self.rng = rng
        for phone in range(people):
            self.join(phone)
        host = self.awake[0].take("option", "games", "2").take("option", "max_bet", "2")
        if dealt:
            (host.take("add", "easy") if people == 1 else host).take("start")

    @rule(phone=PHONES)
    def join(self, phone):
        self.wake(phone)
        if "sit" in self.awake[phone].kinds:
            with suppress(Refused):  # The name is still that of a seat which it has given up.
                self.awake[phone].take("sit", value=f"P{phone}")

    @rule(phone=PHONES)
    def wake(self, phone):
        if phone not in self.awake:
            self.awake[phone] = Screen(self.rig, Viewer(key=f"key {phone}", pace="instant")).come()

    @rule(data=st.data())
    def sleep(self, data):
        for phone in data.draw(st.sets(st.sampled_from([*self.awake] or [None]), min_size=1)):
            if phone is not None:
                self.awake.pop(phone).go()

    @rule(seconds=st.sampled_from([1, 12, 50, 100]))
    def wait(self, seconds):
        self.rig.wait(seconds)

    @rule(data=st.data())
    def arrange(self, data):
        self.tap(data, SEATING)

    @rule(data=st.data(), moves=st.integers(1, 8))
    def play(self, data, moves):
        for _ in range(moves):
            self.tap(data, (*ACTIONS, "put_back", "ready"))

    @rule()
    def restart(self):
        awake, self.awake = self.awake, {}
        self.rig = Rig(tables.reopen(self.store, "table", None, seed=1))
        for phone in awake:
            self.wake(phone)

    def tap(self, data, kinds):
        offers = [
            (screen, offer)
            for screen in self.awake.values()
            for offer in screen.state.offers
            if offer.kind in kinds
        ]
        if offers:
            kind = data.draw(st.sampled_from(sorted({offer.kind for _, offer in offers})))
            screen, offer = data.draw(st.sampled_from([o for o in offers if o[1].kind == kind]))
            screen.accept(offer, str(offer.wager.least) if offer.wager else "")

    @invariant()
    def each_sees_one_hand_at_most_and_all_is_saved(self):
        assert not self.rig.table.stopped
        assert not self.rig.table.unsaved
        for screen in self.awake.values():
            state = screen.state
            for seat in state.game.seats if state.game else ():
                assert not any(seat.cards) or seat.shown or seat.name == state.you

    def teardown(self):
        try:
            self.prove()
        finally:
            self.store.close()
            self.folder.cleanup()

    def prove(self):
        if not any(screen.state.you for screen in self.awake.values()):
            self.wake("newcomer")
            self.awake["newcomer"].take("sit", value="Newcomer")
        me = self.rng.choice([screen for screen in self.awake.values() if screen.state.you])
        for other in self.awake.values():  # The rest stay, and say nothing.
            if other is not me and self.rng.random() < 0.3:
                other.go()
        gently, began = self.rng.random() < 0.5, self.rig.now
        people = sum(not member.level for member in me.state.members)
        limit = people * (PATIENCE.move + PATIENCE.result) if gently else PATIENCE.move
        for _ in range(1000):
            if me.state.offers_in(Place.MOVE):
                assert self.rig.now - began <= limit
                return
            if offer := way_on(me.state, gently):
                me.accept(offer)
            else:
                self.rig.wait(1)
        raise AssertionError("the table is stuck")


def way_on(state, gently):
    """Gently, a match goes on for as long as they are in it. Otherwise they start afresh."""
    game = state.game
    in_it = game and not game.over and game.seat is not None and game.seats[game.seat].chips
    if gently and in_it:
        kinds = ["back", "stand_in", "ready"]
    else:
        kinds = ["back", "take_charge", "end", "lobby", "play_in", "remove", "start"]
        if len(state.members) == 1:
            return state.offer("add") or next(filter(None, map(state.offer, kinds)), None)
        if game and len(state.members) == 2 and in_it and any(m.level for m in state.members):
            kinds = ["back", "ready"]
    spared = [member.name for member in state.members if member.level][:1]
    found = (o for kind in kinds for o in state.offers if o.kind == kind and o.target not in spared)
    return next(found, None)


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=40, stateful_step_count=25)
