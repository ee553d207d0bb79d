"""What is written on a character's sheet, and changes only when someone edits it."""

from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, Field, model_validator

from checks import limits
from checks.skills import GROUP_OF, SKILLS, Ring, Skill, SkillOrGroup
from checks.values import Count, Name, Value

CharacterKind = Literal["pc", "adversary", "minion"]
TraitKind = Literal["distinction", "adversity", "passion", "anxiety"]
Wound = Literal["lightly_wounded", "severely_wounded"]
ConditionName = Literal[
    Wound,
    "afflicted",
    "bleeding",
    "burning",
    "dazed",
    "disoriented",
    "dying",
    "enraged",
    "exhausted",
    "immobilized",
    "incapacitated",
    "intoxicated",
    "prone",
    "silenced",
    "unconscious",
]

TRAIT_KINDS: tuple[TraitKind, ...] = get_args(TraitKind)
ADVANTAGES: tuple[TraitKind, ...] = ("distinction", "passion")
TRAIT_REROLLS: tuple[TraitKind, ...] = ("distinction", "adversity")
WOUNDS: tuple[ConditionName, ...] = get_args(Wound)
CONDITIONS: tuple[ConditionName, ...] = get_args(ConditionName)

RingValue = Annotated[int, Field(ge=1, le=10)]
Ranks = Annotated[int, Field(ge=0, le=10)]


class Rings(Value):
    air: RingValue
    earth: RingValue
    fire: RingValue
    water: RingValue
    void: RingValue

    def __getitem__(self, ring: Ring) -> int:
        value: int = getattr(self, ring)
        return value


class Trait(Value):
    name: Name
    kind: TraitKind


class Condition(Value):
    condition: ConditionName
    ring: Ring | None = None

    @model_validator(mode="after")
    def _only_wounds_have_rings(self) -> Self:
        if (self.condition in WOUNDS) != (self.ring is not None):
            raise ValueError("a wound needs a ring, and no other condition takes one")
        return self

    @property
    def label(self) -> str:
        name = self.condition.replace("_", " ").title()
        return f"{name} ({self.ring.title()})" if self.ring else name


def _distinct(traits: tuple[Trait, ...]) -> tuple[Trait, ...]:
    if len({trait.name for trait in traits}) < len(traits):
        raise ValueError("two traits have the same name")
    return traits


Traits = Annotated[tuple[Trait, ...], Field(max_length=limits.TRAITS), AfterValidator(_distinct)]


class Sheet(Value):
    name: Name
    rings: Rings
    skills: dict[SkillOrGroup, Ranks] = {}
    traits: Traits = ()
    school_rank: Ranks = 1
    honor: Count = 0
    glory: Count = 0
    status: Count = 0
    # Set by hand, as an NPC's usually are. None derives the value from the rings.
    composure: Count | None = None
    endurance: Count | None = None
    focus: Count | None = None
    vigilance: Count | None = None

    @property
    def by_ranks(self) -> list[tuple[Skill, int]]:
        """Every skill with its ranks, the best first."""
        return sorted(((skill, self.ranks(skill)) for skill in SKILLS), key=lambda each: (-each[1], each[0]))

    def ranks(self, skill: Skill) -> int:
        return self.skills.get(skill) or self.skills.get(GROUP_OF[skill], 0)
