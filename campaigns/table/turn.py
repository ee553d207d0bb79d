"""One command in the making."""

from collections.abc import Mapping
from datetime import datetime

from campaigns.table.evolve import evolve
from campaigns.table.state import Table
from campaigns.table.viewer import Viewer
from checks import evolve as checks
from checks.character import Character
from checks.check import Check
from checks.events.base import Event
from checks.events.check import Declared
from checks.opportunities import LISTED, Option
from checks.play import Chance

Reply = dict[str, str | int | list[str]]


class Turn:
    """Collects events, and the table that they lead to. Nothing is real until the caller commits them."""

    def __init__(self, viewer: Viewer, at: datetime, chance: Chance) -> None:
        self.viewer = viewer
        self.table: Table = viewer.table
        self.at = at
        self.chance = chance
        self.events: list[Event] = []
        self.reply: Reply = {}
        self.subject: Check | None = None

    def record(self, event: Event) -> None:
        seat = self.viewer.seat
        event = event.model_copy(update={"at": self.at, "seat": seat.id if seat else None})
        self.events.append(event)
        self.table = evolve(self.table, event)
        if isinstance(event, Declared):
            self.subject = self.table.checks[event.check]
        elif self.subject and event.audience.check == self.subject.id:
            self.subject = self.table.checks.get(self.subject.id) or checks.evolve(self.subject, event)

    @property
    def check(self) -> Check:
        assert self.subject
        return self.subject

    @property
    def roller(self) -> Character:
        return self.table.characters[self.check.character]

    @property
    def characters(self) -> Mapping[str, Character]:
        return self.table.characters

    @property
    def checks(self) -> Mapping[str, Check]:
        return self.table.checks

    @property
    def options(self) -> Mapping[str, Option]:
        return LISTED | self.table.options

    @property
    def entered_dice(self) -> bool:
        return self.table.entered_dice

    @property
    def by_gm(self) -> bool:
        return self.viewer.is_gm

    @property
    def by_roller(self) -> bool:
        return self.viewer.plays(self.roller)
