"""The daily deal: the same ten games for everyone, scored against what the expert makes of them."""

import datetime
from collections.abc import Sequence
from functools import lru_cache, partial
from random import Random

from thirtyone.bots import make_bot
from thirtyone.engine import Card, Game, Rules, Setup, shuffled
from thirtyone.stats.progress import begun_entry, daily_entry, streak
from thirtyone.table import Act, Kind, Match, Offer, Offers, Place
from thirtyone.words.narration import chips, count

from .practice import YOU, Practice

GAMES = 10
RULES = Rules(ante=2, max_bet=20)
PAR_TRIES = 12
"""The expert mixes its play, so par is its mean over this many tries at each deck."""


def decks_of(day: datetime.date) -> tuple[tuple[Card, ...], ...]:
    rng = Random(f"the daily deal of {day}")
    return tuple(tuple(shuffled(rng)) for _ in range(GAMES))


@lru_cache(8)  # Everyone at a server asks for the same few days.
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
    name = "daily"
    hints = standings = False

    _for_fun = False
    """Whether this is a later try, which counts for nothing."""
    _par: Sequence[int] | None = None

    @property
    def command(self) -> str:
        return f"{super().command} --date {self._day}"

    @property
    def reviews(self) -> bool:
        return self._over

    @property
    def working(self) -> bool:
        return super().working or (self._over and self.table.working("review"))

    def kept_matches(self) -> list[str]:
        days = (0,) if "day" in self.position else (0, 1)
        return [daily_entry(self._day - datetime.timedelta(back)) for back in days]

    def show(self) -> None:
        if "day" not in self.position:  # A deal that was begun before midnight goes on.
            yesterday = self.today - datetime.timedelta(1)
            begun = begun_entry(yesterday) in self.entries
            unscored = begun and daily_entry(yesterday) not in self.entries
            self.remember(day=str(yesterday if unscored else self.today))
        entry = daily_entry(self._day)
        if entry in self.entries:  # A later expert has another par.
            self._par = self.entries[entry]["par"]
        elif not self._par and not self.table.working("review"):
            self.table.work("review", partial(par_of, self._day), self._set_par)
        if self._for_fun and self.table.match:
            return
        self._for_fun = False
        if entry in self.matches:
            self.resume(entry)
        elif entry in self.entries:
            self._play_for_fun()
        else:
            self.begin(entry, self._setup)

    def says(self) -> Sequence[str]:
        if self.table.match is None:
            return ()
        nets, par = self._nets, self._par
        fun = " Only your first try counts." * self._for_fun
        if not nets:
            about = "Par is what the expert makes with your cards."
            return [f"{self._day}: {GAMES} games, each with full money. {about}{fun}"]
        made = _dollars(sum(nets))
        if not par:
            return [f"You have made {made}. Working out par…"]
        target, score = _dollars(sum(par[: len(nets)])), _dollars(sum(self._gaps))
        if not self._over:
            games = count(len(nets), "game")
            return [f"After {games} you are {score} against par: you {made}, par {target}.{fun}"]
        days = streak(self.entries, self.today)
        late = " A past deal is no part of a streak." * self._from_archive
        after = fun or late or f" Your streak is {count(days, 'day')}." * bool(days)
        yours, pars = (" ".join(map(_dollars, each)) for each in (nets, par))
        signs = " In your line, + is above par, - below it and = level." * (not fun)
        return [
            f"You made {made} and par is {target}, so you score {score}.{after}",
            f"Your games: {yours}.",
            f"Their pars: {pars}.{signs}",
        ]

    def share(self) -> tuple[str, str] | None:
        if self._for_fun or not (self._par and self._over):
            return None
        marks = "".join("+" if gap > 0 else "-" if gap < 0 else "=" for gap in self._gaps)
        line = f"Thirty-One {self._day}: {_dollars(sum(self._gaps))} against par [{marks}]"
        days = 0 if self._from_archive else streak(self.entries, self.today)
        return line + f" streak {days}" * bool(days), f"?daily={self._day}"

    def offers(self) -> Offers:
        if self.table.match and self._day < self.today and not self.working:
            place = Place.NEXT if self._over else Place.MENU
            yield Offer(Kind.TODAY, "Today's deal", place, main=self._over), self._go_to_today
        if self._over and self._par:
            yield Offer(Kind.AGAIN, "Play it again, for fun"), lambda _: self._play_for_fun()

    def after_move(self) -> None:
        day, today, match = self._day, self.today, self.table.match
        if self._for_fun or match is None:
            return
        if match.played and today <= day:
            self.achieve(begun_entry(day))
        if match.over and self._par:
            in_time = begun_entry(day) in self.entries and (today - day).days <= 1
            result = {"score": sum(self._gaps), "par": self._par}
            self.achieve(daily_entry(day), result | ({} if in_time else {"archive": True}))

    @property
    def _from_archive(self) -> bool:
        return bool(self.entries.get(daily_entry(self._day), {}).get("archive"))

    @property
    def _day(self) -> datetime.date:
        return datetime.date.fromisoformat(self.position.get("day") or str(self.today))

    @property
    def _over(self) -> bool:
        return self.table.match is not None and self.table.match.over

    @property
    def _nets(self) -> list[int]:
        games = self.table.match.records if self.table.match else []
        return [game.outcome.net[YOU] for game in games if game.outcome]

    @property
    def _gaps(self) -> list[int]:
        return [net - par for net, par in zip(self._nets, self._par or (), strict=False)]

    @property
    def _setup(self) -> Setup:
        players, seed = self.against(("Expert", "expert")), self._day.toordinal()
        decks = decks_of(self._day)
        return Setup(players, rules=RULES, games=GAMES, afresh=True, decks=decks, seed=seed)

    def _set_par(self, par: list[int] | Exception) -> None:
        if isinstance(par, Exception):
            self.table.tell("Par could not be worked out. Open the daily deal again.")
        else:
            self._par = par
            self.after_move()

    def _play_for_fun(self) -> None:
        self._for_fun = True
        self.table.begin(Match(self._setup))

    def _go_to_today(self, act: Act) -> None:
        today = Daily(self.table, self.player, {})
        self.table.clear()
        self.table.set_guide(today)
        today.remember(day=str(self.today))
        today.welcome(self.date)


def _dollars(amount: int) -> str:
    return chips(amount, RULES, signed=True)
