"""What needs a person now."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from campaigns.table.seen import prompts
from campaigns.table.state import Request
from campaigns.table.viewer import Viewer
from checks.check import Check
from checks.steps.traits import offers


@dataclass(frozen=True, slots=True)
class Waiting:
    kind: Literal["check", "assist", "trait", "spend", "plea", "request", "turn"]
    # The id of the check, or of the request.
    about: str
    text: str
    # A request's deadline, after which it no longer waits on a player.
    until: datetime | None = None


def waiting(viewer: Viewer) -> list[Waiting]:
    table = viewer.table
    if viewer.seat is None:
        return []
    found = [owed for request in table.requests.values() if (owed := _on_request(viewer, request))]
    found += [
        Waiting("turn", conflict.request, f"It is {acting.name}'s turn")
        for conflict in table.conflicts.values()
        if conflict.turn and viewer.plays(acting := table.characters[conflict.turn])
    ]
    for check in table.unsettled:
        if viewer.sees_check(check):
            found += _on_check(viewer, check)
    if viewer.is_gm:
        found += [
            Waiting("plea", id, f"{table.seats[plea.seat or ''].name} asks to withdraw a check")
            for id, plea in table.pleas.items()
        ]
    return found


def _on_request(viewer: Viewer, request: Request) -> Waiting | None:
    terms, conflict = request.terms, viewer.table.conflict_of(request.id)
    if conflict and conflict.round:
        return None
    # A GM is not chased for a minion's initiative.
    theirs = filter(viewer.plays, (viewer.table.characters[id] for id in terms.characters if id not in request.answers))
    owing = [each for each in theirs if not (each.retired or (conflict and each.kind == "minion"))]
    if not owing:
        return None
    who = owing[0].name + (f" and {len(owing) - 1} more" if owing[1:] else "")
    text = f"{who}: {terms.prompt or 'a check is asked for'}"
    return Waiting("request", request.id, text, None if viewer.is_gm else terms.deadline)


def _on_check(viewer: Viewer, check: Check) -> list[Waiting]:
    roller = viewer.table.characters[check.character]
    title = f"{roller.name}'s {check.declared.skill.title()} check"
    found = []
    if check.is_open and viewer.plays(roller):
        found.append(Waiting("check", check.id, f"Finish {title}"))
    elif prompts.invited(viewer, check):
        found.append(Waiting("assist", check.id, f"You can assist {title}"))
    if viewer.is_gm and offers(check):
        found.append(Waiting("trait", check.id, f"Rule on an advantage lent to {title}"))
    if viewer.is_gm and check.awaits_gm:
        found.append(Waiting("spend", check.id, f"Answer a spend on {title}"))
    return found
