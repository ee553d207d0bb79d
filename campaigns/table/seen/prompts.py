"""What a viewer can do about a check now. Pages know no rule of the game: they show these."""

from dataclasses import dataclass, field
from typing import Literal

from campaigns.table import permissions
from campaigns.table.state import Table
from campaigns.table.viewer import Viewer
from checks import pool, tally
from checks.abilities import PICKS, Ability, Pick, Stored
from checks.character import Character
from checks.check import Check
from checks.dice import Kind
from checks.opportunities import LISTED, Option
from checks.sheet import ADVANTAGES, Trait
from checks.steps import abilities, assist, declare, keep, modify, roll, spend, traits
from checks.suggestions import Suggestion, suggest

Step = Literal["roll", "adversity", "keep", "explode", "resolve"]


@dataclass(frozen=True, slots=True)
class Grant:
    """Dice that a trait or an ability lets the roller pick."""

    source: str
    how: Pick
    dice: list[int]
    least: int
    most: int


@dataclass(frozen=True, slots=True)
class RollerPrompt:
    step: Step
    left_lying: bool = False
    wrong_stance: bool = False
    may_seize: bool = False
    # The dice that the step will draw, in the order in which faces are entered by hand.
    draws: list[Kind] = field(default_factory=list)
    keepable: list[int] = field(default_factory=list)
    banned: bool = False
    least: int = 0
    most: int = 0
    suggestions: list[Suggestion] = field(default_factory=list)
    grants: list[Grant] = field(default_factory=list)
    traits: list[Trait] = field(default_factory=list)
    abilities: list[Ability] = field(default_factory=list)
    reserved: list[Stored] = field(default_factory=list)
    options: list[Option] = field(default_factory=list)
    unspent: int = 0

    @property
    def options_with_choices(self) -> list[str]:
        """Those that need a target, a ring or an amount, and so more than one tap."""
        return [
            option.id
            for option in self.options
            if option.ability.needs_target
            or spend.rings_to_name(option)
            or (option.any_amount and self.unspent > option.cost)
        ]


@dataclass(frozen=True, slots=True)
class HelperPrompt:
    character: str
    name: str
    helping: bool
    die: Kind
    willing: bool = False
    lendable: tuple[Trait, ...] = ()


def for_roller(table: Table, check: Check) -> RollerPrompt | None:
    if not check.is_open:
        return None
    roller = table.characters[check.character]
    usable = [each for each in roller.abilities if not abilities.objection(check, roller, each)]
    due = [ability for ability in usable if abilities.is_due(check, ability)]
    applicable = _applicable(check, roller)
    if check.status == "declared":
        return RollerPrompt(
            "roll",
            left_lying=roll.left_lying(check, table.checks.values()),
            wrong_stance=check.declared.ring not in declare.usable_rings(roller, check.declared.initiative),
            may_seize=roller.void_points > 0,
            draws=pool.assemble(pool.foreseen(check, roller), table.characters).kinds,
            traits=applicable,
            abilities=due,
            reserved=[stored for stored in roller.stored if stored.reserved],
        )
    if must_reroll := [die.id for die in traits.adversity_dice(check)]:
        count = min(traits.REROLLED_DICE, len(must_reroll))
        return RollerPrompt(
            "adversity", grants=[Grant("adversity", "reroll", must_reroll, count, count)], traits=applicable
        )
    if choice := keep.choice(check, roller):
        return RollerPrompt(
            "keep",
            keepable=[die.id for die in choice.dice],
            banned=roller.compromised,
            least=choice.least,
            most=choice.most,
            suggestions=suggest(choice),
            grants=_grants(check),
            traits=applicable,
            abilities=due,
        )
    if extra := keep.extra_dice(check):
        return RollerPrompt("explode", draws=[slot.kind for slot in extra], grants=_grants(check), abilities=due)
    unspent = tally.running_total(check).unspent
    options = spend.open_options(check, (LISTED | table.options).values()) if unspent else []
    affordable = [option for option in options if option.cost <= unspent]
    return RollerPrompt("resolve", grants=_grants(check), abilities=due, options=affordable, unspent=unspent)


def _applicable(check: Check, character: Character) -> list[Trait]:
    return [trait for trait in character.sheet.traits if not traits.objection(check, character.id, trait)]


def _grants(check: Check) -> list[Grant]:
    grants = []
    if traits.reroll_open(check, "distinction"):
        dice = [die.id for die in modify.pickable(check, "reroll", "distinction")]
        grants.append(Grant("distinction", "reroll", dice, 1, traits.REROLLED_DICE))
    for source in dict.fromkeys(used.source for used in check.abilities):
        for how in PICKS:
            if left := modify.picks_left(check, how, source):
                grants.append(Grant(source, how, [die.id for die in modify.pickable(check, how, source)], 1, left))
    return [grant for grant in grants if grant.dice]


def for_helpers(viewer: Viewer, check: Check) -> tuple[HelperPrompt, ...]:
    """One for each of the viewer's characters that helps, or is invited to. A GM's NPCs are not invited."""
    if not check.is_open or viewer.seat is None:
        return ()
    characters = viewer.table.characters
    helping = [each for helper in check.helpers if viewer.plays(each := characters[helper.character])]
    return tuple(_helper_prompt(check, each) for each in helping + invited(viewer, check))


def invited(viewer: Viewer, check: Check) -> list[Character]:
    """The viewer's own who share a scene with the roller, if it is in one. NPCs and initiative invite nobody."""
    table = viewer.table
    if check.status != "declared" or check.private or check.declared.initiative:
        return []
    if table.characters[check.character].controller is None:
        return []
    own = table.scenes.get(check.declared.scene or "")
    nearby = {id for scene in ([own] if own else table.scenes_with([check.character])) for id in scene.cast}
    return [each for each in viewer.own if (each.id in nearby or not nearby) and assist.may_join(check, each)]


def _helper_prompt(check: Check, character: Character) -> HelperPrompt:
    helper = check.helper(character.id)
    die: Kind = "s" if pool.helps_with_skill_die(character, check.declared.skill) else "r"
    if helper is None:
        return HelperPrompt(character.id, character.name, False, die)
    lendable = tuple(_applicable(check, character))
    return HelperPrompt(character.id, character.name, True, die, helper.willing, lendable)


@dataclass(frozen=True, slots=True)
class Tools:
    """The rarer things that the roller or a GM can do to a check now."""

    picks: dict[Pick, list[int]]
    may_add: bool
    abilities: list[Ability]
    invertible: list[Trait]
    recruits: list[tuple[str, str]]
    may_withdraw: bool
    may_plead: bool


def tools(viewer: Viewer, check: Check) -> Tools:
    roller = viewer.table.characters[check.character]
    picks = {how: [die.id for die in modify.pickable(check, how, "")] for how in PICKS}
    standing, may_withdraw = check.status != "withdrawn", permissions.may_withdraw(viewer, check.id)
    return Tools(
        picks={how: dice for how, dice in picks.items() if dice},
        may_add=check.status in ("rolled", "kept") and not check.locked,
        abilities=[each for each in roller.abilities if check.is_open and not abilities.objection(check, roller, each)],
        invertible=[each for each in _applicable(check, roller) if viewer.is_gm or each.kind not in ADVANTAGES],
        recruits=[
            (each.id, each.name)
            for each in viewer.table.characters.values()
            if viewer.acts_for(each) and assist.may_join(check, each)
        ],
        may_withdraw=standing and may_withdraw,
        may_plead=standing and not may_withdraw and check.id not in viewer.table.pleas,
    )
