"""What can be asked of a check. Commands are in the imperative."""

from typing import Annotated, Literal, Self
from uuid import UUID

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from checks import limits
from checks.abilities import Ability
from checks.dice import Face
from checks.skills import Action, Ring, Skill
from checks.values import Count, Id, Line, Name, Prose, Value


def _once_each(dice: tuple[int, ...]) -> tuple[int, ...]:
    if len(set(dice)) < len(dice):
        raise ValueError("a die is named twice")
    return dice


DieIds = Annotated[tuple[Count, ...], Field(max_length=limits.DICE), AfterValidator(_once_each)]
Nonce = Annotated[str, StringConstraints(pattern=r"^[0-9a-fA-F]{1,128}$")]
Amount = Annotated[int, Field(ge=1, le=limits.NUMBER)]


class Command(Value):
    id: UUID
    type: str


class Declare(Command):
    type: Literal["declare"] = "declare"
    character: Id
    skill: Skill
    ring: Ring
    tn: Count | None = None
    intent: Line = ""
    action: Action | None = None
    target: Id | None = None
    hidden_tn: bool = False
    private: bool = False
    request: Id | None = None
    scene: Id | None = None
    take_stance: bool = False


class CheckCommand(Command):
    """With `version`, it is refused if the check has moved past it."""

    check: Id
    version: Count | None = None


class Draw(CheckCommand):
    nonce: Nonce | None = None
    faces: Annotated[tuple[Face, ...], Field(max_length=limits.DICE)] | None = None


class Assist(CheckCommand):
    type: Literal["assist"] = "assist"
    character: Id
    absorb: bool = False


class StopAssisting(CheckCommand):
    type: Literal["stop_assisting"] = "stop_assisting"
    character: Id


class Absorb(CheckCommand):
    type: Literal["absorb"] = "absorb"
    character: Id
    willing: bool


class Roll(Draw):
    type: Literal["roll"] = "roll"
    seize: bool = False


class ApplyTrait(CheckCommand):
    type: Literal["apply_trait"] = "apply_trait"
    character: Id
    trait: Name
    inverted: bool = False


class AllowTrait(CheckCommand):
    type: Literal["allow_trait"] = "allow_trait"
    character: Id
    allowed: bool


class Reroll(Draw):
    type: Literal["reroll"] = "reroll"
    dice: DieIds
    source: Name


class AddDie(CheckCommand):
    type: Literal["add_die"] = "add_die"
    face: Face
    kept: bool
    source: Name


class AlterDie(CheckCommand):
    type: Literal["alter_die"] = "alter_die"
    die: Count
    face: Face
    source: Name


class CancelDie(CheckCommand):
    type: Literal["cancel_die"] = "cancel_die"
    die: Count
    source: Name


class ReserveDice(CheckCommand):
    type: Literal["reserve_dice"] = "reserve_dice"
    dice: DieIds
    source: Name


class RecallDice(CheckCommand):
    """Brings back reserved dice, by their ids in the character's `stored`."""

    type: Literal["recall_dice"] = "recall_dice"
    stored: Annotated[tuple[Id, ...], Field(min_length=1, max_length=limits.STORED)]


class UseAbility(CheckCommand):
    """`ability` is the name of one that the roller has saved, or one given in full."""

    type: Literal["use_ability"] = "use_ability"
    ability: Name | Ability
    target: Id | None = None


class Keep(CheckCommand):
    type: Literal["keep"] = "keep"
    dice: DieIds


class Explode(Draw):
    type: Literal["explode"] = "explode"


class Spend(CheckCommand):
    type: Literal["spend"] = "spend"
    amount: Amount
    option: Id | None = None
    target: Id | None = None
    ring: Ring | None = None
    text: Line = ""
    ask_gm: bool = False

    @model_validator(mode="after")
    def _says_what_for(self) -> Self:
        if not self.option and not self.text:
            raise ValueError("a spend needs an option, or your own words")
        return self


class AnswerSpend(CheckCommand):
    """`spend` counts the check's spends from 1."""

    type: Literal["answer_spend"] = "answer_spend"
    spend: Amount
    approved: bool = True
    text: Line = ""


class Resolve(CheckCommand):
    type: Literal["resolve"] = "resolve"


class Narrate(CheckCommand):
    type: Literal["narrate"] = "narrate"
    text: Prose
    about: Literal["outcome", "strife"] = "outcome"


class DealFatigue(CheckCommand):
    type: Literal["deal_fatigue"] = "deal_fatigue"
    target: Id
    amount: Amount


class SetTn(CheckCommand):
    type: Literal["set_tn"] = "set_tn"
    tn: Count | None
    reason: Line
    hidden_tn: bool | None = None


class Reveal(CheckCommand):
    type: Literal["reveal"] = "reveal"


class Withdraw(CheckCommand):
    type: Literal["withdraw"] = "withdraw"
    reason: Line


class Share(CheckCommand):
    """Opens the check's public link, or revokes it."""

    type: Literal["share"] = "share"
    public: bool = True
