"""Players that do not learn from practice, with a character of their own at each table."""

import numpy as np

from thirtyone.bots.expert.inputs import inputs
from thirtyone.bots.expert.network import Network, shipped, softmax
from thirtyone.bots.expert.options import OUTPUTS, THROWS, WAGERS, Options, options
from thirtyone.bots.expert.policy import chances, pick
from thirtyone.bots.expert.prospects import prospects
from thirtyone.bots.expert.trust import Trust
from thirtyone.playout import Batch, Moves, moves
from thirtyone.playout.batch import BETTING, DISCARDING, NOBODY, TURN
from thirtyone.playout.hands import POINTS, Floats, Ints

from .hall import Contender, Lineup, share_out

NEVER = 1e9


class Fixed(Contender):
    """A network, played as the expert plays it."""

    def __init__(self, network: Network, rng: np.random.Generator, *, reads: bool = False) -> None:
        self._network, self._rng, self.reads = network, rng, reads

    def moves(self, batch: Batch, rows: Ints, lineup: Lineup) -> Moves:
        found = options(batch, rows)
        weighed = chances(batch, found, self._network, lineup.habits if self.reads else None)
        return found.moves(pick(weighed, self._rng.random(len(rows))))


class Watchful(Contender):
    """The whole expert, which reads habits. Each table must play one game in a sitting."""

    reads = True

    def __init__(self, stakes: str, tables: int, chairs: int, rng: np.random.Generator) -> None:
        self._sound = Fixed(shipped(stakes), rng)
        self._reader = Fixed(shipped(f"{stakes}-reader"), rng, reads=True)
        self._trust = Trust(tables, chairs)

    def moves(self, batch: Batch, rows: Ints, lineup: Lineup) -> Moves:
        earned = self._trust.earned[lineup.table[rows], lineup.chair[rows, batch.mover[rows]]]
        return share_out({self._reader: earned, self._sound: ~earned}, batch, rows, lineup)

    def finish(self, batch: Batch, leads: Floats, lineup: Lineup) -> None:
        self._trust.see(leads[lineup.by_chair])


class Moody(Contender):
    """A network that leans toward some moves and away from others."""

    def __init__(self, network: Network, tables: int, rng: np.random.Generator) -> None:
        self._network, self._rng = network, rng
        leans = rng.normal(size=(OUTPUTS, tables))
        leans[WAGERS] += rng.normal(size=tables)
        self._leans = (leans * rng.choice([0, 1, 2, 4], tables)).astype(np.float32)

    def moves(self, batch: Batch, rows: Ints, lineup: Lineup) -> Moves:
        found = options(batch, rows)
        outputs = self._network.signals(inputs(batch, found).T)[-1].T
        weighed = softmax(outputs + self._leans[:, lineup.table[rows]], found.offered)
        return found.moves(pick(weighed, self._rng.random(len(rows))))


