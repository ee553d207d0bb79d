"""A conflict, as one viewer may see it."""

from dataclasses import dataclass, replace

from campaigns.table.actions.conflicts import initiatives, next_up
from campaigns.table.seen import request as seen_request
from campaigns.table.state import MAIN_SCENE, Conflict
from campaigns.table.viewer import Viewer
from checks.contest import ConflictKind
from checks.skills import Ring
from checks.wording import natural


@dataclass(frozen=True, slots=True)
class Combatant:
    entry: seen_request.Entry
    stance: Ring | None
    initiative: int | None
    acting: bool
    up_next: bool
    past_endurance: bool
    plays: bool = False
    acts_for: bool = False


@dataclass(frozen=True, slots=True)
class SeenConflict:
    scene: str
    scene_name: str | None
    kind: ConflictKind
    request: seen_request.SeenRequest
    round: int
    # Whether `combatants` is in the order of turns. While a TN is hidden, players get it by name.
    ordered: bool
    turn: str | None
    combatants: list[Combatant]
    may_pass: bool = False

    def combatant(self, character: str) -> Combatant:
        return next(each for each in self.combatants if each.entry.character == character)


def conflict(viewer: Viewer, conflict: Conflict, shared: SeenConflict | None = None) -> SeenConflict:
    """`shared` is the `standings` of any viewer with the same sight of its call for initiative."""
    table, seen = viewer.table, shared or standings(viewer, conflict)
    call = seen_request.request(viewer, table.requests[conflict.request], seen.request)
    entries = {entry.character: entry for entry in call.entries}
    combatants = [
        replace(each, entry=entries[character.id], plays=viewer.plays(character), acts_for=True)
        if viewer.acts_for(character := table.characters[each.entry.character])
        else each
        for each in seen.combatants
    ]
    may_pass = viewer.acts_for(table.characters[conflict.turn]) if conflict.turn else viewer.is_gm
    return replace(seen, request=call, combatants=combatants, may_pass=may_pass)


def standings(viewer: Viewer, conflict: Conflict) -> SeenConflict:
    """What the viewer sees of it, with nothing of what they can do."""
    table = viewer.table
    call = table.requests[conflict.request]
    seen, values = seen_request.standings(viewer, call), initiatives(table, conflict)
    entries = {entry.character: entry for entry in seen.entries}
    unseen = any(id in call.answers and not entry.answered for id, entry in entries.items())
    ordered = seen_request.sees_margins(viewer, call) and not unseen
    order = (
        [id for id in values if id in entries] if ordered else sorted(entries, key=lambda id: natural(entries[id].name))
    )
    _, up_next = next_up(conflict, order) if ordered and order else (0, None)
    return SeenConflict(
        scene=conflict.scene,
        scene_name=None if conflict.scene == MAIN_SCENE else table.scenes[conflict.scene].name,
        kind=conflict.kind,
        request=seen,
        round=conflict.round,
        ordered=ordered,
        turn=conflict.turn if conflict.turn in entries else None,
        combatants=[
            Combatant(
                entry=entries[each.id],
                stance=each.stance,
                initiative=values[each.id] if ordered and viewer.sees_sheet(each) else None,
                acting=each.id == conflict.turn,
                up_next=each.id == up_next,
                past_endurance=each.past_endurance and viewer.sees_sheet(each),
            )
            for each in map(table.characters.__getitem__, order)
        ],
    )
