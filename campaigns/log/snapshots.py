"""Opening a campaign: its last snapshot, and the events since."""

from functools import cache
from hashlib import sha256
from importlib.metadata import version

from pydantic import TypeAdapter
from pydantic_core import to_json

from campaigns.log import read
from campaigns.log.chain import Head
from campaigns.models import Snapshot
from campaigns.table.evolve import evolve
from campaigns.table.state import Table

EVERY = 200
_TABLE = TypeAdapter(Table)


@cache
def layout() -> str:
    """Another release may fold the log differently, so a snapshot serves only the one that wrote it."""
    return sha256(to_json([version("saikoro"), _TABLE.json_schema()])).hexdigest()


def load(campaign: str) -> tuple[Table, Head]:
    """An unknown campaign comes back empty, at `seq` 0."""
    table, head = Table(campaign), Head(0, campaign)
    if snapshot := Snapshot.objects.filter(campaign_id=campaign, layout=layout()).first():
        table = _TABLE.validate_json(snapshot.table)
        head = Head(table.seq, snapshot.hash)
    saved_at = table.seq
    for entries in read.pages(campaign, after=table.seq):
        for entry in entries:
            table = evolve(table, entry.event)
        head = entries[-1].head
    if table.seq - saved_at > EVERY:
        save(table, head)
    return table, head


def save(table: Table, head: Head) -> None:
    snapshot = Snapshot(campaign_id=table.id, layout=layout(), hash=head.hash, table=_TABLE.dump_json(table).decode())
    Snapshot.objects.bulk_create(
        [snapshot], update_conflicts=True, unique_fields=["campaign"], update_fields=["layout", "hash", "table"]
    )
