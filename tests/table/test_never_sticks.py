"""Whatever has happened, those who are still connected can finish, rearrange and play again."""

import tempfile
from contextlib import suppress
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from rigs import Rig, Screen

from thirtyone import table as tables
from thirtyone.engine import ACTIONS
from thirtyone.store import Store
from thirtyone.table import Refused, Viewer

PHONES = st.integers(0, 13)
SEATING = (
    *("leave", "sit_out", "play_in", "back", "stand_in", "hand_over"),
    *("remove", "add", "start", "rematch", "end", "ready"),
)


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.store = Store.open(Path(self.folder.name))
        self.rig = Rig(tables.open_lobby(self.store, "table", seed=1))
        self.awake = {}

    @initialize(people=st.sampled_from([1, 2, 3, 4, 9, 12]), dealt=st.booleans())
    def gather(self, people, dealt):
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
            self.awake[phone] = Screen(self.rig, Viewer(key=f"key {phone}", pace="fast")).come()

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
            for offer in screen.sight.offers
            if offer.kind in kinds
        ]
        if offers:
            kind = data.draw(st.sampled_from(sorted({offer.kind for _, offer in offers})))
            screen, offer = data.draw(st.sampled_from([o for o in offers if o[1].kind == kind]))
            screen.take(*offer.act(str(offer.wager.least) if offer.wager else ""))

    @invariant()
    def each_sees_one_hand_at_most_and_all_is_saved(self):
        assert not self.rig.table.stopped
        assert not self.rig.table.unsaved
        for screen in self.awake.values():
            sight = screen.sight
            for seat in sight.game.seats if sight.game else ():
                assert not any(seat.cards) or seat.shown or seat.name == sight.you

    def teardown(self):
        try:
            self.prove()
        finally:
            self.store.close()
            self.folder.cleanup()

    @property
    def host(self):
        [host] = [each for each in self.awake.values() if {"end", "option"} & each.kinds]
        return host

    def prove(self):
        if not any(screen.sight.you for screen in self.awake.values()):
            self.wake("newcomer")
            self.awake["newcomer"].take("sit", value="Newcomer")
        self.finish_the_match()
        self.rig.wait(60)
        if "end" in self.host.kinds:
            self.host.take("end")
        host = self.host
        while removal := host.sight.offer("remove"):
            host.take(*removal.act())
        if "play_in" in host.kinds:
            host.take("play_in")
        host.take("add", "medium").take("option", "preset", "scat").take("start")
        assert (len(host.view.players), host.view.rules.stakes) == (2, "lives")

    def finish_the_match(self):
        """By the quickest ways on that are offered, and by waiting."""
        ways = ("fold", "knock", "stand", "discard", "bet", "stand_in", "ready")
        for _ in range(300):
            sights = {screen: screen.sight for screen in self.awake.values()}
            game = next(iter(sights.values())).game
            if game is None or game.over:
                return
            found = [(s, o) for way in ways for s in sights if (o := sights[s].offer(way))]
            if found:
                screen, offer = found[0]
                screen.take(*offer.act("1" if offer.wager else ""))
            else:
                self.rig.wait(20)
        raise AssertionError("the match is stuck")


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=40, stateful_step_count=25)
