"""Events about the table itself, and the reading of any event's body."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import AwareDatetime, Field

import checks.events.character
import checks.events.check  # noqa: F401
from checks.contest import ConflictKind, Move
from checks.events.base import Audience, CheckEvent, Event, SheetEvent
from checks.opportunities import Option
from checks.skills import Ring, Skill
from checks.values import Count, Id, Line, Name, Value, one_of

Role = Literal["owner", "gm", "player"]


class GmEvent(Event):
    """May name an NPC that players do not know, or hold a hidden TN. Views show players their part."""

    @property
    def audience(self) -> Audience:
        return Audience(gms=True)


class CampaignSet(Event):
    type: Literal["campaign_set"] = "campaign_set"
    name: str
    entered_dice: bool


class InviteReplaced(Event):
    """`step` is how far the generation of its links rises, here as for the screen and a seat."""

    type: Literal["invite_replaced"] = "invite_replaced"
    step: int = 1


class ScreenShared(Event):
    """Opens or revokes the shared screen's link. Either way, earlier links stop working."""

    type: Literal["screen_shared"] = "screen_shared"
    shared: bool
    step: int = 1


class SeatTaken(Event):
    type: Literal["seat_taken"] = "seat_taken"
    subject: str
    name: str
    role: Role


class SeatEvent(Event):
    """`subject` is the seat that it is about, where `seat` is the one that acted."""

    subject: str


class SeatRenamed(SeatEvent):
    type: Literal["seat_renamed"] = "seat_renamed"
    name: str


class RoleSet(SeatEvent):
    type: Literal["role_set"] = "role_set"
    role: Role


class SeatRemoved(SeatEvent):
    type: Literal["seat_removed"] = "seat_removed"


class SeatReissued(SeatEvent):
    """Every device loses the seat, until its new link is opened."""

    type: Literal["seat_reissued"] = "seat_reissued"
    step: int = 1


class SeatClaimed(SeatEvent):
    """A seat's link was opened, which uses it up."""

    type: Literal["seat_claimed"] = "seat_claimed"


class SessionStarted(Event):
    type: Literal["session_started"] = "session_started"
    session: str
    name: str


class SessionEnded(Event):
    type: Literal["session_ended"] = "session_ended"


class SceneOpened(Event):
    type: Literal["scene_opened"] = "scene_opened"
    scene: str
    name: str


class CastSet(GmEvent):
    type: Literal["cast_set"] = "cast_set"
    scene: str
    cast: tuple[str, ...]


class SceneEnded(Event):
    type: Literal["scene_ended"] = "scene_ended"
    scene: str


class AskedTrait(Value):
    character: Id
    trait: Name


class Terms(Value):
    """What a GM asks for. With no `skills`, any will do. `ring_tns` overrides `tn` for its rings."""

    characters: Annotated[tuple[Id, ...], Field(max_length=200)] = ()
    prompt: Line = ""
    skills: Annotated[tuple[Skill, ...], Field(max_length=24)] = ()
    tn: Count | None = None
    ring_tns: dict[Ring, Count] = {}
    hidden_tn: bool = False
    private: bool = False
    traits: Annotated[tuple[AskedTrait, ...], Field(max_length=200)] = ()
    deadline: AwareDatetime | None = None
    resists: Id | None = None

    def tn_for(self, ring: Ring) -> int | None:
        return self.ring_tns.get(ring, self.tn)


class Requested(GmEvent):
    type: Literal["requested"] = "requested"
    request: str
    terms: Terms


class RequestRevealed(Event):
    type: Literal["request_revealed"] = "request_revealed"
    request: str


class RequestClosed(Event):
    type: Literal["request_closed"] = "request_closed"
    request: str


class ConflictStarted(Event):
    """`request` is the call for initiative."""

    type: Literal["conflict_started"] = "conflict_started"
    scene: str
    kind: ConflictKind
    request: str


class CombatantSet(GmEvent):
    """`base` is their initiative before the roll. With none, they leave the conflict."""

    type: Literal["combatant_set"] = "combatant_set"
    scene: str
    character: str
    base: int | None
    move: Move | None = None


class TurnPassed(GmEvent):
    type: Literal["turn_passed"] = "turn_passed"
    scene: str
    round: int
    character: str


class ConflictEnded(Event):
    type: Literal["conflict_ended"] = "conflict_ended"
    scene: str


class OptionAdded(Event):
    type: Literal["option_added"] = "option_added"
    option: Option


class OptionRemoved(Event):
    type: Literal["option_removed"] = "option_removed"
    option: str


class HelpPromised(SheetEvent):
    """`character` will assist the next check of `roller`. With `promised` false, it is taken back or used."""

    type: Literal["help_promised"] = "help_promised"
    roller: str
    promised: bool = True
    willing: bool = False


class Pleaded(CheckEvent):
    """A player asks a GM to withdraw a mistaken roll."""

    type: Literal["pleaded"] = "pleaded"
    reason: str


class PleaDeclined(CheckEvent):
    type: Literal["plea_declined"] = "plea_declined"


def _kinds(base: type[Event]) -> Iterator[type[Event]]:
    for kind in base.__subclasses__():
        if not kind.model_fields["type"].is_required():
            yield kind
        yield from _kinds(kind)


EVENTS = tuple(_kinds(Event))
_ANY_EVENT = one_of(EVENTS)


def read_body(body: str) -> Event:
    """Format 1 is the only one so far. A later one upgrades older bodies here."""
    return _ANY_EVENT.validate_json(body)
