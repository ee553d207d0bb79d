"""What leaves the table: pastes, and a check's public link."""

import asyncio
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns.history import pastes
from campaigns.history.rows import for_strangers
from campaigns.history.summary import FLAGS
from campaigns.live import keys
from campaigns.live.visit import Visit
from campaigns.table.viewer import Viewer
from campaigns.views import doors
from campaigns.views.history.reading import Reader, summary_of
from campaigns.views.pages import at_table, page, show
from checks.refusals import NotFound


@dataclass(frozen=True, slots=True)
class Sharing(pastes.Pastes):
    public_link: str | None
    private: bool
    may_share: bool


async def sharing(request: HttpRequest, visit: Visit, id: str) -> Sharing:
    summary = await summary_of(visit.room, id)
    table = visit.room.table
    viewer = Viewer.of(table, visit.identity, {id: summary.check} if summary else {})
    viewer.check(id)
    assert summary
    check, public_link = summary.check, None
    if check.shared and check.shared.public:
        key = keys.public(table, id, check.shared.generation)
        public_link = request.build_absolute_uri(reverse("public", args=[key]))
    link = public_link or request.build_absolute_uri(reverse("check", args=[table.id, id]))
    written = pastes.of_check(for_strangers(table, summary), link)
    may_share = viewer.acts_for(table.characters[check.character])
    return Sharing(written.markdown, written.bbcode, public_link, check.private, may_share)


async def recap_pastes(request: HttpRequest, visit: Visit, session: str) -> pastes.Pastes:
    """What every player may see, whoever copies it."""
    recap = await Reader(visit, as_spectator=True).recap(session)
    link = request.build_absolute_uri(reverse("recap", args=[visit.room.id, session]))
    return await asyncio.to_thread(pastes.of_recap, recap, link)


@at_table
async def panel(request: HttpRequest, visit: Visit, id: str) -> HttpResponse:
    return show(request, visit, "share/check.html", id=id, sharing=await sharing(request, visit, id))


@page
async def public(request: HttpRequest, key: str) -> HttpResponse:
    room, [id, generation] = await doors.open_key(request, "public", key)
    summary = await summary_of(room, id)
    shared = summary and summary.check.shared
    if not (summary and shared and shared.public and shared.generation == int(generation)):
        raise NotFound("This link was revoked. Ask whoever shared it for a new one.")
    seen = for_strangers(room.table, summary)
    description = ". ".join(filter(None, (pastes.verdict(seen), pastes.totals(seen), seen.intent)))
    preview = {
        "title": pastes.headline(seen),
        "description": description,
        "url": request.build_absolute_uri(request.path),
    }
    return render(request, "share/public.html", {"seen": seen, "preview": preview, "FLAGS": FLAGS})
