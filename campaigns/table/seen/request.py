"""Requests and conflicts, as one viewer may see them."""

from dataclasses import dataclass
from datetime import datetime

from campaigns.table.actions.conflicts import initiatives
from campaigns.table.seen import check as seen_check
from campaigns.table.state import MAIN_SCENE, Conflict, Request
from campaigns.table.viewer import Viewer
from checks import contest, tally
from checks.check import Check
from checks.skills import Ring, Skill
from checks.steps.declare import usable_rings


@dataclass(frozen=True, slots=True)
class Entry:
    character: str
    name: str
    # Whether the viewer can answer for them now, and whether that is the viewer's to do.
    answerable: bool
    owed: bool
    answered: bool
    # Those that they may answer with, and their values, where it is owed.
    rings: dict[Ring, int]
    check: str | None
    result: seen_check.SeenResult | None
    place: int | None
    tied: bool


@dataclass(frozen=True, slots=True)
class SeenRequest:
    id: str
    prompt: str
    skills: tuple[Skill, ...]
    tn_hidden: bool
    tn: int | None
    ring_tns: dict[Ring, int]
    private: bool
    deadline: datetime | None
    resists: str | None
    entries: list[Entry]


@dataclass(frozen=True, slots=True)
class Combatant:
    entry: Entry
    stance: Ring | None
    initiative: int | None
    acting: bool
    acts_for: bool


@dataclass(frozen=True, slots=True)
class SeenConflict:
    scene: str
    scene_name: str | None
    kind: contest.ConflictKind
    request: SeenRequest
    round: int
    # Whether `combatants` is in the order of turns. While a TN is hidden, players get it by name.
    ordered: bool
    turn: str | None
    may_pass: bool
    combatants: list[Combatant]


def request(viewer: Viewer, request: Request) -> SeenRequest:
    terms, table = request.terms, viewer.table
    may_see = viewer.acts_for if terms.private else viewer.knows
    asked = [each for id in terms.characters if may_see(each := table.characters[id])]
    checks = {id: check for id, check in _visible_answers(viewer, request).items() if id in terms.characters}
    results = {id: result for id, check in checks.items() if check.resolved and (result := tally.result(check))}
    ranked = len(asked) > 1 and _sees_margins(viewer, request)
    places = contest.places(results, table.characters) if ranked else {}
    entries = [
        Entry(
            character=each.id,
            name=each.name,
            answerable=viewer.acts_for(each) and each.id not in request.answers and not each.retired,
            owed=viewer.plays(each) and each.id not in request.answers and not each.retired,
            answered=each.id in checks,
            rings=usable_rings(each, table.conflict_of(request.id) is not None) if viewer.plays(each) else {},
            check=checks[each.id].id if each.id in checks else None,
            result=seen_check.check(viewer, checks[each.id]).result if each.id in results else None,
            place=places.get(each.id),
            tied=each.id in places and list(places.values()).count(places[each.id]) > 1,
        )
        for each in asked
    ]
    sees_tn = viewer.is_gm or not terms.hidden_tn
    cause = table.checks.get(terms.resists or "")
    return SeenRequest(
        id=request.id,
        prompt=terms.prompt,
        skills=terms.skills,
        tn_hidden=terms.hidden_tn,
        tn=terms.tn if sees_tn else None,
        ring_tns=terms.ring_tns if sees_tn else {},
        private=terms.private,
        deadline=terms.deadline,
        resists=terms.resists if viewer.is_gm or (cause and viewer.sees_check(cause)) else None,
        entries=sorted(entries, key=lambda entry: entry.place or len(entries) + 1),
    )


def _visible_answers(viewer: Viewer, request: Request) -> dict[str, Check]:
    checks = viewer.table.checks
    return {id: checks[check] for id, check in request.answers.items() if viewer.sees_check(checks[check])}


def _sees_margins(viewer: Viewer, request: Request) -> bool:
    """Rankings and initiative values would give a hidden TN away."""
    open_tn = viewer.is_gm or not request.terms.hidden_tn
    return open_tn and all(map(viewer.sees_tn, _visible_answers(viewer, request).values()))


def conflict(viewer: Viewer, conflict: Conflict) -> SeenConflict:
    table = viewer.table
    call = table.requests[conflict.request]
    seen, values = request(viewer, call), initiatives(table, conflict)
    entries = {entry.character: entry for entry in seen.entries}
    unseen = any(id in call.answers and not entry.answered for id, entry in entries.items())
    ordered = _sees_margins(viewer, call) and not unseen
    order = [id for id in values if id in entries] if ordered else sorted(entries, key=lambda id: entries[id].name)
    acting = table.characters[conflict.turn] if conflict.turn else None
    return SeenConflict(
        scene=conflict.scene,
        scene_name=None if conflict.scene == MAIN_SCENE else table.scenes[conflict.scene].name,
        kind=conflict.kind,
        request=seen,
        round=conflict.round,
        ordered=ordered,
        turn=acting.id if acting and viewer.knows(acting) else None,
        may_pass=viewer.acts_for(acting) if acting else viewer.is_gm,
        combatants=[
            Combatant(
                entry=entries[id],
                stance=table.characters[id].stance,
                initiative=values[id] if ordered and viewer.sees_sheet(table.characters[id]) else None,
                acting=id == conflict.turn,
                acts_for=viewer.acts_for(table.characters[id]),
            )
            for id in order
        ],
    )
