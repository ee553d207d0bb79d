"""How events change a table."""

from dataclasses import replace
from typing import Any, TypeVar

from campaigns.table import events as ev
from campaigns.table import limits
from campaigns.table.state import Conflict, Request, Scene, Seat, Session, Table
from checks import character as characters
from checks import evolve as checks
from checks.check import Check
from checks.events import check as check_ev
from checks.events.base import CheckEvent, Event, SheetEvent
from checks.events.character import CharacterCreated

RECENT_CHECKS = 10

Changes = dict[str, Any]
T = TypeVar("T")


def evolve(table: Table, event: Event) -> Table:
    if isinstance(event, CheckEvent):
        changes = _check_changes(table, event)
    elif isinstance(event, SheetEvent):
        changes = _character_changes(table, event)
    elif isinstance(event, ev.SeatEvent):
        changes = {"seats": table.seats | {event.subject: _seat(table.seats[event.subject], event)}}
    else:
        changes = _table_changes(table, event)
    table = replace(table, seq=table.seq + 1, **changes)
    if isinstance(event, check_ev.Resolved | check_ev.Withdrawn | check_ev.SpendAnswered | ev.RequestClosed):
        return replace(table, checks=_still_in_play(table))
    return table


def _still_in_play(table: Table) -> dict[str, Check]:
    wanted = {*table.recent, *(id for request in table.posted.values() for id in request.answers.values())}
    return {id: check for id, check in table.checks.items() if id in wanted or check.unsettled}


def _without(mapping: dict[str, T], key: str) -> dict[str, T]:
    return {each: value for each, value in mapping.items() if each != key}


def _check_changes(table: Table, event: CheckEvent) -> Changes:
    changes: Changes = {}
    before = table.checks.get(event.check)
    if isinstance(event, check_ev.Declared):
        changes["checks"] = table.checks | {event.check: checks.begin(event)}
        if request := table.requests.get(event.request or ""):
            changes |= _request(table, replace(request, answers=request.answers | {event.character: event.check}))
    elif before:
        after = checks.evolve(before, event)
        changes["checks"] = table.checks | {after.id: after}
        if before.is_open and not after.is_open:
            changes["recent"] = (after.id, *table.recent)[:RECENT_CHECKS]
        if isinstance(event, check_ev.Withdrawn) and (request := table.requests.get(after.declared.request or "")):
            changes |= _request(table, replace(request, answers=_without(request.answers, after.character)))

    if isinstance(event, ev.Pleaded):
        changes["pleas"] = table.pleas | {event.check: event}
    elif event.check in table.pleas and isinstance(event, ev.PleaDeclined | check_ev.Withdrawn):
        changes["pleas"] = _without(table.pleas, event.check)
    return changes


def _character_changes(table: Table, event: SheetEvent) -> Changes:
    if isinstance(event, CharacterCreated):
        return {"characters": table.characters | {event.character: characters.create(event)}}
    if isinstance(event, ev.HelpPromised):
        others = tuple(old for old in table.promises if (old.character, old.roller) != (event.character, event.roller))
        return {"promises": (*others, event) if event.promised else others}
    character = characters.evolve(table.characters[event.character], event)
    changes: Changes = {"characters": table.characters | {character.id: character}}
    if cause := table.checks.get(event.cause or ""):
        changes["checks"] = table.checks | {cause.id: checks.evolve(cause, event)}
    return changes


def _seat(seat: Seat, event: ev.SeatEvent) -> Seat:
    match event:
        case ev.SeatRenamed():
            return replace(seat, name=event.name)
        case ev.RoleSet():
            # A link made while the seat had less power must not open it now.
            return replace(seat, role=event.role, claims=seat.claims + 1)
        case ev.SeatRemoved():
            return replace(seat, removed=True, generation=seat.generation + 1)
        case ev.SeatReissued():
            return replace(seat, vacant=True, generation=seat.generation + event.step)
        case ev.SeatClaimed():
            return replace(seat, vacant=False, claims=seat.claims + 1)
    return seat


