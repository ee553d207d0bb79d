"""Making characters, and changing them outside a check."""

import re
from itertools import count

from campaigns.table import commands, limits
from campaigns.table.turn import Turn
from checks import limits as sheet_limits
from checks.character import half, most_void_points
from checks.events import character as ev
from checks.limits import require_room
from checks.play import track
from checks.refusals import NotFound, Refusal
from checks.sheet import Condition, Sheet
from checks.steps.abilities import require_usable


def create(turn: Turn, command: commands.CreateCharacter, band: str | None = None) -> None:
    require_room(len(turn.characters), limits.CHARACTERS, "characters in a campaign")
    id, seat = turn.chance.id(), turn.viewer.seat
    sheet = Sheet(**command.model_dump(include=set(Sheet.model_fields)))
    most = most_void_points(command.kind, sheet)
    turn.record(
        ev.CharacterCreated(
            character=id,
            kind=command.kind,
            sheet=sheet,
            controller=seat.id if seat and command.kind == "pc" else None,
            band=band,
            closed=command.closed,
            strife=command.strife,
            fatigue=command.fatigue,
            void_points=half(most) if command.void_points is None else min(command.void_points, most),
            conditions=tuple(dict.fromkeys(command.conditions)),
        )
    )
    if command.shown:
        make_known(turn, id)
    turn.reply["character"] = id


def make_known(turn: Turn, id: str) -> None:
    if not turn.characters[id].shown:
        turn.record(ev.CharacterShown(character=id, name=turn.characters[id].name))


def clone(turn: Turn, command: commands.CloneCharacter) -> None:
    original = turn.characters[command.character]
    if original.kind == "pc":
        raise Refusal("Only an NPC can be cloned into a band.")
    taken = {character.name for character in turn.characters.values()}
    # Never from the name of the band's first member, whom the table may not know.
    stem = re.sub(r" \d+$", "", original.name)[: sheet_limits.NAME_LENGTH - 5]
    names = (name for number in count(2) if (name := f"{stem} {number}") not in taken)
    made: list[str] = []
    for _ in range(command.count):
        sheet = original.sheet.model_copy(update={"name": next(names)}).model_dump()
        member = commands.CreateCharacter(id=command.id, kind=original.kind, shown=original.shown, **sheet)
        create(turn, member, original.band)
        made.append(id := str(turn.reply["character"]))
        for ability in original.abilities:
            turn.record(ev.AbilitySaved(character=id, ability=ability))
    turn.reply |= {"character": made[0], "characters": made}


def edit(turn: Turn, command: commands.EditCharacter) -> None:
    before = turn.characters[command.character].sheet
    turn.record(ev.SheetEdited(character=command.character, sheet=command.sheet, before=before))
    track(turn, command.character, "A lower Void ring")


def adjust(turn: Turn, command: commands.AdjustCharacter) -> None:
    track(
        turn,
        command.character,
        command.reason,
        strife=command.strife,
        fatigue=command.fatigue,
        void_points=command.void_points,
        even_if_unchanged=True,
    )


def set_stance(turn: Turn, command: commands.SetStance) -> None:
    turn.record(ev.StanceSet(character=command.character, stance=command.stance))


def set_condition(turn: Turn, command: commands.SetCondition) -> None:
    condition = Condition(condition=command.condition, ring=command.ring)
    turn.record(ev.ConditionSet(character=command.character, condition=condition, active=command.active))


def unmask(turn: Turn, command: commands.Unmask) -> None:
    character = turn.characters[command.character]
    if not character.may_unmask:
        raise Refusal("Only a Compromised character can unmask, and only once a scene.")
    turn.record(ev.Unmasked(character=character.id, text=command.text))
    track(turn, character.id, "Unmasking", strife=-character.strife)


def close_sheet(turn: Turn, command: commands.CloseSheet) -> None:
    turn.record(ev.SheetClosed(character=command.character, closed=command.closed))


def save_ability(turn: Turn, command: commands.SaveAbility) -> None:
    others = [each for each in turn.characters[command.character].abilities if each.name != command.ability.name]
    require_room(len(others), sheet_limits.ABILITIES, "abilities on a character")
    require_usable(command.ability)
    turn.record(ev.AbilitySaved(character=command.character, ability=command.ability))


def forget_ability(turn: Turn, command: commands.ForgetAbility) -> None:
    if all(each.name != command.name for each in turn.characters[command.character].abilities):
        raise NotFound("This character has saved no ability of that name.")
    turn.record(ev.AbilityForgotten(character=command.character, name=command.name))


def discard_stored(turn: Turn, command: commands.DiscardStored) -> None:
    stored = next((each for each in turn.characters[command.character].stored if each.id == command.stored), None)
    if stored is None:
        raise NotFound("This character holds no such effect or die.")
    turn.record(ev.EffectDiscarded(character=command.character, stored=stored.id))


def show(turn: Turn, command: commands.ShowCharacter) -> None:
    if turn.characters[command.character].shown:
        raise Refusal("The table knows this character already.")
    make_known(turn, command.character)


def hand(turn: Turn, command: commands.HandCharacter) -> None:
    turn.record(ev.CharacterHanded(character=command.character, controller=command.seat))


def retire(turn: Turn, command: commands.RetireCharacter) -> None:
    if command.retired and any(
        check.is_open and check.character == command.character for check in turn.checks.values()
    ):
        raise Refusal("Finish or withdraw this character's open checks first.")
    turn.record(ev.CharacterRetired(character=command.character, retired=command.retired))
