"""Tables on a made-up clock, for the tests of the table, the store and statistics."""

from random import Random

from msgspec.structs import astuple
from support import random_move, stacked

from thirtyone import table as tables
from thirtyone.engine import Move, Setup
from thirtyone.engine.players import parse_players
from thirtyone.store import records_of
from thirtyone.table import KEYBOARD, Act, Viewer, attempt

# Bob is dealt first, and Alice deals.
BOB_WINS = stacked("AS 8S KH", "2C 3D 9H", then="4D")
SPLIT = stacked("AS 8S 2H", "AD 8D 3H", then="4C")
BOB_DRAWS_31 = stacked("AS KS 2H", "2C 3D 9H", then="QS")
DEALT_31 = stacked("AS KS QS", "2C 3D 9H")
TO_SHOWDOWN = "bet 5,call,knock,stand"


class Rig:
    """Runs a table's jobs at once, except those of the kinds in `stalled`."""

    def __init__(self, table):
        self.table, self.now = table, 0.0
        self.stalled, self.queue = set(), []

    def settle(self):
        table = self.table
        while True:
            self.queue += table.jobs()
            if job := next((job for job in self.queue if job.kind not in self.stalled), None):
                self.queue.remove(job)
                table.finish(job, None if job.cancelled else attempt(job.run), self.now)
            elif table.due is not None and table.due <= self.now:
                table.tick(self.now)
            else:
                return

    def wait(self, seconds):
        end = self.now + seconds
        self.settle()
        while self.table.due is not None and self.table.due <= end:
            self.now = self.table.due
            self.settle()
        self.now = end
        self.table.tick(end)
        self.settle()

    def close(self, timeout=3):
        """Return a sentence on anything lost."""
        self.table.close(timeout)
        self.settle()
        return self.table.lost

    def open(self, bookmark=(), **viewer):
        return Screen(self, Viewer(**{"pace": "instant"} | viewer)).come(bookmark)

    def seat(self, *names):
        return [self.open(key=name.lower()).take("sit", value=name) for name in names]


class Screen:
    def __init__(self, rig, viewer):
        self.rig, self.viewer = rig, viewer

    @property
    def state(self):
        return self.rig.table.state(self.viewer)

    @property
    def view(self):
        return self.state.view

    @property
    def kinds(self):
        return {offer.kind for offer in self.state.offers}

    @property
    def match(self):
        return self.rig.table.match

    @property
    def records(self):
        return self.match.records

    def come(self, bookmark=()):
        self.rig.table.arrive(self.viewer, self.rig.now, bookmark)
        self.rig.settle()
        return self

    def go(self):
        self.rig.table.depart(self.viewer, self.rig.now)
        self.rig.settle()
        return self

    def take(self, kind, target="", value="", at=None):
        self.rig.table.take(self.viewer, Act(kind, target, value, at), self.rig.now)
        self.rig.settle()
        return self

    def play(self, moves):
        for text in filter(None, moves.split(",")):
            self.move(Move.parse(text))
        return self

    def accept(self, offer, value=""):
        return self.take(*astuple(offer.act(value)))

    @property
    def reviewed_move(self):
        """The move at which the review is open, the best one, and its grade."""
        review = self.state.review
        point = review.points[review.at]
        return point.move, review.decision.best, point.grade

    def move(self, move):
        return self.take(*astuple(Act.of(move)))

    def step(self, rng):
        """Make a random move, or deal the next game."""
        if "ready" in self.kinds:
            return self.take("ready")
        return self.move(random_move(self.view, rng))

    def play_out(self, seed=0):
        rng = Random(seed)
        while not self.match.over:
            self.step(rng)
        return self


def keyboard(table, *, script=True):
    return Rig(table).open(key=KEYBOARD, script=script)


def start(store, players="Alice,Bob", *, script=True, **options):
    return keyboard(tables.start(Setup(parse_players(players), **options), store), script=script)


def resume(store, match_id=None):
    return keyboard(tables.resume(store, match_id))


def one_game(store, deck, moves, players="Alice,Bob", **options):
    return start(store, players, decks=(deck,), games=1, **options).play(moves)


def recent(store, name, limit=200):
    return records_of(store.played_games(name, limit))
