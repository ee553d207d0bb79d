"""The cast, a character's page, and the forms that make and change one."""

from django.http import HttpRequest, HttpResponse

from campaigns.history.sheets import LEDGER_PAGE
from campaigns.live.visit import Visit
from campaigns.table import permissions
from campaigns.table.seen import character as seen_character
from campaigns.table.seen.ledger import differences
from campaigns.views import answers, uploads
from campaigns.views.pages import at_table, fields, show
from checks.character import half, most_void_points
from checks.refusals import Malformed, TooLarge


@at_table
async def cast(request: HttpRequest, visit: Visit) -> HttpResponse:
    viewer = visit.viewer
    known = [each for each in viewer.table.characters.values() if viewer.knows(each)]
    return show(request, visit, "characters/cast.html", cast=[seen_character.character(viewer, each) for each in known])


@at_table
async def sheet(request: HttpRequest, visit: Visit, id: str) -> HttpResponse:
    lines = await answers.ledger(visit, id, fields(answers.Older, request.GET).before)
    older = lines[-1].seq if len(lines) == LEDGER_PAGE else None
    seen = await answers.character(visit, id)
    acts = visit.viewer.acts_for(visit.viewer.character(id))
    return show(request, visit, "characters/sheet.html", seen=seen, acts=acts, lines=lines, older=older)


@at_table
async def new(request: HttpRequest, visit: Visit) -> HttpResponse:
    if npc := "npc" in request.GET:
        permissions.gm(visit.viewer)
    return show(request, visit, "characters/form.html", kind="adversary" if npc else "pc", sheet=None, old=None)


@at_table
async def edit(request: HttpRequest, visit: Visit, id: str) -> HttpResponse:
    character = visit.viewer.character(id)
    permissions.acts_for(visit.viewer, id)
    return show(request, visit, "characters/form.html", kind=character.kind, sheet=character.sheet, old=character)


@at_table
async def upload(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Only a preview: the form that it leads to sends the command."""
    viewer, named = visit.viewer, request.GET.get("character")
    if named:
        permissions.acts_for(viewer, viewer.character(named).id)
    if "file" not in request.FILES:
        return show(request, visit, "characters/import.html", problem=None)
    try:
        imported = await uploads.read_character(visit, request.FILES.getlist("file")[0])
    except (Malformed, TooLarge) as problem:
        return show(request, visit, "characters/import.html", problem=problem)
    old = uploads.to_update(viewer, imported, named)
    if old is None and imported.kind != "pc":
        permissions.gm(viewer)
    sheet = uploads.merged(imported, old) if old else imported.sheet
    return show(
        request,
        visit,
        "characters/form.html",
        kind=old.kind if old else imported.kind,
        sheet=sheet,
        old=old,
        imported=imported,
        changes=differences(old.sheet, sheet) if old else [],
        starting_void=half(most_void_points(imported.kind, sheet)),
    )
