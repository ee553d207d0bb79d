"""Who may see what. Every way out of the server asks here."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from campaigns.table.state import Request, Seat, Session, Table
from checks.character import Character
from checks.check import Check
from checks.events.base import Audience
from checks.refusals import NotFound, Unauthenticated


@dataclass(frozen=True, slots=True)
class Identity:
    """What a token proves. With no seat, it is the shared screen's."""

    seat: str | None
    generation: int

    def holds_at(self, table: Table) -> bool:
        if self.seat is None:
            return table.screen_shared and table.screen_generation == self.generation
        seat = table.seats.get(self.seat)
        return seat is not None and not seat.removed and seat.generation == self.generation


@dataclass(frozen=True)
class Viewer:
    """A seat at the table as it stands now. With no seat, a spectator, who sees what every player may see."""

    table: Table
    seat: Seat | None = None
    # Checks that are no longer in play, loaded for the question at hand.
    recalled: Mapping[str, Check] = field(default_factory=dict)

    @classmethod
    def of(cls, table: Table, identity: Identity, recalled: Mapping[str, Check] | None = None) -> "Viewer":
        if not identity.holds_at(table):
            raise Unauthenticated("This device no longer has a place at the table. Ask a GM for a new link.")
        return cls(table, table.seats[identity.seat] if identity.seat else None, recalled or {})

    @cached_property
    def is_gm(self) -> bool:
        return self.seat is not None and self.seat.is_gm

    @property
    def own(self) -> list[Character]:
        return self.table.held.get(self.seat.id, []) if self.seat else []

    def controls(self, character: Character) -> bool:
        return self.seat is not None and character.controller == self.seat.id

    def acts_for(self, character: Character) -> bool:
        return self.is_gm or self.controls(character)

    def plays(self, character: Character) -> bool:
        """It is theirs to play: their own, or for a GM, one that no seat holds."""
        return self.controls(character) or (self.is_gm and character.controller is None)

    def knows(self, character: Character) -> bool:
        return character.shown or self.acts_for(character)

    def sees_sheet(self, character: Character) -> bool:
        return (character.kind == "pc" and not character.closed) or self.acts_for(character)

    def sees_check(self, check: Check) -> bool:
        return not check.private or self.acts_for(self.table.characters[check.character])

    def sees_tn(self, check: Check) -> bool:
        return self.is_gm or (not check.tn_hidden and self.sees_check(check))

    def asked(self, request: Request) -> Iterator[Character]:
        """Those whom the viewer may know to be asked."""
        characters = (self.table.characters[id] for id in request.terms.characters)
        return filter(self.acts_for if request.terms.private else self.knows, characters)

    def sees_request(self, request: Request) -> bool:
        return self.is_gm or any(self.asked(request))

    def sees(self, audience: Audience) -> bool:
        if self.is_gm:
            return True
        if audience.gms or (audience.sheet and not self.sees_sheet(self.table.characters[audience.sheet])):
            return False
        if audience.check is None:
            return True
        check = self.table.checks.get(audience.check) or self.recalled[audience.check]
        return self.sees_tn(check) if audience.tn else self.sees_check(check)

    def name_of(self, character: str) -> str:
        found = self.table.characters[character]
        return found.name if self.knows(found) else "Someone"

    # What is hidden is refused in the same words as what is not there.

    def character(self, id: str) -> Character:
        character = self.table.characters.get(id)
        if character is None or not self.knows(character):
            raise NotFound("There is no such character at this table.")
        return character

    def check(self, id: str) -> Check:
        check = self.table.checks.get(id) or self.recalled.get(id)
        if check is None or not self.sees_check(check):
            raise NotFound("There is no such check at this table.")
        return check

    def request(self, id: str, or_closed: bool = False) -> Request:
        request = self.table.requests.get(id) or (self.table.closed.get(id) if or_closed else None)
        if request is None or not self.sees_request(request):
            raise NotFound("There is no such request. It may have been closed.")
        return request

    def session(self, id: str) -> Session:
        session = next((each for each in reversed(self.table.sessions) if each.id == id), None)
        if session is None:
            raise NotFound("There is no such session in this campaign.")
        return session


class Stranger(Viewer):
    """Someone outside the campaign, who is shown one check: a spectator, less every sheet."""

    def sees_sheet(self, character: Character) -> bool:
        return False
