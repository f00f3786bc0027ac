"""The ladder: short matches against ever harder opponents, each opened by winning the last."""

from collections.abc import Iterator, Sequence
from functools import partial

from thirtyone.engine import Setup
from thirtyone.table import Act, Offer
from thirtyone.table.course import Course
from thirtyone.words.narration import chips, count
from thirtyone.words.progress import rung_feat

from .practice import YOU, Practice
from .rungs import RUNGS, Rung

NUMBERS = range(1, len(RUNGS) + 1)


class Ladder(Practice):
    _number = 1
    """The rung that is being played."""

    @property
    def reviews(self) -> bool:
        return True

    @property
    def deals_on(self) -> bool:
        return self.course is not None and not _decided(self.course)

    def kept_matches(self) -> list[str]:
        return [rung_feat(number) for number in NUMBERS]

    def open(self) -> None:
        for number in NUMBERS:  # A page that comes back finds its match as it was.
            entry = self.matches.get(rung_feat(number))
            if entry and entry.id == self.table.seating.match_id:
                self._number = number
                self.table.sit_down(entry)

    def says(self) -> Sequence[str]:
        course, rung = self.course, RUNGS[self._number - 1]
        if course is None:
            won = sum(rung_feat(number) in self.feats for number in NUMBERS)
            locked = [each.name for each in RUNGS[self._highest :]]
            ahead = [f"Still to open: {', '.join(locked)}."] * bool(locked)
            return [f"{self.player} has won {won} of {len(RUNGS)} rungs.", *ahead] * self.opened
        if not _decided(course):
            return [f"Rung {self._number}, {rung.name}. {rung.plays}"]
        if YOU not in course.match.winners:
            return [f"Not this time. {rung.beaten_by}"]
        if self._number == len(RUNGS):
            return ["You have climbed the whole ladder!"]
        return [f"You have beaten {rung.name}, and {RUNGS[self._number].name} is open."]

    def offers(self) -> Iterator[Offer]:
        course = self.course
        if course is None:
            for number in NUMBERS[: self._highest * self.opened]:
                state = (
                    " (go on)"
                    if self._unfinished(number)
                    else " (won)" * (rung_feat(number) in self.feats)
                )
                label = f"{number}. {RUNGS[number - 1].name}{state}"
                yield self._offer(number, label, main=number == self._highest)
            return
        if _decided(course):
            climbs = YOU in course.match.winners and self._number < len(RUNGS)
            label = f"On to {RUNGS[self._number].name}" if climbs else "Play it again"
            yield self._offer(self._number + climbs, label, main=True)
        if course.to_move is None:
            yield Offer("ladder", "Back to the ladder", lambda _: self.table.end())

    def follow(self) -> None:
        if self.course and YOU in self.course.match.winners:
            self.achieve(rung_feat(self._number))

    @property
    def _highest(self) -> int:
        """The last rung that is open."""
        return next(
            (number for number in NUMBERS if rung_feat(number) not in self.feats), len(RUNGS)
        )

    def _unfinished(self, number: int) -> bool:
        entry = self.matches.get(rung_feat(number))
        return entry is not None and not _decided(entry.course)

    def _offer(self, number: int, label: str, *, main: bool) -> Offer:
        rung, play = RUNGS[number - 1], partial(self._play, number)
        about = f"{rung.plays} {_terms(rung)}"
        return Offer("rung", label, play, target=str(number), about=about, main=main)

    def _play(self, number: int, act: Act) -> None:
        self._number, rung, feat = number, RUNGS[number - 1], rung_feat(number)
        if self._unfinished(number):
            self.table.sit_down(self.matches[feat])
        else:
            setup = Setup.on(rung.terms, self.against(*rung.rivals))
            self.matches[feat] = self.table.begin(setup, self.label(feat))


def _decided(course: Course) -> bool:
    """The computers do not play on without the player."""
    return course.over or not course.match.chips[YOU]


def _terms(rung: Rung) -> str:
    terms = rung.terms
    if terms.games:
        betting = "No betting. " * (terms.rules.betting == "none")
        return f"{betting}Most money after {count(terms.games, 'game')} wins."
    return f"{chips(terms.starting_chips, terms.rules)} each."
