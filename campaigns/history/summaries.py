"""Storing summaries, and bringing them level with the log. No command ever waits for this.

Each step reads and folds with no lock held, then writes in one short transaction, which is refused if the bookmark's
stamp has changed. So any number of processes may do it at once.
"""

from collections.abc import Collection
from functools import cache

from django.db import transaction
from django.db.models import QuerySet
from pydantic import TypeAdapter

from campaigns.history import postings
from campaigns.history.summary import Fold, Memory, Summary
from campaigns.history.terms import terms
from campaigns.log import database, read, snapshots
from campaigns.log.chance import new_id
from campaigns.log.pace import Pace
from campaigns.models import Bookmark, CheckSummary, Posting

_SUMMARY, _MEMORY = TypeAdapter(Summary), TypeAdapter(Memory)
_DROPPED_A_STEP = 500


@cache
def layout() -> str:
    return snapshots.layout_of(_SUMMARY, _MEMORY)


def rows(campaign: str) -> QuerySet[CheckSummary]:
    return CheckSummary.objects.filter(campaign_id=campaign)


def _read(found: QuerySet[CheckSummary]) -> list[Summary]:
    return [_SUMMARY.validate_json(text) for text in found.values_list("summary", flat=True)]


def by_number(campaign: str, numbers: Collection[int]) -> list[Summary]:
    """In the order asked for."""
    found = {summary.number: summary for summary in _read(rows(campaign).filter(number__in=numbers))}
    return [found[number] for number in numbers if number in found]


def by_id(campaign: str, ids: Collection[str]) -> dict[str, Summary]:
    return {summary.check.id: summary for summary in _read(rows(campaign).filter(check_id__in=ids))}


async def level(campaign: str) -> None:
    """A step at a time, so that a long way to go holds up nobody else in the lane."""
    pace = Pace()
    while not await database.slow(step, campaign):
        await pace.rest()


def discard(campaign: str) -> None:
    """The next steps drop what is stored, and start again."""
    Bookmark.objects.filter(pk=campaign).update(layout="", stamp=new_id())


def step(campaign: str) -> bool:
    """Whether they are now level."""
    bookmark, _ = Bookmark.objects.get_or_create(campaign_id=campaign)
    if bookmark.layout != layout():
        _drop_some(bookmark)
        return False
    entries = read.page(campaign, bookmark.seq)
    if not entries:
        return True
    memory = _MEMORY.validate_json(bookmark.memory)
    before = by_id(campaign, memory.needed_for(entry.event for entry in entries))
    # If another writer came between those reads, they do not fit together.
    if not _unmoved(bookmark).exists():
        return False
    fold = Fold(memory, dict(before))
    for entry in entries:
        fold.take(entry)
    return _store(bookmark, entries[-1].seq, fold, before) and len(entries) < read.PAGE


def _unmoved(bookmark: Bookmark) -> QuerySet[Bookmark]:
    return Bookmark.objects.filter(pk=bookmark.pk, stamp=bookmark.stamp)


def _store(bookmark: Bookmark, seq: int, fold: Fold, before: dict[str, Summary]) -> bool:
    campaign = bookmark.campaign_id
    changed = {id: summary for id, summary in fold.summaries.items() if summary is not before.get(id)}
    flips = {new.number: terms(new) ^ (terms(before[id]) if id in before else set()) for id, new in changed.items()}
    new_postings = postings.flipped(campaign, flips)
    new_rows = [_row(campaign, summary) for summary in changed.values()]
    memory = _MEMORY.dump_json(fold.memory).decode()
    with transaction.atomic():
        if not _unmoved(bookmark).update(seq=seq, memory=memory, stamp=new_id()):
            return False
        CheckSummary.objects.bulk_create(
            new_rows, update_conflicts=True, unique_fields=["campaign", "number"], update_fields=["private", "summary"]
        )
        postings.store(new_postings)
    return True


def _row(campaign: str, summary: Summary) -> CheckSummary:
    check = summary.check
    return CheckSummary(
        campaign_id=campaign,
        number=summary.number,
        check_id=check.id,
        declared_at=check.declared.at,
        private=check.private,
        summary=_SUMMARY.dump_json(summary).decode(),
    )


@transaction.atomic
def _drop_some(bookmark: Bookmark) -> None:
    """A few rows at a time, since on SQLite every table's commands wait for this transaction."""
    if not _unmoved(bookmark).update(layout="", stamp=new_id()):
        return
    for model, key in ((CheckSummary, "number"), (Posting, "term")):
        stored = model.objects.filter(campaign_id=bookmark.campaign_id)
        if keys := list(stored.order_by(key).values_list(key, flat=True)[:_DROPPED_A_STEP]):
            stored.filter(**{f"{key}__lte": keys[-1]}).delete()
            return
    Bookmark(campaign_id=bookmark.campaign_id, layout=layout(), stamp=new_id()).save()
