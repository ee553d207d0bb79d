"""Deleting a campaign: at once for its readers, and then a few rows at a time, since SQLite has one write lock."""

from django.db import transaction
from django.db.models import Model, QuerySet

from campaigns.log import pace
from campaigns.models import Campaign, CheckSummary, Event, Posting

LEAVING = "leaving"
ROWS_A_STEP = 100


def begin(campaigns: QuerySet[Campaign]) -> None:
    campaigns.update(moving=LEAVING)


def step(id: str) -> bool:
    """Whether it is gone."""
    pace.give_way()
    with transaction.atomic():
        # The lock keeps a command from slipping an event in before the last delete.
        campaign = Campaign.objects.select_for_update().filter(id=id, moving=LEAVING).first()
        if campaign and (_drop_last(Event, id, "seq") or drop_some_history(id)):
            return False
        if campaign:
            campaign.delete()
    return True


def finish_all() -> None:
    """Whatever is leaving, such as what a process was deleting when it was killed."""
    for id in Campaign.objects.filter(moving=LEAVING).values_list("pk", flat=True):
        pace.repeat(step, id)


def drop_some_history(campaign: str) -> bool:
    """Whether there was any."""
    return _drop_last(CheckSummary, campaign, "number") or _drop_last(Posting, campaign, "term")


def _drop_last(model: type[Model], campaign: str, key: str) -> bool:
    rows = model._default_manager.filter(campaign_id=campaign)
    if keys := list(rows.order_by(f"-{key}").values_list(key, flat=True)[:ROWS_A_STEP]):
        # Bounded at both ends, or PostgreSQL would visit every row that earlier steps have deleted.
        rows.filter(**{f"{key}__range": (keys[-1], keys[0])}).delete()
    return bool(keys)
