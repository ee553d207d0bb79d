"""Reading and importing characters."""

import uuid
from dataclasses import dataclass

from django.http import HttpResponse
from ninja import File, Form, Router, UploadedFile

from campaigns.table import commands
from campaigns.table.seen.character import Glimpse, SeenCharacter
from campaigns.views import answers, uploads
from campaigns.views.api.base import SeatRequest, SeatToken, reply
from checks.commands import Command
from checks.values import Id

router = Router(tags=["characters"], auth=SeatToken())


@dataclass
class ImportedCharacter:
    character: str
    left_out: list[str]


@router.post("/campaigns/{campaign}/characters/import", response=ImportedCharacter)
async def import_character(
    request: SeatRequest, campaign: str, file: File[UploadedFile], character: Form[Id | None] = None
) -> HttpResponse:
    """Updates `character`, or else the seat's own of the same name and kind, or else makes a new one."""
    visit = request.auth
    visit.room.throttle.spend(visit.identity.seat)
    imported = await uploads.read_character(file)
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
