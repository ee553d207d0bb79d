"""Questions that pages and the API both ask."""

import asyncio
from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, Field

from campaigns.history import sheets
from campaigns.live.visit import Visit
from campaigns.log import database, read
from campaigns.log.chain import Entry
from campaigns.table.seen import character as seen_character
from campaigns.table.seen import ledger as seen_ledger
from campaigns.table.seen import odds as seen_odds
from campaigns.table.viewer import Viewer
from checks import odds
from checks.check import Check
from checks.events.check import Declared
from checks.evolve import replay
from checks.refusals import NotFound
from checks.skills import RINGS, Action, Ring, Skill
from checks.values import Count, Id


@dataclass(frozen=True, slots=True)
class CheckOdds:
    success: float | None
    seizing: float | None
    with_help: dict[str, float | None]


class Older(BaseModel):
    before: Annotated[int, Field(ge=0)] = read.LAST_SEQ


class Plan(BaseModel):
    """A check that someone is thinking of."""

    skill: Skill | None = None
    tn: Count | None = None
    action: Action | None = None
    target: Id | None = None
    request: Id | None = None
    private: bool = False


async def chances(*questions: odds.Question | None) -> list[float | None]:
    """In a thread, since the largest pools take long enough for other tables to feel it."""
    return await asyncio.to_thread(lambda: [odds.chance(question) if question else None for question in questions])


async def check_odds(viewer: Viewer, check: Check) -> CheckOdds:
    helped = seen_odds.with_help(viewer, check)
    asked = seen_odds.now(viewer, check), seen_odds.now(viewer, check, seize=True), *helped.values()
    success, seizing, *with_help = await chances(*asked)
    return CheckOdds(success, seizing, dict(zip(helped, with_help, strict=True)))


async def ring_odds(viewer: Viewer, character: str, plan: Plan) -> dict[Ring, float | None]:
    for id in filter(None, (character, plan.target)):
        viewer.character(id)
    if plan.skill is None:
        return dict.fromkeys(RINGS)
    declared = Declared(check="", commitment="", character=character, ring=RINGS[0], **plan.model_dump())
    questions = seen_odds.by_ring(viewer, declared)
    return dict(zip(questions, await chances(*questions.values()), strict=True))


async def character(visit: Visit, id: str) -> seen_character.Glimpse:
    stored = visit.viewer.character(id).stored
    viewer = await visit.recalling({each.origin for each in stored})
    return seen_character.character(viewer, viewer.character(id), with_stored=True)


async def recalling_answers(visit: Visit, request: str) -> Viewer:
    return await visit.recalling(visit.viewer.request(request, or_closed=True).answers.values())


async def check_record(visit: Visit, id: str) -> tuple[Viewer, Check, list[Entry]]:
    """A check as it stands, with every entry behind it. The entries are not yet filtered for the viewer."""
    entries = (await database.quick(read.check_streams, visit.room.id, [id])).get(id, [])
    if entries and entries[-1].seq > visit.room.head.seq:
        await visit.room.refresh()
    recalled = {id: replay(entry.event for entry in entries)} if entries else {}
    viewer = Viewer.of(visit.room.table, visit.identity, recalled)
    return viewer, viewer.check(id), entries


async def ledger(visit: Visit, id: str, before: int) -> list[seen_ledger.Line]:
    return await database.quick(sheets.ledger, visit.viewer, id, before)


def check_at(check: Check, entries: list[Entry], version: int) -> Check:
    if not 1 <= version <= check.version:
        raise NotFound(f"This check has versions 1 to {check.version}.")
    return replay((entry.event for entry in entries), version)
