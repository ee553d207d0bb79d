"""From what a file says to a character, with an account of what did not fit."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from unicodedata import normalize

from pydantic import Field

from campaigns.importers.fields import Derived, Social, quoted
from checks import limits
from checks.character import Character, most_void_points
from checks.sheet import CONDITIONS, WOUNDS, CharacterKind, Condition, Sheet, TraitKind
from checks.skills import GROUPS, RINGS, SKILLS
from checks.values import Count, Name, Value

_MOST_LISTED = 12
_CONDITIONS = {
    f"{name}_{ring}" if ring else name: Condition(condition=name, ring=ring)
    for name in CONDITIONS
    for ring in (RINGS if name in WOUNDS else [None])
}


class Imported(Value):
    kind: CharacterKind
    sheet: Sheet
    strife: Count
    fatigue: Count
    # None when the file has none: the character starts with the usual half ring.
    void_points: Count | None
    conditions: tuple[Condition, ...]
    untyped_traits: tuple[Name, ...]
    left_out: tuple[str, ...]


class FoundTrait(Value):
    # A fault is reported under this name, and must not be taken for one in the character's own name.
    name: Name = Field(alias="trait_name")
    kind: TraitKind | None


@dataclass(frozen=True, kw_only=True)
class Found:
    """What a file says, with skills and conditions still under the file's own names."""

    kind: CharacterKind = "pc"
    name: str
    rings: Mapping[str, int]
    skills: Mapping[str, int]
    social: Social
    derived: Derived = field(default_factory=Derived)
    school_rank: int | None = None
    traits: Sequence[FoundTrait]
    techniques: Sequence[str] = ()
    strife: int = 0
    fatigue: int = 0
    void_points: int | None = None
    conditions: Sequence[str] = ()
    left_out: Sequence[str] = ()


def assemble(found: Found) -> Imported:
    traits, surplus = _traits(found.traits)
    untyped = tuple(trait.name for trait in traits if trait.kind is None)
    sheet = _with_derived(found, _sheet(found, traits))
    void_points = found.void_points and min(found.void_points, most_void_points(found.kind, sheet))
    conditions = (_CONDITIONS.get(key(name)) for name in found.conditions)
    return Imported(
        kind=found.kind,
        sheet=sheet,
        strife=found.strife,
        fatigue=found.fatigue,
        void_points=void_points,
        conditions=tuple(dict.fromkeys(filter(None, conditions))),
        untyped_traits=untyped,
        left_out=(
            *listed("Traits whose kind the file does not give", untyped),
            *listed(f"Traits that repeat a name, or are past the limit of {limits.TRAITS}", surplus),
            *_left_out(found, void_points),
        ),
    )


def key(name: str) -> str:
    """Our spelling of a name: “Lightly Wounded (Fire)” is lightly_wounded_fire, “Martial Arts [Melee]” is melee."""
    words = re.findall(r"\w+", normalize("NFKC", name[: limits.NAME_LENGTH]).casefold())
    return "_".join(words).removeprefix("martial_arts_")


def listed(what: str, names: Iterable[str]) -> list[str]:
    """A sentence that names them, or no sentence if there are none."""
    distinct = list(dict.fromkeys(names))
    shown = ", ".join(quoted(name) for name in distinct[:_MOST_LISTED])
    more = f" and {len(distinct) - _MOST_LISTED} more" if len(distinct) > _MOST_LISTED else ""
    return [f"{what}: {shown}{more}."] if distinct else []


def _traits(traits: Sequence[FoundTrait]) -> tuple[list[FoundTrait], list[str]]:
    """Those that fit on a sheet, and the names of the rest."""
    fitting: dict[str, FoundTrait] = {}
    surplus = []
    for trait in traits:
        if trait.name in fitting or len(fitting) == limits.TRAITS:
            surplus.append(trait.name)
        else:
            fitting[trait.name] = trait
    return list(fitting.values()), surplus


def _sheet(found: Found, traits: Sequence[FoundTrait]) -> Sheet:
    return Sheet.model_validate(
        {
            "name": found.name,
            "rings": found.rings,
            "skills": _skills(found),
            "traits": [trait.model_dump() for trait in traits if trait.kind],
            "school_rank": 1 if found.school_rank is None else found.school_rank,
            **found.social.model_dump(),
        }
    )


def _skills(found: Found) -> Counter[str]:
    # An advance may spell a skill differently from the ranks that it adds to.
    return sum((Counter({key(name): ranks}) for name, ranks in found.skills.items() if _is_skill(name)), Counter())


def _is_skill(name: str) -> bool:
    return key(name) in SKILLS or key(name) in GROUPS


def _with_derived(found: Found, sheet: Sheet) -> Sheet:
    by_hand = found.derived.model_dump(include=set(Derived.model_fields))
    if found.kind != "pc":
        return sheet.model_copy(update=by_hand)
    # A PC's values must go on following the rings. A 0 was never worked out, and strife may have lowered vigilance.
    at_rest = Character(id="", band="", kind=found.kind, sheet=sheet)
    now = replace(at_rest, strife=found.strife)
    unusual = {
        name: value for name, value in by_hand.items() if value not in (0, getattr(at_rest, name), getattr(now, name))
    }
    return sheet.model_copy(update=unusual)


def _left_out(found: Found, void_points: int | None) -> Iterator[str]:
    skills = (name for name, ranks in found.skills.items() if ranks and not _is_skill(name))
    yield from listed("Ranks in skills that were not recognized", skills)
    # Compromised is not lost: it follows from strife.
    conditions = (name for name in found.conditions if key(name) not in _CONDITIONS and key(name) != "compromised")
    yield from listed("Conditions that were not recognized", conditions)
    if void_points != found.void_points:
        yield f"Void points: the file gives {found.void_points}, but this character can hold {void_points}."
    if found.school_rank is None:
        yield "School rank, which starts at 1. Edit the sheet if it is higher."
    yield from listed("Techniques, which you can add as abilities", found.techniques)
    yield from found.left_out
