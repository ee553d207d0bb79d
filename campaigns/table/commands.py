"""What can be asked of characters and of the table."""

from typing import Annotated, Literal

from pydantic import Field

from campaigns.table import limits
from campaigns.table.events import Terms
from campaigns.table.state import MAIN_SCENE
from checks.abilities import Ability
from checks.commands import CheckCommand, Command
from checks.contest import ConflictKind
from checks.sheet import CharacterKind, Condition, Sheet
from checks.skills import Ring
from checks.values import Change, Count, Id, Line, Name

Cast = Annotated[tuple[Id, ...], Field(max_length=limits.CAST)]


class CreateCharacter(Sheet, Command):
    type: Literal["create_character"] = "create_character"
    kind: CharacterKind = "pc"
    shown: bool = False
    closed: bool = False
    strife: Count = 0
    fatigue: Count = 0
    void_points: Count | None = None
    conditions: Annotated[tuple[Condition, ...], Field(max_length=30)] = ()


class CharacterCommand(Command):
    character: Id


class EditCharacter(CharacterCommand):
    type: Literal["edit_character"] = "edit_character"
    sheet: Sheet


class AdjustCharacter(CharacterCommand):
    type: Literal["adjust_character"] = "adjust_character"
    strife: Change = 0
    fatigue: Change = 0
    void_points: Change = 0
    reason: Line


class SetStance(CharacterCommand):
    type: Literal["set_stance"] = "set_stance"
    stance: Ring | None


class SetCondition(Condition, CharacterCommand):
    type: Literal["set_condition"] = "set_condition"
    active: bool


class Unmask(CharacterCommand):
    type: Literal["unmask"] = "unmask"
    text: Line = ""


class CloseSheet(CharacterCommand):
    type: Literal["close_sheet"] = "close_sheet"
    closed: bool


class SaveAbility(CharacterCommand):
    type: Literal["save_ability"] = "save_ability"
    ability: Ability


class ForgetAbility(CharacterCommand):
    type: Literal["forget_ability"] = "forget_ability"
    name: Name


class DiscardStored(CharacterCommand):
    type: Literal["discard_stored"] = "discard_stored"
    stored: Id


class ShowCharacter(CharacterCommand):
    type: Literal["show_character"] = "show_character"


class CloneCharacter(CharacterCommand):
    type: Literal["clone_character"] = "clone_character"
    count: Annotated[int, Field(ge=1, le=limits.CLONES)] = 1


class HandCharacter(CharacterCommand):
    """With no seat, only GMs act for it."""

    type: Literal["hand_character"] = "hand_character"
    seat: Id | None


class RetireCharacter(CharacterCommand):
    type: Literal["retire_character"] = "retire_character"
    retired: bool = True


class PromiseHelp(CharacterCommand):
    type: Literal["promise_help"] = "promise_help"
    roller: Id
    promised: bool = True
    absorb: bool = False


class Plead(CheckCommand):
    type: Literal["plead"] = "plead"
    reason: Line


class DeclinePlea(CheckCommand):
    type: Literal["decline_plea"] = "decline_plea"


class SetCampaign(Command):
    type: Literal["set_campaign"] = "set_campaign"
    name: Name | None = None
    entered_dice: bool | None = None


class AddOption(Command):
    type: Literal["add_option"] = "add_option"
    ability: Ability
    text: Line = ""
    any_amount: bool = False


class RemoveOption(Command):
    type: Literal["remove_option"] = "remove_option"
    option: Id


class ReplaceInvite(Command):
    type: Literal["replace_invite"] = "replace_invite"


class ShareScreen(Command):
    type: Literal["share_screen"] = "share_screen"
    shared: bool = True


class SeatCommand(Command):
    seat: Id


class RenameSeat(SeatCommand):
    type: Literal["rename_seat"] = "rename_seat"
    name: Name


class SetRole(SeatCommand):
    type: Literal["set_role"] = "set_role"
    role: Literal["gm", "player"]


class RemoveSeat(SeatCommand):
    type: Literal["remove_seat"] = "remove_seat"


class ReissueSeat(SeatCommand):
    type: Literal["reissue_seat"] = "reissue_seat"


class StartSession(Command):
    type: Literal["start_session"] = "start_session"
    name: Name


class EndSession(Command):
    type: Literal["end_session"] = "end_session"


class OpenScene(Command):
    type: Literal["open_scene"] = "open_scene"
    name: Name
    characters: Cast = ()


class SceneCommand(Command):
    scene: Id = MAIN_SCENE


class SetCast(SceneCommand):
    type: Literal["set_cast"] = "set_cast"
    characters: Cast


class EndScene(SceneCommand):
    type: Literal["end_scene"] = "end_scene"


class RequestCheck(Terms, Command):
    """With no `characters`, it asks every player character."""

    type: Literal["request_check"] = "request_check"


class RequestCommand(Command):
    request: Id


class RevealRequest(RequestCommand):
    type: Literal["reveal_request"] = "reveal_request"


class CloseRequest(RequestCommand):
    type: Literal["close_request"] = "close_request"


class StartConflict(SceneCommand):
    """With no `characters`, it takes the scene's cast. With `shown`, the table learns of them all."""

    type: Literal["start_conflict"] = "start_conflict"
    kind: ConflictKind
    characters: Cast = ()
    surprised: Cast = ()
    shown: bool = False
    hidden_tn: bool = False


class SetCombatant(SceneCommand):
    type: Literal["set_combatant"] = "set_combatant"
    character: Id
    fighting: bool = True
    is_surprised: bool = False


class MoveCombatant(SceneCommand):
    """`place` counts from 1."""

    type: Literal["move_combatant"] = "move_combatant"
    character: Id
    place: Annotated[int, Field(ge=1, le=limits.CAST)]


class NextTurn(SceneCommand):
    """`after` is the character whose turn is ending, so that two people who tap at once pass it once."""

    type: Literal["next_turn"] = "next_turn"
    after: Id | None = None


class EndConflict(SceneCommand):
    type: Literal["end_conflict"] = "end_conflict"
