"""Turns a check into a question for the odds."""

from collections.abc import Mapping
from typing import Literal

from checks import pool, tally
from checks.abilities import Effect
from checks.character import Character
from checks.check import Check
from checks.dice import count, kind_of
from checks.odds import Question
from checks.sheet import TRAIT_REROLLS
from checks.steps.traits import in_effect


def before_the_roll(check: Check, characters: Mapping[str, Character], seize: bool = False) -> Question | None:
    roller = characters[check.character]
    check = pool.foreseen(check, roller)
    dice = pool.assemble(check, characters, seize)
    return _question(check, dice.ring_dice, dice.skill_dice, dice.keep_limit, dice.hindrance, roller.compromised)


def as_rolled(check: Check) -> Question | None:
    if not check.rolled or not all(touch.how == "reroll" and touch.source in TRAIT_REROLLS for touch in check.touches):
        return None
    kinds = [kind_of(die.face) for die in check.rolled.dice]
    compromised = bool(check.sheet_read and check.sheet_read.compromised)
    return _question(
        check, kinds.count("r"), kinds.count("s"), check.rolled.keep_limit, check.rolled.hindrance, compromised
    )


def _question(check: Check, ring: int, skill: int, keep: int, hindrance: int, compromised: bool) -> Question | None:
    """None with no TN, and where an ability would make the answer wrong."""
    tn = tally.final_tn(check, hindrance)
    trait: Literal["distinction", "adversity"] | None = None
    if in_effect(check, "distinction"):
        trait = "distinction"
    elif in_effect(check, "adversity"):
        trait = "adversity"
    effects = (effect for used in check.acting for effect in used.effects)
    if tn is None or any(_beyond_the_odds(effect, trait) for effect in effects):
        return None
    return Question(ring, skill, tally.keep_limit(check, keep), tn, compromised, trait)


def _beyond_the_odds(effect: Effect, trait: str | None) -> bool:
    if effect.kind == "add_rolled" and trait == "distinction":
        return True
    adds_a_success = bool(effect.face and count([effect.face]).successes)
    return adds_a_success or effect.kind in ("reroll", "alter") or effect.symbol in ("success", "explosive")
