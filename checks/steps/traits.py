"""Distinctions, adversities, passions and anxieties."""

from checks import commands
from checks.check import AppliedTrait, Check
from checks.dice import Die
from checks.events import check as ev
from checks.events.character import TraitNamed
from checks.play import Play, pay_void, require
from checks.refusals import Refusal
from checks.sheet import ADVANTAGES, TRAIT_REROLLS, Trait, TraitKind
from checks.steps.assist import require_helper

REROLLED_DICE = 2
OPPOSITE: dict[TraitKind, TraitKind] = {
    "distinction": "adversity",
    "adversity": "distinction",
    "passion": "anxiety",
    "anxiety": "passion",
}


def in_effect(check: Check, kind: TraitKind) -> AppliedTrait | None:
    """Opposites cancel one for one, in the order applied. The first that is left takes effect."""
    allowed = [trait for trait in check.traits if trait.allowed]
    opposed = sum(trait.kind == OPPOSITE[kind] for trait in allowed)
    return next(iter([trait for trait in allowed if trait.kind == kind][opposed:]), None)


def reroll_open(check: Check, kind: TraitKind) -> bool:
    return check.status == "rolled" and not check.trait_reroll_made and in_effect(check, kind) is not None


def adversity_dice(check: Check) -> list[Die]:
    """The dice that a due adversity may pick from. With none, nothing is due."""
    return [die for die in check.dice_that_are("rolled") if die.succeeds] if reroll_open(check, "adversity") else []


def require_no_adversity_due(check: Check) -> None:
    if adversity_dice(check):
        raise Refusal("The adversity's reroll comes first.")


def offers(check: Check) -> list[AppliedTrait]:
    """Lent advantages that wait for a GM. They lapse when it is too late for them."""
    return [trait for trait in check.traits if trait.allowed is None and _in_time(check, trait.kind)]


def objection(check: Check, character: str, trait: Trait) -> str | None:
    """Why the roller or a helper cannot apply this trait now, if they cannot."""
    applied = [each.name for each in check.traits if each.character == character]
    if not _in_time(check, trait.kind):
        return "It is too late for that trait: its reroll is made, or dice are kept."
    if trait.name in applied:
        return "That trait already applies to this check."
    if character != check.character and (applied or trait.kind not in ADVANTAGES):
        return "A helper may lend one advantage, and nothing else."
    return None


def _in_time(check: Check, kind: TraitKind) -> bool:
    return check.status in ("declared", "rolled") and not (check.trait_reroll_made and kind in TRAIT_REROLLS)


def apply_trait(play: Play, command: commands.ApplyTrait) -> None:
    check, owner = play.check, play.characters[command.character]
    require(check, "declared", "rolled", to="apply a trait")
    lent = owner.id != check.character
    if lent:
        require_helper(play, owner.id)
    trait = next((trait for trait in owner.sheet.traits if trait.name == command.trait), None)
    if trait is None:
        raise Refusal(f"{owner.name} has no trait of that name.")
    if reason := objection(check, owner.id, trait):
        raise Refusal(reason)
    if command.inverted and lent:
        raise Refusal("A lent advantage cannot be inverted.")
    if command.inverted and trait.kind not in ADVANTAGES:
        pay_void(play, 1, "Inverting a disadvantage")

    kind = OPPOSITE[trait.kind] if command.inverted else trait.kind
    allowed = None if lent and not play.by_gm else True
    play.record(
        ev.TraitApplied(check=check.id, character=owner.id, kind=kind, inverted=command.inverted, allowed=allowed)
    )
    play.record(TraitNamed(character=owner.id, cause=check.id, name=trait.name))


def allow_trait(play: Play, command: commands.AllowTrait) -> None:
    if all(offer.character != command.character for offer in offers(play.check)):
        raise Refusal("That character has no advantage waiting for an answer.")
    play.record(ev.TraitRuled(check=command.check, character=command.character, allowed=command.allowed))
