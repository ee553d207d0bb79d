"""Resolving a check, with every consequence at once, and what is told of it afterwards."""

from checks import commands, limits, tally
from checks.abilities import TRACKERS
from checks.check import Check
from checks.events import check as ev
from checks.events.character import AnxietyFaced
from checks.opportunities import LISTED
from checks.play import Play, require, track
from checks.sheet import ADVANTAGES, TraitKind
from checks.steps import keep, traits

TRAIT_STRIFE = 3
ADVERSITY = "Failing under an adversity"


def resolve(play: Play, command: commands.Resolve) -> None:
    check = play.check
    keep.require_settled(check, to="resolve the check")
    result = tally.running_total(check)
    if result.success is not None:
        record_judgement(play, result.bonus_successes, result.shortfall)
    play.record(
        ev.Resolved(
            check=check.id,
            successes=result.successes,
            opportunities=result.opportunities,
            strife=result.strife,
            success=result.success,
            absorbed_by=result.absorbed_by,
        )
    )
    _change(play, check.character, "Kept dice", strife=result.strife)
    for helper in result.absorbed_by:
        _change(play, helper, "Assisting", strife=1)
    _apply_abilities(play, result.strife)
    _apply_feelings(play)
    _pay_void_points(play, result.success)


def record_judgement(play: Play, bonus_successes: int | None, shortfall: int | None) -> None:
    check = play.check
    tn = tally.final_tn(check, check.hindrance)
    play.record(ev.Judged(check=check.id, tn=tn, bonus_successes=bonus_successes, shortfall=shortfall))


def pays_void(check: Check, kind: TraitKind) -> bool:
    """An advantage that a GM inverted pays its own point instead."""
    trait = traits.in_effect(check, kind)
    return trait is not None and not trait.inverted


def _change(play: Play, id: str, reason: str, strife: int = 0, fatigue: int = 0, void_points: int = 0) -> None:
    doubled = strife and play.characters[id].suffers("intoxicated")
    track(
        play,
        id,
        reason,
        play.check.id,
        strife=2 * strife if doubled else strife,
        fatigue=fatigue,
        void_points=void_points,
    )


def _apply_abilities(play: Play, dice_strife: int) -> None:
    check = play.check
    for used in check.acting:
        for id, on_target in ((check.character, False), (used.target, True)):
            effects = [effect for effect in used.effects if effect.on_target == on_target]
            wanted = {str(kind): sum(effect.amount for effect in effects if effect.kind == kind) for kind in TRACKERS}
            if used.origin == "spend" and used.source == LISTED["steady"].ability.name:
                wanted["strife"] = max(wanted["strife"], -dice_strife)
            if id:
                _change(play, id, used.source, **wanted)


def _apply_feelings(play: Play) -> None:
    check = play.check
    if traits.in_effect(check, "passion"):
        _change(play, check.character, "Passion", strife=-TRAIT_STRIFE)
    if traits.in_effect(check, "anxiety"):
        first = pays_void(check, "anxiety") and not play.roller.anxiety_faced_in
        if first:
            play.record(AnxietyFaced(character=check.character, cause=check.id))
        _change(play, check.character, "Anxiety", strife=TRAIT_STRIFE, void_points=int(first))


def _pay_void_points(play: Play, success: bool | None) -> None:
    check = play.check
    if check.tn_was_hidden:
        _change(play, check.character, "A hidden TN", void_points=1)
    if inverted := sum(trait.inverted and trait.kind not in ADVANTAGES for trait in check.traits):
        _change(play, check.character, "An inverted advantage", void_points=inverted)
    if success is False and pays_void(check, "adversity"):
        _change(play, check.character, ADVERSITY, void_points=1)


def narrate(play: Play, command: commands.Narrate) -> None:
    require(play.check, "declared", "rolled", "kept", "resolved", to="narrate")
    limits.require_room(len(play.check.narration), limits.NARRATIONS, "passages of narration in a check")
    play.record(ev.Narrated(check=command.check, text=command.text, about=command.about))


def deal_fatigue(play: Play, command: commands.DealFatigue) -> None:
    require(play.check, "resolved", to="deal fatigue")
    play.record(ev.FatigueDealt(check=command.check, target=command.target, amount=command.amount))
    track(play, command.target, "Damage", command.check, fatigue=command.amount)
