"""How events change a check. Live play, replay, history and verification all fold with this."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from checks.check import AppliedTrait, Check, Helper, Spend, Touch
from checks.dice import Die, DieStatus
from checks.events import character as sheet_ev
from checks.events import check as ev
from checks.events.base import CheckEvent, Event
from checks.sheet import TRAIT_REROLLS

# The events that decide who may see a check, and its TN. No other may change that.
SECRECY = (ev.Declared, ev.TnHidden, ev.Revealed)


def begin(event: ev.Declared) -> Check:
    return Check(
        declared=event,
        commitment=event.commitment,
        base_tn=event.tn,
        tn_hidden=event.hidden_tn,
        tn_was_hidden=event.hidden_tn,
        private=event.private,
    )


def evolve(check: Check, event: Event) -> Check:
    """Takes the events of the check's stream, and the sheet events that it caused."""
    if isinstance(event, CheckEvent):
        return replace(check, version=check.version + 1, **_changes(check, event))
    match event:
        case sheet_ev.Tracked() | sheet_ev.EffectStored() | sheet_ev.EffectTaken():
            return replace(check, consequences=(*check.consequences, event))
        case sheet_ev.TraitNamed():
            return replace(check, traits=(*check.traits[:-1], replace(check.traits[-1], name=event.name)))
        case sheet_ev.SheetRead():
            return replace(check, sheet_read=event)
    return check


def replay(events: Iterable[Event], version: int | None = None) -> Check:
    """The check as it stood at `version`, or at the end."""
    stream = iter(events)
    declared = next(stream)
    assert isinstance(declared, ev.Declared)
    check = begin(declared)
    for event in stream:
        if check.version == version and isinstance(event, CheckEvent):
            break
        check = evolve(check, event)
    return check


def _changes(check: Check, event: CheckEvent) -> dict[str, Any]:
    match event:
        case ev.Rolled():
            return {"status": "rolled", "rolled": event, "dice": _added(check, event.dice), **_drew(check, event)}
        case ev.Kept():
            dice = [
                replace(die, status="kept" if die.id in event.dice else "dropped") if die.status == "rolled" else die
                for die in check.dice
            ]
            return {"status": "kept", "chosen": True, "dice": tuple(dice)}
        case ev.Judged():
            return {"judged": event}
        case ev.Resolved():
            return {"status": "resolved", "resolved": event}
        case ev.Exploded():
            return {"dice": _added(check, event.dice), **_drew(check, event)}
        case ev.Assisted():
            return {"helpers": (*check.helpers, Helper(event.character, event.willing, event.promised))}
        case ev.StoppedAssisting():
            return {
                "helpers": tuple(helper for helper in check.helpers if helper.character != event.character),
                "traits": tuple(trait for trait in check.traits if trait.character != event.character),
            }
        case ev.WillingnessSet():
            helpers = [
                replace(helper, willing=event.willing) if helper.character == event.character else helper
                for helper in check.helpers
            ]
            return {"helpers": tuple(helpers)}
        case ev.TraitApplied():
            return {"traits": (*check.traits, AppliedTrait(event.character, event.kind, event.inverted, event.allowed))}
        case ev.TraitRuled():
            traits = [
                replace(trait, allowed=event.allowed) if trait.character == event.character else trait
                for trait in check.traits
            ]
            return {"traits": tuple(traits)}
        case ev.AdversityPassed():
            return {"trait_reroll_made": True}
        case ev.AbilityUsed():
            return {"abilities": (*check.abilities, event)}
        case ev.Rerolled():
            return {
                "dice": _turned(check, event.dice),
                "trait_reroll_made": check.trait_reroll_made or event.source in TRAIT_REROLLS,
                "touches": (*check.touches, *(Touch(event.source, "reroll", die.id) for die in event.dice)),
                **_drew(check, event),
            }
        case ev.Added():
            touches = (Touch(event.source, "add_kept" if event.kept else "add_rolled", die.id) for die in event.dice)
            return {
                "dice": _added(check, event.dice, "kept" if event.kept else "rolled"),
                "touches": (*check.touches, *touches),
            }
        case ev.Altered():
            touches = (Touch(event.source, "alter", die.id) for die in event.dice)
            return {"dice": _turned(check, event.dice), "touches": (*check.touches, *touches)}
        case ev.Canceled():
            touch = Touch(event.source, "cancel", event.die)
            return {"dice": _moved(check, (event.die,), "dropped"), "touches": (*check.touches, touch)}
        case ev.Reserved():
            touches = (Touch(event.source, "reserve", die) for die in event.dice)
            return {"dice": _moved(check, event.dice, "reserved"), "touches": (*check.touches, *touches)}
        case ev.Spent():
            return {"spends": (*check.spends, Spend(event))}
        case ev.SpendAnswered():
            numbered = enumerate(check.spends, 1)
            return {"spends": tuple(Spend(old.spent, event) if n == event.spend else old for n, old in numbered)}
        case ev.Narrated():
            return {"narration": (*check.narration, event)}
        case ev.FatigueDealt():
            return {"dealt": (*check.dealt, event)}
        case ev.TnHidden():
            return {"tn_hidden": True, "tn_was_hidden": True}
        case ev.TnSet():
            return {"base_tn": event.tn, "tn_reason": event.reason}
        case ev.Corrected():
            return {"corrected": event}
        case ev.Revealed():
            return {"tn_hidden": False, "private": check.private and event.tn_only}
        case ev.Withdrawn():
            return {"status": "withdrawn", "withdrawn": event}
        case ev.Recommitted():
            return {"commitment": event.commitment}
        case ev.Shared():
            return {"shared": event}
    return {}


def _drew(check: Check, event: ev.Drawn) -> dict[str, Any]:
    return {"commitment": event.commitment or check.commitment, "by_hand": check.by_hand or event.by_hand}


def _added(check: Check, placed: Iterable[ev.Placed], status: DieStatus = "rolled") -> tuple[Die, ...]:
    return (*check.dice, *(Die(die.id, die.face, status, die.parent) for die in placed))


def _turned(check: Check, placed: Iterable[ev.Placed]) -> tuple[Die, ...]:
    faces = {die.id: die.face for die in placed}
    return tuple(replace(die, face=faces[die.id]) if die.id in faces else die for die in check.dice)


def _moved(check: Check, ids: tuple[int, ...], status: DieStatus) -> tuple[Die, ...]:
    return tuple(replace(die, status=status) if die.id in ids else die for die in check.dice)
