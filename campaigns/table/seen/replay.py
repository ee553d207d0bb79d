"""A check's events as sentences, one step for each version, as one viewer may see them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from campaigns.table.events import PleaDeclined, Pleaded
from campaigns.table.seen import ledger
from campaigns.table.viewer import Viewer
from checks.abilities import summarise
from checks.dice import describe, kind_of, numbered
from checks.events import character as sheet_ev
from checks.events import check as ev
from checks.events.base import CheckEvent, Event, SheetEvent
from checks.wording import plural


@dataclass(frozen=True, slots=True)
class SheetChange:
    name: str
    text: str
    tracked: sheet_ev.Tracked | None = None


@dataclass(frozen=True, slots=True)
class Step:
    version: int
    text: str
    # None for a step that is sealed from the viewer.
    event: CheckEvent | None = None
    who: str | None = None
    changes: list[SheetChange] = field(default_factory=list)


def steps(viewer: Viewer, events: Iterable[Event]) -> list[Step]:
    """Takes the check's stream, with the sheet events that it caused."""
    told: list[Step] = []
    ahead: list[SheetChange] = []
    last_at: datetime | None = None
    on_request = False
    for event in events:
        if isinstance(event, CheckEvent):
            # A request's hidden TN follows the answer, in the command of the player who knows nothing of it.
            asked = on_request and isinstance(event, ev.TnSet)
            told.append(_step(viewer, event, len(told) + 1, ahead, asked))
            on_request = isinstance(event, ev.Declared) and event.hidden_tn and event.request is not None
            ahead, last_at = [], event.at
        elif isinstance(event, SheetEvent) and viewer.sees(event.audience) and (change := _change(viewer, event)):
            # A cost is paid ahead of the event that it buys, in the same command.
            (told[-1].changes if event.at == last_at else ahead).append(change)
    told[-1].changes.extend(ahead)
    return told


def _step(viewer: Viewer, event: CheckEvent, version: int, changes: list[SheetChange], asked: bool) -> Step:
    if not viewer.sees(event.audience):
        return Step(version, "Sealed: this step concerns the hidden TN.", changes=changes)
    who = "The GM’s request" if asked else viewer.table.seats[event.seat].name if event.seat else "The server"
    text = _dice(event) or _people(viewer, event) or _outcome(viewer, event) or _ruling(event)
    return Step(version, text, event, who, changes)


def _faces(dice: Iterable[ev.Placed]) -> str:
    return "; ".join(f"die {die.id} shows {describe(die.face)}" for die in dice)


def _quoted(text: str) -> str:
    return f": “{text}”" if text else "."


def _dice(event: CheckEvent) -> str | None:
    by_hand = " by hand" if isinstance(event, ev.Drawn) and event.by_hand else ""
    match event:
        case ev.Rolled():
            kinds = [kind_of(die.face) for die in event.dice]
            pool = f"{kinds.count('r')} ring and {kinds.count('s')} skill dice"
            return f"{'Seized the Moment, and rolled' if event.seized else 'Rolled'} {pool}{by_hand}."
        case ev.Rerolled():
            return f"Rerolled{by_hand} for {event.source}: {_faces(event.dice)}."
        case ev.Exploded():
            return f"Rolled {plural(len(event.dice), 'extra die', 'extra dice')}{by_hand}: {_faces(event.dice)}."
        case ev.Added():
            return f"Added a {'kept' if event.kept else 'rolled'} die for {event.source}: {_faces(event.dice)}."
        case ev.Altered():
            return f"Altered a die for {event.source}: {_faces(event.dice)}."
        case ev.Canceled():
            return f"Canceled die {event.die} for {event.source}."
        case ev.Reserved():
            return f"Reserved {numbered(event.dice)} for {event.source}."
        case ev.Kept():
            return f"Kept {numbered(sorted(event.dice))}." if event.dice else "Kept none of these dice."
        case ev.AdversityPassed():
            return "The adversity found no success to reroll."
        case ev.Recommitted():
            return "A new seed was promised, as after an import or a restore."
    return None


