"""A whole campaign arriving from an export, or leaving for good."""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from django.db import transaction

from campaigns.log.append import Commit, append
from campaigns.log.chain import Entry
from campaigns.log.draft import Draft
from campaigns.log.export import Fault, Header, Line
from campaigns.log.verify import Audit
from campaigns.models import Campaign
from campaigns.table.actions import play, seats
from campaigns.table.evolve import evolve
from campaigns.table.state import Table

BATCH = 500
# Links may have been made after the export, or by an earlier import of it. Generations leap past them all.
LEAP = 1_000_000


@transaction.atomic
def import_campaign(header: Header, lines: Iterable[Line]) -> Table:
    """Verifies as it stores, so a fault anywhere leaves nothing behind."""
    if header.session or header.after:
        raise Fault("This is the export of one session. Export the whole campaign.")
    if not Campaign.objects.get_or_create(id=header.campaign)[1]:
        raise Fault("This campaign is already on this server. To replace it, have its owner delete it first.")
    table, entries = Table(header.campaign), _verified(header, lines)
    while page := list(islice(entries, BATCH)):
        for entry in page:
            table = _evolved(table, entry)
        append([Commit(table.id, page)])
    if not any(seat.role == "owner" for seat in table.seated):
        raise Fault("This campaign has no owner.")

    draft = Draft(table, header.end)
    draft.act(lambda turn: seats.revoke_everything(turn, step=LEAP + secrets.randbelow(LEAP)))
    draft.act(play.recommit)
    draft.save()
    return draft.table


def _verified(header: Header, lines: Iterable[Line]) -> Iterator[Entry]:
    audit = Audit(header.start, header.end)
    for line in lines:
        if (entry := audit.take(line)) is None:
            raise Fault("it is sealed, so this is a player's export. Ask a GM for theirs.", line.seq)
        yield entry
    audit.finish()


def _evolved(table: Table, entry: Entry) -> Table:
    """Anyone can write a file whose hashes fit, and a name that leads nowhere would break the campaign's pages."""
    event = entry.event
    with suppress(LookupError):
        table = evolve(table, event)
        cast = (getattr(event, role, None) for role in ("character", "target", "roller"))
        if all(id in table.characters for id in cast if id) and (event.seat is None or event.seat in table.seats):
            return table
    raise Fault("it names something that the campaign does not have.", entry.seq)


@transaction.atomic
def delete_campaign(id: str) -> None:
    # The lock keeps a command from slipping an event in between the deletes.
    for campaign in Campaign.objects.select_for_update().filter(id=id):
        campaign.delete()
