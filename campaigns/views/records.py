"""A campaign's record as a whole, for pages and the API: exporting, auditing and deleting it."""

import asyncio
from collections.abc import AsyncIterator

from django.http import StreamingHttpResponse

from campaigns.live.room import Room
from campaigns.live.visit import Visit
from campaigns.log import database, deletion, read
from campaigns.log.chain import Head
from campaigns.log.export import Fault, Header
from campaigns.log.pace import giving_way
from campaigns.log.tasks import detach
from campaigns.log.verify import Audit, Report, noted_hash
from campaigns.models import Campaign
from campaigns.table import permissions
from campaigns.views.pages import download

# Small, since the event loop compresses each page of an export.
PAGE = 100


async def export(visit: Visit, session: str | None) -> StreamingHttpResponse:
    table, head = visit.room.table, visit.room.head
    header, title = Header(campaign=table.id, name=table.name, seq=head.seq, hash=head.hash), table.name
    if session:
        found = visit.viewer.session(session)
        header.session, title = found.id, f"{title} {found.name}"
        header.after, header.previous = await _head_at(table.id, found.first_seq - 1)
        header.seq, header.hash = await _head_at(table.id, found.last_seq or head.seq)
    return download(_lines(visit, header), title, "jsonl", "application/jsonl")


async def _head_at(campaign: str, seq: int) -> Head:
    [entry] = await database.quick(read.page, campaign, seq - 1, limit=1)
    return entry.head


async def _lines(visit: Visit, header: Header) -> AsyncIterator[str]:
    yield header.model_dump_json(exclude_none=True) + "\n"
    async for events in visit.log(header.after, header.seq, PAGE):
        yield "\n".join(events) + "\n"


async def audit(visit: Visit, contains: str | None) -> Report:
    permissions.gm(visit.viewer)
    campaign, end = visit.room.id, visit.room.head
    running = Audit(Head(0, campaign), end, noted_hash(contains) if contains else None)

    def take_page() -> bool:
        running.take_all(giving_way(entries := read.page(campaign, running.head.seq, end.seq, PAGE)))
        return not entries

    try:
        await database.slow.until_done(take_page)
        running.finish()
    except Fault as fault:
        return running.report(fault)
    return running.report()


async def delete(visit: Visit) -> None:
    permissions.owner(visit.viewer)
    await asyncio.shield(detach(_delete(visit.room)))


async def _delete(room: Room) -> None:
    await database.slow(deletion.begin, Campaign.objects.filter(id=room.id))
    await room.refresh()
    await database.slow.until_done(deletion.step, room.id)
