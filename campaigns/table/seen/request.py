"""Requests and conflicts, as one viewer may see them."""

from dataclasses import dataclass
from datetime import datetime

from campaigns.table.actions.conflicts import initiatives, next_up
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
    scene: str | None
    scene_name: str | None
    asked_at: datetime
    # When it was asked, last answered or closed.
    changed_at: datetime
    closed: bool
    entries: list[Entry]


@dataclass(frozen=True, slots=True)
class Combatant:
    entry: Entry
    stance: Ring | None
    initiative: int | None
    acting: bool
    up_next: bool
    past_endurance: bool
    plays: bool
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
    due = {each.id for each in asked if not (each.id in request.answers or each.retired or request.closed_at)}
    entries = [
        Entry(
            character=each.id,
            name=each.name,
            answerable=viewer.acts_for(each) and each.id in due,
            owed=viewer.plays(each) and each.id in due,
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
    cause, scene = table.checks.get(terms.resists or ""), table.scenes.get(request.scene or "")
    answered_at = (check.resolved.at for check in checks.values() if check.resolved)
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
        scene=request.scene,
        scene_name=scene.name if scene else None,
        asked_at=request.asked_at,
        changed_at=request.closed_at or max(answered_at, default=request.asked_at),
        closed=request.closed_at is not None,
        entries=sorted(entries, key=lambda entry: entry.place or len(entries) + 1),
    )


def _visible_answers(viewer: Viewer, request: Request) -> dict[str, Check]:
    """Those of a request that was closed long ago must have been recalled."""
    checks = {id: viewer.table.checks.get(check) or viewer.recalled[check] for id, check in request.answers.items()}
    return {id: check for id, check in checks.items() if viewer.sees_check(check) and not check.withdrawn}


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
    _, up_next = next_up(conflict, order) if ordered and order else (0, None)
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
                up_next=id == up_next,
                past_endurance=(each := table.characters[id]).past_endurance and viewer.sees_sheet(each),
                plays=viewer.plays(each),
                acts_for=viewer.acts_for(table.characters[id]),
            )
            for id in order
        ],
    )
