"""The daily deal: the same ten games for everyone, scored against what the expert makes of them."""

import datetime
from collections.abc import Iterator, Sequence
from functools import partial
from random import Random
from typing import Any

from thirtyone.bots import make_bot
from thirtyone.engine import Card, Game, Rules, Setup, shuffled
from thirtyone.table import Job, Offer
from thirtyone.words.narration import chips, count
from thirtyone.words.progress import daily_feat, streak

from .practice import YOU, Practice

GAMES = 10
RULES = Rules(ante=2, max_bet=20)
PAR_TRIES = 12
"""The expert mixes its play, so par is its mean over this many tries at each deck."""


def decks_of(day: datetime.date) -> tuple[tuple[Card, ...], ...]:
    rng = Random(f"the daily deal of {day}")
    return tuple(tuple(shuffled(rng)) for _ in range(GAMES))


def par_of(day: datetime.date) -> list[int]:
    """For each game, what the expert makes in the player's seat."""
    bots = [make_bot("expert", seed=day.toordinal() * 2 + seat) for seat in range(2)]
    pars = []
    for number, deck in enumerate(decks_of(day)):
        total = 0
        for _ in range(PAR_TRIES):
            game = Game(deck, dealer=number % 2, rules=RULES)
            while game.to_move is not None:
                game.play(bots[game.to_move].choose(game.view(game.to_move)))
            assert game.outcome
            total += game.outcome.net[YOU]
        pars.append(round(total / PAR_TRIES))
    return pars


class Daily(Practice):
    hints = False

    _counts = True
    """Whether this is the first try."""
    _par: Sequence[int] | None = None

    @property
    def reviews(self) -> bool:
        return self.course is not None and self.course.over

    def kept_matches(self) -> list[str]:
        return [daily_feat(self.today)]

    def check(self, feat: str, value: Any) -> None:
        if feat == daily_feat(self.today) and list(map(type, value["par"])) != [int] * GAMES:
            raise ValueError("par is a number for each game")

    def open(self) -> None:
        feat = daily_feat(self.today)
        if entry := self.matches.get(feat):
            self.table.sit_down(entry)
            self.follow()
        else:
            self._begin(None if feat in self.feats else self.label(feat))

    def says(self) -> Sequence[str]:
        course = self.course
        if course is None:
            return ()
        made = _dollars(sum(self._nets))
        if not course.over:
            which = "" if self._counts else " Only your first try counts."
            if course.records:
                return [f"{self.today}: you are at {made}.{which}"]
            par = "Par is what the expert makes with your cards."
            return [f"{self.today}: {GAMES} games, each with full money. {par}{which}"]
        if self._par is None:
            return [f"You made {made}. Working out par…"]
        par, score = _dollars(sum(self._par)), _dollars(sum(self._nets) - sum(self._par))
        days = count(streak(self.feats, self.today), "day")
        after = f"Your streak is {days}." if self._counts else "Only your first try counts."
        return [f"You made {made} and par is {par}, so you score {score}. {after}"]

    def share(self) -> str | None:
        if not (self._counts and self._par and self.course and self.course.over):
            return None
        gaps = [net - par for net, par in zip(self._nets, self._par, strict=True)]
        marks = "".join("+" if gap > 0 else "-" if gap < 0 else "=" for gap in gaps)
        days = streak(self.feats, self.today)
        return f"Thirty-One {self.today}: {_dollars(sum(gaps))} against par [{marks}] streak {days}"

    def offers(self) -> Iterator[Offer]:
        if self.course and self.course.over and self._par:
            yield Offer("again", "Play it again, for fun", lambda _: self._begin(None))

    def follow(self) -> None:
        if self.course and self.course.over and self._par is None:
            if kept := self.feats.get(daily_feat(self.today)):  # A later expert has another par.
                self._par = kept["par"]
            else:
                self.table.hand_out(Job("review", partial(par_of, self.today), self._score))

    @property
    def _nets(self) -> list[int]:
        games = self.course.records if self.course else []
        return [game.outcome.net[YOU] for game in games if game.outcome]

    def _score(self, par: list[int] | Exception) -> None:
        if isinstance(par, Exception):
            self.table.news.append("Par could not be worked out. Open the daily deal again.")
        else:
            self._par = par
            self.achieve(daily_feat(self.today), {"score": sum(self._nets) - sum(par), "par": par})

    def _begin(self, label: str | None) -> None:
        self._counts = label is not None
        setup = Setup(
            tuple(self.against(("Expert", "expert"))),
            rules=RULES,
            games=GAMES,
            afresh=True,
            decks=decks_of(self.today),
            seed=self.today.toordinal(),
        )
        self.table.begin(setup, label)


def _dollars(amount: int) -> str:
    return chips(amount, RULES, signed=True)
