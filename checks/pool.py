"""What a roll is made of: its dice, its keep limit, and what the sheets add to its TN."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from checks.abilities import Stored
from checks.character import Character
from checks.check import Check
from checks.dice import Kind
from checks.events.character import Modifier
from checks.events.check import AbilityUsed
from checks.sheet import ConditionName
from checks.skills import Action, Ring, Skill

_HINDERED: dict[ConditionName, tuple[int, tuple[Action, ...]]] = {
    "dazed": (2, ("attack", "scheme")),
    "disoriented": (2, ("movement", "support")),
    "silenced": (3, ("scheme",)),
}


@dataclass(frozen=True, slots=True)
class Pool:
    ring_dice: int
    skill_dice: int
    keep_limit: int
    stance: Ring | None
    modifiers: tuple[Modifier, ...]

    @property
    def kinds(self) -> list[Kind]:
        ring: list[Kind] = ["r"] * self.ring_dice
        skill: list[Kind] = ["s"] * self.skill_dice
        return ring + skill

    @property
    def hindrance(self) -> int:
        return sum(modifier.amount for modifier in self.modifiers)


def helps_with_skill_die(helper: Character, skill: Skill) -> bool:
    return helper.sheet.ranks(skill) > 0


def assemble(check: Check, characters: Mapping[str, Character], seize: bool = False) -> Pool:
    """The keep limit is without abilities, which may still change it after the roll."""
    declared, roller = check.declared, characters[check.character]
    ring = roller.sheet.rings[declared.ring]
    ranks = max(0, roller.sheet.ranks(declared.skill) + check.total("ranks"))
    skilled = sum(helps_with_skill_die(characters[helper.character], declared.skill) for helper in check.helpers)
    return Pool(
        ring_dice=max(0, ring + len(check.helpers) - skilled + seize + check.total("ring_dice")),
        skill_dice=max(0, ranks + skilled + check.total("skill_dice")),
        keep_limit=ring + len(check.helpers) + seize,
        stance=None if declared.initiative else roller.stance,
        modifiers=tuple(_modifiers(check, roller, characters[declared.target] if declared.target else None)),
    )


def _modifiers(check: Check, roller: Character, target: Character | None) -> Iterator[Modifier]:
    ring, action = check.declared.ring, check.declared.action
    if roller.suffers("severely_wounded", ring):
        yield Modifier(source="Severely Wounded", amount=3)
    elif roller.suffers("lightly_wounded", ring):
        yield Modifier(source="Lightly Wounded", amount=1)
    for condition, (amount, actions) in _HINDERED.items():
        if action in actions and roller.suffers(condition):
            yield Modifier(source=condition.title(), amount=amount)
    if target and target.stance == "air" and action in ("attack", "scheme"):
        yield Modifier(source="Target in Air stance", amount=2 if target.sheet.school_rank >= 4 else 1)


def waiting_for(check: Check, roller: Character) -> list[Stored]:
    """What this roll uses up. One that names a group waits for it; one that names a ring gets this one chance."""
    skill = check.declared.skill
    return [
        stored
        for stored in roller.stored
        if not stored.reserved
        and stored.origin != check.id
        and stored.ability.fits(skill, stored.ability.ring or check.declared.ring)
    ]


def brought_in(check: Check, stored: Stored) -> AbilityUsed:
    ability = stored.ability
    effects = ability.effects if ability.fits(check.declared.skill, check.declared.ring) else ()
    return AbilityUsed(check=check.id, source=ability.name, effects=effects, target=stored.target, origin="stored")


def foreseen(check: Check, roller: Character) -> Check:
    """The unrolled check with the stored effects that its roll would bring in."""
    waiting = [brought_in(check, stored) for stored in waiting_for(check, roller)]
    return replace(check, abilities=(*check.abilities, *waiting)) if waiting else check
