"""Reading the log."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery

from campaigns.log.chain import Entry, Head
from campaigns.models import Campaign, Event
from checks.check import Check
from checks.draw import commitment_to
from checks.evolve import replay

PAGE = 500
# The most that SQL's integers hold.
LAST_SEQ = 2**63 - 1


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
    return _entries(_log(campaign).filter(seq__gt=after, seq__lte=until)[:limit])


def pages(campaign: str, after: int = 0, until: int = LAST_SEQ) -> Iterator[list[Entry]]:
    while entries := page(campaign, after, until):
        yield entries
        after = entries[-1].seq


def heads(campaigns: Collection[str]) -> dict[str, Head]:
    last = Event.objects.filter(campaign=OuterRef("pk")).order_by("-seq")
    found = Campaign.objects.filter(pk__in=campaigns).annotate(
        seq=Subquery(last.values("seq")[:1]), hash=Subquery(last.values("hash")[:1])
    )
    return {id: Head(seq, hash) for id, seq, hash in found.values_list("pk", "seq", "hash")}


def check_streams(campaign: str, checks: Collection[str]) -> dict[str, list[Entry]]:
    """Each check's own events, with the sheet events that it caused."""
    streams = defaultdict(list)
    # Ordered as its index is, or SQLite walks the whole log in order of `seq`.
    for entry in _entries(_log(campaign).filter(check_id__in=checks).order_by("check_id", "seq")):
        streams[str(entry.event.audience.check)].append(entry)
    return dict(streams)


def checks(campaign: str, ids: Collection[str], until: int = LAST_SEQ) -> dict[str, Check]:
    streams = {id: stream for id, stream in check_streams(campaign, ids).items() if stream[0].seq <= until}
    return {id: replay(entry.event for entry in stream if entry.seq <= until) for id, stream in streams.items()}


def checks_behind(entries: Iterable[Entry]) -> set[str]:
    """The checks that decide who may see these entries."""
    return {check for entry in entries if (check := entry.event.audience.check)}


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
