"""Actors exported from Foundry VTT's l5r5e system."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import AfterValidator, AliasChoices, AliasPath, BaseModel, BeforeValidator, Field

from campaigns.importers.fields import Derived, Entries, OptionalNumber, RanksByName, RingNumber, Social, quoted
from campaigns.importers.imported import Found, FoundTrait, key, listed
from checks.refusals import Malformed
from checks.sheet import TRAIT_KINDS, TraitKind
from checks.values import Name

_SYSTEM = "l5r5e"
# Before version 1.9 of the system, the payload was under `data`.
_PAYLOADS = ("system", "data")
_TRAIT_KINDS: dict[str, TraitKind] = {kind: kind for kind in TRAIT_KINDS}
_GEAR = ("armor", "item", "item_pattern", "property", "signature_scroll", "weapon")
_ITEM_TYPES = ("advancement", "bond", "peculiarity", "technique", "title", *_GEAR)

_Key = Annotated[str, AfterValidator(key)]


def _in_payload(name: str) -> AliasChoices:
    return AliasChoices(*(AliasPath(payload, name) for payload in _PAYLOADS))


def _by_skill(skills: object) -> object:
    """A PC's skills are filed under their groups. An NPC has ranks for the groups themselves."""
    if not isinstance(skills, dict):
        return skills
    ranks = {}
    for group, value in skills.items():
        ranks.update(value if isinstance(value, dict) else {group: value})
    return ranks


class _Rings(BaseModel):
    air: RingNumber
    earth: RingNumber
    fire: RingNumber
    water: RingNumber
    void: RingNumber


class _Tracker(BaseModel):
    value: OptionalNumber = None


class _Identity(BaseModel):
    school_rank: OptionalNumber = None


class _Payload(Derived):
    type: Literal["adversary", "minion"] = "adversary"
    rings: _Rings
    skills: Annotated[RanksByName, BeforeValidator(_by_skill)]
    identity: _Identity = _Identity()
    social: Social = Social()
    strife: _Tracker = _Tracker()
    fatigue: _Tracker = _Tracker()
    void_points: _Tracker = _Tracker()


class _Item(BaseModel):
    name: str
    type: _Key
    peculiarity_type: _Key | None = Field(None, validation_alias=_in_payload("peculiarity_type"))


class _OwnedItem(_Item):
    # A title holds what was bought under it.
    items: Entries[_Item] = Field([], validation_alias=_in_payload("items"))


class _Effect(BaseModel):
    name: str = Field("", validation_alias=AliasChoices("name", "label"))
    statuses: Entries[str] = []
    disabled: bool = False


class _Actor(BaseModel):
    name: Name
    type: _Key
    system: _Payload = Field(validation_alias=AliasChoices(*_PAYLOADS))
    items: Entries[_OwnedItem] = []
    effects: Entries[_Effect] = []


def is_export(document: Mapping[str, object]) -> bool:
    """The oldest exports do not name their system, and are known by their rings."""
    return bool(_system_of(document)) or any(_inside(document, payload, "rings") for payload in _PAYLOADS)


def read_export(document: Mapping[str, object]) -> Found:
    _require_character(document)
    actor = _Actor.model_validate(document)
    system = actor.system
    items = [item for owned in actor.items for item in (owned, *owned.items)]
    effects = [effect for effect in actor.effects if not effect.disabled]
    return Found(
        kind="pc" if actor.type == "character" else system.type,
        name=actor.name,
        rings=system.rings.model_dump(),
        skills=system.skills,
        social=system.social,
        derived=system,
        school_rank=system.identity.school_rank,
        traits=[_trait(item) for item in items if item.type == "peculiarity"],
        techniques=[item.name for item in items if item.type == "technique"],
        strife=system.strife.value or 0,
        fatigue=system.fatigue.value or 0,
        void_points=system.void_points.value,
        conditions=[status for effect in effects for status in effect.statuses],
        left_out=[
            *listed("Items of an unknown type", (item.name for item in items if item.type not in _ITEM_TYPES)),
            *listed("Effects that are not conditions", (effect.name for effect in effects if not effect.statuses)),
            "Stance, equipment, titles, bonds, experience, descriptions and notes are never imported.",
        ],
    )


def _inside(document: Mapping[str, object], outer: str, inner: str) -> object:
    values = document.get(outer)
    return values.get(inner) if isinstance(values, dict) else None


def _system_of(document: Mapping[str, object]) -> str | None:
    system = _inside(document, "_stats", "systemId")
    return system if isinstance(system, str) else None


def _require_character(document: Mapping[str, object]) -> None:
    if (system := _system_of(document)) and system != _SYSTEM:
        raise Malformed(
            f"This Foundry file is from another game, {quoted(system)}. "
            f"Export a character from a world that uses the {_SYSTEM} system."
        )
    kind = document.get("type")
    if isinstance(kind, str) and key(kind) not in ("character", "npc"):
        raise Malformed(f"This Foundry file is of type {quoted(kind)}. Export a character or an NPC instead.")


def _trait(item: _Item) -> FoundTrait:
    return FoundTrait(trait_name=item.name, kind=_TRAIT_KINDS.get(item.peculiarity_type or ""))
