"""Every command: its shape, who may send it, and what it does. A new command is a new row here."""

from collections.abc import Callable
from typing import Any

from campaigns.table import commands as table
from campaigns.table import permissions as may
from campaigns.table.actions import campaign, characters, conflicts, play, requests, scenes, seats
from campaigns.table.state import Table
from campaigns.table.turn import Turn
from campaigns.table.viewer import Viewer
from checks import commands as check
from checks import limits
from checks.commands import CheckCommand, Command
from checks.refusals import Stale
from checks.steps import abilities, assist, correct, keep, modify, resolve, roll, spend, traits
from checks.values import one_of

COMMANDS: dict[type[Command], tuple[Callable[[Viewer, Any], None], Callable[[Turn, Any], None]]] = {
    check.Declare: (may.declarer, play.declare),
    check.Assist: (may.controller, assist.assist),
    check.StopAssisting: (may.helper_or_roller, assist.stop_assisting),
    check.Absorb: (may.controller, assist.absorb),
    check.Roll: (may.roller, roll.roll),
    check.ApplyTrait: (may.trait_holder, traits.apply_trait),
    check.AllowTrait: (may.gm, traits.allow_trait),
    check.Reroll: (may.roller, modify.reroll),
    check.AddDie: (may.roller, modify.add_die),
    check.AlterDie: (may.roller, modify.alter_die),
    check.CancelDie: (may.roller, modify.cancel_die),
    check.ReserveDice: (may.roller, modify.reserve_dice),
    check.RecallDice: (may.roller, abilities.recall_dice),
    check.UseAbility: (may.roller, abilities.use_ability),
    check.Keep: (may.roller, keep.keep),
    check.Explode: (may.roller, keep.explode),
    check.Spend: (may.roller, spend.spend),
    check.AnswerSpend: (may.gm, spend.answer_spend),
    check.Resolve: (may.roller, play.resolve),
    check.Narrate: (may.roller, resolve.narrate),
    check.DealFatigue: (may.roller, resolve.deal_fatigue),
    check.SetTn: (may.gm, correct.set_tn),
    check.Reveal: (may.gm, correct.reveal),
    check.Share: (may.roller, correct.share),
    check.Withdraw: (may.withdrawer, play.withdraw),
    table.Plead: (may.roller, play.plead),
    table.DeclinePlea: (may.gm, play.decline_plea),
    table.PromiseHelp: (may.controller, play.promise_help),
    table.CreateCharacter: (may.creator, characters.create),
    table.EditCharacter: (may.controller, characters.edit),
    table.AdjustCharacter: (may.controller, characters.adjust),
    table.SetStance: (may.controller, characters.set_stance),
    table.SetCondition: (may.controller, characters.set_condition),
    table.Unmask: (may.controller, characters.unmask),
    table.CloseSheet: (may.controller, characters.close_sheet),
    table.SaveAbility: (may.controller, characters.save_ability),
    table.ForgetAbility: (may.controller, characters.forget_ability),
    table.DiscardStored: (may.controller, characters.discard_stored),
    table.RetireCharacter: (may.controller, play.retire),
    table.ShowCharacter: (may.gm, characters.show),
    table.CloneCharacter: (may.gm, characters.clone),
    table.HandCharacter: (may.gm, characters.hand),
    table.SetCampaign: (may.gm, campaign.set_campaign),
    table.AddOption: (may.gm, campaign.add_option),
    table.RemoveOption: (may.gm, campaign.remove_option),
    table.ReplaceInvite: (may.gm, seats.replace_invite),
    table.ShareScreen: (may.gm, seats.share_screen),
    table.RenameSeat: (may.own_seat_or_gm, seats.rename),
    table.SetRole: (may.gm_over_seat, seats.set_role),
    table.RemoveSeat: (may.gm_over_seat, seats.remove),
    table.ReissueSeat: (may.gm_over_seat, seats.reissue),
    table.StartSession: (may.gm, scenes.start_session),
    table.EndSession: (may.gm, scenes.end_session),
    table.OpenScene: (may.gm, scenes.open_scene),
    table.SetCast: (may.gm, scenes.set_cast),
    table.EndScene: (may.gm, scenes.end_scene),
    table.RequestCheck: (may.gm, requests.request_check),
    table.RevealRequest: (may.gm, requests.reveal),
    table.CloseRequest: (may.gm, requests.close),
    table.StartConflict: (may.gm, conflicts.start),
    table.SetCombatant: (may.gm, conflicts.set_combatant),
    table.MoveCombatant: (may.gm, conflicts.move_combatant),
    table.NextTurn: (may.turn_holder, conflicts.next_turn),
    table.EndConflict: (may.gm, conflicts.end_conflict),
}
ANY_COMMAND = one_of(COMMANDS)

# However long a check has grown, it can still be finished, and what waits on a GM can be answered.
_ALWAYS_OPEN = (
    *(check.Roll, check.Keep, check.Explode, check.Resolve, check.Withdraw),
    *(check.Reveal, check.AllowTrait, check.AnswerSpend, table.DeclinePlea),
)


def checks_needed(state: Table, command: Command) -> list[str]:
    """Those that are no longer in play must be recalled before it is decided."""
    if isinstance(command, table.RevealRequest) and command.request in state.closed:
        return list(state.closed[command.request].answers.values())
    return [id for field in ("check", "resists") if (id := getattr(command, field, None))]


def decide(turn: Turn, command: Command) -> None:
    """Records the command's events on the turn, or raises a refusal."""
    authorise, act = COMMANDS[type(command)]
    may.require_known(turn.viewer, command)
    may.require_seat(turn.viewer)
    authorise(turn.viewer, command)
    if isinstance(command, CheckCommand):
        _take_up_check(turn, command)
    act(turn, command)
    if turn.subject:
        play.show_cast(turn, turn.check)
        turn.reply |= {"check": turn.check.id, "version": turn.check.version}


def _take_up_check(turn: Turn, command: CheckCommand) -> None:
    turn.subject = turn.viewer.check(command.check)
    if command.version not in (None, turn.check.version):
        raise Stale("This check changed just now. Look at it again, then choose.")
    forced = isinstance(command, check.Reroll) and command.source == "adversity"
    revoking = isinstance(command, check.Share) and not command.public
    if not (isinstance(command, _ALWAYS_OPEN) or forced or revoking):
        limits.require_room(turn.check.version, limits.CHECK_EVENTS, "events in a check")
