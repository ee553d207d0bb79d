"""Keeping dice, and the explosions that follow."""

from dataclasses import dataclass

from checks import commands, limits, tally
from checks.character import Character
from checks.check import Check
from checks.dice import Die, kind_of
from checks.events import check as ev
from checks.play import Play, require
from checks.refusals import OverLimit, Refusal
from checks.steps import modify, traits
from checks.steps.drawing import Slot, drawn


@dataclass(frozen=True, slots=True)
class Choice:
    dice: tuple[Die, ...]
    least: int
    most: int


def choice(check: Check, roller: Character) -> Choice | None:
    """What the roller may keep now, if a choice is due."""
    waiting = check.dice_that_are("rolled")
    dice = tuple(die for die in waiting if modify.may_keep(roller, die.face) and not _overflows(check, die))
    if check.status == "rolled" and check.rolled:
        return Choice(dice, min(1, len(dice)), min(tally.keep_limit(check, check.rolled.keep_limit), len(dice)))
    return Choice(dice, 0, len(dice)) if check.status == "kept" and waiting else None


def _overflows(check: Check, die: Die) -> bool:
    """An extra die that would explode again, in a check that can hold no more."""
    return die.parent is not None and die.shows("explosive") and len(check.dice) >= limits.DICE


def keep(play: Play, command: commands.Keep) -> None:
    check = play.check
    require(check, "rolled", "kept", to="keep dice")
    allowed = choice(check, play.roller)
    if allowed is None:
        raise Refusal("No dice are waiting to be kept.")
    traits.require_no_adversity_due(check)
    waiting = {die.id: die for die in check.dice_that_are("rolled")}
    if not set(command.dice) <= waiting.keys():
        raise Refusal("Choose among the dice that are waiting to be kept.")
    for die in (waiting[id] for id in command.dice):
        modify.require_keepable(play.roller, die.face)
        if _overflows(check, die):
            raise OverLimit(f"A check holds at most {limits.DICE} dice, so no more can explode. Drop that die.")
    if not allowed.least <= len(command.dice) <= allowed.most:
        raise Refusal(f"Keep at least {allowed.least} and at most {allowed.most} of these dice.")
    play.record(ev.Kept(check=check.id, dice=command.dice))
    if check.status == "rolled":
        modify.add_promised(play, check.abilities, "add_kept")


def extra_dice(check: Check) -> list[Slot]:
    first = len(check.dice) + 1
    return [Slot(id, kind_of(die.face), die.id) for id, die in enumerate(tally.unexploded(check), first)]


def explode(play: Play, command: commands.Explode) -> None:
    require(play.check, "kept", to="explode dice")
    if not (slots := extra_dice(play.check)):
        raise Refusal("No kept die is waiting to explode.")
    play.record(ev.Exploded(**drawn(play, command, slots)))


def settled(check: Check) -> bool:
    return check.status == "kept" and not check.dice_that_are("rolled") and not tally.unexploded(check)


def require_settled(check: Check, to: str) -> None:
    require(check, "kept", to=to)
    if not settled(check):
        raise Refusal(f"Roll the extra dice, and keep or drop them, before you {to}.")
