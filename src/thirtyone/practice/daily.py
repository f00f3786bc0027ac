"""The daily deal: the same ten games for everyone, scored against what the expert makes of them."""

import datetime
from collections.abc import Sequence
from functools import partial

from thirtyone.engine import Setup
from thirtyone.stats.panels import DailyGame, DailyPanel
from thirtyone.stats.progress import begun_entry, daily_entry, day_of, streak
from thirtyone.table import Act, Kind, Match, Offer, Offers, Place, Refused
from thirtyone.words.narration import chips, count, net_dollars

from .par import GAMES, RULES, Decks, decks_of, par_of
from .practice import YOU, Practice

CALENDAR_DAYS = 28
_NO_DECKS = "The cards could not be chosen. Open the daily deal again."
_NO_PAR = "Par could not be worked out. Open the daily deal again."


class Daily(Practice):
    name = "daily"
    hints = standings = False

    _par: Sequence[int] | None = None

    @property
    def command(self) -> str:
        return f"{super().command} --date {self._day}"

    @property
    def reviews(self) -> bool:
        return self._over

    @property
    def working(self) -> bool:
        return self.table.working("hint") if self._over else super().working or self._dealing

    def kept_matches(self) -> list[str]:
        days = (0,) if "day" in self.position else (0, 1)
        return [daily_entry(self._day - datetime.timedelta(back)) for back in days]

    def show(self) -> None:
        if "day" not in self.position:  # A deal that was begun before midnight goes on.
            yesterday = self.today - datetime.timedelta(1)
            begun = begun_entry(yesterday) in self.entries
            unscored = begun and daily_entry(yesterday) not in self.entries
            self.remember(day=str(yesterday if unscored else self.today))
        if self._for_fun:
            return
        if self._entry in self.matches:
            self.resume(self._entry)
            self._find_par()
        elif not self._dealing:
            self.work(partial(decks_of, self._day), self._deal, _NO_DECKS)

    def says(self) -> Sequence[str]:
        if self.table.match is None:
            return ["Choosing the day's cards…"] * self._dealing
        nets, par = self._nets, self._par
        fun = " Only your first try counts." * self._for_fun
        if not nets:
            about = "Par is what the expert makes with your cards."
            each = chips(RULES.starting_chips, RULES)
            return [f"{self._day}: {GAMES} games, each begun with {each}. {about}{fun}"]
        made = net_dollars(sum(nets))
        if not par:
            return [f"You have made {made}. Working out par…"]
        if self._over:
            late = "A past deal is no part of a streak." * self._from_archive
            return [*filter(None, [fun.strip() or late])]
        target, score = net_dollars(sum(par[: len(nets)])), net_dollars(sum(self._gaps))
        so_far = f"After {count(len(nets), 'game')} you have made {made}"
        return [f"{so_far}, and par is {target}: {score} against par.{fun}"]

    def panel(self) -> DailyPanel | None:
        if not (self._over and self._par):
            return None
        days = (self.today - datetime.timedelta(back) for back in reversed(range(CALENDAR_DAYS)))
        return DailyPanel(
            date=str(self._day),
            score=sum(self._gaps),
            made=sum(self._nets),
            par=sum(self._par),
            games=tuple(map(DailyGame, self._nets, self._par)),
            streak=streak(self.entries, self.today),
            counts=not self._for_fun,
            days=tuple(day_of(self.entries, day) for day in days),
        )

    def share(self) -> tuple[str, str] | None:
        if self._for_fun or not (self._par and self._over):
            return None
        marks = "".join("+" if gap > 0 else "-" if gap < 0 else "=" for gap in self._gaps)
        line = f"Thirty-One {self._day}: {net_dollars(sum(self._gaps))} against par [{marks}]"
        days = 0 if self._from_archive else streak(self.entries, self.today)
        return line + f" streak {days}" * bool(days), f"?daily={self._day}"

    def offers(self) -> Offers:
        if self.table.match and self._day < self.today and not self.working:
            place = Place.NEXT if self._over else Place.MENU
            yield Offer(Kind.TODAY, "Today's deal", place, main=self._over), self._go_to
        if self._over and self._par:
            yield Offer(Kind.AGAIN, "Play it again, for fun"), self._play_again
            yield Offer(Kind.DEAL, "Play a past deal", Place.CONTROL, about="a date"), self._go_to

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
    def _for_fun(self) -> bool:
        """Whether this is a later try, which is not saved and counts for nothing."""
        return self.table.match is not None and not self.table.match.label

    @property
    def _from_archive(self) -> bool:
        return bool(self.entries.get(self._entry, {}).get("archive"))

    @property
    def _day(self) -> datetime.date:
        return datetime.date.fromisoformat(self.position.get("day") or str(self.today))

    @property
    def _entry(self) -> str:
        return daily_entry(self._day)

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
    def _dealing(self) -> bool:
        return self.table.match is None and self.table.working("hint")

    def _deal(self, decks: Decks) -> None:
        players, seed = self.against(("Expert", "expert")), self._day.toordinal()
        setup = Setup(players, rules=RULES, games=GAMES, afresh=True, decks=decks, seed=seed)
        if self._entry in self.entries:
            self.table.begin(Match(setup))
        else:
            self.begin(self._entry, setup)
        self._find_par()

    def _find_par(self) -> None:
        assert self.table.match
        if self._entry in self.entries and not self._for_fun:
            self._par = self.entries[self._entry]["par"]  # A later expert has another.
        elif not self._par and not self.table.working("hint"):
            decks = self.table.match.setup.decks
            self.work(partial(par_of, self._day, decks), self._set_par, _NO_PAR)

    def _set_par(self, par: list[int]) -> None:
        self._par = par
        self.after_move()

    def _play_again(self, act: Act) -> None:
        assert self.table.match
        self.table.begin(Match(self.table.match.setup))

    def _go_to(self, act: Act) -> None:
        """Today's deal, or that of the date given."""
        try:
            day = datetime.date.fromisoformat(act.value) if act.value else self.today
        except ValueError:
            raise Refused("give the date as YYYY-MM-DD") from None
        if day > self.today:
            raise Refused(f"there is no daily deal for {day} yet")
        other = Daily(self.table, self.player, {})
        self.table.clear()
        self.table.set_guide(other)
        other.remember(day=str(day))
        other.welcome(self.date)
