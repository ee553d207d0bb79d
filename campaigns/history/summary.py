"""What history keeps of a check, and how events change it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

from campaigns.log.chain import Entry, Head
from campaigns.table.events import SessionEnded
from campaigns.table.viewer import Viewer
from checks import evolve as checks
from checks.check import Check
from checks.dice import Face
from checks.events import check as ev
from checks.events.base import Event
from checks.events.character import CharacterCreated, CharacterHanded
from checks.sheet import TRAIT_REROLLS

Outcome = Literal["success", "failure", "open", "withdrawn"]
Flag = Literal["abandoned", "withdrawn", "corrected", "repeat", "entered_effect", "entered_dice", "by_proxy"]

FLAGS: dict[Flag, str] = {
    "abandoned": "Abandoned",
    "withdrawn": "Withdrawn",
    "corrected": "Corrected",
    "repeat": "Repeat after a failure",
    "entered_effect": "Effect entered by hand",
    "entered_dice": "Dice entered by hand",
    "by_proxy": "GM acted for a player",
}
# The steps that are the roller's to take.
_PLAYING = (ev.Declared, ev.Drawn, ev.Kept, ev.Added, ev.Altered, ev.Canceled, ev.Reserved, ev.Spent, ev.Resolved)


@dataclass(frozen=True)
class Summary:
    number: int
    check: Check
    # Its last event, leaving out those that share it, so that sharing a result does not change its hash.
    head: Head
    seats: tuple[str, ...] = ()
    # Every face that the server drew, rerolled ones too.
    drawn: tuple[Face, ...] = ()
    # Flags that the check alone does not show. A secret one is owed to a private check of the same character.
    marks: tuple[Flag, ...] = ()
    secret_marks: tuple[Flag, ...] = ()

    @property
    def outcome(self) -> Outcome | None:
        """None for a check that was resolved with no TN."""
        check = self.check
        if check.withdrawn:
            return "withdrawn"
        if not check.resolved:
            return "open"
        success = (check.corrected or check.resolved).success
        return None if success is None else "success" if success else "failure"

    def flags(self, secret: bool) -> list[Flag]:
        check, marks = self.check, self.marks + self.secret_marks * secret
        raised: dict[Flag, object] = {
            "abandoned": "abandoned" in marks and check.is_open,
            "withdrawn": check.withdrawn,
            "corrected": check.corrected,
            "entered_effect": _has_entered_effect(check),
            "entered_dice": check.by_hand,
        }
        return [flag for flag in FLAGS if raised.get(flag, flag in marks)]

    def flags_for(self, viewer: Viewer) -> list[Flag]:
        return self.flags(secret=viewer.acts_for(viewer.table.characters[self.check.character]))

    def marked(self, flag: Flag, secret: bool = False) -> "Summary":
        if secret:
            return replace(self, secret_marks=_with(self.secret_marks, flag))
        return replace(self, marks=_with(self.marks, flag))


def _with(flags: tuple[Flag, ...], flag: Flag) -> tuple[Flag, ...]:
    return flags if flag in flags else (*flags, flag)


def _has_entered_effect(check: Check) -> bool:
    """One that rests on someone's word, where traits and spends follow from the rules."""
    by_the_rules = {*TRAIT_REROLLS, *(used.source for used in check.abilities)}
    named = any(used.origin == "named" for used in check.abilities)
    return named or any(touch.source not in by_the_rules for touch in check.touches)


@dataclass
class Memory:
    """What the fold carries from one stretch of the log to the next."""

    checks: int = 0
    controllers: dict[str, str | None] = field(default_factory=dict)
    # Each character's last check, and the last that was declared in the open.
    last: dict[str, str] = field(default_factory=dict)
    last_public: dict[str, str] = field(default_factory=dict)
    # The roller of each open check.
    unfinished: dict[str, str] = field(default_factory=dict)

    def needed_for(self, events: Iterable[Event]) -> set[str]:
        """The earlier checks that folding these events may look at."""
        needed: set[str | None] = set()
        for event in events:
            needed.add(event.audience.check)
            if isinstance(event, ev.Declared):
                roller = event.character
                needed |= {self.last.get(roller), self.last_public.get(roller), *self.open_checks_of(roller)}
            elif isinstance(event, SessionEnded):
                needed |= set(self.unfinished)
        return {id for id in needed if id}

    def open_checks_of(self, character: str) -> list[str]:
        return [id for id, roller in self.unfinished.items() if roller == character]


@dataclass
class Fold:
    memory: Memory
    summaries: dict[str, Summary]

    def take(self, entry: Entry) -> None:
        event = entry.event
        if isinstance(event, CharacterCreated | CharacterHanded):
            self.memory.controllers[event.character] = event.controller
        elif isinstance(event, SessionEnded):
            self._abandon(id for id in self.memory.unfinished if self.summaries[id].check.declared.session)
        elif isinstance(event, ev.Declared):
            self.summaries[event.check] = self._noting(self._begin(event, entry.head), event)
        elif id := event.audience.check:
            summary = self.summaries[id]
            head = entry.head if event.check and not isinstance(event, ev.Shared) else summary.head
            summary = replace(summary, check=checks.evolve(summary.check, event), head=head)
            self.summaries[id] = self._noting(summary, event)
            if not summary.check.is_open:
                self.memory.unfinished.pop(id, None)

    def _begin(self, declared: ev.Declared, head: Head) -> Summary:
        memory, roller = self.memory, declared.character
        summary = Summary(memory.checks, checks.begin(declared), head)
        for last, secret in ((memory.last, True), (memory.last_public, False)):
            if roller in last and _repeats(declared, self.summaries[last[roller]]):
                summary = summary.marked("repeat", secret)
        self._abandon(memory.open_checks_of(roller), secret=declared.private)
        memory.checks += 1
        memory.unfinished[declared.check] = roller
        memory.last[roller] = declared.check
        if not declared.private:
            memory.last_public[roller] = declared.check
        return summary

    def _abandon(self, ids: Iterable[str], secret: bool = False) -> None:
        for id in ids:
            self.summaries[id] = self.summaries[id].marked("abandoned", secret)

    def _noting(self, summary: Summary, event: Event) -> Summary:
        if isinstance(event, ev.Drawn) and not event.by_hand:
            summary = replace(summary, drawn=(*summary.drawn, *(die.face for die in event.dice)))
        if isinstance(event, _PLAYING):
            if event.seat and event.seat not in summary.seats:
                summary = replace(summary, seats=(*summary.seats, event.seat))
            acting = summary.check.character
        elif isinstance(event, ev.Assisted) and not event.promised:
            acting = event.character
        else:
            return summary
        return summary if self.memory.controllers[acting] in (None, event.seat) else summary.marked("by_proxy")


def _repeats(declared: ev.Declared, previous: Summary) -> bool:
    before = previous.check.declared
    same = (declared.skill, declared.session) == (before.skill, before.session)
    return same and previous.outcome == "failure" and declared.request is None
