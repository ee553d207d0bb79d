"""A character, as one viewer may see it."""

from dataclasses import dataclass

from campaigns.table.viewer import Viewer
from checks.abilities import Ability, Stored
from checks.character import Character
from checks.events.base import Audience
from checks.sheet import CharacterKind, Condition, Rings, Trait
from checks.skills import Ring, SkillOrGroup


@dataclass(frozen=True, slots=True)
class Glimpse:
    """All that is known of an NPC, or of a closed sheet."""

    id: str
    name: str
    stance: Ring | None


@dataclass(frozen=True, slots=True)
class SeenCharacter(Glimpse):
    kind: CharacterKind
    controller: str | None
    shown: bool
    closed: bool
    retired: bool
    rings: Rings
    skills: dict[SkillOrGroup, int]
    traits: tuple[Trait, ...]
    school_rank: int
    honor: int
    glory: int
    status: int
    strife: int
    fatigue: int
    void_points: int
    most_void_points: int
    composure: int
    endurance: int
    focus: int
    vigilance: int
    compromised: bool
    past_endurance: bool
    unmasked: bool
    # How the mask slipped, in the player's words.
    unmasking: str
    may_unmask: bool
    conditions: tuple[Condition, ...]
    abilities: tuple[Ability, ...]
    stored: tuple[Stored, ...]


def character(viewer: Viewer, character: Character, with_stored: bool = False) -> Glimpse:
    """`with_stored` needs the checks that stored each effect to be in play, or recalled."""
    if not viewer.sees_sheet(character):
        return Glimpse(character.id, character.name, character.stance)
    sheet = character.sheet
    stored = character.stored if with_stored else ()
    return SeenCharacter(
        id=character.id,
        name=sheet.name,
        stance=character.stance,
        kind=character.kind,
        controller=character.controller,
        shown=character.shown,
        closed=character.closed,
        retired=character.retired,
        rings=sheet.rings,
        skills=sheet.skills,
        traits=sheet.traits,
        school_rank=sheet.school_rank,
        honor=sheet.honor,
        glory=sheet.glory,
        status=sheet.status,
        strife=character.strife,
        fatigue=character.fatigue,
        void_points=character.void_points,
        most_void_points=character.most_void_points,
        composure=character.composure,
        endurance=character.endurance,
        focus=character.focus,
        vigilance=character.vigilance,
        compromised=character.compromised,
        past_endurance=character.past_endurance,
        unmasked=character.unmasked,
        unmasking=character.unmasking.text if character.unmasking else "",
        may_unmask=character.may_unmask,
        conditions=character.conditions,
        abilities=character.abilities,
        stored=tuple(each for each in stored if viewer.sees(Audience(check=each.origin))),
    )


def known(viewer: Viewer) -> list[Character]:
    """Those in play whom the viewer knows of."""
    return [each for each in viewer.table.characters.values() if viewer.knows(each) and not each.retired]
