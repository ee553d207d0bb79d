"""The GM's audit, and the owner's way to delete a campaign."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.live.visit import Visit, cookie_name
from campaigns.table import permissions
from campaigns.views import records
from campaigns.views.pages import at_table, show
from checks.refusals import Malformed


@at_table
async def audit(request: HttpRequest, visit: Visit) -> HttpResponse:
    contains = request.GET.get("contains", "").strip()
    try:
        report, problem = await records.audit(visit, contains), None
    except Malformed as refusal:
        report, problem = None, refusal
    response = show(request, visit, "audit/page.html", report=report, contains=contains, problem=problem)
    response.status_code = problem.status if problem else 200
    return response


@at_table
async def delete(request: HttpRequest, visit: Visit) -> HttpResponse:
    permissions.owner(visit.viewer)
    typed, posted = request.POST.get("name", ""), request.method == "POST"
    if posted and typed.casefold().split() == visit.room.table.name.casefold().split():
        await records.delete(visit)
        home = redirect("home")
        home.delete_cookie(cookie_name(visit.room.id))
        return home
    response = show(request, visit, "audit/delete.html", typed=typed, mistyped=posted)
    response.status_code = Malformed.status if posted else 200
    return response
