"""A game session in brief: its checks, and what it did to each character."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from campaigns.history.rows import Row
from campaigns.log.chain import Entry
from campaigns.table.seen import ledger
from campaigns.table.state import Session
from campaigns.table.viewer import Viewer
from checks.abilities import TRACKERS
from checks.events import character as ev
from checks.events.base import SheetEvent
from checks.wording import natural

# Well above an evening's play. History and its CSV have the rest.
MOST_CHECKS = 300
MOST_NOTES = 20
_NOTED = (ev.ConditionSet, ev.Unmasked, ev.SheetEdited, ev.CharacterRetired)


@dataclass
class Changes:
    """One character's. `gained` and `lost` are by tracker, and `after` is where the last change left them."""

    character: str
    name: str
    gained: Counter[str] = field(default_factory=Counter)
    lost: Counter[str] = field(default_factory=Counter)
    after: ev.Standing | None = None
    notes: list[str] = field(default_factory=list)

    def take(self, viewer: Viewer, entry: Entry) -> None:
        event = entry.event
        if isinstance(event, ev.Tracked):
            self.after = event.after
            for tracker in TRACKERS:
                if amount := getattr(event, tracker):
                    (self.gained if amount > 0 else self.lost)[tracker] += abs(amount)
        elif isinstance(event, _NOTED) and (line := ledger.line(viewer, entry.seq, event)):
            self.notes = [*self.notes, line.text][-MOST_NOTES:]

    @property
    def text(self) -> str:
        return ". ".join(filter(None, ("; ".join(self._trackers()), *self.notes)))

    def _trackers(self) -> Iterator[str]:
        for tracker, name in (("strife", "strife"), ("fatigue", "fatigue"), ("void_points", "Void")):
            amounts = (("+", self.gained[tracker]), ("−", self.lost[tracker]))
            if moves := " ".join(f"{sign}{amount}" for sign, amount in amounts if amount):
                yield f"{name} {moves}, to {getattr(self.after, tracker)}"


@dataclass
class Recap:
    session: Session
    # Oldest first. `total` may be more.
    checks: list[Row]
    total: int
    changes: list[Changes]


class Reckoning:
    def __init__(self) -> None:
        self._changes: dict[str, Changes] = {}

    def take(self, viewer: Viewer, entries: Iterable[Entry]) -> None:
        for entry in entries:
            if isinstance(event := entry.event, SheetEvent):
                if (id := event.character) not in self._changes:
                    self._changes[id] = Changes(id, viewer.name_of(id))
                self._changes[id].take(viewer, entry)

    @property
    def changes(self) -> list[Changes]:
        return sorted((each for each in self._changes.values() if each.text), key=lambda each: natural(each.name))