def _people(viewer: Viewer, event: CheckEvent) -> str | None:
    name = viewer.name_of
    match event:
        case ev.Declared():
            tn = "a hidden TN" if event.hidden_tn else "no TN" if event.tn is None else f"TN {event.tn}"
            check = f"{event.skill.capitalize()} ({event.ring.capitalize()})"
            return f"Declared {check} for {name(event.character)}, with {tn}{', in private' if event.private else ''}."
        case ev.Assisted():
            return f"{name(event.character)} began to assist{', and would take a strife' if event.willing else ''}."
        case ev.StoppedAssisting():
            return f"{name(event.character)} stopped assisting."
        case ev.WillingnessSet():
            return f"{name(event.character)} would {'' if event.willing else 'not '}take a strife."
        case ev.TraitApplied():
            verb = "Offered" if event.allowed is None else "Applied"
            return f"{verb} {name(event.character)}’s {'trait, inverted to ' if event.inverted else ''}{event.kind}."
        case ev.TraitRuled():
            return f"{'Allowed' if event.allowed else 'Turned down'} the trait that {name(event.character)} offered."
        case ev.AbilityUsed():
            effects = summarise(event.effects)
            aim = (f" on {name(event.target)}" if event.target else "") + (" for a later check" if event.later else "")
            return f"Used {event.source}{aim}{': ' if effects else ''}{effects}."
    return None


def _outcome(viewer: Viewer, event: CheckEvent) -> str | None:
    match event:
        case ev.Spent():
            spent = plural(event.amount, "opportunity", "opportunities")
            aim = f" on {viewer.name_of(event.target)}" if event.target else ""
            return f"{'Asked to spend' if event.ask_gm else 'Spent'} {spent}{aim}{_quoted(event.text)}"
        case ev.SpendAnswered():
            return f"{'Approved' if event.approved else 'Declined'} spend {event.spend}{_quoted(event.text)}"
        case ev.Judged(tn=None):
            return "Left the dice with no TN to meet."
        case ev.Judged():
            bonus = plural(event.bonus_successes or 0, "bonus success", "bonus successes")
            return f"Measured against TN {event.tn}: {f'short by {event.shortfall}' if event.shortfall else bonus}."
        case ev.Resolved():
            successes = plural(event.successes, "success", "successes")
            opportunities = plural(event.opportunities, "opportunity", "opportunities")
            return f"Resolved{_as(event.success)}, with {successes}, {opportunities} and {event.strife} strife."
        case ev.Corrected():
            return f"Corrected: it now stands{_as(event.success) or ' with no verdict'}."
        case ev.Narrated():
            return f"Told of the {event.about}{_quoted(event.text)}"
        case ev.FatigueDealt():
            return f"Dealt {event.amount} fatigue to {viewer.name_of(event.target)}."
    return None


def _as(success: bool | None) -> str:
    return "" if success is None else " as a success" if success else " as a failure"


def _ruling(event: CheckEvent) -> str:
    match event:
        case ev.TnHidden():
            return "Hid the TN."
        case ev.TnSet():
            return ("Removed the TN" if event.tn is None else f"Set the TN to {event.tn}") + _quoted(event.reason)
        case ev.Revealed():
            return "Revealed the TN." if event.tn_only else "Revealed the check to the table."
        case ev.Withdrawn():
            return f"Withdrew the check{_quoted(event.reason)}"
        case ev.Shared():
            return "Made a public link." if event.public else "Revoked the public link."
        case Pleaded():
            return f"Asked a GM to withdraw it{_quoted(event.reason)}"
        case PleaDeclined():
            return "Declined to withdraw it."
    raise NotImplementedError(f"No sentence for {event.type}")


def _change(viewer: Viewer, event: SheetEvent) -> SheetChange | None:
    name = viewer.name_of(event.character)
    match event:
        case sheet_ev.Tracked():
            return SheetChange(name, event.reason, event)
        case sheet_ev.TraitNamed():
            return SheetChange(name, f"brought in {event.name}")
        case sheet_ev.SheetRead():
            found = [f"{each.source} (TN {each.amount:+})" for each in event.modifiers]
            return SheetChange(name, f"rolled while {', '.join(found + ['Compromised'] * event.compromised)}")
        case sheet_ev.EffectStored() | sheet_ev.EffectTaken() | sheet_ev.StanceSet():
            told = str(ledger.tell(viewer, event))
            return SheetChange(name, told[0].lower() + told[1:])
    return None
