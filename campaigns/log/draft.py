"""Writing a stretch of log in one go, away from any room: to found a campaign, or from the command line."""

import uuid
from collections.abc import Callable
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from campaigns.log import tokens
from campaigns.log.append import Commit, append
from campaigns.log.chain import Entry, Head, chained
from campaigns.log.chance import SystemChance, new_id
from campaigns.models import Campaign
from campaigns.table.actions.campaign import found
from campaigns.table.state import Table
from campaigns.table.turn import Turn
from campaigns.table.viewer import Viewer


class Draft:
    def __init__(self, table: Table, head: Head) -> None:
        self.table, self.head = table, head
        self._chance = SystemChance()
        self._unsaved: list[Entry] = []

    def act(self, action: Callable[[Turn], None], seat: str | None = None, at: datetime | None = None) -> Turn:
        turn = Turn(Viewer(self.table, self.table.seats[seat] if seat else None), at or timezone.now(), self._chance)
        action(turn)
        for entry in chained(self.head, turn.events):
            self._unsaved.append(entry)
            self.head = entry.head
        self.table = turn.table
        return turn

    def save(self) -> None:
        append([Commit(self.table.id, self._unsaved, self._chance.seeds)])
        self._unsaved = []


@transaction.atomic
def found_campaign(
    name: str, gm_name: str, entered_dice: bool, furnish: Callable[[Draft], None] | None = None
) -> tuple[Table, str]:
    """The new table, and its owner's token."""
    id = Campaign.objects.create(id=str(uuid.uuid4())).id
    draft = Draft(Table(id), Head(0, id))
    draft.act(lambda turn: found(turn, name, entered_dice, new_id(), gm_name))
    if furnish:
        furnish(draft)
    draft.save()
    return draft.table, tokens.issue(id, draft.table.owner.id)
