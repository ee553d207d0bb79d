"""Bringing an ability into a check: by name, from a spend, or as reserved dice."""

from typing import Literal

from checks import commands, pool, tally
from checks.abilities import PICKS, POOL_EFFECTS, TRACKERS, Ability, Effect
from checks.character import Character
from checks.check import Check
from checks.events import check as ev
from checks.events.character import EffectTaken
from checks.play import Play, pay_void, require
from checks.refusals import Refusal
from checks.steps import keep, modify, traits


def objection(check: Check, roller: Character, ability: Ability) -> str | None:
    """Why the roller cannot use this ability now, if they cannot."""
    cost = ability.cost
    if not ability.fits(check.declared.skill, check.declared.ring):
        return f"{ability.name} does not fit this check's ring or skill."
    if ability.name in already_used(check):
        return f"{ability.name} was already used in this check."
    if reason := flaw(ability):
        return reason
    if not all(_in_time(check, effect) for effect in ability.acting):
        return f"The step for {ability.name} has passed."
    if any(each.kind == "add_kept" and each.face and not modify.may_keep(roller, each.face) for each in ability.acting):
        return f"{ability.name} adds a kept die with strife, and {roller.name} is Compromised."
    if cost.opportunities and not (keep.settled(check) and tally.running_total(check).unspent >= cost.opportunities):
        return f"{ability.name} needs {cost.opportunities} unspent opportunity, once all the dice are in."
    if cost.void_points > roller.void_points:
        return f"{ability.name} costs {cost.void_points} Void, and {roller.name} has {roller.void_points}."
    return None


def already_used(check: Check) -> set[str]:
    return {used.source for used in check.abilities if used.origin != "stored"}


def flaw(ability: Ability) -> str | None:
    """Why no check could ever use this ability, if none could."""
    if ability.cost.opportunities and not all(map(_leaves_the_outcome, ability.acting)):
        return f"{ability.name} is paid for in opportunities, when the dice and TN are settled. Store it for later."
    return None


def require_usable(ability: Ability) -> None:
    if reason := flaw(ability):
        raise Refusal(reason)


def _leaves_the_outcome(effect: Effect) -> bool:
    return effect.kind in (*TRACKERS, "bonus_successes") or effect.symbol == "strife"


def _in_time(check: Check, effect: Effect) -> bool:
    if effect.kind in POOL_EFFECTS:
        return check.status == "declared"
    if effect.kind in ("keep_limit", "reroll", "reserve", "add_rolled"):
        return check.status in ("declared", "rolled")
    return check.is_open and not (check.locked and _touches_dice(effect))


def _touches_dice(effect: Effect) -> bool:
    return effect.kind in ("alter", "cancel", "add_kept") or effect.symbol in ("explosive", "opportunity")


def is_due(check: Check, ability: Ability) -> bool:
    """Whether this is the step at which a player would look for it."""
    kinds = {effect.kind for effect in ability.effects}
    if ability.later or ability.cost.opportunities:
        return keep.settled(check)
    if kinds & {*POOL_EFFECTS, "keep_limit"}:
        return check.status == "declared"
    if kinds & {*PICKS, "add_rolled"}:
        return check.status != "declared" and not traits.adversity_dice(check)
    return check.status == "kept"


def use_ability(play: Play, command: commands.UseAbility) -> None:
    check, roller, ability = play.check, play.roller, command.ability
    require(check, "declared", "rolled", "kept", to="use an ability")
    if isinstance(ability, str):
        saved = {each.name: each for each in roller.abilities}
        if ability not in saved:
            raise Refusal(f"{roller.name} has saved no ability of that name.")
        ability = saved[ability]
    if reason := objection(check, roller, ability):
        raise Refusal(reason)
    target = command.target or check.declared.target
    enact(play, ability, target, "named")
    if amount := ability.cost.opportunities:
        play.record(ev.Spent(check=check.id, amount=amount, text=ability.name))


def enact(play: Play, ability: Ability, target: str | None, origin: Literal["named", "spend"], times: int = 1) -> None:
    check = play.check
    if not ability.needs_target:
        target = None
    elif target in (None, check.character):
        raise Refusal(f"{ability.name} needs another character as its target.")
    if ability.cost.void_points:
        pay_void(play, ability.cost.void_points, ability.name)
    if check.status == "rolled" and any(effect.kind == "add_rolled" for effect in ability.acting):
        modify.begin_effect(play)

    effects = ability.effects * times
    used = ev.AbilityUsed(
        check=check.id, source=ability.name, effects=effects, target=target, later=ability.later, origin=origin
    )
    play.record(used)
    if ability.later:
        for _ in range(times):
            modify.store(play, ability, target)
    elif check.status != "declared":
        modify.add_promised(play, [used], "add_rolled" if check.status == "rolled" else "add_kept")


def recall_dice(play: Play, command: commands.RecallDice) -> None:
    require(play.check, "declared", to="bring back reserved dice")
    for id in command.stored:
        stored = next((each for each in play.roller.stored if each.id == id and each.reserved), None)
        if stored is None:
            raise Refusal(f"{play.roller.name} holds no such reserved die.")
        play.record(EffectTaken(character=play.roller.id, cause=command.check, stored=stored))
        play.record(pool.brought_in(play.check, stored))
