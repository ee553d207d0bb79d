"""The state of one check."""

from dataclasses import dataclass
from typing import Literal

from checks.abilities import EffectKind, Pick
from checks.dice import Die, DieStatus, Symbol
from checks.events import character as sheet_ev
from checks.events import check as ev
from checks.sheet import TraitKind

Status = Literal["declared", "rolled", "kept", "resolved", "withdrawn"]
Consequence = sheet_ev.Tracked | sheet_ev.EffectStored | sheet_ev.EffectTaken


@dataclass(frozen=True, slots=True)
class Helper:
    character: str
    willing: bool
    promised: bool = False


@dataclass(frozen=True, slots=True)
class AppliedTrait:
    character: str
    kind: TraitKind
    inverted: bool
    allowed: bool | None
    name: str = ""


@dataclass(frozen=True, slots=True)
class Touch:
    """An effect picked a die, or made it."""

    source: str
    how: Pick | Literal["add_rolled", "add_kept"]
    die: int


@dataclass(frozen=True, slots=True)
class Spend:
    spent: ev.Spent
    answer: ev.SpendAnswered | None = None

    @property
    def declined(self) -> bool:
        return self.answer is not None and not self.answer.approved

    @property
    def awaits_gm(self) -> bool:
        return self.spent.ask_gm and self.answer is None


@dataclass(frozen=True)
class Check:
    declared: ev.Declared
    commitment: str
    base_tn: int | None
    tn_hidden: bool
    tn_was_hidden: bool
    private: bool
    version: int = 1
    status: Status = "declared"
    helpers: tuple[Helper, ...] = ()
    traits: tuple[AppliedTrait, ...] = ()
    trait_reroll_made: bool = False
    abilities: tuple[ev.AbilityUsed, ...] = ()
    rolled: ev.Rolled | None = None
    sheet_read: sheet_ev.SheetRead | None = None
    dice: tuple[Die, ...] = ()
    by_hand: bool = False
    chosen: bool = False
    touches: tuple[Touch, ...] = ()
    spends: tuple[Spend, ...] = ()
    resolved: ev.Resolved | None = None
    judged: ev.Judged | None = None
    corrected: ev.Corrected | None = None
    tn_reason: str = ""
    narration: tuple[ev.Narrated, ...] = ()
    dealt: tuple[ev.FatigueDealt, ...] = ()
    withdrawn: ev.Withdrawn | None = None
    shared: ev.Shared | None = None
    # What it did to sheets, which a withdrawal undoes.
    consequences: tuple[Consequence, ...] = ()

    @property
    def id(self) -> str:
        return self.declared.check

    @property
    def character(self) -> str:
        return self.declared.character

    @property
    def is_open(self) -> bool:
        return self.status in ("declared", "rolled", "kept")

    @property
    def awaits_gm(self) -> bool:
        return self.status != "withdrawn" and any(spend.awaits_gm for spend in self.spends)

    @property
    def unsettled(self) -> bool:
        return self.is_open or self.awaits_gm

    @property
    def public(self) -> bool:
        """It has a public link."""
        return self.shared is not None and self.shared.public

    @property
    def hindrance(self) -> int:
        return self.rolled.hindrance if self.rolled else 0

    @property
    def acting(self) -> list[ev.AbilityUsed]:
        """The abilities that act on this check, and not on a later one."""
        return [used for used in self.abilities if not used.later]

    @property
    def locked(self) -> bool:
        """No die can change after the first explosion or spend."""
        return bool(self.spends) or any(die.parent for die in self.dice)

    @property
    def cast(self) -> set[str]:
        """Every character that it names."""
        named = [self.character, self.declared.target, *(helper.character for helper in self.helpers)]
        named += [used.target for used in self.abilities] + [dealt.target for dealt in self.dealt]
        named += [spend.spent.target for spend in self.spends]
        return {id for id in named if id}

    def dice_that_are(self, status: DieStatus) -> list[Die]:
        return [die for die in self.dice if die.status == status]

    def helper(self, character: str) -> Helper | None:
        return next((helper for helper in self.helpers if helper.character == character), None)

    def total(self, kind: EffectKind, symbol: Symbol | None = None, source: str | None = None) -> int:
        """The sum of one kind of effect, over the abilities that act on this check."""
        return sum(
            effect.amount
            for used in self.acting
            if source in (None, used.source)
            for effect in used.effects
            if effect.kind == kind and effect.symbol == symbol
        )