class Styled(Contender):
    """Plays by thresholds, as the sparring styles do, but with random ones.

    Those for betting are points above par, as in `thirtyone.bots.styles`.
    """

    def __init__(self, tables: int, rng: np.random.Generator) -> None:
        self._rng = rng

        def any_of(*choices: float | np.ndarray) -> np.ndarray:
            every = np.array([np.broadcast_to(choice, tables) for choice in choices], float)
            return every[rng.integers(len(choices), size=tables), np.arange(tables)]

        def between(low: float, high: float) -> np.ndarray:
            return rng.uniform(low, high, tables)

        rise, tight = any_of(0, 0, between(1, 3)), between(-4, 8)
        push_at = any_of(*[NEVER] * 4, -NEVER, *[between(-2, 10), tight + between(-1, 4)] * 3)
        least = any_of(1, 2, 3, 3, 3, 5, 10, 20, NEVER)
        self._traits = {
            "knock_at": np.where(rise, between(14, 21), any_of(between(15, 29), between(22, 27))),
            "knock_rise": rise,
            "push_at": push_at,
            "push_pots": any_of(0, 0.5, 1, 1, 1, 2),
            "push_least": np.where(push_at == -NEVER, any_of(least, NEVER), least),
            "bluffs": any_of(0, 0, between(0, 0.5)) * (push_at < NEVER),
            "opens": any_of(1, 1, 1, 1, 1, 1, between(1, 4), between(2, 10)),
            "calls_at": any_of(-NEVER, tight, tight, tight + 2),
            "calls_less_at": tight - between(1, 5),
            "calls_less": any_of(0, 0, 0, 0, 5, 10, 10, 20, 40),
            "calls_free": any_of(0, 1, 1, 1, 1, 1, 2, 3, 5, 10, 10, 20),
            "calls_pots": any_of(0, 0, between(0.1, 0.4)),
            "whim": any_of(0, 0, between(0, 3)),
            "looks_ahead": any_of(0, 0, 0, 1),
        }

    def moves(self, batch: Batch, rows: Ints, lineup: Lineup) -> Moves:
        found, phase = options(batch, rows), batch.phase[rows]
        table = (lineup.table[rows] + lineup.chair[rows, batch.mover[rows]]) % len(
            self._traits["whim"]
        )
        trait = {name: values[table] for name, values in self._traits.items()}
        scores = prospects(batch.rules).score.take(found.hands)
        felt = scores[0] + trait["whim"] * self._rng.normal(size=len(rows))
        greediest = (scores[1:] - POINTS[found.detail[THROWS]] / 100).argmax(axis=0)
        throw = np.where(trait["looks_ahead"], 0, greediest)
        bet, amount = self._bet(batch, found, trait, felt)
        turn = self._turn(batch, found, trait, felt)
        return Moves(
            np.select([phase < TURN, phase == TURN], [bet, turn], moves.DISCARD),
            np.where(phase == DISCARDING, found.detail[THROWS][throw, range(len(rows))], amount),
        )

    def _bet(self, batch: Batch, found: Options, trait: dict, felt: np.ndarray) -> Moves:
        rows, price = found.rows, found.price
        highest, cap, pot = batch.highest_bet[rows], batch.cap(rows), batch.pot[rows]
        points = felt - np.minimum(25, 12 + 2 * batch.round[rows])
        bluff, spread = self._rng.random((2, len(rows)))
        pushes = (points >= trait["push_at"]) | (bluff < trait["bluffs"])
        pushes &= (batch.phase[rows] == BETTING) & (cap > highest)
        opening = np.where(trait["opens"] > 1, trait["opens"] * (0.6 + spread), 1)
        size = np.where(pushes, np.maximum(trait["push_least"], trait["push_pots"] * pot), opening)
        calls = (
            (points >= trait["calls_at"])
            | (points >= trait["calls_less_at"]) & (price <= trait["calls_less"])
            | (price <= np.maximum(trait["calls_free"], trait["calls_pots"] * pot))
        )
        return Moves(
            np.select(
                [highest == 0, pushes, calls], [moves.BET, moves.RAISE, moves.CALL], moves.FOLD
            ),
            np.minimum(highest + size.round().astype(np.int64), cap),
        )

    def _turn(self, batch: Batch, found: Options, trait: dict, felt: np.ndarray) -> Ints:
        rules, rows, table = batch.rules, found.rows, prospects(batch.rules)
        scores, worth = table.score.take(found.hands), table.worth.take(found.hands)
        round_, last = batch.round[rows], batch.knocker[rows] != NOBODY
        knocks = ~last & (round_ >= rules.knock_round) & (scores[0] >= rules.knock_min)
        knocks &= felt >= np.minimum(27, trait["knock_at"] + trait["knock_rise"] * round_)
        takes = np.where(
            trait["looks_ahead"] * ~last,
            worth[1] > worth[0] + 1,
            scores[1:].max(axis=0) > scores[0],
        )
        return np.select(
            [knocks, takes, batch.stock_size[rows] > 0],
            [moves.KNOCK, moves.TAKE, moves.STOCK],
            moves.STAND,
        )
