"""A whole campaign arriving from an export. It is stored a little at a time, and appears once it is all there."""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice

from django.db import transaction
from django.db.models import QuerySet

from campaigns.log import deletion
from campaigns.log.append import Commit, append
from campaigns.log.chain import Entry
from campaigns.log.chance import new_id
from campaigns.log.draft import Draft
from campaigns.log.export import Fault, Header, Line
from campaigns.log.verify import Audit
from campaigns.models import Campaign
from campaigns.table.actions import play, seats
from campaigns.table.evolve import evolve
from campaigns.table.state import Table

BATCH = 100
# Links may have been made after the export, or by an earlier import of it. Generations leap past them all.
LEAP = 1_000_000


def import_campaign(header: Header, lines: Iterable[Line]) -> Table:
    """Verifies as it stores. A fault anywhere leaves nothing behind."""
    if header.session or header.after:
        raise Fault("This is the export of one session. Export the whole campaign.")
    same, stamp = Campaign.objects.filter(id=header.campaign), new_id()
    # What an import that was killed has left. One that is still running fails at its next step.
    _discard(same.exclude(moving=None))
    if not Campaign.objects.get_or_create(id=header.campaign, defaults={"moving": stamp})[1]:
        raise Fault("This campaign is already on this server. To replace it, have its owner delete it first.")
    arriving = same.filter(moving=stamp)
    try:
        return _store(arriving, header, lines)
    except BaseException:
        _discard(arriving)
        raise


def _store(arriving: QuerySet[Campaign], header: Header, lines: Iterable[Line]) -> Table:
    table, entries = Table(header.campaign), _verified(header, lines)
    while page := list(islice(entries, BATCH)):
        for entry in page:
            table = _evolved(table, entry)
        with _holding(arriving):
            append([Commit(table.id, page)])
    if not any(seat.role == "owner" for seat in table.seated):
        raise Fault("This campaign has no owner.")

    draft = Draft(table, header.end)
    draft.act(lambda turn: seats.revoke_everything(turn, step=LEAP + secrets.randbelow(LEAP)))
    draft.act(play.recommit)
    with _holding(arriving):
        draft.save()
        arriving.update(moving=None)
    return draft.table


@contextmanager
def _holding(arriving: QuerySet[Campaign]) -> Iterator[None]:
    with transaction.atomic():
        if not arriving.select_for_update().exists():
            raise Fault("Another import of this campaign has taken over.")
        yield


def _discard(campaigns: QuerySet[Campaign]) -> None:
    deletion.begin(campaigns)
    deletion.finish_all()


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
