"""The ways in, which pages and the API share: the host's key, invites, and links to a seat."""

from dataclasses import dataclass
from functools import cache

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare

from campaigns.live import keys
from campaigns.live.hub import hub
from campaigns.live.room import Room
from campaigns.live.throttle import Throttle
from campaigns.log import database, sample, tokens
from campaigns.log.chance import new_id
from campaigns.log.draft import found_campaign
from campaigns.table import permissions
from campaigns.table.actions import seats
from campaigns.table.viewer import Viewer
from checks.refusals import Forbidden, NotFound, Refusal, Unauthenticated
from checks.values import Name, Value


class Founding(Value):
    name: Name
    gm_name: Name
    entered_dice: bool = False


class Joining(Value):
    name: Name


@dataclass(frozen=True, slots=True)
class Admission:
    campaign: str
    seat: str
    token: str


@dataclass(frozen=True, slots=True)
class Founded(Admission):
    invite: str


@cache
def misses() -> Throttle:
    return Throttle.for_misses()


def require_few_misses(request: HttpRequest) -> None:
    """After too many misses from an address, even a right key waits: else guessing could go on."""
    misses().require(request.META.get("REMOTE_ADDR"))


def _try_door(request: HttpRequest, opens: bool, refusal: Refusal) -> None:
    require_few_misses(request)
    if not opens:
        misses().spend(request.META.get("REMOTE_ADDR"))
        raise refusal


def require_host(request: HttpRequest, key: str | None) -> None:
    wrong = Unauthenticated("That is not the host's key. Use the link that `saikoro serve` prints.")
    if not key:
        raise wrong
    _try_door(request, constant_time_compare(key, settings.HOST_KEY), wrong)


async def open_key(
    request: HttpRequest, purpose: keys.Purpose, key: str, campaign: str | None = None
) -> tuple[Room, list[str]]:
    """The room that a link's key leads to, and the rest of its parts.

    A page names its `campaign`: another's key would replace a seat that the page never looked for.
    """
    parts = keys.unsign(purpose, key) or []
    opens = bool(parts) and campaign in (None, parts[0])
    _try_door(request, opens, NotFound("This link is incomplete, or has expired. Ask for a new one."))
    return await existing_room(parts[0]), parts[1:]


async def existing_room(campaign: str) -> Room:
    room = await hub().room(campaign)
    if not room.head.seq:
        raise NotFound("There is no such campaign. It may have been deleted.")
    return room


async def found(founding: Founding, furnished: bool = False) -> Founded:
    furnish = sample.furnish if furnished else None
    table, token = await database.slow(found_campaign, founding.name, founding.gm_name, founding.entered_dice, furnish)
    return Founded(table.id, table.owner.id, token, keys.invite(table))


async def invited_to(request: HttpRequest, invite: str, campaign: str | None = None) -> Room:
    room, [generation] = await open_key(request, "invite", invite, campaign)
    seats.require_invite(room.table.invite_generation == int(generation))
    return room


async def join(room: Room, joining: Joining) -> Admission:
    seat, generation = new_id(), room.table.invite_generation
    # The token first: one with no seat opens nothing, while a seat with no token would be lost.
    token = await database.quick(tokens.issue, room.id, seat)
    await room.perform(lambda turn: seats.join(turn, seat, joining.name, generation))
    return Admission(room.id, seat, token)


async def claim(request: HttpRequest, key: str, campaign: str | None = None) -> Admission:
    room, [seat, generation, claims] = await open_key(request, "seat", key, campaign)
    # Here too, so that a used link stores no token.
    seats.require_claimable(room.table, seat, int(generation), int(claims))
    token = await database.quick(tokens.issue, room.id, seat, int(generation))
    await room.perform(lambda turn: seats.claim(turn, seat, int(generation), int(claims)))
    return Admission(room.id, seat, token)


async def recover_owner(campaign: str) -> str:
    """For the host: signs the owner out everywhere, and returns a key to their seat."""
    room = await existing_room(campaign)
    await room.perform(seats.recover_owner)
    return keys.seat(room.table, room.table.owner)


def seat_key(viewer: Viewer, id: str) -> str:
    """Anyone may move their own seat. A GM gets the key to another only once it is reissued, which is on record."""
    table = viewer.table
    seat = next((each for each in table.seated if each.id == id), None)
    if seat is None:
        raise NotFound("There is no such seat at this table.")
    if seat != viewer.seat:
        permissions.gm(viewer)
        if seat.role == "owner":
            raise Forbidden("Only the host can recover the owner's seat.")
        if not seat.vacant:
            raise Refusal(f"{seat.name} still holds that seat. Reissue it first.")
    return keys.seat(table, seat)
