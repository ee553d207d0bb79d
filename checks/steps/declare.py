"""Declaring a check."""

from typing import TypedDict, Unpack

from checks import commands
from checks.character import Character
from checks.events import check as ev
from checks.play import Play
from checks.refusals import Refusal
from checks.skills import RINGS, Ring


class Setting(TypedDict):
    """What the table adds to a declaration."""

    session: str | None
    scene: str | None
    scene_name: str | None
    initiative: bool
    by_proxy: bool


def declare(play: Play, command: commands.Declare, **setting: Unpack[Setting]) -> None:
    if command.hidden_tn and command.tn is None:
        raise Refusal("Choose a TN to hide.")
    declared = ev.Declared(
        check=play.chance.id(),
        commitment=play.chance.commit(),
        tn=None if command.hidden_tn else command.tn,
        **setting,
        **command.model_dump(exclude={"id", "type", "tn", "scene", "take_stance"}),
    )
    require_fit(play.characters[command.character], declared)
    play.record(declared)
    if command.hidden_tn:
        play.record(ev.TnSet(check=declared.check, tn=command.tn))


def usable_rings(roller: Character, choosing_stance: bool) -> dict[Ring, int]:
    rings = RINGS if roller.stance is None or choosing_stance else [roller.stance]
    return {ring: roller.sheet.rings[ring] for ring in rings}


def require_fit(roller: Character, declared: ev.Declared) -> None:
    """Asked again at the roll, since a stance can change in between."""
    require_active(roller)
    if declared.ring not in usable_rings(roller, declared.initiative):
        stance = str(roller.stance).title()
        raise Refusal(f"{roller.name} is in {stance} stance. Use that ring, or change the stance.")


def require_active(character: Character) -> None:
    if character.retired:
        raise Refusal(f"{character.name} is retired. Bring them back first.")
