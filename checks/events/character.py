"""The events of a character's stream."""

from typing import Literal

from checks.abilities import Ability, Stored
from checks.events.base import Audience, SheetEvent
from checks.sheet import CharacterKind, Condition, Sheet
from checks.skills import Ring
from checks.values import Value


class Modifier(Value):
    source: str
    amount: int


class Standing(Value):
    strife: int
    fatigue: int
    void_points: int
    composure: int


class CharacterCreated(SheetEvent):
    type: Literal["character_created"] = "character_created"
    kind: CharacterKind
    sheet: Sheet
    controller: str | None
    # The character that this one was cloned from.
    band: str | None = None
    closed: bool = False
    strife: int = 0
    fatigue: int = 0
    void_points: int = 0
    conditions: tuple[Condition, ...] = ()


class SheetEdited(SheetEvent):
    type: Literal["sheet_edited"] = "sheet_edited"
    sheet: Sheet
    before: Sheet


class CharacterShown(SheetEvent):
    """The one thing about an NPC that the whole table is told."""

    type: Literal["character_shown"] = "character_shown"
    name: str

    @property
    def audience(self) -> Audience:
        return Audience()


class SheetClosed(SheetEvent):
    type: Literal["sheet_closed"] = "sheet_closed"
    closed: bool


class CharacterHanded(SheetEvent):
    type: Literal["character_handed"] = "character_handed"
    controller: str | None


class CharacterRetired(SheetEvent):
    type: Literal["character_retired"] = "character_retired"
    retired: bool


class Tracked(SheetEvent):
    """What really changed, within the bounds, and where it left the character."""

    type: Literal["tracked"] = "tracked"
    reason: str
    after: Standing
    strife: int = 0
    fatigue: int = 0
    void_points: int = 0


class StanceSet(SheetEvent):
    type: Literal["stance_set"] = "stance_set"
    stance: Ring | None


class ConditionSet(SheetEvent):
    type: Literal["condition_set"] = "condition_set"
    condition: Condition
    active: bool


class Unmasked(SheetEvent):
    type: Literal["unmasked"] = "unmasked"
    text: str = ""


class AnxietyFaced(SheetEvent):
    """Uses up, or on a withdrawal gives back, the one Void point that anxieties pay in a scene."""

    type: Literal["anxiety_faced"] = "anxiety_faced"
    faced: bool = True


class Refreshed(SheetEvent):
    """A scene ended: no stance, and whatever is once a scene is open again."""

    type: Literal["refreshed"] = "refreshed"


class AbilitySaved(SheetEvent):
    type: Literal["ability_saved"] = "ability_saved"
    ability: Ability


class AbilityForgotten(SheetEvent):
    type: Literal["ability_forgotten"] = "ability_forgotten"
    name: str


class EffectStored(SheetEvent):
    type: Literal["effect_stored"] = "effect_stored"
    stored: Stored


class EffectTaken(SheetEvent):
    """With `for_good`, withdrawing the check that used it will not bring it back."""

    type: Literal["effect_taken"] = "effect_taken"
    stored: Stored
    for_good: bool = False


class EffectDiscarded(SheetEvent):
    type: Literal["effect_discarded"] = "effect_discarded"
    stored: str


class TraitNamed(SheetEvent):
    """Names the trait that the check's last `trait_applied` brought in."""

    type: Literal["trait_named"] = "trait_named"
    name: str


class SheetRead(SheetEvent):
    """What the roll found on the sheet."""

    type: Literal["sheet_read"] = "sheet_read"
    modifiers: tuple[Modifier, ...] = ()
    compromised: bool = False
