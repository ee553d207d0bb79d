"""A check, as one viewer may see it."""

from dataclasses import dataclass
from datetime import datetime

from campaigns.table.viewer import Viewer
from checks import pool, tally
from checks.abilities import summarise
from checks.check import Check, Status
from checks.dice import Die, numbered
from checks.events.character import Modifier, Standing, Tracked
from checks.sheet import TraitKind
from checks.skills import Action, Ring, Skill, approach
from checks.steps.traits import in_effect, offers


@dataclass(frozen=True, slots=True)
class SeenResult:
    successes: int
    opportunities: int
    unspent: int
    strife: int
    success: bool | None
    bonus_successes: int | None
    shortfall: int | None
    bonus_sources: list[Modifier]


@dataclass(frozen=True, slots=True)
class SeenHelper:
    character: str
    name: str
    willing: bool
    takes_strife: bool


@dataclass(frozen=True, slots=True)
class SeenTrait:
    character: str
    name: str | None
    kind: TraitKind
    inverted: bool
    lent_by: str | None
    standing: str


@dataclass(frozen=True, slots=True)
class SeenEffect:
    source: str
    text: str


@dataclass(frozen=True, slots=True)
class SeenSpend:
    number: int
    amount: int
    text: str
    target: str | None
    awaits_gm: bool
    declined: bool
    answered: bool
    answer: str


@dataclass(frozen=True, slots=True)
class SeenNarration:
    about: str
    text: str


@dataclass(frozen=True, slots=True)
class SeenChange:
    character: str
    name: str
    reason: str
    strife: int
    fatigue: int
    void_points: int
    after: Standing


@dataclass(frozen=True, slots=True)
class Setup:
    keep_limit: int
    hindrance: int
    modifiers: tuple[Modifier, ...]
    stance: Ring | None
    ring_dice: int | None = None
    skill_dice: int | None = None


@dataclass(frozen=True, slots=True)
class SeenCheck:
    id: str
    version: int
    status: Status
    character: str
    name: str
    skill: Skill
    ring: Ring
    approach: str
    intent: str
    action: Action | None
    target: str | None
    target_name: str | None
    declared_at: datetime
    declared_by: str | None
    by_proxy: bool
    session: str | None
    request: str | None
    scene: str | None
    scene_name: str | None
    private: bool
    tn_hidden: bool
    tn: int | None
    base_tn: int | None
    tn_modifiers: list[Modifier]
    tn_reason: str
    corrected: bool
    keep_limit: int
    # What the roll will be made of. None once it is made.
    ring_dice: int | None
    skill_dice: int | None
    seized: bool
    stance: Ring | None
    target_in_earth_stance: bool
    commitment: str
    by_hand: bool
    dice: tuple[Die, ...]
    result: SeenResult | None
    helpers: list[SeenHelper]
    traits: list[SeenTrait]
    effects: list[SeenEffect]
    spends: list[SeenSpend]
    narration: list[SeenNarration]
    changes: list[SeenChange]
    # The roller's strife and composure now, while the check is open.
    standing: tuple[int, int] | None
    fatigue_dealt: int
    withdrawn_for: str | None
    public: bool


def sight(viewer: Viewer, check: Check) -> tuple[object, ...]:
    """Viewers with the same sight of a check get the same view of it."""
    cast = [viewer.table.characters[id] for id in sorted(check.cast)]
    previews = (
        not check.rolled
        and bool((roller := viewer.table.characters[check.character]).stored)
        and viewer.acts_for(roller)
    )
    return viewer.sees_tn(check), previews, *((viewer.knows(each), viewer.sees_sheet(each)) for each in cast)


def check(viewer: Viewer, now: Check, then: Check | None = None) -> SeenCheck:
    """`then` is an earlier version to show. What may be seen of it is decided by how the check stands now."""
    shown = then or now
    declared, characters = shown.declared, viewer.table.characters
    roller, sees_tn = characters[shown.character], viewer.sees_tn(now)
    sees_sheet, live = viewer.sees_sheet(roller), shown.is_open and shown.version == now.version
    # What is stored may come from a private check, so until the roll only the roller's side previews it.
    if live and not shown.rolled and viewer.acts_for(roller):
        shown = pool.foreseen(shown, roller)
    setup, total = _setup(viewer, shown, now), tally.result(shown)
    tn = shown.judged.tn if shown.judged else tally.final_tn(shown, setup.hindrance)
    hostile = live and declared.target and declared.action in ("attack", "scheme")
    return SeenCheck(
        id=shown.id,
        version=shown.version,
        status=shown.status,
        character=roller.id,
        name=roller.name,
        skill=declared.skill,
        ring=declared.ring,
        approach=approach(declared.skill, declared.ring),
        intent=declared.intent,
        action=declared.action,
        target=declared.target,
        target_name=viewer.name_of(declared.target) if declared.target else None,
        declared_at=declared.at,
        declared_by=viewer.table.seats[declared.seat].name if declared.seat else None,
        by_proxy=declared.by_proxy,
        session=declared.session,
        request=declared.request,
        scene=declared.scene,
        scene_name=declared.scene_name,
        private=now.private,
        tn_hidden=now.tn_hidden,
        tn=tn if sees_tn else None,
        base_tn=shown.base_tn if sees_tn else None,
        tn_modifiers=_tn_modifiers(shown, setup, sees_sheet) if sees_tn else [],
        tn_reason=shown.tn_reason if sees_tn else "",
        corrected=shown.corrected is not None,
        keep_limit=tally.keep_limit(shown, setup.keep_limit),
        ring_dice=setup.ring_dice,
        skill_dice=setup.skill_dice,
        seized=bool(shown.rolled and shown.rolled.seized),
        stance=setup.stance,
        target_in_earth_stance=bool(hostile and characters[declared.target or ""].stance == "earth"),
        commitment=shown.commitment,
        by_hand=shown.by_hand,
        dice=shown.dice,
        result=_result(shown, total, sees_tn) if total else None,
        helpers=_helpers(viewer, shown, total.absorbed_by if total else ()),
        traits=_traits(viewer, shown),
        effects=_effects(viewer, then or now),
        spends=_spends(viewer, shown),
        narration=[SeenNarration(told.about, told.text) for told in shown.narration],
        changes=_changes(viewer, shown),
        standing=(roller.strife, roller.composure) if live and sees_sheet else None,
        fatigue_dealt=sum(dealt.amount for dealt in shown.dealt),
        withdrawn_for=shown.withdrawn.reason if shown.withdrawn else None,
        public=now.public,
    )


