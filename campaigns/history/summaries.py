"""Storing summaries, and bringing them level with the log. No command ever waits for this.

Each step reads and folds with no lock held, then writes in one short transaction, which is refused if the bookmark's
stamp has changed. So any number of processes may do it at once.
"""

from collections.abc import Collection
from functools import cache

from django.db import connection, transaction
from django.db.models import QuerySet
from pydantic import TypeAdapter

from campaigns.history import postings
from campaigns.history.summary import Fold, Memory, Summary
from campaigns.history.terms import terms
from campaigns.log import database, deletion, read, snapshots
from campaigns.log.chance import new_id
from campaigns.log.insert import insert
from campaigns.log.pace import give_way, giving_way
from campaigns.models import Bookmark, CheckSummary

_SUMMARY, _MEMORY = TypeAdapter(Summary), TypeAdapter(Memory)
_COLUMNS = ("campaign_id", "number", "check_id", "declared_at", "summary")
_OR_REPLACE = "ON CONFLICT (campaign_id, number) DO UPDATE SET summary = excluded.summary"
# Few, since on SQLite every table's commands wait while a step is stored.
EVENTS_A_STEP = 250


@cache
def layout() -> str:
    return snapshots.layout_of(_SUMMARY, _MEMORY)


def rows(campaign: str) -> QuerySet[CheckSummary]:
    return CheckSummary.objects.filter(campaign_id=campaign)


def _read(found: QuerySet[CheckSummary]) -> list[Summary]:
    return [_SUMMARY.validate_json(text) for text in giving_way(found.values_list("summary", flat=True))]


def by_number(campaign: str, numbers: Collection[int]) -> list[Summary]:
    """In the order asked for."""
    found = {summary.number: summary for summary in _read(rows(campaign).filter(number__in=numbers))}
    return [found[number] for number in numbers if number in found]


def by_id(campaign: str, ids: Collection[str]) -> dict[str, Summary]:
    return {summary.check.id: summary for summary in _read(rows(campaign).filter(check_id__in=ids))}


async def level(campaign: str) -> None:
    await database.slow.until_done(step, campaign)


def discard(campaign: str) -> None:
    """The next steps drop what is stored, and start again."""
    Bookmark.objects.filter(pk=campaign).update(layout="", stamp=new_id())


def step(campaign: str) -> bool:
    """Whether they are now level."""
    bookmark, _ = Bookmark.objects.get_or_create(campaign_id=campaign)
    if bookmark.layout != layout():
        _drop_some(bookmark)
        return False
    entries = read.page(campaign, bookmark.seq, limit=EVENTS_A_STEP)
    if not entries:
        return True
    memory = _MEMORY.validate_json(bookmark.memory)
    before = by_id(campaign, memory.needed_for(entry.event for entry in giving_way(entries)))
    # If another writer came between those reads, they do not fit together.
    if not _unmoved(bookmark).exists():
        return False
    fold = Fold(memory, dict(before))
    for entry in giving_way(entries):
        fold.take(entry)
    return _store(bookmark, entries[-1].seq, fold, before) and len(entries) < EVENTS_A_STEP


def _unmoved(bookmark: Bookmark) -> QuerySet[Bookmark]:
    return Bookmark.objects.filter(pk=bookmark.pk, stamp=bookmark.stamp)


def _store(bookmark: Bookmark, seq: int, fold: Fold, before: dict[str, Summary]) -> bool:
    campaign = bookmark.campaign_id
    changed = {id: summary for id, summary in fold.summaries.items() if summary is not before.get(id)}
    flips = {
        new.number: terms(new) ^ (terms(before[id]) if id in before else set())
        for id, new in giving_way(changed.items())
    }
    new_postings = postings.flipped(campaign, flips)
    new_rows = [_row(campaign, summary) for summary in giving_way(changed.values())]
    memory = _MEMORY.dump_json(fold.memory).decode()
    give_way()
    with transaction.atomic():
        if not _unmoved(bookmark).update(seq=seq, memory=memory, stamp=new_id()):
            return False
        insert(CheckSummary, _COLUMNS, new_rows, _OR_REPLACE)
        postings.store(new_postings)
    return True


def _row(campaign: str, summary: Summary) -> tuple[object, ...]:
    check, text = summary.check, _SUMMARY.dump_json(summary).decode()
    return campaign, summary.number, check.id, connection.ops.adapt_datetimefield_value(check.declared.at), text


@transaction.atomic
def _drop_some(bookmark: Bookmark) -> None:
    campaign = bookmark.campaign_id
    if _unmoved(bookmark).update(layout="", stamp=new_id()) and not deletion.drop_some_history(campaign):
        Bookmark(campaign_id=campaign, layout=layout(), stamp=new_id()).save()
