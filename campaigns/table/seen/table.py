"""Everything in play, as one viewer may see it."""

from dataclasses import dataclass

from campaigns.table.events import Role
from campaigns.table.seen import character as seen_character
from campaigns.table.seen import check as seen_check
from campaigns.table.seen import conflict as seen_conflict
from campaigns.table.seen import request as seen_request
from campaigns.table.seen.waiting import Waiting, waiting
from campaigns.table.state import Scene, Session
from campaigns.table.viewer import Viewer
from checks.events.base import Audience
from checks.opportunities import LISTED, Option


@dataclass(frozen=True, slots=True)
class SeenSeat:
    id: str
    name: str
    role: Role
    vacant: bool


@dataclass(frozen=True, slots=True)
class Promise:
    character: str
    roller: str


@dataclass(frozen=True, slots=True)
class SeenTable:
    id: str
    seq: int
    name: str
    entered_dice: bool
    seat: str | None
    seats: list[SeenSeat]
    characters: list[seen_character.SeenCharacter | seen_character.Glimpse]
    checks: list[seen_check.SeenCheck]
    sessions: tuple[Session, ...]
    scenes: list[Scene]
    requests: list[seen_request.SeenRequest]
    # The ids of those that can still be read, newest first.
    closed_requests: list[str]
    conflicts: list[seen_conflict.SeenConflict]
    promises: list[Promise]
    options: list[Option]
    waiting: list[Waiting]


def table(viewer: Viewer) -> SeenTable:
    table = viewer.table
    requests = [each for each in table.requests.values() if viewer.sees_request(each)]
    conflicts = {each.request: each for each in table.conflicts.values()}
    return SeenTable(
        id=table.id,
        seq=table.seq,
        name=table.name,
        entered_dice=table.entered_dice,
        seat=viewer.seat.id if viewer.seat else None,
        seats=[SeenSeat(seat.id, seat.name, seat.role, seat.vacant) for seat in table.seated],
        characters=[seen_character.character(viewer, each) for each in table.characters.values() if viewer.knows(each)],
        checks=[seen_check.check(viewer, check) for check in table.checks.values() if viewer.sees_check(check)],
        sessions=table.sessions,
        scenes=scenes(viewer),
        requests=[seen_request.request(viewer, each) for each in requests if each.id not in conflicts],
        closed_requests=[each.id for each in reversed(table.closed.values()) if viewer.sees_request(each)],
        conflicts=[seen_conflict.conflict(viewer, conflicts[each.id]) for each in requests if each.id in conflicts],
        promises=promises(viewer),
        options=[*LISTED.values(), *table.options.values()],
        waiting=waiting(viewer),
    )


def scenes(viewer: Viewer) -> list[Scene]:
    characters = viewer.table.characters
    return [
        Scene(scene.id, scene.name, tuple(id for id in scene.cast if viewer.knows(characters[id])))
        for scene in viewer.table.scenes.values()
    ]


def promises(viewer: Viewer) -> list[Promise]:
    table = viewer.table
    return [
        Promise(each.character, each.roller)
        for each in table.promises
        if viewer.sees(Audience(sheet=each.character)) and viewer.knows(table.characters[each.roller])
    ]
