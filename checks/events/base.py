"""What every event has: who did it, when, and who may see it."""

from datetime import UTC, datetime
from typing import NamedTuple

from checks.values import Value

FORMAT = 1
_UNSTAMPED = datetime.fromtimestamp(0, UTC)


class Audience(NamedTuple):
    """A viewer must meet every condition that is set. With none, it is the whole table."""

    gms: bool = False
    check: str | None = None
    tn: bool = False
    sheet: str | None = None


class Event(Value):
    v: int = FORMAT
    type: str
    at: datetime = _UNSTAMPED
    seat: str | None = None
    check: str | None = None

    @property
    def audience(self) -> Audience:
        return Audience()


class CheckEvent(Event):
    """Part of a check's stream. It holds no value from a sheet."""

    check: str

    @property
    def audience(self) -> Audience:
        return Audience(check=self.check)


class TnEvent(CheckEvent):
    """Holds the TN, or would give it away."""

    @property
    def audience(self) -> Audience:
        return Audience(check=self.check, tn=True)


class SheetEvent(Event):
    """Part of a character's stream. `cause` is the check behind it, if there is one."""

    character: str
    cause: str | None = None

    @property
    def audience(self) -> Audience:
        return Audience(check=self.cause, sheet=self.character)
