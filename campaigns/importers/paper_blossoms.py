"""Characters from Paper Blossoms: the older program's XML export, and the newer one's JSON save."""

from collections import Counter
from collections.abc import Mapping

from pydantic import BaseModel, Field
from pydantic.alias_generators import to_pascal

from campaigns.importers.documents import Element
from campaigns.importers.fields import Derived, Entries, Number, RanksByName, RanksNumber, RingNumber, Social
from campaigns.importers.imported import Found, FoundTrait, key, listed
from checks.sheet import TraitKind
from checks.skills import RINGS

_TRAIT_KINDS: dict[str, TraitKind] = {
    "distinctions": "distinction",
    "adversities": "adversity",
    "passions": "passion",
    "anxieties": "anxiety",
}
_NEVER_IMPORTED = "Equipment, titles, experience, notes and the portrait are never imported."


class _Rings(BaseModel, alias_generator=to_pascal):
    air: RingNumber
    earth: RingNumber
    fire: RingNumber
    water: RingNumber
    void: RingNumber


class _Text(BaseModel):
    value: str


class _Skill(BaseModel):
    name: str
    value: RanksNumber


class _Typed(BaseModel):
    name: str
    type: str


class _Export(BaseModel, alias_generator=to_pascal):
    name: _Text
    family: _Text = _Text(value="")
    rings: _Rings
    skills: Entries[_Skill]
    social: Social = Social()
    derived: Derived = Derived()
    # Traits are filed here too.
    techniques: Entries[_Typed] = []


class _Save(Social):
    name: str
    family: str = ""
    base_rings: _Rings
    base_skills: RanksByName
    advance_stack: Entries[_Typed] = []
    traits: Entries[str] = Field([], alias="adv_disadv")
    techniques: Entries[str] = []
    strife: Number = 0
    fatigue: Number = 0
    conditions: Entries[str] = []

    def advances(self, kind: str) -> list[str]:
        return [advance.name for advance in self.advance_stack if key(advance.type) == kind]


def read_export(root: Element) -> Found:
    export = _Export.model_validate({section.tag: _contents(section) for section in root.children})
    kinds = [(entry.name, _TRAIT_KINDS.get(key(entry.type))) for entry in export.techniques]
    return Found(
        name=_full_name(export.family.value, export.name.value),
        rings=export.rings.model_dump(),
        skills={skill.name: skill.value for skill in export.skills},
        social=export.social,
        derived=export.derived,
        traits=[FoundTrait(trait_name=name, kind=kind) for name, kind in kinds if kind],
        techniques=[name for name, kind in kinds if not kind],
        left_out=[_NEVER_IMPORTED],
    )


def _contents(section: Element) -> object:
    if section.tag == "Rings":
        return {ring.tag: ring.attributes.get("value") for ring in section.children}
    if section.tag in ("Skills", "Techniques"):
        return [entry.attributes for entry in section.children]
    return section.attributes


def is_save(document: Mapping[str, object]) -> bool:
    return "base_rings" in document or "advance_stack" in document


def read_save(document: Mapping[str, object]) -> Found:
    save = _Save.model_validate(document)
    raised = Counter(key(name) for name in save.advances("ring"))
    return Found(
        name=_full_name(save.family, save.name),
        rings={ring: base + raised[ring] for ring, base in save.base_rings},
        skills=Counter(save.base_skills) + Counter(save.advances("skill")),
        social=Social(honor=save.honor, glory=save.glory, status=save.status),
        traits=[FoundTrait(trait_name=name, kind=None) for name in save.traits],
        techniques=[*save.techniques, *save.advances("technique")],
        strife=save.strife,
        fatigue=save.fatigue,
        conditions=save.conditions,
        left_out=[*listed("Advances that were not recognized", _unknown_advances(save)), _NEVER_IMPORTED],
    )


def _unknown_advances(save: _Save) -> list[str]:
    return [
        *(name for name in save.advances("ring") if key(name) not in RINGS),
        *(advance.name for advance in save.advance_stack if key(advance.type) not in ("ring", "skill", "technique")),
    ]


def _full_name(family: str, name: str) -> str:
    """Some players type the family into the name as well."""
    family, name = family.strip(), name.strip()
    return name if name.startswith(f"{family} ") else f"{family} {name}"
