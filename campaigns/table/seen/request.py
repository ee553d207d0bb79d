"""A request and its answers, as one viewer may see them."""

from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import datetime

from campaigns.table.seen import check as seen_check
from campaigns.table.state import Request
from campaigns.table.viewer import Viewer
from checks import contest, tally
from checks.check import Check
from checks.skills import Ring, Skill
from checks.steps.declare import usable_rings


@dataclass(frozen=True, slots=True)
class Entry:
    character: str
    name: str
    answered: bool
    check: str | None
    result: seen_check.SeenResult | None
    place: int | None
    tied: bool
    # Whether the viewer can answer for them now, and whether that is the viewer's to do.
    answerable: bool = False
    owed: bool = False
    # Those that they may answer with, and their values, if the viewer plays them.
    rings: dict[Ring, int] = field(default_factory=dict)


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

    def played_after(self, place: int) -> list[Entry]:
        return [entry for entry in self.entries[place:] if entry.rings]


def request(viewer: Viewer, request: Request, shared: SeenRequest | None = None) -> SeenRequest:
    """`shared` is the `standings` of any viewer with the same `sight`."""
    seen = shared or standings(viewer, request)
    return replace(seen, entries=[_with_controls(viewer, request, entry) for entry in seen.entries])


def _with_controls(viewer: Viewer, request: Request, entry: Entry) -> Entry:
    character = viewer.table.characters[entry.character]
    if not viewer.acts_for(character):
        return entry
    due, plays = (
        not (character.id in request.answers or character.retired or request.closed_at),
        viewer.plays(character),
    )
    rings = usable_rings(character, viewer.table.conflict_of(request.id) is not None) if plays else {}
    return replace(entry, answerable=due, owed=due and plays, rings=rings)


def sight(viewer: Viewer, request: Request) -> tuple[object, ...]:
    """Viewers with the same sight of a request get the same standings, and those of its conflict."""
    return (
        viewer.is_gm,
        _cause(viewer, request),
        *((each.id, viewer.sees_sheet(each)) for each in viewer.asked(request)),
        *((check.id, viewer.sees_tn(check)) for check in visible_answers(viewer, request).values()),
    )


def standings(viewer: Viewer, request: Request) -> SeenRequest:
    """What the viewer sees of it, with nothing of what they can do."""
    terms, table, asked = request.terms, viewer.table, list(viewer.asked(request))
    checks = {id: check for id, check in visible_answers(viewer, request).items() if id in terms.characters}
    results = {id: result for id, check in checks.items() if check.resolved and (result := tally.result(check))}
    places = contest.places(results, table.characters) if len(asked) > 1 and sees_margins(viewer, request) else {}
    sharing = Counter(places.values())
    entries = [
        Entry(
            character=each.id,
            name=each.name,
            answered=each.id in checks,
            check=checks[each.id].id if each.id in checks else None,
            result=seen_check.result(viewer, checks[each.id]) if each.id in results else None,
            place=places.get(each.id),
            tied=each.id in places and sharing[places[each.id]] > 1,
        )
        for each in asked
    ]
    sees_tn, scene = viewer.is_gm or not terms.hidden_tn, table.scenes.get(request.scene or "")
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
        resists=_cause(viewer, request),
        scene=request.scene,
        scene_name=scene.name if scene else None,
        asked_at=request.asked_at,
        changed_at=request.closed_at or max(answered_at, default=request.asked_at),
        closed=request.closed_at is not None,
        entries=sorted(entries, key=lambda entry: entry.place or len(entries) + 1),
    )


def _cause(viewer: Viewer, request: Request) -> str | None:
    cause = viewer.table.checks.get(request.terms.resists or "")
    return request.terms.resists if viewer.is_gm or (cause and viewer.sees_check(cause)) else None


def visible_answers(viewer: Viewer, request: Request) -> dict[str, Check]:
    """Those of a request that was closed long ago must have been recalled."""
    checks = {id: viewer.table.checks.get(check) or viewer.recalled[check] for id, check in request.answers.items()}
    return {id: check for id, check in checks.items() if viewer.sees_check(check) and not check.withdrawn}


def sees_margins(viewer: Viewer, request: Request) -> bool:
    """Rankings and initiative values would give a hidden TN away."""
    open_tn = viewer.is_gm or not request.terms.hidden_tn
    return open_tn and all(map(viewer.sees_tn, visible_answers(viewer, request).values()))
