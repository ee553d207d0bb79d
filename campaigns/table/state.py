"""What is in play in one campaign. It is immutable, so a command that fails to commit leaves no trace."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from campaigns.table.events import HelpPromised, Pleaded, Role, Terms
from checks.character import Character
from checks.check import Check
from checks.contest import ConflictKind, Move
from checks.opportunities import Option

MAIN_SCENE = "main"
CLOSED_ON_THE_TABLE = 3


@dataclass(frozen=True)
class Seat:
    id: str
    name: str
    role: Role
    removed: bool = False
    # Tokens hold `generation`, and seat links `claims` too. Raising one revokes them.
    generation: int = 0
    claims: int = 0
    vacant: bool = False

    @property
    def is_gm(self) -> bool:
        return self.role != "player"


@dataclass(frozen=True)
class Session:
    id: str
    name: str
    started_at: datetime
    first_seq: int
    ended_at: datetime | None = None
    last_seq: int | None = None


@dataclass(frozen=True)
class Scene:
    id: str
    name: str
    cast: tuple[str, ...] = ()


@dataclass(frozen=True)
class Request:
    id: str
    terms: Terms
    asked_at: datetime
    scene: str | None
    closed_at: datetime | None = None
    # Each character's check. A withdrawal gives the attempt back.
    answers: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Conflict:
    scene: str
    kind: ConflictKind
    request: str
    bases: dict[str, int] = field(default_factory=dict)
    round: int = 0
    turn: str | None = None
    # Whose turn has come this round.
    acted: tuple[str, ...] = ()
    moves: dict[str, Move] = field(default_factory=dict)


@dataclass(frozen=True)
class Table:
    id: str
    seq: int = 0
    name: str = ""
    entered_dice: bool = False
    invite_generation: int = 0
    screen_generation: int = 0
    screen_shared: bool = False
    seats: dict[str, Seat] = field(default_factory=dict)
    characters: dict[str, Character] = field(default_factory=dict)
    # Open, recent or awaited. Any other loads from its own stream.
    checks: dict[str, Check] = field(default_factory=dict)
    recent: tuple[str, ...] = ()
    pleas: dict[str, Pleaded] = field(default_factory=dict)
    promises: tuple[HelpPromised, ...] = ()
    options: dict[str, Option] = field(default_factory=dict)
    sessions: tuple[Session, ...] = ()
    scenes: dict[str, Scene] = field(default_factory=dict)
    requests: dict[str, Request] = field(default_factory=dict)
    # The latest, oldest first.
    closed: dict[str, Request] = field(default_factory=dict)
    conflicts: dict[str, Conflict] = field(default_factory=dict)

    @property
    def session(self) -> Session | None:
        return self.sessions[-1] if self.sessions and not self.sessions[-1].ended_at else None

    @property
    def owner(self) -> Seat:
        return next(seat for seat in self.seats.values() if seat.role == "owner")

    @property
    def seated(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if not seat.removed]

    @cached_property
    def held(self) -> dict[str | None, list[Character]]:
        """The characters in play, by the seat that controls them."""
        held: dict[str | None, list[Character]] = {}
        for character in self.characters.values():
            if not character.retired:
                held.setdefault(character.controller, []).append(character)
        return held

    @cached_property
    def unsettled(self) -> list[Check]:
        return [check for check in self.checks.values() if check.unsettled]

    @cached_property
    def posted(self) -> dict[str, Request]:
        """The requests that may have a card on the table, and so their answers in play."""
        return self.requests | dict(list(self.closed.items())[-CLOSED_ON_THE_TABLE:])

    def scenes_with(self, characters: Collection[str]) -> list[Scene]:
        """The open scenes that hold them all, newest first."""
        return [each for each in reversed(self.scenes.values()) if characters and {*characters} <= {*each.cast}]

    def conflict_with(self, character: str) -> Conflict | None:
        return next((conflict for conflict in self.conflicts.values() if character in conflict.bases), None)

    def cast(self, scene: str) -> list[Character]:
        ids = self.characters if scene == MAIN_SCENE else self.scenes[scene].cast
        return [character for id in ids if not (character := self.characters[id]).retired]

    def conflict_of(self, request: str | None) -> Conflict | None:
        return next((conflict for conflict in self.conflicts.values() if conflict.request == request), None)
