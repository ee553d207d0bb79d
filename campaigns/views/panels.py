"""What opens in the dialog. Each is a fragment whose forms send commands."""

from typing import Literal

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from pydantic import BaseModel, Json

from campaigns.live import keys
from campaigns.live.visit import Visit
from campaigns.table import permissions
from campaigns.table.seen import character as seen_character
from campaigns.table.seen import check as seen_check
from campaigns.table.seen import conflict as seen_conflict
from campaigns.table.seen import prompts
from campaigns.table.seen import request as seen_request
from campaigns.table.seen import table as seen_table
from campaigns.table.state import MAIN_SCENE
from campaigns.views import answers, doors
from campaigns.views.odds import Plan, ring_odds
from campaigns.views.pages import at_table, fields, show
from checks.dice import Kind, kind_of
from checks.pool import assemble, foreseen
from checks.refusals import NotFound
from checks.steps import keep
from checks.steps.declare import usable_rings


class FacesFor(BaseModel):
    """As much of a command as says which dice need a face."""

    type: Literal["roll", "reroll", "explode", "alter_die", "add_die"]
    seize: bool = False
    dice: list[int] = []
    die: int = 0


class FacesQuery(BaseModel):
    command: Json[FacesFor]


def _link(request: HttpRequest, page: str, visit: Visit, key: str) -> str:
    return f"{request.build_absolute_uri(reverse(page, args=[visit.room.id]))}#{key}"


@at_table
async def character(request: HttpRequest, visit: Visit, id: str) -> HttpResponse:
    seen, viewer = await answers.character(visit, id), visit.viewer
    acts, promises = viewer.acts_for(viewer.character(id)), seen_table.promises(viewer)
    return show(request, visit, "panels/character.html", seen=seen, acts=acts, promises=promises)


@at_table
async def declare(request: HttpRequest, visit: Visit, id: str) -> HttpResponse:
    viewer, plan = visit.viewer, fields(Plan, request.GET)
    roller = viewer.character(id)
    permissions.acts_for(viewer, id)
    asked = seen_request.request(viewer, viewer.request(plan.request)) if plan.request else None
    if asked and asked.skills and not plan.skill:
        plan.skill = asked.skills[0]
    table = viewer.table
    conflict = None if asked else table.conflict_with(id)
    # A stance is chosen on one's own turn.
    take_stance = bool(conflict and (conflict.turn == id or not roller.stance))
    return show(
        request,
        visit,
        "panels/declare.html",
        roller=roller,
        plan=plan,
        asked=asked,
        fighting=conflict is not None,
        take_stance=take_stance,
        scenes=[] if asked or conflict else table.scenes_with([id]),
        rings=usable_rings(roller, take_stance or table.conflict_of(plan.request) is not None),
        odds=await ring_odds(viewer, id, plan),
        others=[each for each in seen_character.known(viewer) if each is not roller],
    )


@at_table
async def check(request: HttpRequest, visit: Visit, id: str, panel: str) -> HttpResponse:
    viewer = await visit.recalling([id])
    check = viewer.check(id)
    permissions.acts_for(viewer, check.character)
    return show(
        request,
        visit,
        f"panels/{panel}.html",
        seen=seen_check.check(viewer, check),
        prompt=prompts.for_roller(viewer.table, check),
        tools=prompts.tools(viewer, check),
        others=[each for each in seen_character.known(viewer) if each.id != check.character],
    )


@at_table
async def faces(request: HttpRequest, visit: Visit, id: str) -> HttpResponse:
    viewer, wanted = visit.viewer, fields(FacesQuery, request.GET).command
    check, characters = viewer.check(id), viewer.table.characters
    permissions.acts_for(viewer, check.character)
    held = {die.id: kind_of(die.face) for die in check.dice}
    kinds: list[Kind]
    match wanted.type:
        case "roll":
            kinds = assemble(foreseen(check, characters[check.character]), characters, wanted.seize).kinds
        case "explode":
            kinds = [slot.kind for slot in keep.extra_dice(check)]
        case "add_die":
            kinds = ["r", "s"]
        case _:
            kinds = [held[die] for die in wanted.dice or [wanted.die] if die in held]
    return show(request, visit, "panels/faces.html", kinds=kinds, type=wanted.type, sent=request.GET["command"])


@at_table
async def gm(request: HttpRequest, visit: Visit, panel: str) -> HttpResponse:
    viewer = visit.viewer
    permissions.gm(viewer)
    table, scene = viewer.table, request.GET.get("scene", MAIN_SCENE)
    if scene not in (MAIN_SCENE, *table.scenes) or (panel == "combatants" and scene not in table.conflicts):
        raise NotFound("That scene or conflict has ended.")
    links = {
        "invite": _link(request, "join", visit, keys.invite(table)),
        "screen": _link(request, "screen", visit, keys.screen(table)),
    }
    cast = seen_character.known(viewer)
    conflict = seen_conflict.conflict(viewer, table.conflicts[scene]) if panel == "combatants" else None
    return show(
        request, visit, f"panels/{panel}.html", table=table, scene=scene, cast=cast, links=links, conflict=conflict
    )


@at_table
async def seat(request: HttpRequest, visit: Visit, id: str) -> HttpResponse:
    link = _link(request, "claim", visit, doors.seat_key(visit.viewer, id))
    return show(
        request, visit, "panels/seat.html", seat=visit.viewer.table.seats[id], link=link, life=keys.SEAT_LINK_LIFE
    )
