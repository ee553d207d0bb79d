"""New faces for dice: drawn from the promised seed, or entered by hand."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from checks import commands
from checks.dice import KIND_NAMES, Kind, kind_of
from checks.draw import draw
from checks.events.check import Placed
from checks.play import Play
from checks.refusals import Refusal


class Slot(NamedTuple):
    """A die that is about to get a face."""

    id: int
    kind: Kind
    parent: int | None = None


def drawn(play: Play, command: commands.Draw, slots: Sequence[Slot]) -> dict[str, Any]:
    """The fields that every event with new faces has."""
    kinds = [slot.kind for slot in slots]
    proof: dict[str, Any]
    if command.faces is None:
        seed, nonce = play.chance.seed(play.check.commitment), command.nonce or play.chance.nonce()
        faces = draw(seed, nonce, kinds)
        proof = {"seed": seed, "nonce": nonce, "nonce_by_server": not command.nonce, "commitment": play.chance.commit()}
    else:
        faces, proof = list(command.faces), {"by_hand": True}
        if not play.entered_dice:
            raise Refusal("This campaign does not take faces entered by hand. Let the table roll.")
        if [kind_of(face) for face in faces] != kinds:
            wanted = ", ".join(KIND_NAMES[kind] for kind in kinds) or "none"
            raise Refusal(f"Enter one face for each die, in this order: {wanted}.")
    dice = tuple(Placed(id=slot.id, face=face, parent=slot.parent) for slot, face in zip(slots, faces, strict=True))
    return {"check": command.check, "dice": dice, **proof}
