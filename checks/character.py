"""A character in play: a sheet, its trackers, and how events change them."""

from dataclasses import dataclass, replace

from checks.abilities import Ability, Stored
from checks.events import character as ev
from checks.events.base import SheetEvent
from checks.sheet import CharacterKind, Condition, ConditionName, Sheet
from checks.skills import Ring


def half(value: int) -> int:
    """Half, rounded up, as the game always rounds."""
    return (value + 1) // 2


def _unless_set(by_hand: int | None, derived: int) -> int:
    return derived if by_hand is None else by_hand


@dataclass(frozen=True)
class Character:
    id: str
    kind: CharacterKind
    sheet: Sheet
    band: str
    controller: str | None = None
    shown: bool = False
    closed: bool = False
    retired: bool = False
    strife: int = 0
    fatigue: int = 0
    void_points: int = 0
    stance: Ring | None = None
    conditions: tuple[Condition, ...] = ()
    abilities: tuple[Ability, ...] = ()
    stored: tuple[Stored, ...] = ()
    gone_for_good: tuple[str, ...] = ()
    # This scene's, if there has been one.
    unmasking: ev.Unmasked | None = None
    anxiety_faced_in: str | None = None

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def composure(self) -> int:
        return _unless_set(self.sheet.composure, 2 * (self.sheet.rings.earth + self.sheet.rings.water))

    @property
    def endurance(self) -> int:
        return _unless_set(self.sheet.endurance, 2 * (self.sheet.rings.earth + self.sheet.rings.fire))

    @property
    def focus(self) -> int:
        return _unless_set(self.sheet.focus, self.sheet.rings.air + self.sheet.rings.fire)

    @property
    def vigilance(self) -> int:
        if self.compromised:
            return 1
        return _unless_set(self.sheet.vigilance, half(self.sheet.rings.air + self.sheet.rings.water))

    @property
    def compromised(self) -> bool:
        return self.strife > self.composure

    @property
    def past_endurance(self) -> bool:
        return self.fatigue > self.endurance

    @property
    def unmasked(self) -> bool:
        return self.unmasking is not None

    @property
    def may_unmask(self) -> bool:
        return self.compromised and not self.unmasked

    @property
    def most_void_points(self) -> int:
        return most_void_points(self.kind, self.sheet)

    def suffers(self, name: ConditionName, ring: Ring | None = None) -> bool:
        return any(held.condition == name and held.ring == ring for held in self.conditions)


def most_void_points(kind: CharacterKind, sheet: Sheet) -> int:
    return 0 if kind == "minion" else sheet.rings.void


def create(event: ev.CharacterCreated) -> Character:
    return Character(
        id=event.character,
        kind=event.kind,
        sheet=event.sheet,
        band=event.band or event.character,
        controller=event.controller,
        shown=event.kind == "pc",
        closed=event.closed,
        strife=event.strife,
        fatigue=event.fatigue,
        void_points=event.void_points,
        conditions=event.conditions,
    )


def evolve(character: Character, event: SheetEvent) -> Character:
    match event:
        case ev.Tracked():
            after = event.after
            return replace(character, strife=after.strife, fatigue=after.fatigue, void_points=after.void_points)
        case ev.SheetEdited():
            return replace(character, sheet=event.sheet)
        case ev.CharacterShown():
            return replace(character, shown=True)
        case ev.SheetClosed():
            return replace(character, closed=event.closed)
        case ev.CharacterHanded():
            return replace(character, controller=event.controller)
        case ev.CharacterRetired():
            return replace(character, retired=event.retired)
        case ev.StanceSet():
            return replace(character, stance=event.stance)
        case ev.ConditionSet():
            others = tuple(held for held in character.conditions if held != event.condition)
            return replace(character, conditions=(*others, event.condition) if event.active else others)
        case ev.Unmasked():
            return replace(character, unmasking=event)
        case ev.AnxietyFaced():
            return replace(character, anxiety_faced_in=event.cause if event.faced else None)
        case ev.Refreshed():
            return replace(character, stance=None, unmasking=None, anxiety_faced_in=None)
        case ev.AbilitySaved():
            return replace(character, abilities=(*_abilities_but(character, event.ability.name), event.ability))
        case ev.AbilityForgotten():
            return replace(character, abilities=_abilities_but(character, event.name))
        case ev.EffectStored():
            return replace(character, stored=(*character.stored, event.stored))
        case ev.EffectTaken():
            gone = (*character.gone_for_good, event.stored.id) if event.for_good else character.gone_for_good
            return replace(character, stored=_stored_but(character, event.stored.id), gone_for_good=gone)
        case ev.EffectDiscarded():
            return replace(character, stored=_stored_but(character, event.stored))
    return character


def _abilities_but(character: Character, name: str) -> tuple[Ability, ...]:
    return tuple(ability for ability in character.abilities if ability.name != name)


def _stored_but(character: Character, id: str) -> tuple[Stored, ...]:
    return tuple(stored for stored in character.stored if stored.id != id)
