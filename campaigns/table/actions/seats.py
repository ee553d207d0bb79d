"""Taking, moving and losing seats, and the links that lead to them."""

from campaigns.table import commands, limits
from campaigns.table import events as ev
from campaigns.table.state import Table
from campaigns.table.turn import Turn
from checks.events.character import CharacterHanded
from checks.limits import require_room
from checks.refusals import NotFound, Refusal


def join(turn: Turn, seat: str, name: str, invite_generation: int) -> None:
    require_invite(turn.table.invite_generation == invite_generation)
    require_room(len(turn.table.seated), limits.SEATS, "seats at a table")
    turn.record(ev.SeatTaken(subject=seat, name=name, role="player"))


def require_invite(valid: bool) -> None:
    if not valid:
        raise NotFound("This invite no longer works. Ask a GM for the current link.")


def claim(turn: Turn, id: str, generation: int, claims: int) -> None:
    require_claimable(turn.table, id, generation, claims)
    turn.record(ev.SeatClaimed(subject=id))


def require_claimable(table: Table, id: str, generation: int, claims: int) -> None:
    seat = table.seats.get(id)
    if seat is None or seat.removed or (seat.generation, seat.claims) != (generation, claims):
        raise NotFound("This link was already used, or replaced. Ask a GM for a new one.")


def recover_owner(turn: Turn) -> None:
    turn.record(ev.SeatReissued(subject=turn.table.owner.id))


def revoke_everything(turn: Turn, step: int) -> None:
    """For a campaign that arrives from elsewhere: no old token or link opens it."""
    for seat in turn.table.seated:
        turn.record(ev.SeatReissued(subject=seat.id, step=step))
    turn.record(ev.InviteReplaced(step=step))
    turn.record(ev.ScreenShared(shared=False, step=step))


def replace_invite(turn: Turn, command: commands.ReplaceInvite) -> None:
    turn.record(ev.InviteReplaced())


def share_screen(turn: Turn, command: commands.ShareScreen) -> None:
    turn.record(ev.ScreenShared(shared=command.shared))


def rename(turn: Turn, command: commands.RenameSeat) -> None:
    turn.record(ev.SeatRenamed(subject=command.seat, name=command.name))


def set_role(turn: Turn, command: commands.SetRole) -> None:
    _spare_the_owner(turn, command)
    turn.record(ev.RoleSet(subject=command.seat, role=command.role))


def remove(turn: Turn, command: commands.RemoveSeat) -> None:
    _spare_the_owner(turn, command)
    # Otherwise their checks, requests and turns would wait on nobody.
    for character in [each for each in turn.characters.values() if each.controller == command.seat]:
        turn.record(CharacterHanded(character=character.id, controller=None))
    turn.record(ev.SeatRemoved(subject=command.seat))


def reissue(turn: Turn, command: commands.ReissueSeat) -> None:
    if turn.viewer.seat and turn.viewer.seat.id == command.seat:
        raise Refusal("That would lock you out. Ask another GM, or the host, to reissue your seat.")
    turn.record(ev.SeatReissued(subject=command.seat))


def _spare_the_owner(turn: Turn, command: commands.SeatCommand) -> None:
    if command.seat == turn.table.owner.id:
        raise Refusal("A campaign always keeps its owner, as a GM.")
