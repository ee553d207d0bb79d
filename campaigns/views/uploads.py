"""An uploaded character file, and the character that it would update."""

import asyncio
from typing import Any

from django.core.files.uploadedfile import UploadedFile

from campaigns import importers
from campaigns.importers import Imported
from campaigns.live.visit import Visit
from campaigns.table.viewer import Viewer
from checks.character import Character
from checks.sheet import Sheet


async def read_character(visit: Visit, file: "UploadedFile[Any]") -> Imported:
    """A preview counts against the seat's rate too: reading a file costs far more than a command."""
    importers.require_small(file.size or 0)
    visit.room.throttle.spend(visit.identity.seat)
    return await asyncio.to_thread(lambda: importers.read(file.read()))


def to_update(viewer: Viewer, imported: Imported, named: str | None) -> Character | None:
    """Unless one is named, only the viewer's own: a GM's file must not overwrite a player's namesake."""
    if named:
        return viewer.character(named)
    own = (each for each in viewer.table.characters.values() if viewer.plays(each) and not each.retired)
    return next((each for each in own if (each.name, each.kind) == (imported.sheet.name, imported.kind)), None)


def merged(imported: Imported, old: Character) -> Sheet:
    """What a file does not give stays as it was set here: a trait's kind, and a school rank."""
    typed_here = tuple(trait for trait in old.sheet.traits if trait.name in imported.untyped_traits)
    rank = max(imported.sheet.school_rank, old.sheet.school_rank)
    return imported.sheet.model_copy(update={"traits": imported.sheet.traits + typed_here, "school_rank": rank})
