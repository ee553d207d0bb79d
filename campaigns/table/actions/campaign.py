"""A campaign's settings, and its own ways to spend opportunities."""

from campaigns.table import commands, limits
from campaigns.table import events as ev
from campaigns.table.turn import Turn
from checks.limits import require_room
from checks.opportunities import Option
from checks.refusals import NotFound, Refusal
from checks.steps.abilities import require_usable


def found(turn: Turn, name: str, entered_dice: bool, owner: str, owner_name: str) -> None:
    turn.record(ev.CampaignSet(name=name, entered_dice=entered_dice))
    turn.record(ev.SeatTaken(subject=owner, name=owner_name, role="owner"))


def set_campaign(turn: Turn, command: commands.SetCampaign) -> None:
    entered_dice = turn.table.entered_dice if command.entered_dice is None else command.entered_dice
    turn.record(ev.CampaignSet(name=command.name or turn.table.name, entered_dice=entered_dice))


def add_option(turn: Turn, command: commands.AddOption) -> None:
    ability = command.ability
    require_room(len(turn.table.options), limits.OPTIONS, "spends of a campaign's own")
    if not ability.cost.opportunities:
        raise Refusal("A spend costs at least 1 opportunity.")
    if ability.cost.void_points:
        raise Refusal("A spend costs only opportunities. Save this as a character's ability instead.")
    require_usable(ability)
    if any(option.ability.name == ability.name for option in turn.options.values()):
        raise Refusal(f"There is a spend named {ability.name} already.")
    option = Option(id=turn.chance.id(), ability=ability, text=command.text, any_amount=command.any_amount)
    turn.record(ev.OptionAdded(option=option))
    turn.reply["option"] = option.id


def remove_option(turn: Turn, command: commands.RemoveOption) -> None:
    if command.option not in turn.table.options:
        raise NotFound("This campaign has no such spend of its own.")
    turn.record(ev.OptionRemoved(option=command.option))
