"""Founding, joining and moving."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import TypeAdapter

from campaigns.live import keys
from campaigns.table import permissions
from campaigns.table.parsing import require_small
from campaigns.views import doors
from campaigns.views.api.base import HostKey, SeatRequest, SeatToken, body, raw_body, reply, takes
from checks.values import Id

router = Router(tags=["seats"])
FOUNDING, JOINING = TypeAdapter(doors.Founding), TypeAdapter(doors.Joining)


@dataclass
class Invitation:
    campaign: str
    name: str


@dataclass
class Links:
    invite: str
    screen: str | None


@dataclass
class SeatKey:
    key: str


@router.post("/campaigns", auth=HostKey(), response=doors.Founded, openapi_extra=takes(FOUNDING))
async def create_campaign(request: HttpRequest) -> HttpResponse:
    return reply(await doors.found(body(request, FOUNDING)))


@router.get("/invites/{invite}", response=Invitation)
async def read_invite(request: HttpRequest, invite: str) -> HttpResponse:
    room = await doors.invited_to(request, invite)
    return reply(Invitation(room.id, room.table.name))


@router.post("/invites/{invite}", response=doors.Admission, openapi_extra=takes(JOINING))
async def join(request: HttpRequest, invite: str) -> HttpResponse:
    require_small(raw_body(request))
    doors.require_few_misses(request)
    joining = body(request, JOINING)
    return reply(await doors.join(await doors.invited_to(request, invite), joining))


@router.post("/claims/{key}", response=doors.Admission)
async def claim_seat(request: HttpRequest, key: str) -> HttpResponse:
    """Uses up a seat's key, for a new token to that seat."""
    return reply(await doors.claim(request, key))


@router.get("/campaigns/{campaign}/links", auth=SeatToken(), response=Links)
async def read_links(request: SeatRequest, campaign: str) -> HttpResponse:
    """For a GM. `screen` is a read-only token, while the screen is shared."""
    viewer = request.auth.viewer
    permissions.gm(viewer)
    table = viewer.table
    return reply(Links(keys.invite(table), keys.screen(table) if table.screen_shared else None))


@router.get("/campaigns/{campaign}/seats/{seat}/key", auth=SeatToken(), response=SeatKey)
async def read_seat_key(request: SeatRequest, campaign: str, seat: str) -> HttpResponse:
    """For one's own seat, or for a GM, one that was reissued."""
    return reply(SeatKey(doors.seat_key(request.auth.viewer, seat)))


@router.post("/campaigns/{campaign}/recovery", auth=HostKey(), response=SeatKey)
async def recover_owner(request: HttpRequest, campaign: Id) -> HttpResponse:
    """For the host: signs the owner out everywhere, and gives a key to their seat."""
    return reply(SeatKey(await doors.recover_owner(campaign)))
