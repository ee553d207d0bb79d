"""Helpers joining, leaving, and offering to take strife."""

from checks import commands, limits
from checks.character import Character
from checks.check import Check
from checks.events import check as ev
from checks.play import Play, require
from checks.refusals import Refusal
from checks.steps.declare import require_active


def may_join(check: Check, character: Character) -> bool:
    involved = character.id == check.character or check.helper(character.id)
    return check.status == "declared" and not (involved or character.retired) and len(check.helpers) < limits.HELPERS


def assist(play: Play, command: commands.Assist) -> None:
    check, helper = play.check, play.characters[command.character]
    require(check, "declared", to="assist")
    require_active(helper)
    limits.require_room(len(check.helpers), limits.HELPERS, "helpers in a check")
    if not may_join(check, helper):
        raise Refusal(f"{helper.name} is already part of this check.")
    play.record(ev.Assisted(check=check.id, character=helper.id, willing=command.absorb))


def stop_assisting(play: Play, command: commands.StopAssisting) -> None:
    require(play.check, "declared", to="stop assisting")
    require_helper(play, command.character)
    play.record(ev.StoppedAssisting(check=command.check, character=command.character))


def absorb(play: Play, command: commands.Absorb) -> None:
    require(play.check, "declared", "rolled", "kept", to="change who takes strife")
    require_helper(play, command.character)
    play.record(ev.WillingnessSet(check=command.check, character=command.character, willing=command.willing))


def require_helper(play: Play, character: str) -> None:
    if not play.check.helper(character):
        raise Refusal(f"{play.characters[character].name} is not assisting this check.")
