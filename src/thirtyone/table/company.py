"""Who has the table open, and so who is the host."""

from operator import attrgetter

from .seating import MOST_SEATS, Member, Seating
from .viewer import Viewer


class Company:
    def __init__(self, seating: Seating, grace: float) -> None:
        self.seating = seating
        self.viewers: list[Viewer] = []
        self._grace = grace
        self._expected: dict[str | None, float] = {}
        """By key: until when a page that has closed counts as coming back."""

    def arrive(self, viewer: Viewer, now: float) -> None:
        if not self.viewers:  # After a restart, everyone's page is on its way back.
            keys = [member.key for member in self.seating.members if member.key]
            self._expected = dict.fromkeys(keys, now + self._grace) | self._expected
        self.viewers.append(viewer)

    def depart(self, viewer: Viewer, now: float) -> None:
        self.viewers.remove(viewer)
        if self.member(viewer):
            self._expected[viewer.key] = now + self._grace

    def member(self, viewer: Viewer) -> Member | None:
        if key := viewer.key:
            for member in self.seating.members:
                if member.key == key:
                    return member
        return None

    def connected(self, member: Member) -> bool:
        for viewer in self.viewers:
            if viewer.keyboard or (viewer.key and viewer.key == member.key):
                return True
        return False

    @property
    def players(self) -> list[Viewer]:
        """The viewers that do more than watch."""
        return [viewer for viewer in self.viewers if viewer.keyboard or self.member(viewer)]

    @property
    def attended(self) -> bool:
        return any(viewer.keyboard or self.member(viewer) for viewer in self.viewers)

    def host(self, now: float) -> Member | None:
        """The first to have come of those who are here. One who returns has the role again."""
        for member in sorted(self.seating.members, key=attrgetter("stand_in")):
            if member.key and (self.connected(member) or now < self._expected.get(member.key, now)):
                return member
        return None

    def host_changes(self, now: float) -> float | None:
        host = self.host(now)
        return self._expected[host.key] if host and not self.connected(host) else None

    @property
    def to_deal_in(self) -> list[Member]:
        """Those who would play if a match began now."""
        willing = [member for member in self.seating.members if not member.sits_out]
        return [member for member in willing if member.level or self.connected(member)][:MOST_SEATS]