def result(viewer: Viewer, check: Check) -> SeenResult | None:
    total = tally.result(check)
    return _result(check, total, viewer.sees_tn(check)) if total else None


def _setup(viewer: Viewer, shown: Check, now: Check) -> Setup:
    if rolled := now.rolled:
        modifiers = now.sheet_read.modifiers if now.sheet_read else ()
        yet_to_come = 0 if shown.rolled else rolled.seized + len(now.helpers) - len(shown.helpers)
        return Setup(rolled.keep_limit - yet_to_come, rolled.hindrance, modifiers, rolled.stance)
    dice = pool.assemble(shown, viewer.table.characters)
    return Setup(dice.keep_limit, dice.hindrance, dice.modifiers, dice.stance, dice.ring_dice, dice.skill_dice)


def _tn_modifiers(check: Check, setup: Setup, sees_sheet: bool) -> list[Modifier]:
    unnamed = [Modifier(source="Circumstances", amount=setup.hindrance)] if setup.hindrance else []
    return [*(setup.modifiers if sees_sheet else unnamed), *tally.ability_modifiers(check)]


def _result(check: Check, result: tally.Result, sees_tn: bool) -> SeenResult:
    return SeenResult(
        successes=result.successes,
        opportunities=result.opportunities,
        unspent=result.unspent,
        strife=result.strife,
        success=result.success if sees_tn or check.resolved else None,
        bonus_successes=result.bonus_successes if sees_tn else None,
        shortfall=result.shortfall if sees_tn else None,
        bonus_sources=tally.bonus_sources(check, result.strife) if sees_tn and result.success else [],
    )


def _helpers(viewer: Viewer, check: Check, absorbed_by: tuple[str, ...]) -> list[SeenHelper]:
    return [
        SeenHelper(each.character, viewer.name_of(each.character), each.willing, each.character in absorbed_by)
        for each in check.helpers
    ]


def _changes(viewer: Viewer, check: Check) -> list[SeenChange]:
    return [
        SeenChange(each.character, owner.name, each.reason, each.strife, each.fatigue, each.void_points, each.after)
        for each in check.consequences
        if isinstance(each, Tracked) and viewer.sees_sheet(owner := viewer.table.characters[each.character])
    ]


def _traits(viewer: Viewer, check: Check) -> list[SeenTrait]:
    seen = []
    for trait in check.traits:
        if trait.allowed:
            standing = "in effect" if in_effect(check, trait.kind) is trait else "no effect"
        elif trait.allowed is None:
            standing = "offered" if trait in offers(check) else "lapsed"
        else:
            standing = "not allowed"
        name = trait.name if viewer.sees_sheet(viewer.table.characters[trait.character]) else None
        lent_by = viewer.name_of(trait.character) if trait.character != check.character else None
        seen.append(SeenTrait(trait.character, name, trait.kind, trait.inverted, lent_by, standing))
    return seen


_TOUCHED = {
    "reroll": "rerolled",
    "alter": "altered",
    "cancel": "canceled",
    "reserve": "reserved",
    "add_rolled": "added",
    "add_kept": "added and kept",
}


def _effects(viewer: Viewer, check: Check) -> list[SeenEffect]:
    effects = [
        SeenEffect(used.source, ("next check: " if used.later else "") + summarise(used.effects))
        for used in check.abilities
        if used.origin != "spend"
    ]
    touched: dict[tuple[str, str], list[int]] = {}
    for touch in check.touches:
        touched.setdefault((touch.source, _TOUCHED[touch.how]), []).append(touch.die)
    effects += [SeenEffect(source, f"{how} {numbered(dice)}") for (source, how), dice in touched.items()]
    return effects + [
        SeenEffect(viewer.name_of(dealt.target), f"takes {dealt.amount} fatigue") for dealt in check.dealt
    ]


def _spends(viewer: Viewer, check: Check) -> list[SeenSpend]:
    return [
        SeenSpend(
            number=number,
            amount=spend.spent.amount,
            text=spend.spent.text,
            target=viewer.name_of(spend.spent.target) if spend.spent.target else None,
            awaits_gm=spend.awaits_gm and check.awaits_gm,
            declined=spend.declined,
            answered=spend.answer is not None,
            answer=spend.answer.text if spend.answer else "",
        )
        for number, spend in enumerate(check.spends, 1)
    ]
