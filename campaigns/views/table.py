"""The table, and the same table on a shared screen."""

from collections import defaultdict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from markupsafe import Markup

from campaigns.live.regions import Painter
from campaigns.live.visit import Visit, cookie_name
from campaigns.views import doors
from campaigns.views.pages import at_table, page, remember, renew, show
from checks.refusals import NotFound, Unauthenticated


def _shelves(visit: Visit) -> dict[str, Markup]:
    shelves = defaultdict(list)
    for region in Painter(visit.room.table).paint(visit.viewer).values():
        shelves[region.shelf].append(region)
    ordered = {shelf: sorted(regions, key=lambda region: region.order) for shelf, regions in shelves.items()}
    return defaultdict(
        Markup, {shelf: Markup().join(each.html for each in regions) for shelf, regions in ordered.items()}
    )


@at_table
async def table(request: HttpRequest, visit: Visit) -> HttpResponse:
    return show(request, visit, "table/page.html", shelves=_shelves(visit))


@page
async def screen(request: HttpRequest, campaign: str) -> HttpResponse:
    try:
        visit = await Visit.begin(campaign, request.COOKIES.get(cookie_name(campaign, screen=True)))
    except Unauthenticated:
        return await _open_screen(request, campaign)
    response = show(request, visit, "table/page.html", shelves=_shelves(visit))
    renew(request, response, cookie_name(campaign, screen=True))
    return response


async def _open_screen(request: HttpRequest, campaign: str) -> HttpResponse:
    if request.method != "POST":
        return render(request, "lobby/screen.html")
    room, [generation] = await doors.open_key(request, "screen", key := request.POST.get("key", ""), campaign)
    if not (room.table.screen_shared and room.table.screen_generation == int(generation)):
        raise NotFound("This screen's link was revoked. Ask a GM for the new one.")
    response = redirect("screen", room.id)
    remember(request, response, cookie_name(room.id, screen=True), key)
    return response


@at_table
async def settings(request: HttpRequest, visit: Visit) -> HttpResponse:
    return show(request, visit, "manage/settings.html")
