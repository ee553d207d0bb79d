"""The events of a check's stream."""

from typing import Literal

from checks.abilities import Effect
from checks.dice import Face
from checks.events.base import CheckEvent, TnEvent
from checks.sheet import TraitKind
from checks.skills import Action, Ring, Skill
from checks.values import Value


class Placed(Value):
    id: int
    face: Face
    parent: int | None = None


class Declared(CheckEvent):
    """A hidden TN is not here: it follows in `tn_set`."""

    type: Literal["declared"] = "declared"
    character: str
    skill: Skill
    ring: Ring
    commitment: str
    tn: int | None = None
    hidden_tn: bool = False
    private: bool = False
    intent: str = ""
    action: Action | None = None
    target: str | None = None
    session: str | None = None
    request: str | None = None
    scene: str | None = None
    # The table forgets a scene when it ends.
    scene_name: str | None = None
    initiative: bool = False
    # A GM declared it for a player's character.
    by_proxy: bool = False


class Assisted(CheckEvent):
    type: Literal["assisted"] = "assisted"
    character: str
    willing: bool = False
    # They joined by a promise made ahead, which a withdrawal gives back.
    promised: bool = False


class StoppedAssisting(CheckEvent):
    type: Literal["stopped_assisting"] = "stopped_assisting"
    character: str


class WillingnessSet(CheckEvent):
    type: Literal["willingness_set"] = "willingness_set"
    character: str
    willing: bool


class Drawn(CheckEvent):
    """New faces, with their proof and the commitment for the next draw; or faces entered by hand, with neither."""

    dice: tuple[Placed, ...]
    by_hand: bool = False
    seed: str | None = None
    nonce: str | None = None
    nonce_by_server: bool = False
    commitment: str | None = None


class Rolled(Drawn):
    type: Literal["rolled"] = "rolled"
    keep_limit: int
    seized: bool = False
    stance: Ring | None = None
    # The sum of what sheets add to the TN. `sheet_read` names the parts, for those who see the sheet.
    hindrance: int = 0


class Rerolled(Drawn):
    type: Literal["rerolled"] = "rerolled"
    source: str


class Exploded(Drawn):
    type: Literal["exploded"] = "exploded"


class Recommitted(CheckEvent):
    """The seed was lost or may be known, as after an import or a restore."""

    type: Literal["recommitted"] = "recommitted"
    commitment: str


class TraitApplied(CheckEvent):
    """`kind` is what it counts as, after inverting. Its name follows in `trait_named`."""

    type: Literal["trait_applied"] = "trait_applied"
    character: str
    kind: TraitKind
    inverted: bool = False
    allowed: bool | None = True


class TraitRuled(CheckEvent):
    type: Literal["trait_ruled"] = "trait_ruled"
    character: str
    allowed: bool


class AdversityPassed(CheckEvent):
    """No die had a success for the adversity to reroll."""

    type: Literal["adversity_passed"] = "adversity_passed"


class AbilityUsed(CheckEvent):
    type: Literal["ability_used"] = "ability_used"
    source: str
    effects: tuple[Effect, ...]
    target: str | None = None
    later: bool = False
    # How it came into the check: named by someone, bought with opportunities, or waiting on the character.
    origin: Literal["named", "spend", "stored"] = "named"


class Added(CheckEvent):
    type: Literal["added"] = "added"
    dice: tuple[Placed, ...]
    kept: bool
    source: str


class Altered(CheckEvent):
    type: Literal["altered"] = "altered"
    dice: tuple[Placed, ...]
    source: str


class Canceled(CheckEvent):
    type: Literal["canceled"] = "canceled"
    die: int
    source: str


class Reserved(CheckEvent):
    type: Literal["reserved"] = "reserved"
    dice: tuple[int, ...]
    source: str


class Kept(CheckEvent):
    """Every other die that awaited a choice is dropped."""

    type: Literal["kept"] = "kept"
    dice: tuple[int, ...]


class Spent(CheckEvent):
    type: Literal["spent"] = "spent"
    amount: int
    text: str
    option: str | None = None
    target: str | None = None
    ask_gm: bool = False


class SpendAnswered(CheckEvent):
    """A declined spend gives its opportunities back."""

    type: Literal["spend_answered"] = "spend_answered"
    spend: int
    approved: bool
    text: str = ""


class Judged(TnEvent):
    type: Literal["judged"] = "judged"
    tn: int | None
    bonus_successes: int | None
    shortfall: int | None


class Resolved(CheckEvent):
    type: Literal["resolved"] = "resolved"
    successes: int
    opportunities: int
    strife: int
    success: bool | None
    absorbed_by: tuple[str, ...] = ()


class Narrated(CheckEvent):
    type: Literal["narrated"] = "narrated"
    text: str
    about: Literal["outcome", "strife"] = "outcome"


class FatigueDealt(CheckEvent):
    type: Literal["fatigue_dealt"] = "fatigue_dealt"
    target: str
    amount: int


class TnHidden(CheckEvent):
    type: Literal["tn_hidden"] = "tn_hidden"


class TnSet(TnEvent):
    type: Literal["tn_set"] = "tn_set"
    tn: int | None
    reason: str = ""


class Corrected(CheckEvent):
    type: Literal["corrected"] = "corrected"
    success: bool | None


class Revealed(CheckEvent):
    type: Literal["revealed"] = "revealed"
    tn_only: bool = False


class Withdrawn(CheckEvent):
    type: Literal["withdrawn"] = "withdrawn"
    reason: str


class Shared(CheckEvent):
    """Opens or revokes the check's public link. Only the link of the newest generation works."""

    type: Literal["shared"] = "shared"
    generation: int
    public: bool
