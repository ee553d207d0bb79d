"""Where a check meets the rest of the table: requests, promises, pleas and NPCs."""

from campaigns.table import commands, limits
from campaigns.table import events as ev
from campaigns.table.actions import characters, conflicts, requests
from campaigns.table.state import Scene, Table
from campaigns.table.turn import Turn
from checks import commands as check_commands
from checks import limits as check_limits
from checks.check import Check
from checks.events.character import StanceSet
from checks.events.check import Assisted, Recommitted
from checks.limits import require_room
from checks.play import require
from checks.refusals import Refusal
from checks.steps import assist, correct
from checks.steps import declare as declaring
from checks.steps import resolve as resolving


def declare(turn: Turn, command: check_commands.Declare) -> None:
    table, roller = turn.table, turn.characters[command.character]
    rollers = [check.character for check in table.checks.values() if check.is_open]
    require_room(len(rollers), limits.OPEN_CHECKS, "open checks at a table")
    require_room(rollers.count(roller.id), limits.OPEN_CHECKS_OF_A_CHARACTER, "open checks for one character")
    request = table.requests.get(command.request or "")
    scene = scene_of(table, roller.id, command.request, command.scene)
    if command.take_stance and roller.stance != command.ring and (roller.stance or table.conflict_with(roller.id)):
        turn.record(StanceSet(character=roller.id, stance=command.ring))
    declaring.declare(
        turn,
        requests.on_its_terms(turn, request, command) if request else command,
        session=table.session.id if table.session else None,
        scene=scene.id if scene else None,
        scene_name=scene.name if scene else None,
        initiative=table.conflict_of(command.request) is not None,
        by_proxy=not turn.viewer.plays(roller),
    )
    if request:
        requests.apply_traits(turn, request, command)
    if not turn.check.private:
        _keep_promises(turn)


def scene_of(table: Table, roller: str, request: str | None = None, chosen: str | None = None) -> Scene | None:
    """Where a check takes place: as chosen, else where it was asked for, where they fight, or their newest scene."""
    asked, conflict = table.requests.get(request or ""), table.conflict_of(request) or table.conflict_with(roller)
    if id := chosen or (asked and asked.scene) or (conflict and conflict.scene):
        return table.scenes.get(id)
    return next(iter(table.scenes_with([roller])), None)


def _keep_promises(turn: Turn) -> None:
    for promise in (each for each in turn.table.promises if each.roller == turn.check.character):
        turn.record(ev.HelpPromised(character=promise.character, roller=promise.roller, promised=False))
        if assist.may_join(turn.check, turn.characters[promise.character]):
            turn.record(
                Assisted(check=turn.check.id, character=promise.character, willing=promise.willing, promised=True)
            )


def promise_help(turn: Turn, command: commands.PromiseHelp) -> None:
    if command.character == command.roller:
        raise Refusal("Nobody assists their own check.")
    if command.promised:
        declaring.require_active(turn.characters[command.character])
        others = {each.character for each in turn.table.promises if each.roller == command.roller} - {command.character}
        require_room(len(others), check_limits.HELPERS, "helpers in a check")
    turn.record(
        ev.HelpPromised(
            character=command.character, roller=command.roller, promised=command.promised, willing=command.absorb
        )
    )


def resolve(turn: Turn, command: check_commands.Resolve) -> None:
    resolving.resolve(turn, command)
    declared = turn.check.declared
    conflict = turn.table.conflict_of(declared.request)
    if conflict and declared.character in conflict.bases:
        turn.record(StanceSet(character=declared.character, cause=declared.check, stance=declared.ring))


def withdraw(turn: Turn, command: check_commands.Withdraw) -> None:
    correct.withdraw(turn, command)
    roller = turn.check.character
    for helper in (each for each in turn.check.helpers if each.promised):
        turn.record(ev.HelpPromised(character=helper.character, roller=roller, willing=helper.willing))


def retire(turn: Turn, command: commands.RetireCharacter) -> None:
    characters.retire(turn, command)
    while command.retired and (conflict := turn.table.conflict_with(command.character)):
        conflicts.leave(turn, conflict, command.character)


def show_cast(turn: Turn, check: Check) -> None:
    if not check.private:
        for id in sorted(check.cast):
            characters.make_known(turn, id)


def plead(turn: Turn, command: commands.Plead) -> None:
    require(turn.check, "declared", "rolled", "kept", "resolved", to="ask for that")
    if command.check in turn.table.pleas:
        raise Refusal("A GM has been asked already.")
    require_room(len(turn.table.pleas), limits.OPEN_CHECKS, "unanswered pleas")
    turn.record(ev.Pleaded(check=command.check, reason=command.reason))


def decline_plea(turn: Turn, command: commands.DeclinePlea) -> None:
    if command.check not in turn.table.pleas:
        raise Refusal("Nobody has asked to withdraw this check.")
    turn.record(ev.PleaDeclined(check=command.check))


def recommit(turn: Turn) -> None:
    """For an imported or restored campaign, whose seeds are lost or may have been seen."""
    for check in [check for check in turn.checks.values() if check.is_open]:
        turn.record(Recommitted(check=check.id, commitment=turn.chance.commit()))
