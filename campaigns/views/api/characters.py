"""Reading and importing characters."""

import uuid
from dataclasses import dataclass

from django.http import HttpResponse
from ninja import File, Form, Query, Router, UploadedFile

from campaigns.table import commands
from campaigns.table.seen.character import Glimpse, SeenCharacter
from campaigns.table.seen.ledger import Line
from campaigns.views import answers, uploads
from campaigns.views.api.base import SeatRequest, SeatToken, reply
from campaigns.views.odds import Plan, ring_odds
from checks.commands import Command
from checks.skills import Ring
from checks.values import Id

router = Router(tags=["characters"], auth=SeatToken())


@dataclass
class ImportedCharacter:
    character: str
    left_out: list[str]


@dataclass
class Changes:
    changes: list[Line]


@router.post("/campaigns/{campaign}/characters/import", response=ImportedCharacter)
async def import_character(
    request: SeatRequest, campaign: str, file: File[UploadedFile], character: Form[Id | None] = None
) -> HttpResponse:
    """Updates `character`, or else the seat's own of the same name and kind, or else makes a new one."""
    visit = request.auth
    imported = await uploads.read_character(visit, file)
    command: Command
    if old := uploads.to_update(visit.viewer, imported, character):
        command = commands.EditCharacter(id=uuid.uuid4(), character=old.id, sheet=uploads.merged(imported, old))
    else:
        trackers = imported.model_dump(exclude={"sheet", "untyped_traits", "left_out"})
        command = commands.CreateCharacter(id=uuid.uuid4(), **imported.sheet.model_dump(), **trackers)
    made = await visit.room.submit(visit.identity, command)
    return reply(ImportedCharacter(old.id if old else str(made["character"]), list(imported.left_out)))


@router.get("/campaigns/{campaign}/characters/{id}", response=SeenCharacter | Glimpse)
async def read_character(request: SeatRequest, campaign: str, id: Id) -> HttpResponse:
    return reply(await answers.character(request.auth, id))


@router.get("/campaigns/{campaign}/characters/{id}/changes", response=Changes)
async def read_changes(request: SeatRequest, campaign: str, id: Id, older: Query[answers.Older]) -> HttpResponse:
    """Newest first. Pass the last one's `seq` as `before` for more."""
    return reply(Changes(await answers.ledger(request.auth, id, older.before)))


@router.get("/campaigns/{campaign}/characters/{id}/odds", response=dict[Ring, float | None])
async def read_ring_odds(request: SeatRequest, campaign: str, id: Id, plan: Query[Plan]) -> HttpResponse:
    """The chance of success with each ring, for a check that is not declared yet."""
    return reply(await ring_odds(request.auth.viewer, id, plan))
