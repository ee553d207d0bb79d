"""The pages of history, charts and sessions."""

from typing import get_args
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse

from campaigns.history.search import Filters, Scope
from campaigns.history.summary import FLAGS, Outcome
from campaigns.live.visit import Visit
from campaigns.table.viewer import Viewer
from campaigns.views.history.reading import Found, Reader, Search
from campaigns.views.history.sharing import recap_pastes
from campaigns.views.pages import at_table, fields, show, show_long
from checks.refusals import Malformed
from checks.skills import RINGS, SKILLS
from checks.wording import natural

# Older sessions are reached from the list of sessions.
_SESSIONS_OFFERED = 50


def _choices(viewer: Viewer, session: str | None) -> dict[str, dict[str, str]]:
    table = viewer.table
    known = sorted(
        filter(viewer.knows, table.characters.values()), key=lambda each: (each.kind != "pc", natural(each.name))
    )
    sessions = table.sessions[-_SESSIONS_OFFERED:][::-1] + tuple(each for each in table.sessions if each.id == session)
    return {
        "character": {each.id: each.name for each in known},
        "player": {each.id: each.name for each in table.seats.values()},
        "session": {each.id: each.name for each in sessions},
        "scene": {each.id: each.name for each in table.scenes.values()},
        "skill": {each: each.title() for each in sorted(SKILLS)},
        "ring": {each: each.title() for each in RINGS},
        "outcome": {each: each.title() for each in get_args(Outcome)},
        "flag": {str(flag): name for flag, name in FLAGS.items()},
    }


@at_table
async def history(request: HttpRequest, visit: Visit) -> HttpResponse:
    reader, problem = await Reader.of(visit), None
    try:
        found = await reader.page(fields(Search, request.GET))
    except Malformed as malformed:
        found, problem = Found([], None, 0), malformed
    asked = {name: value for name in Filters.model_fields if (value := request.GET.get(name))}
    context = {"found": found, "asked": asked, "query": urlencode(asked), "paged": "before" in request.GET}
    choices = _choices(visit.viewer, asked.get("session"))
    response = show(request, visit, "history/page.html", None, choices=choices, problem=problem, **context)
    if problem:
        response.status_code = problem.status
    return response


@at_table
async def charts(request: HttpRequest, visit: Visit) -> HttpResponse:
    scope = fields(Scope, request.GET)
    drawn = await (await Reader.of(visit)).charts(scope)
    asked = scope.model_dump(exclude_none=True)
    choices = _choices(visit.viewer, scope.session)
    return await show_long(request, visit, "charts/page.html", charts=drawn, asked=asked, choices=choices)


@at_table
async def sessions(request: HttpRequest, visit: Visit) -> HttpResponse:
    every, before = visit.viewer.table.sessions, request.GET.get("before")
    left = every[: every.index(visit.viewer.session(before))] if before else every
    shown = left[-_SESSIONS_OFFERED:][::-1]
    return show(request, visit, "history/sessions.html", sessions=shown, more=len(left) > len(shown))


@at_table
async def recap(request: HttpRequest, visit: Visit, id: str) -> HttpResponse:
    told = await (await Reader.of(visit)).recap(id)
    pastes = await recap_pastes(request, visit, id)
    return await show_long(request, visit, "history/recap.html", recap=told, pastes=pastes, FLAGS=FLAGS)