def _table_changes(table: Table, event: Event) -> Changes:
    match event:
        case ev.CampaignSet():
            return {"name": event.name, "entered_dice": event.entered_dice}
        case ev.InviteReplaced():
            return {"invite_generation": table.invite_generation + event.step}
        case ev.ScreenShared():
            return {"screen_generation": table.screen_generation + event.step, "screen_shared": event.shared}
        case ev.SeatTaken():
            return {"seats": table.seats | {event.subject: Seat(event.subject, event.name, event.role)}}
        case ev.OptionAdded():
            return {"options": table.options | {event.option.id: event.option}}
        case ev.OptionRemoved():
            return {"options": _without(table.options, event.option)}
        case ev.SessionStarted():
            return {"sessions": (*table.sessions, Session(event.session, event.name, event.at, table.seq + 1))}
        case ev.SessionEnded():
            ended = replace(table.sessions[-1], ended_at=event.at, last_seq=table.seq + 1)
            return {"sessions": (*table.sessions[:-1], ended)}
        case ev.SceneOpened():
            return {"scenes": table.scenes | {event.scene: Scene(event.scene, event.name)}}
        case ev.CastSet():
            return {"scenes": table.scenes | {event.scene: replace(table.scenes[event.scene], cast=event.cast)}}
        case ev.SceneEnded():
            return {
                "scenes": _without(table.scenes, event.scene),
                "requests": _out_of(event.scene, table.requests),
                "closed": _out_of(event.scene, table.closed),
            }
        case ev.Requested():
            return _request(table, Request(event.request, event.terms, event.at, _scene_asked(table, event.terms)))
        case ev.RequestRevealed():
            return _terms(table, event.request, hidden_tn=False)
        case ev.RequestClosed():
            return _close(table, event)
        case ev.ConflictStarted():
            return _conflict(table, Conflict(event.scene, event.kind, event.request))
        case ev.CombatantSet():
            return _combatant(table, table.conflicts[event.scene], event)
        case ev.TurnPassed():
            conflict = table.conflicts[event.scene]
            acted = (*(conflict.acted if event.round == conflict.round else ()), event.character)
            return _conflict(table, replace(conflict, round=event.round, turn=event.character, acted=acted))
        case ev.ConflictEnded():
            # Initiative has no ranking to keep.
            requests = _without(table.requests, table.conflicts[event.scene].request)
            return {"conflicts": _without(table.conflicts, event.scene), "requests": requests}
    return {}


def _scene_asked(table: Table, terms: ev.Terms) -> str | None:
    """By those whom the table knows to be asked, or it would tell of the others."""
    if terms.private:
        return None
    shown = [id for id in terms.characters if table.characters[id].shown]
    return next((scene.id for scene in table.scenes_with(shown or terms.characters)), None)


def _out_of(scene: str, requests: dict[str, Request]) -> dict[str, Request]:
    return {id: replace(each, scene=None) if each.scene == scene else each for id, each in requests.items()}


def _close(table: Table, event: ev.RequestClosed) -> Changes:
    closed = list(table.closed.values())
    if request := table.requests.get(event.request):
        closed.append(replace(request, closed_at=event.at))
    kept = {each.id: each for each in closed[-limits.CLOSED_REQUESTS :]}
    return {"requests": _without(table.requests, event.request), "closed": kept}


def _combatant(table: Table, conflict: Conflict, event: ev.CombatantSet) -> Changes:
    if event.move:
        return _conflict(table, replace(conflict, moves=conflict.moves | {event.character: event.move}))
    bases, moves = _without(conflict.bases, event.character), _without(conflict.moves, event.character)
    if event.base is not None:
        bases[event.character] = event.base
    changes = _conflict(table, replace(conflict, bases=bases, moves=moves))
    return changes | _terms(table, conflict.request, characters=tuple(bases))


def _request(table: Table, request: Request) -> Changes:
    if request.closed_at:
        return {"closed": table.closed | {request.id: request}}
    return {"requests": table.requests | {request.id: request}}


def _terms(table: Table, id: str, **terms: object) -> Changes:
    request = table.requests.get(id) or table.closed[id]
    return _request(table, replace(request, terms=request.terms.model_copy(update=terms)))


def _conflict(table: Table, conflict: Conflict) -> Changes:
    return {"conflicts": table.conflicts | {conflict.scene: conflict}}
