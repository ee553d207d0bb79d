"""The pages before the table: the host's, and those that links lead to."""

from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.views.decorators.http import require_POST

from campaigns.live.visit import cookie_name
from campaigns.log import database, sample, snapshots
from campaigns.table.viewer import Viewer
from campaigns.views import doors
from campaigns.views.pages import fields, page, remember, renew, sitting
from checks.refusals import Forbidden, Malformed, Unauthenticated

HOST_COOKIE = "host"


def _host_proof() -> str:
    return salted_hmac("host", settings.HOST_KEY, algorithm="sha256").hexdigest()


def _is_host(request: HttpRequest) -> bool:
    return constant_time_compare(request.COOKIES.get(HOST_COOKIE, ""), _host_proof())


def _require_host(request: HttpRequest) -> None:
    if not _is_host(request):
        raise Unauthenticated("Only the host can do that. Open the link that `saikoro serve` prints.")


async def _seated(request: HttpRequest, campaign: str) -> Viewer | None:
    with suppress(Unauthenticated, Forbidden):
        return (await sitting(request, campaign)).viewer
    return None


def _sit(request: HttpRequest, admission: doors.Admission) -> HttpResponse:
    response = redirect("table", admission.campaign)
    remember(request, response, cookie_name(admission.campaign), admission.token)
    return response


@page
async def home(request: HttpRequest) -> HttpResponse:
    prefix = cookie_name("")
    campaigns = [name.removeprefix(prefix) for name in request.COOKIES if name.startswith(prefix)]
    seats = {id: viewer for id in campaigns if (viewer := await _seated(request, id))}
    hosted = await database.slow(snapshots.names) if _is_host(request) else None
    response = render(request, "lobby/home.html", {"seats": seats, "hosted": hosted})
    if hosted is not None:
        renew(request, response, HOST_COOKIE)
    return response


@page
async def host(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "lobby/host.html")
    doors.require_host(request, request.POST.get("key"))
    response = redirect("home")
    remember(request, response, HOST_COOKIE, _host_proof())
    return response


@require_POST
@page
async def found(request: HttpRequest) -> HttpResponse:
    _require_host(request)
    if "sample" in request.POST:
        return _sit(request, await doors.found(doors.Founding(name=sample.NAME, gm_name="GM"), furnished=True))
    return _sit(request, await doors.found(fields(doors.Founding, request.POST)))


@require_POST
@page
async def recover(request: HttpRequest, campaign: str) -> HttpResponse:
    _require_host(request)
    return redirect(f"{reverse('claim', args=[campaign])}#{await doors.recover_owner(campaign)}")


@page
async def join(request: HttpRequest, campaign: str) -> HttpResponse:
    if await _seated(request, campaign):
        # With a fragment of its own, or the browser would carry the invite's along.
        return redirect(reverse("table", args=[campaign]) + "#")
    if request.method != "POST":
        return render(request, "lobby/join.html", {"problem": None, "key": ""})
    room = await doors.invited_to(request, key := request.POST.get("key", ""), campaign)
    try:
        joining = fields(doors.Joining, request.POST)
    except Malformed as problem:
        return render(request, "lobby/join.html", {"problem": problem, "key": key}, status=problem.status)
    return _sit(request, await doors.join(room, joining))


@page
async def claim(request: HttpRequest, campaign: str) -> HttpResponse:
    if request.method != "POST":
        return render(request, "lobby/claim.html", {"seated": await _seated(request, campaign)})
    return _sit(request, await doors.claim(request, request.POST.get("key", ""), campaign))
