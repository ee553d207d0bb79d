"""Rings, skills and the approach that each pair of them makes."""

from typing import Literal, get_args

Ring = Literal["air", "earth", "fire", "water", "void"]
Group = Literal["artisan", "martial", "scholar", "social", "trade"]
Action = Literal["attack", "scheme", "movement", "support"]

Artisan = Literal["aesthetics", "composition", "design", "smithing"]
Martial = Literal["fitness", "melee", "ranged", "unarmed", "meditation", "tactics"]
Scholar = Literal["culture", "government", "medicine", "sentiment", "theology"]
Social = Literal["command", "courtesy", "games", "performance"]
Trade = Literal["commerce", "labor", "seafaring", "skulduggery", "survival"]
Skill = Literal[Artisan, Martial, Scholar, Social, Trade]
SkillOrGroup = Literal[Skill, Group]

RINGS: tuple[Ring, ...] = get_args(Ring)
ACTIONS: tuple[Action, ...] = get_args(Action)
SKILLS: tuple[Skill, ...] = get_args(Skill)
GROUPS: dict[Group, tuple[Skill, ...]] = {
    "artisan": get_args(Artisan),
    "martial": get_args(Martial),
    "scholar": get_args(Scholar),
    "social": get_args(Social),
    "trade": get_args(Trade),
}
GROUP_OF: dict[Skill, Group] = {skill: group for group, skills in GROUPS.items() for skill in skills}

_APPROACHES: dict[Group, tuple[str, ...]] = {
    "artisan": ("Refine", "Restore", "Invent", "Adapt", "Attune"),
    "martial": ("Feint", "Withstand", "Overwhelm", "Shift", "Sacrifice"),
    "scholar": ("Analyze", "Recall", "Theorize", "Survey", "Sense"),
    "social": ("Trick", "Reason", "Incite", "Charm", "Enlighten"),
    "trade": ("Con", "Produce", "Innovate", "Exchange", "Subsist"),
}


def approach(skill: Skill, ring: Ring) -> str:
    return _APPROACHES[GROUP_OF[skill]][RINGS.index(ring)]
