"""Spending opportunities."""

from collections.abc import Iterable

from checks import commands, limits, tally
from checks.abilities import Ability
from checks.check import Check
from checks.events import check as ev
from checks.opportunities import Option
from checks.play import Play
from checks.refusals import Refusal
from checks.skills import RINGS, Ring
from checks.steps import abilities, keep


def open_options(check: Check, options: Iterable[Option]) -> list[Option]:
    """Those that fit the check and are not yet used. It never tells whether a hidden TN was met."""
    used = {spend.spent.option for spend in check.spends if not spend.declined}
    names = abilities.already_used(check)
    may_have_failed = check.tn_hidden or tally.running_total(check).success is False
    return [
        option
        for option in options
        if option.id not in used
        and option.ability.name not in names
        and option.ability.fits(check.declared.skill, check.declared.ring)
        and (may_have_failed or not option.after_failure)
    ]


def rings_to_name(option: Option) -> tuple[Ring, ...]:
    return tuple(ring for ring in RINGS if ring != "void") if option.id == "foresee" else ()


def spend(play: Play, command: commands.Spend) -> None:
    check = play.check
    keep.require_settled(check, to="spend opportunities")
    limits.require_room(len(check.spends), limits.SPENDS, "spends in a check")
    unspent = tally.running_total(check).unspent
    if command.amount > unspent:
        raise Refusal(f"That takes {command.amount} opportunity, and {unspent} is left.")
    option = _option(play, command) if command.option else None
    play.record(
        ev.Spent(
            check=check.id,
            amount=command.amount,
            text=command.text or (option.text or option.ability.name if option else ""),
            option=command.option,
            target=command.target,
            ask_gm=command.ask_gm,
        )
    )
    if option and option.ability.effects:
        abilities.enact(play, _bought(option, command), command.target, "spend", command.amount // option.cost)


def _option(play: Play, command: commands.Spend) -> Option:
    option = next((each for each in open_options(play.check, play.options.values()) if each.id == command.option), None)
    if option is None:
        raise Refusal("That spend is not open to this check: it needs another ring or skill, or is used already.")
    if command.amount < option.cost or (command.amount > option.cost and not option.any_amount):
        raise Refusal(f"{option.ability.name} costs {option.cost} opportunity.")
    if command.ask_gm and option.ability.effects:
        raise Refusal(f"{option.ability.name} applies by itself, and needs no answer from a GM.")
    return option


def _bought(option: Option, command: commands.Spend) -> Ability:
    ring = None
    if rings := rings_to_name(option):
        if command.ring not in rings:
            raise Refusal("Name a ring other than Void.")
        ring = command.ring
    return option.ability.model_copy(update={"ring": ring})


def answer_spend(play: Play, command: commands.AnswerSpend) -> None:
    check = play.check
    if not check.awaits_gm or command.spend > len(check.spends) or not check.spends[command.spend - 1].awaits_gm:
        raise Refusal("That spend is not waiting for an answer.")
    play.record(ev.SpendAnswered(check=check.id, spend=command.spend, approved=command.approved, text=command.text))
