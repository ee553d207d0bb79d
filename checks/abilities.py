"""Effects, and the named bundles of them that techniques, spends and reserved dice all come down to."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from checks import limits
from checks.dice import KIND_NAMES, Face, Symbol, describe, kind_of
from checks.sheet import TRAIT_REROLLS
from checks.skills import GROUP_OF, Group, Ring, Skill
from checks.values import Id, Name, Value
from checks.wording import plural

PoolEffect = Literal["tn", "ring_dice", "skill_dice", "ranks"]
Pick = Literal["reroll", "alter", "cancel", "reserve"]
Tracker = Literal["strife", "fatigue", "void_points"]
EffectKind = Literal[PoolEffect, "keep_limit", Pick, "add_rolled", "add_kept", "negate", "bonus_successes", Tracker]

POOL_EFFECTS: tuple[PoolEffect, ...] = get_args(PoolEffect)
PICKS: tuple[Pick, ...] = get_args(Pick)
TRACKERS: tuple[Tracker, ...] = get_args(Tracker)
SIGNED: dict[EffectKind, str] = {
    "tn": "TN",
    "ring_dice": "ring dice",
    "skill_dice": "skill dice",
    "ranks": "ranks",
    "keep_limit": "keep limit",
    "bonus_successes": "bonus successes",
    "strife": "strife",
    "fatigue": "fatigue",
    "void_points": "Void points",
}


class Effect(Value):
    kind: EffectKind
    amount: Annotated[int, Field(ge=-20, le=20)] = 1
    face: Face | None = None
    symbol: Symbol | None = None
    on_target: bool = False

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if (self.kind in ("add_rolled", "add_kept")) != (self.face is not None):
            raise ValueError("an added die needs a face, and no other effect takes one")
        if (self.kind == "negate") != (self.symbol is not None):
            raise ValueError("negating needs a symbol, and no other effect takes one")
        if self.on_target and self.kind not in TRACKERS:
            raise ValueError("only strife, fatigue and Void points can fall on a target")
        if self.amount == 0 or (self.amount < 0 and self.kind not in SIGNED):
            raise ValueError("this effect's amount must be 1 or more")
        return self

    @property
    def label(self) -> str:
        if self.kind in SIGNED:
            return f"{self.amount:+} {SIGNED[self.kind]}{' on a target' if self.on_target else ''}"
        if self.face:
            die = f"{self.kind.removeprefix('add_')} {KIND_NAMES[kind_of(self.face)]}"
            return f"add {plural(self.amount, f'{die} die', f'{die} dice')} ({describe(self.face)})"
        if self.symbol:
            return f"negate {self.amount} {self.symbol}"
        return f"{self.kind} up to {plural(self.amount, 'die', 'dice')}"


def set_die(face: Face) -> tuple[Effect, Effect]:
    """What a reserved die does when it comes back: it takes the place of one that would be rolled."""
    one_fewer = Effect(kind="ring_dice" if kind_of(face) == "r" else "skill_dice", amount=-1)
    return one_fewer, Effect(kind="add_rolled", face=face)


def summarise(effects: tuple[Effect, ...]) -> str:
    if len(effects) == 2 and (face := effects[1].face) and effects == set_die(face):
        return f"sets a {KIND_NAMES[kind_of(face)]} die to {describe(face)}"
    return ", ".join(effect.label for effect in effects)


class Cost(Value):
    void_points: Annotated[int, Field(ge=0, le=10)] = 0
    opportunities: Annotated[int, Field(ge=0, le=20)] = 0


class Ability(Value):
    """`ring` and `group` narrow the checks that it fits. With `later`, its effects wait for the next check."""

    name: Name
    effects: Annotated[tuple[Effect, ...], Field(max_length=limits.EFFECTS)] = ()
    cost: Cost = Cost()
    ring: Ring | None = None
    group: Group | None = None
    later: bool = False

    @model_validator(mode="after")
    def _not_mistaken_for_a_trait(self) -> Self:
        if self.name in TRAIT_REROLLS and any(effect.kind == "reroll" for effect in self.effects):
            raise ValueError("that name stands for a trait's reroll, so choose another")
        return self

    def fits(self, skill: Skill, ring: Ring) -> bool:
        return self.ring in (None, ring) and self.group in (None, GROUP_OF[skill])

    @property
    def acting(self) -> tuple[Effect, ...]:
        """The effects on the check in which it is used."""
        return () if self.later else self.effects

    @property
    def needs_target(self) -> bool:
        return any(effect.on_target for effect in self.effects)

    @property
    def summary(self) -> str:
        effects = summarise(self.effects)
        return f"next check: {effects}" if self.later and effects else effects


class Stored(Value):
    """An ability that waits on a character. Reserved dice wait until called for; the rest enter by themselves."""

    id: Id
    origin: Id
    ability: Ability
    target: Id | None = None
    reserved: bool = False
