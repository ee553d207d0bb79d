"""Opening a campaign: its last snapshot, and the events since."""

from functools import cache
from hashlib import sha256
from importlib.metadata import version
from typing import Any

from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce
from pydantic import TypeAdapter
from pydantic_core import to_json

from campaigns.log import read
from campaigns.log.chain import Head
from campaigns.models import Campaign, Event, Snapshot
from campaigns.table.events import CampaignSet
from campaigns.table.evolve import evolve
from campaigns.table.state import Table

EVERY = 200
_TABLE = TypeAdapter(Table)


def layout_of(*shapes: TypeAdapter[Any]) -> str:
    """Another release may fold the log differently, so a cache serves only the one that wrote it."""
    return sha256(to_json([version("saikoro"), *(shape.json_schema() for shape in shapes)])).hexdigest()


@cache
def layout() -> str:
    return layout_of(_TABLE)


def load(campaign: str) -> tuple[Table, Head]:
    """An unknown campaign comes back empty, at `seq` 0."""
    table, head = Table(campaign), Head(0, campaign)
    if snapshot := Snapshot.objects.filter(campaign_id=campaign, layout=layout()).first():
        table = _TABLE.validate_json(snapshot.table)
        head = Head(table.seq, snapshot.hash)
    saved_at = table.seq
    table, head = _fold(table, head)
    if table.seq - saved_at > EVERY:
        save(table, head)
    return table, head


def _fold(table: Table, head: Head) -> tuple[Table, Head]:
    for entries in read.pages(table.id, after=table.seq):
        for entry in entries:
            table = evolve(table, entry.event)
        head = entries[-1].head
    return table, head


def save(table: Table, head: Head) -> None:
    fields = {"layout": layout(), **head._asdict(), "name": table.name, "table": _TABLE.dump_json(table).decode()}
    Snapshot.objects.bulk_create(
        [Snapshot(campaign_id=table.id, **fields)],
        update_conflicts=True,
        unique_fields=["campaign"],
        update_fields=list(fields),
    )


def rebuild(campaign: str) -> None:
    """The old one serves until the new one is ready."""
    save(*_fold(Table(campaign), Head(0, campaign)))


def names() -> dict[str, str]:
    """Every campaign's name, newest first, with no table opened: the snapshot's, unless it was set since."""
    # Quotes are escaped in users' text, so only the event's own type can match.
    namings = Event.objects.filter(
        campaign=OuterRef("pk"), seq__gt=OuterRef("saved_at"), body__contains='"type":"campaign_set"'
    )
    campaigns = Campaign.objects.annotate(
        saved_at=Coalesce("snapshot__seq", 0), naming=Subquery(namings.order_by("-seq").values("body")[:1])
    )
    return {
        id: CampaignSet.model_validate_json(naming).name if naming else name
        for id, name, naming in campaigns.order_by("-created_at").values_list("pk", "snapshot__name", "naming")
    }
