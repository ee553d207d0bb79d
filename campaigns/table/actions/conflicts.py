"""Initiative, rounds and turns."""

from collections.abc import Sequence

from campaigns.table import commands, limits
from campaigns.table import events as ev
from campaigns.table.actions import characters, requests
from campaigns.table.state import Conflict, Table
from campaigns.table.turn import Turn
from checks import contest, tally
from checks.events.character import StanceSet
from checks.limits import require_room
from checks.refusals import Refusal, Stale
from checks.steps.declare import require_active


def initiatives(table: Table, conflict: Conflict) -> dict[str, int]:
    """Each combatant's value, in the order of their turns. It follows corrections to their checks."""
    answers = {id: table.checks[check] for id, check in table.requests[conflict.request].answers.items()}
    results = {id: tally.result(check) for id, check in answers.items() if check.resolved}
    values = {id: contest.initiative(base, results.get(id)) for id, base in conflict.bases.items()}
    return {id: values[id] for id in contest.initiative_ranks(values, table.characters, conflict.moves)}


def next_up(conflict: Conflict, order: Sequence[str]) -> tuple[int, str]:
    """The next turn's round, and whose it is. However the order changes, each has one turn a round."""
    waiting = [id for id in order if id not in conflict.acted] if conflict.round else []
    if waiting:
        return conflict.round, waiting[0]
    return conflict.round + 1, order[0]


def start(turn: Turn, command: commands.StartConflict) -> None:
    scene = command.scene
    if scene in turn.table.conflicts:
        raise Refusal("This scene has a conflict already. End that one first.")
    cast = command.characters or [character.id for character in turn.table.cast(scene)]
    if not cast:
        raise Refusal("A conflict needs someone in it. Add characters first.")
    skill = contest.INITIATIVE_SKILL[command.kind]
    terms = ev.Terms(prompt="Initiative", skills=(skill,), tn=contest.INITIATIVE_TN, hidden_tn=command.hidden_tn)
    turn.reply["request"] = request = requests.ask(turn, terms)
    turn.record(ev.ConflictStarted(scene=scene, kind=command.kind, request=request))
    for id in dict.fromkeys(cast):
        _enlist(turn, scene, id, surprised=id in command.surprised)
        if command.shown:
            characters.make_known(turn, id)


def _enlist(turn: Turn, scene: str, id: str, surprised: bool) -> None:
    require_active(turn.characters[id])
    require_room(len(turn.table.conflicts[scene].bases.keys() - {id}), limits.CAST, "characters in a conflict")
    turn.record(
        ev.CombatantSet(scene=scene, character=id, base=contest.initiative_base(turn.characters[id], surprised))
    )


def set_combatant(turn: Turn, command: commands.SetCombatant) -> None:
    conflict = _running(turn, command)
    if command.fighting:
        _enlist(turn, conflict.scene, command.character, command.is_surprised)
        return
    _require_fighting(conflict, command.character)
    if list(conflict.bases) == [command.character]:
        raise Refusal("That is the last one in the conflict. End it instead.")
    leave(turn, conflict, command.character)


def _require_fighting(conflict: Conflict, id: str) -> None:
    if id not in conflict.bases:
        raise Refusal("That character is not in the conflict.")


def leave(turn: Turn, conflict: Conflict, id: str) -> None:
    if list(conflict.bases) == [id]:
        end(turn, conflict)
        return
    turn.record(ev.CombatantSet(scene=conflict.scene, character=id, base=None))
    _drop_stance(turn, id)
    if conflict.turn == id:
        _pass_turn(turn, turn.table.conflicts[conflict.scene])


def move_combatant(turn: Turn, command: commands.MoveCombatant) -> None:
    conflict, id = _running(turn, command), command.character
    _require_fighting(conflict, id)
    values = initiatives(turn.table, conflict)
    ranks = contest.initiative_ranks(values, turn.characters, conflict.moves)
    others = [rank for each, rank in ranks.items() if each != id]
    if not others:
        raise Refusal("There is nobody else in the conflict.")
    move = contest.Move(value=values[id], rank=contest.rank_at(command.place, others, turn.table.seq))
    turn.record(ev.CombatantSet(scene=conflict.scene, character=id, base=conflict.bases[id], move=move))


def next_turn(turn: Turn, command: commands.NextTurn) -> None:
    conflict = _running(turn, command)
    if command.after not in (None, conflict.turn):
        raise Stale("That turn has passed already.")
    _pass_turn(turn, conflict)


def _pass_turn(turn: Turn, conflict: Conflict) -> None:
    round, character = next_up(conflict, list(initiatives(turn.table, conflict)))
    turn.record(ev.TurnPassed(scene=conflict.scene, round=round, character=character))


def end_conflict(turn: Turn, command: commands.EndConflict) -> None:
    end(turn, _running(turn, command))


def end(turn: Turn, conflict: Conflict) -> None:
    for id in conflict.bases:
        _drop_stance(turn, id)
    turn.record(ev.ConflictEnded(scene=conflict.scene))
    turn.record(ev.RequestClosed(request=conflict.request))


def _drop_stance(turn: Turn, id: str) -> None:
    if turn.characters[id].stance:
        turn.record(StanceSet(character=id, stance=None))


def _running(turn: Turn, command: commands.SceneCommand) -> Conflict:
    if command.scene not in turn.table.conflicts:
        raise Refusal("This scene has no conflict.")
    return turn.table.conflicts[command.scene]
