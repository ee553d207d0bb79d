"""Rerolling, adding, altering, canceling and reserving dice."""

from collections.abc import Iterable, Sequence
from typing import Literal

from checks import commands, limits
from checks.abilities import Ability, Pick, Stored, set_die
from checks.character import Character
from checks.check import Check
from checks.dice import KIND_NAMES, SYMBOLS, Die, Face, kind_of
from checks.events import check as ev
from checks.events.character import EffectStored
from checks.play import Play, require
from checks.refusals import Refusal
from checks.steps import traits
from checks.steps.drawing import Slot, drawn


def may_keep(roller: Character, face: Face) -> bool:
    return not (roller.compromised and "strife" in SYMBOLS[face])


def require_keepable(roller: Character, face: Face) -> None:
    if not may_keep(roller, face):
        raise Refusal(f"{roller.name} is Compromised, and cannot keep a die with strife.")


def pickable(check: Check, how: Pick, source: str) -> list[Die]:
    """Rolled dice until the keep. After it, kept dice can be altered or canceled until they lock."""
    if check.status == "rolled":
        dice = check.dice_that_are("rolled")
    elif check.status == "kept" and not check.locked and how in ("alter", "cancel"):
        dice = check.dice_that_are("kept")
    else:
        dice = []
    return [die for die in dice if die.id not in _picked(check, how, source)]


def picks_left(check: Check, how: Pick, source: str) -> int | None:
    """What is left of an ability's "up to n dice". None for a source that is taken on trust."""
    granted = check.total(how, source=source)
    return granted - len(_picked(check, how, source)) if granted else None


def _picked(check: Check, how: Pick, source: str) -> list[int]:
    return [touch.die for touch in check.touches if touch.how == how and touch.source == source]


def reroll(play: Play, command: commands.Reroll) -> None:
    require(play.check, "rolled", to="reroll")
    match command.source:
        case "distinction" | "adversity" as kind:
            dice = _pick(play.check, "reroll", command.dice, command.source)
            _require_trait_reroll(play.check, kind, dice)
        case _:
            dice = _pick_for_effect(play, "reroll", command.dice, command.source)
    slots = [Slot(die.id, kind_of(die.face)) for die in dice]
    play.record(ev.Rerolled(**drawn(play, command, slots), source=command.source))


def _require_trait_reroll(check: Check, kind: Literal["distinction", "adversity"], dice: list[Die]) -> None:
    if not traits.reroll_open(check, kind):
        raise Refusal(f"No {kind} is waiting for its reroll.")
    if kind == "distinction" and len(dice) > traits.REROLLED_DICE:
        raise Refusal("A distinction rerolls one or two dice.")
    due = traits.adversity_dice(check)
    if kind == "adversity" and (len(dice) != min(traits.REROLLED_DICE, len(due)) or not set(dice) <= set(due)):
        raise Refusal("An adversity rerolls two dice with a success, or all of them if there are fewer.")


def alter_die(play: Play, command: commands.AlterDie) -> None:
    [die] = _pick_for_effect(play, "alter", [command.die], command.source)
    if kind_of(command.face) != kind_of(die.face):
        raise Refusal(f"Choose a face of a {KIND_NAMES[kind_of(die.face)]} die.")
    if die.status == "kept":
        require_keepable(play.roller, command.face)
    play.record(ev.Altered(check=command.check, dice=(ev.Placed(id=die.id, face=command.face),), source=command.source))


def cancel_die(play: Play, command: commands.CancelDie) -> None:
    _pick_for_effect(play, "cancel", [command.die], command.source)
    play.record(ev.Canceled(check=command.check, die=command.die, source=command.source))


def reserve_dice(play: Play, command: commands.ReserveDice) -> None:
    dice = _pick_for_effect(play, "reserve", command.dice, command.source)
    play.record(ev.Reserved(check=command.check, dice=command.dice, source=command.source))
    for die in dice:
        store(play, Ability(name=command.source, effects=set_die(die.face)), reserved=True)


def store(play: Play, ability: Ability, target: str | None = None, reserved: bool = False) -> None:
    roller, cause = play.roller, play.check.id
    limits.require_room(len(roller.stored), limits.STORED, "effects and dice stored on a character")
    stored = Stored(id=play.chance.id(), origin=cause, ability=ability, target=target, reserved=reserved)
    play.record(EffectStored(character=roller.id, cause=cause, stored=stored))


def add_die(play: Play, command: commands.AddDie) -> None:
    if command.kept:
        require(play.check, "kept", to="add a kept die")
        require_keepable(play.roller, command.face)
    else:
        require(play.check, "rolled", to="add a rolled die")
    limits.require_room(len(play.check.dice), limits.DICE, "dice in a check")
    begin_effect(play)
    _add(play, command.face, command.kept, command.source)


def add_promised(play: Play, abilities: Iterable[ev.AbilityUsed], kind: Literal["add_rolled", "add_kept"]) -> None:
    """Adds the dice that abilities hold for this step. One that cannot enter lapses, so the step never fails."""
    promised = [(used.source, effect) for used in abilities if not used.later for effect in used.effects]
    for source, effect in promised:
        if effect.kind == kind and effect.face and (kind == "add_rolled" or may_keep(play.roller, effect.face)):
            for _ in range(min(effect.amount, limits.DICE - len(play.check.dice))):
                _add(play, effect.face, kind == "add_kept", source)


def _add(play: Play, face: Face, kept: bool, source: str) -> None:
    die = ev.Placed(id=len(play.check.dice) + 1, face=face)
    play.record(ev.Added(check=play.check.id, dice=(die,), kept=kept, source=source))


def begin_effect(play: Play) -> None:
    check = play.check
    require(check, "rolled", "kept", to="change dice")
    if check.locked:
        raise Refusal("Dice cannot change after the first explosion or spend.")
    if play.by_roller:
        traits.require_no_adversity_due(check)
    # Otherwise a success that this effect makes would be handed to the adversity.
    if traits.reroll_open(check, "adversity") and not traits.adversity_dice(check):
        play.record(ev.AdversityPassed(check=check.id))


def _pick_for_effect(play: Play, how: Pick, ids: Sequence[int], source: str) -> list[Die]:
    begin_effect(play)
    left = picks_left(play.check, how, source)
    if left is not None and len(ids) > left:
        raise Refusal(f"{source} can {how} {left} more of these dice.")
    return _pick(play.check, how, ids, source)


def _pick(check: Check, how: Pick, ids: Sequence[int], source: str) -> list[Die]:
    allowed = {die.id: die for die in pickable(check, how, source)}
    if not ids:
        raise Refusal(f"Choose a die to {how}.")
    if not set(ids) <= allowed.keys():
        raise Refusal(f"{source} cannot {how} that die: it is out of play, or was picked for this already.")
    return [allowed[id] for id in ids]
