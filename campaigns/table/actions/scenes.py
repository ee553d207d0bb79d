"""Game sessions and scenes."""

from campaigns.table import commands, limits
from campaigns.table import events as ev
from campaigns.table.actions import conflicts
from campaigns.table.state import MAIN_SCENE
from campaigns.table.turn import Turn
from checks.character import Character, half
from checks.events.character import Refreshed
from checks.limits import require_room
from checks.play import track
from checks.refusals import Refusal


def start_session(turn: Turn, command: commands.StartSession) -> None:
    if turn.table.session:
        turn.record(ev.SessionEnded())
    turn.reply["session"] = id = turn.chance.id()
    turn.record(ev.SessionStarted(session=id, name=command.name))


def end_session(turn: Turn, command: commands.EndSession) -> None:
    if not turn.table.session:
        raise Refusal("No session is running.")
    turn.record(ev.SessionEnded())


def open_scene(turn: Turn, command: commands.OpenScene) -> None:
    require_room(len(turn.table.scenes), limits.SCENES, "open scenes")
    turn.reply["scene"] = id = turn.chance.id()
    turn.record(ev.SceneOpened(scene=id, name=command.name))
    set_cast(turn, commands.SetCast(id=command.id, scene=id, characters=command.characters))


def set_cast(turn: Turn, command: commands.SetCast) -> None:
    if command.scene == MAIN_SCENE:
        raise Refusal("The main scene always holds everyone. Open another scene to choose a cast.")
    turn.record(ev.CastSet(scene=command.scene, cast=tuple(dict.fromkeys(command.characters))))


def end_scene(turn: Turn, command: commands.EndScene) -> None:
    if conflict := turn.table.conflicts.get(command.scene):
        conflicts.end(turn, conflict)
    for character in turn.table.cast(command.scene):
        _rest(turn, character)
    turn.record(ev.SceneEnded(scene=command.scene))


def _rest(turn: Turn, character: Character) -> None:
    if not character.suffers("exhausted"):
        strife = min(0, half(character.composure) - character.strife)
        fatigue = min(0, half(character.endurance) - character.fatigue)
        track(turn, character.id, "The scene ended", strife=strife, fatigue=fatigue)
    if character.stance or character.unmasked or character.anxiety_faced_in:
        turn.record(Refreshed(character=character.id))
