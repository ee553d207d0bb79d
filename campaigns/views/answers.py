"""What pages and the API both ask of the log: characters and checks that the room does not hold whole."""

from typing import Annotated

from pydantic import BaseModel, Field

from campaigns.history import sheets
from campaigns.live.visit import Visit
from campaigns.log import database, read
from campaigns.log.chain import Entry
from campaigns.table.seen import character as seen_character
from campaigns.table.seen import ledger as seen_ledger
from campaigns.table.viewer import Viewer
from checks.check import Check
from checks.evolve import replay
from checks.refusals import NotFound


class Older(BaseModel):
    before: Annotated[int, Field(ge=0)] = read.LAST_SEQ


async def character(visit: Visit, id: str) -> seen_character.Glimpse:
    stored = visit.viewer.character(id).stored
    viewer = await visit.recalling({each.origin for each in stored})
    return seen_character.character(viewer, viewer.character(id), with_stored=True)


async def recalling_answers(visit: Visit, request: str) -> Viewer:
    return await visit.recalling(visit.viewer.request(request, or_closed=True).answers.values())


async def check_record(visit: Visit, id: str) -> tuple[Viewer, Check, list[Entry]]:
    """A check as it stands, with every entry behind it. The entries are not yet filtered for the viewer."""
    entries = (await database.quick(read.check_streams, visit.room.id, [id])).get(id, [])
    if entries and entries[-1].seq > visit.room.head.seq:
        await visit.room.refresh()
    recalled = {id: replay(entry.event for entry in entries)} if entries else {}
    viewer = Viewer.of(visit.room.table, visit.identity, recalled)
    return viewer, viewer.check(id), entries


async def ledger(visit: Visit, id: str, before: int) -> list[seen_ledger.Line]:
    return await database.quick(sheets.ledger, visit.viewer, id, before)


def check_at(check: Check, entries: list[Entry], version: int) -> Check:
    if not 1 <= version <= check.version:
        raise NotFound(f"This check has versions 1 to {check.version}.")
    return replay((entry.event for entry in entries), version)
