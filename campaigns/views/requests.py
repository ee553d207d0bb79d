"""Requests, open and closed, and each one's ranking."""

from django.http import HttpRequest, HttpResponse

from campaigns.history import pastes
from campaigns.live.visit import Visit
from campaigns.table.seen import request as seen_request
from campaigns.table.viewer import Viewer
from campaigns.views import answers
from campaigns.views.pages import at_table, show


@at_table
async def index(request: HttpRequest, visit: Visit) -> HttpResponse:
    viewer = visit.viewer
    every = (viewer.table.closed | viewer.table.requests).values()
    listed = [each for each in every if viewer.sees_request(each) and not viewer.table.conflict_of(each.id)]
    return show(request, visit, "history/requests.html", requests=listed[::-1])


@at_table
async def ranking(request: HttpRequest, visit: Visit, id: str) -> HttpResponse:
    viewer = await answers.recalling_answers(visit, id)
    asked, spectator = viewer.request(id, or_closed=True), Viewer(viewer.table, recalled=viewer.recalled)
    text = None
    if spectator.sees_request(asked):
        text = pastes.of_ranking(seen_request.request(spectator, asked), request.build_absolute_uri(request.path))
    return show(request, visit, "history/ranking.html", viewer, seen=seen_request.request(viewer, asked), pastes=text)
