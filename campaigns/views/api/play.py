"""Commands, checks, the table and its log."""

from dataclasses import dataclass
from typing import Annotated, Literal

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router, Schema
from pydantic import Field

from campaigns.log import database, read
from campaigns.table.decide import ANY_COMMAND
from campaigns.table.seen import check as seen_check
from campaigns.table.seen import request as seen_request
from campaigns.table.seen import table as seen_table
from campaigns.table.turn import Reply
from campaigns.views import answers
from campaigns.views.api.base import SeatRequest, SeatToken, events_reply, raw_body, reply, takes
from campaigns.views.odds import CheckOdds, chances, check_odds
from checks import odds
from checks.refusals import Malformed
from checks.sheet import Ranks, RingValue
from checks.values import Count, Id

router = Router(tags=["play"], auth=SeatToken())


@dataclass
class LoggedEvent:
    seq: int
    digest: str
    hash: str
    salt: str | None = None
    body: str | None = None


@dataclass
class Events:
    events: list[LoggedEvent]


@dataclass
class Chance:
    success: float


class Paging(Schema):
    after: Annotated[int, Field(ge=0, le=read.LAST_SEQ)] = 0
    limit: Annotated[int, Field(ge=1)] = read.PAGE


class Pool(Schema):
    ring: RingValue
    skill: Ranks = 0
    tn: Count
    skilled_helpers: Count = 0
    unskilled_helpers: Count = 0
    seize: bool = False
    compromised: bool = False
    trait: Literal["distinction", "adversity"] | None = None


@router.post("/campaigns/{campaign}/commands", response=Reply, openapi_extra=takes(ANY_COMMAND))
async def send_command(request: SeatRequest, campaign: str) -> HttpResponse:
    return reply(await request.auth.send(raw_body(request)))


@router.get("/campaigns/{campaign}/table", response=seen_table.SeenTable)
async def read_table(request: SeatRequest, campaign: str) -> HttpResponse:
    """All that is in play, and what is waiting on this seat."""
    return reply(seen_table.table(request.auth.viewer))


@router.get("/campaigns/{campaign}/requests/{id}", response=seen_request.SeenRequest)
async def read_request(request: SeatRequest, campaign: str, id: Id) -> HttpResponse:
    """Open or closed, with its ranking."""
    viewer = await answers.recalling_answers(request.auth, id)
    return reply(seen_request.request(viewer, viewer.request(id, or_closed=True)))


@router.get("/campaigns/{campaign}/events", response=Events)
async def read_events(request: SeatRequest, campaign: str, paging: Query[Paging]) -> HttpResponse:
    viewer, limit = request.auth.viewer, min(paging.limit, read.PAGE)
    return events_reply(await database.slow(read.page_as_seen, viewer, paging.after, viewer.table.seq, limit))


@router.get("/campaigns/{campaign}/checks/{id}", response=seen_check.SeenCheck)
async def read_check(request: SeatRequest, campaign: str, id: Id, at: int | None = None) -> HttpResponse:
    if at is None:
        viewer = await request.auth.recalling([id])
        return reply(seen_check.check(viewer, viewer.check(id)))
    viewer, check, entries = await answers.check_record(request.auth, id)
    return reply(seen_check.check(viewer, check, then=answers.check_at(check, entries, at)))


@router.get("/campaigns/{campaign}/checks/{id}/events", response=Events)
async def read_check_events(request: SeatRequest, campaign: str, id: Id) -> HttpResponse:
    viewer, _, entries = await answers.check_record(request.auth, id)
    return events_reply(entry.as_json(viewer) for entry in entries if entry.event.check)


@router.get("/campaigns/{campaign}/checks/{id}/odds", response=CheckOdds)
async def read_check_odds(request: SeatRequest, campaign: str, id: Id) -> HttpResponse:
    """Before the roll: as it stands, with Seize the Moment, and with the help of each of the seat's characters."""
    viewer = await request.auth.recalling([id])
    return reply(await check_odds(viewer, viewer.check(id)))


@router.get("/odds", auth=None, response=Chance)
async def read_odds(request: HttpRequest, pool: Query[Pool]) -> HttpResponse:
    ring_dice = pool.ring + pool.unskilled_helpers + pool.seize
    keep_limit = ring_dice + pool.skilled_helpers
    question = odds.Question(
        ring_dice, pool.skill + pool.skilled_helpers, keep_limit, pool.tn, pool.compromised, pool.trait
    )
    [success] = await chances(question)
    if success is None:
        raise Malformed(f"Odds are worked out for pools of at most {odds.MOST_DICE} dice.")
    return reply(Chance(success))
