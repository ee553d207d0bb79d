"""Opening a campaign: its last snapshot, and the events since."""

from functools import cache
from hashlib import sha256
from importlib.metadata import version
from typing import Any

from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce
from pydantic import TypeAdapter
from pydantic_core import to_json

from campaigns.log import database, read
from campaigns.log.chain import Head
from campaigns.log.pace import giving_way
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


class Opening:
    """A fold of the log, a page at a time. After an upgrade it begins at the first event, and may take a minute."""

    def __init__(self, campaign: str, afresh: bool = False) -> None:
        self.table, self.head = Table(campaign), Head(0, campaign)
        saved = Snapshot.objects.filter(campaign_id=campaign, campaign__moving=None, layout=layout())
        if not afresh and (snapshot := saved.first()):
            self.table = _TABLE.validate_json(snapshot.table)
            self.head = Head(self.table.seq, snapshot.hash)
        self._saved_at = self.head.seq

    def step(self) -> bool:
        """Whether it has reached the end."""
        entries = read.page(self.table.id, self.head.seq)
        for entry in giving_way(entries):
            self.table, self.head = evolve(self.table, entry.event), entry.head
        ended = len(entries) < read.PAGE
        if ended and self.head.seq - self._saved_at > EVERY:
            save(self.table, self.head)
        return ended

    def finish(self) -> tuple[Table, Head]:
        while not self.step():
            pass
        return self.table, self.head


def load(campaign: str) -> tuple[Table, Head]:
    """An unknown campaign comes back empty, at `seq` 0."""
    return Opening(campaign).finish()


async def load_in_steps(campaign: str) -> tuple[Table, Head]:
    opening = await database.slow(Opening, campaign)
    await database.slow.until_done(opening.step)
    return opening.table, opening.head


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
    save(*Opening(campaign, afresh=True).finish())


def names() -> dict[str, str]:
    """Every campaign's name, newest first, with no table opened: the snapshot's, unless it was set since."""
    # Quotes are escaped in users' text, so only the event's own type can match.
    namings = Event.objects.filter(
        campaign=OuterRef("pk"), seq__gt=OuterRef("saved_at"), body__contains='"type":"campaign_set"'
    )
    campaigns = Campaign.objects.whole().annotate(
        saved_at=Coalesce("snapshot__seq", 0), naming=Subquery(namings.order_by("-seq").values("body")[:1])
    )
    return {
        id: CampaignSet.model_validate_json(naming).name if naming else name
        for id, name, naming in campaigns.order_by("-created_at").values_list("pk", "snapshot__name", "naming")
    }
