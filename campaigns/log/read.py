"""Reading the log."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import NamedTuple

from django.db import connection
from django.db.models import OuterRef, Q, QuerySet, Subquery

from campaigns.log.chain import Entry, Head
from campaigns.log.pace import giving_way
from campaigns.models import Campaign, Event
from campaigns.table.viewer import Viewer
from checks.check import Check
from checks.draw import commitment_to
from checks.evolve import SECRECY, replay

PAGE = 500
# The most that SQL's integers hold.
LAST_SEQ = 2**63 - 1
_PAGE = """SELECT seq, salt, body, digest, hash FROM campaigns_event
    WHERE campaign_id = %s AND seq > %s AND seq <= %s
    AND EXISTS (SELECT 1 FROM campaigns_campaign WHERE id = %s AND moving IS NULL) ORDER BY seq LIMIT %s"""
_SETS_SECRECY = reduce(or_, (Q(body__contains=f'"{kind.model_fields["type"].default}"') for kind in SECRECY))


class Receipt(NamedTuple):
    """Says that a command was carried out, with a digest of its content and sender."""

    id: str
    digest: str
    reply: str


def _log(campaign: str) -> QuerySet[Event]:
    return Event.objects.filter(campaign_id=campaign).order_by("seq")


def _entries(rows: QuerySet[Event]) -> list[Entry]:
    return [Entry(*row) for row in rows.values_list("seq", "salt", "body", "digest", "hash")]


def page(campaign: str, after: int, until: int = LAST_SEQ, limit: int = PAGE) -> list[Entry]:
    """Plain SQL: every request begins with one, and the ORM takes longer to write it than the database to run it."""
    with connection.cursor() as cursor:
        cursor.execute(_PAGE, [campaign, after, until, campaign, limit])
        return [Entry(*row) for row in cursor.fetchall()]


def heads(campaigns: Collection[str]) -> dict[str, Head]:
    last = Event.objects.filter(campaign=OuterRef("pk")).order_by("-seq")
    found = (
        Campaign.objects.whole()
        .filter(pk__in=campaigns)
        .annotate(seq=Subquery(last.values("seq")[:1]), hash=Subquery(last.values("hash")[:1]))
    )
    return {id: Head(seq, hash) for id, seq, hash in found.values_list("pk", "seq", "hash")}


def check_streams(campaign: str, checks: Collection[str]) -> dict[str, list[Entry]]:
    """Each check's own events, with the sheet events that it caused."""
    return _streams(_log(campaign), checks)


def _streams(rows: QuerySet[Event], checks: Collection[str]) -> dict[str, list[Entry]]:
    streams = defaultdict(list)
    # Ordered as its index is, or SQLite walks the whole log in order of `seq`.
    for entry in _entries(rows.filter(check_id__in=checks).order_by("check_id", "seq")):
        streams[str(entry.event.audience.check)].append(entry)
    return dict(streams)


def checks(campaign: str, ids: Collection[str], until: int) -> dict[str, Check]:
    return _replayed(check_streams(campaign, ids), until)


def _replayed(streams: dict[str, list[Entry]], until: int) -> dict[str, Check]:
    begun = {id: stream for id, stream in streams.items() if stream[0].seq <= until}
    return {id: replay(entry.event for entry in stream if entry.seq <= until) for id, stream in begun.items()}


def checks_behind(entries: Iterable[Entry]) -> set[str]:
    """The checks that decide who may see these entries."""
    return {check for entry in entries if (check := entry.event.audience.check)}


def informed(viewer: Viewer, checks: Collection[str]) -> Viewer:
    """The viewer, able to say whether it `sees` events of these checks. Nothing else of them is recalled."""
    table = viewer.table
    if viewer.is_gm or not (missing := [id for id in checks if id not in table.checks]):
        return viewer
    streams = _streams(_log(table.id).filter(_SETS_SECRECY), missing)
    told = {id: [entry for entry in stream if isinstance(entry.event, SECRECY)] for id, stream in streams.items()}
    return replace(viewer, recalled=_replayed(told, table.seq))


def page_as_seen(viewer: Viewer, after: int, until: int, limit: int = PAGE) -> list[str]:
    """Each entry as JSON, sealed if the viewer may not see it."""
    entries = page(viewer.table.id, after, until, limit)
    viewer = informed(viewer, () if viewer.is_gm else checks_behind(giving_way(entries)))
    return [entry.as_json(viewer) for entry in giving_way(entries)]


def character_stream(campaign: str, character: str, before: int, limit: int) -> list[Entry]:
    """Newest first."""
    rows = _log(campaign).filter(character_id=character, seq__lt=before)
    return _entries(rows.order_by("-character_id", "-seq")[:limit])


def sheet_events(campaign: str, seqs: range, character: str | None = None) -> list[Entry]:
    rows = _log(campaign).filter(seq__gte=seqs.start, seq__lt=seqs.stop)
    return _entries(rows.filter(character_id=character) if character else rows.filter(character_id__isnull=False))


def seeds(campaign: str, check: str) -> dict[str, str]:
    rows = Event.objects.filter(campaign_id=campaign, check_id=check).values_list("seed", flat=True)
    return {commitment_to(seed): seed for seed in rows if seed}


def receipt(campaign: str, command: str) -> Receipt | None:
    rows = Event.objects.filter(campaign_id=campaign, command_id=command).values_list("command_digest", "reply")
    return next((Receipt(command, str(digest), str(reply)) for digest, reply in rows), None)
