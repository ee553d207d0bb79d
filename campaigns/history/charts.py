"""The numbers behind the charts, counted a few checks at a time so that memory stays flat."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from campaigns.history import fairness
from campaigns.history.summary import Summary
from campaigns.log.chain import Entry
from campaigns.log.pace import giving_way
from campaigns.table.seen.odds import may_ask
from campaigns.table.viewer import Viewer
from checks import forecast, odds
from checks.dice import FACES, Face, Kind
from checks.events.character import Tracked

BANDS = 5
# A line of strife has at most this many points, however long the log.
POINTS = 60


@dataclass
class Luck:
    """What some checks came to, beside what the odds predicted."""

    label: str = ""
    checks: int = 0
    passed: int = 0
    predicted_passed: float = 0
    successes: int = 0
    predicted_successes: float = 0

    def add(self, passed: bool, chance: float, successes: int, expected: float) -> None:
        self.checks += 1
        self.passed += passed
        self.predicted_passed += chance
        self.successes += successes
        self.predicted_successes += expected


@dataclass
class Point:
    """The changes in one stretch of play. `place` runs from 0 to 1, and the rest is as the last change left it."""

    place: float
    at: datetime
    peak: int
    strife: int
    composure: int


@dataclass
class Strife:
    character: str
    name: str
    before: int
    gained: int = 0
    times_compromised: int = 0
    points: list[Point] = field(default_factory=list)

    def add(self, place: float, change: Tracked) -> None:
        after = change.after
        self.gained += max(0, change.strife)
        self.times_compromised += after.strife - change.strife <= after.composure < after.strife
        peak = after.strife
        if self.points and self.points[-1].place == place:
            peak = max(peak, self.points.pop().peak)
        self.points.append(Point(place, change.at, peak, after.strife, after.composure))


@dataclass(frozen=True, slots=True)
class Assists:
    helper: str
    helper_name: str
    roller: str
    roller_name: str
    checks: int


@dataclass(frozen=True, slots=True)
class Faces:
    kind: Kind
    counts: dict[Face, int]
    expected: float
    p_value: float | None
    verdict: str


@dataclass(frozen=True, slots=True)
class Charts:
    luck: Luck
    luck_by_odds: list[Luck]
    luck_by_session: list[Luck]
    # Resolved checks that have no odds, or none that this seat may see.
    without_odds: int
    strife: list[Strife]
    # Where each session begins along the lines of strife.
    session_places: list[float]
    assists: list[Assists]
    faces: list[Faces]


class Count:
    def __init__(self, character: str | None, seqs: range) -> None:
        self._character, self._seqs = character, seqs
        self._luck, self._without_odds = Luck("All checks"), 0
        self._by_odds = [Luck(f"{band / BANDS:.0%} to {(band + 1) / BANDS:.0%}") for band in range(BANDS)]
        self._by_session: defaultdict[str | None, Luck] = defaultdict(Luck)
        self._strife: dict[str, Strife] = {}
        self._assists: Counter[tuple[str, str]] = Counter()
        self._faces: Counter[Face] = Counter()

    def take_checks(self, viewer: Viewer, summaries: Iterable[Summary]) -> None:
        for summary in giving_way(summaries):
            check = summary.check
            if check.rolled and not check.withdrawn:
                pairs = ((helper.character, check.character) for helper in check.helpers)
                self._assists.update(pair for pair in pairs if self._character in (None, *pair))
            if self._character in (None, check.character):
                self._faces.update(summary.drawn)
                if check.resolved and not check.withdrawn:
                    self._take_luck(viewer, summary, check.resolved.successes)

    def _take_luck(self, viewer: Viewer, summary: Summary, successes: int) -> None:
        question = forecast.as_rolled(summary.check) if may_ask(viewer, summary.check) else None
        if question is None or (chance := odds.chance(question)) is None:
            self._without_odds += 1
            return
        expected = odds.expected_successes(question._replace(tn=0)) or 0
        band = self._by_odds[min(int(chance * BANDS), BANDS - 1)]
        for luck in (self._luck, band, self._by_session[summary.check.declared.session]):
            luck.add(summary.outcome == "success", chance, successes, expected)

    def take_changes(self, viewer: Viewer, entries: Iterable[Entry]) -> None:
        for entry in giving_way(entries):
            if isinstance(change := entry.event, Tracked) and change.strife:
                id = change.character
                if id not in self._strife:
                    self._strife[id] = Strife(id, viewer.name_of(id), change.after.strife - change.strife)
                self._strife[id].add(self._place(entry.seq), change)

    def _place(self, seq: int) -> float:
        return ((seq - self._seqs.start) * POINTS // len(self._seqs) + 0.5) / POINTS

    def charts(self, viewer: Viewer) -> Charts:
        sessions = viewer.table.sessions

        for id, luck in self._by_session.items():
            luck.label = viewer.session(id).name if id else "Outside any session"
        return Charts(
            luck=self._luck,
            luck_by_odds=[luck for luck in self._by_odds if luck.checks],
            luck_by_session=list(self._by_session.values()),
            without_odds=self._without_odds,
            strife=sorted(self._strife.values(), key=lambda line: -line.gained),
            session_places=sorted({self._place(each.first_seq) for each in sessions if each.first_seq in self._seqs}),
            assists=[
                Assists(helper, viewer.name_of(helper), roller, viewer.name_of(roller), checks)
                for (helper, roller), checks in self._assists.most_common()
            ],
            faces=[self._faces_of(kind) for kind in FACES],
        )

    def _faces_of(self, kind: Kind) -> Faces:
        counts = {face: self._faces[face] for face in FACES[kind]}
        seen = list(counts.values())
        return Faces(kind, counts, sum(seen) / len(seen), fairness.as_uneven(seen), fairness.sentence(seen))
