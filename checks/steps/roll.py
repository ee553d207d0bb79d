"""Rolling the pool."""

from collections.abc import Iterable

from checks import commands, limits, pool
from checks.check import Check
from checks.events import check as ev
from checks.events.character import EffectTaken, SheetRead
from checks.play import Play, pay_void, require
from checks.refusals import OverLimit, Refusal
from checks.steps import modify
from checks.steps.declare import require_fit
from checks.steps.drawing import Slot, drawn


def left_lying(check: Check, checks: Iterable[Check]) -> bool:
    return any(other.character == check.character and other.status in ("rolled", "kept") for other in checks)


def roll(play: Play, command: commands.Roll) -> None:
    check, roller = play.check, play.roller
    require(check, "declared", to="roll")
    require_fit(roller, check.declared)
    if left_lying(check, play.checks.values()):
        raise Refusal(f"{roller.name} has dice on the table already. Resolve that check first.")
    if command.seize:
        pay_void(play, 1, "Seize the Moment")
    for stored in pool.waiting_for(check, roller):
        play.record(EffectTaken(character=roller.id, cause=check.id, stored=stored))
        if (used := pool.brought_in(check, stored)).effects:
            play.record(used)

    dice = pool.assemble(play.check, play.characters, command.seize)
    if len(dice.kinds) > limits.DICE:
        raise OverLimit(f"A check holds at most {limits.DICE} dice. Withdraw it, and declare a smaller one.")
    faces = drawn(play, command, [Slot(id, kind) for id, kind in enumerate(dice.kinds, 1)])
    play.record(
        ev.Rolled(
            **faces, keep_limit=dice.keep_limit, seized=command.seize, stance=dice.stance, hindrance=dice.hindrance
        )
    )
    if dice.modifiers or roller.compromised:
        play.record(
            SheetRead(character=roller.id, cause=check.id, modifiers=dice.modifiers, compromised=roller.compromised)
        )
    modify.add_promised(play, play.check.abilities, "add_rolled")
