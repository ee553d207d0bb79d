"""Odds, for pages and the API."""

import asyncio
from dataclasses import dataclass

from pydantic import BaseModel

from campaigns.table.seen import odds as seen_odds
from campaigns.table.viewer import Viewer
from checks import odds
from checks.check import Check
from checks.events.check import Declared
from checks.skills import RINGS, Action, Ring, Skill
from checks.values import Count, Id


@dataclass(frozen=True, slots=True)
class CheckOdds:
    success: float | None
    seizing: float | None
    with_help: dict[str, float | None]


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
