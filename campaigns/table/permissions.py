"""Who may send a command. Each rule returns quietly, or refuses."""

from campaigns.table import commands
from campaigns.table.state import MAIN_SCENE
from campaigns.table.viewer import Viewer
from checks import commands as check_commands
from checks.commands import CheckCommand, Command
from checks.refusals import Forbidden, NotFound
from checks.sheet import ADVANTAGES


def require_known(viewer: Viewer, command: Command) -> None:
    """Whatever a command names must be there, and visible, before anything else is said about it."""
    named = command.__dict__
    for field in ("character", "target", "roller", "after"):
        if named.get(field):
            viewer.character(named[field])
    for id in (*named.get("characters", ()), *named.get("surprised", ())):
        viewer.character(id)
    for field in ("check", "resists"):
        if named.get(field):
            viewer.check(named[field])
    if named.get("request"):
        viewer.request(named["request"], or_closed=isinstance(command, commands.RevealRequest))
    if named.get("scene") not in (None, MAIN_SCENE, *viewer.table.scenes):
        raise NotFound("There is no such scene. It may have ended.")
    if named.get("seat") and all(seat.id != named["seat"] for seat in viewer.table.seated):
        raise NotFound("There is no such seat at this table.")


def require_seat(viewer: Viewer) -> None:
    if viewer.seat is None:
        raise Forbidden("The shared screen only watches. Take a seat to play.")


def gm(viewer: Viewer, command: object = None) -> None:
    if not viewer.is_gm:
        raise Forbidden("Only a GM can do that.")


def owner(viewer: Viewer) -> None:
    if viewer.seat is None or viewer.seat.role != "owner":
        raise Forbidden("Only the campaign's owner can do that.")


def acts_for(viewer: Viewer, *ids: str) -> None:
    if not any(viewer.acts_for(viewer.table.characters[id]) for id in ids):
        raise Forbidden(f"That is up to {viewer.name_of(ids[0])}'s player, or a GM.")


def controller(viewer: Viewer, command: commands.CharacterCommand) -> None:
    acts_for(viewer, command.character)


def roller(viewer: Viewer, command: CheckCommand) -> None:
    acts_for(viewer, viewer.check(command.check).character)


def creator(viewer: Viewer, command: commands.CreateCharacter) -> None:
    if command.kind != "pc":
        gm(viewer)


def declarer(viewer: Viewer, command: check_commands.Declare) -> None:
    acts_for(viewer, command.character)
    if command.hidden_tn:
        gm(viewer)


def helper_or_roller(viewer: Viewer, command: check_commands.StopAssisting) -> None:
    acts_for(viewer, command.character, viewer.check(command.check).character)


def trait_holder(viewer: Viewer, command: check_commands.ApplyTrait) -> None:
    acts_for(viewer, command.character)
    traits = viewer.character(command.character).sheet.traits
    if command.inverted and any(trait.name == command.trait and trait.kind in ADVANTAGES for trait in traits):
        gm(viewer)


def may_withdraw(viewer: Viewer, id: str) -> bool:
    check = viewer.check(id)
    own = (
        viewer.seat
        and check.declared.seat == viewer.seat.id
        and viewer.controls(viewer.table.characters[check.character])
    )
    return viewer.is_gm or bool(own and check.rolled is None)


def withdrawer(viewer: Viewer, command: check_commands.Withdraw) -> None:
    if not may_withdraw(viewer, command.check):
        raise Forbidden("You can withdraw only a check that you declared and have not rolled. Ask a GM.")


def gm_over_seat(viewer: Viewer, command: commands.SeatCommand) -> None:
    gm(viewer)
    if viewer.table.seats[command.seat].role == "owner":
        owner(viewer)


def own_seat_or_gm(viewer: Viewer, command: commands.SeatCommand) -> None:
    if viewer.seat is None or viewer.seat.id != command.seat:
        gm_over_seat(viewer, command)


def turn_holder(viewer: Viewer, command: commands.NextTurn) -> None:
    conflict = viewer.table.conflicts.get(command.scene)
    if conflict and conflict.turn:
        acts_for(viewer, conflict.turn)
    else:
        gm(viewer)
