"""What happened to a character, line by line, as one viewer may see it."""

from dataclasses import dataclass
from datetime import datetime

from campaigns.table.events import HelpPromised
from campaigns.table.viewer import Viewer
from checks.events import character as ev
from checks.events.base import Event, SheetEvent
from checks.sheet import Sheet


@dataclass(frozen=True, slots=True)
class Line:
    seq: int
    at: datetime
    text: str
    by: str | None = None
    check: str | None = None
    strife: int = 0
    fatigue: int = 0
    void_points: int = 0
    after: ev.Standing | None = None


def line(viewer: Viewer, seq: int, event: Event) -> Line | None:
    """For a viewer who sees the sheet. They see every change to a tracker, and its cause if they see the check."""
    assert isinstance(event, SheetEvent)
    visible = viewer.sees(event.audience)
    by = viewer.table.seats[event.seat].name if visible and event.seat else None
    check = event.cause if visible else None
    if isinstance(event, ev.Tracked):
        text = (event.reason or "Adjusted by hand") if visible else "Something unseen"
        return Line(seq, event.at, text, by, check, event.strife, event.fatigue, event.void_points, event.after)
    told = tell(viewer, event) if visible else None
    return Line(seq, event.at, told, by, check) if told else None


def tell(viewer: Viewer, event: SheetEvent) -> str | None:
    match event:
        case ev.CharacterCreated():
            return "Joined the campaign"
        case ev.SheetEdited():
            return f"Sheet edited: {'; '.join(differences(event.before, event.sheet)) or 'no change'}"
        case ev.SheetClosed():
            return "Sheet closed to the table" if event.closed else "Sheet opened to the table"
        case ev.CharacterHanded():
            return f"Handed to {viewer.table.seats[event.controller].name if event.controller else 'the GMs'}"
        case ev.CharacterRetired():
            return "Retired" if event.retired else "Came back from retirement"
        case ev.StanceSet():
            return f"Took {event.stance.title()} stance" if event.stance else "Left their stance"
        case ev.ConditionSet():
            return f"{'Became' if event.active else 'No longer'} {event.condition.label}"
        case ev.Unmasked():
            return f"Unmasked: {event.text}" if event.text else "Unmasked"
        case ev.AbilitySaved():
            return f"Saved the ability {event.ability.name} ({event.ability.summary})"
        case ev.AbilityForgotten():
            return f"Removed the ability {event.name}"
        case ev.EffectStored():
            return f"Stored {event.stored.ability.name} for a later check"
        case ev.EffectTaken():
            return f"{'Lost' if event.for_good else 'Used'} the stored {event.stored.ability.name}"
        case ev.EffectDiscarded():
            return "Let a stored effect go"
        case HelpPromised(promised=True):
            return f"Promised to assist {viewer.name_of(event.roller)}"
    return None


def differences(before: Sheet, after: Sheet) -> list[str]:
    old, new = _flat(before), _flat(after)
    return [
        f"{key} {old.get(key, 'none')} to {new.get(key, 'none')}" for key in old | new if old.get(key) != new.get(key)
    ]


def _flat(sheet: Sheet) -> dict[str, object]:
    fields = sheet.model_dump(exclude={"traits"}, exclude_none=True)
    ranked = fields.pop("rings") | {skill: ranks for skill, ranks in fields.pop("skills").items() if ranks}
    named = {key.replace("_", " ").capitalize(): value for key, value in (fields | ranked).items()}
    return named | {f"“{trait.name}”": trait.kind for trait in sheet.traits}
