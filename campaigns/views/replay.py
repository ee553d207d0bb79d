"""A check's own page, which replays it."""

from django.http import HttpRequest, HttpResponse
from pydantic import BaseModel

from campaigns.live.visit import Visit
from campaigns.table.seen import check as seen_check
from campaigns.table.seen import replay as seen_replay
from campaigns.views import answers
from campaigns.views.pages import at_table, fields, show


class Moment(BaseModel):
    at: int | None = None


@at_table
async def check(request: HttpRequest, visit: Visit, id: str) -> HttpResponse:
    at = fields(Moment, request.GET).at
    viewer, now, entries = await answers.check_record(visit, id)
    asked = (viewer.table.closed | viewer.table.requests).get(now.declared.request or "")
    return show(
        request,
        visit,
        "replay/page.html",
        viewer,
        seen=seen_check.check(viewer, now),
        then=seen_check.check(viewer, now, answers.check_at(now, entries, now.version if at is None else at)),
        steps=seen_replay.steps(viewer, (entry.event for entry in entries)),
        request_kept=asked is not None and viewer.sees_request(asked) and not now.declared.initiative,
        acts=viewer.acts_for(viewer.table.characters[now.character]),
        heads=[entry.head for entry in entries if entry.event.check],
    )
