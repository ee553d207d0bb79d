"""Keeps worth offering. The player still chooses, and none depends on the TN, which may be hidden."""

from collections.abc import Iterable
from dataclasses import dataclass

from checks.dice import SYMBOLS, Die, Symbols, count, kind_of
from checks.steps.keep import Choice


@dataclass(frozen=True, slots=True)
class Suggestion:
    label: str
    dice: tuple[int, ...]
    symbols: Symbols


def _worth(die: Die) -> tuple[bool, ...]:
    # An extra skill die succeeds more often than an extra ring die.
    earns_skill_die = die.shows("explosive") and kind_of(die.face) == "s"
    return die.succeeds, die.shows("explosive"), earns_skill_die, not die.shows("strife"), die.shows("opportunity")


def suggest(choice: Choice) -> list[Suggestion]:
    dice = sorted(choice.dice, key=_worth, reverse=True)
    useful = [die for die in dice if SYMBOLS[die.face]]
    calm = [die for die in useful if not die.shows("strife")]
    calm_or_blank = [die for die in dice if not die.shows("strife")]
    opportune = [die for die in useful if die.shows("opportunity")]
    plans = {
        "Most successes": [die for die in useful if die.succeeds or die in calm]
        or (calm_or_blank + dice)[: choice.least],
        "Least strife": calm or (calm_or_blank + dice)[: choice.least],
        "Most opportunities": opportune + [die for die in useful if die not in opportune],
    }
    if not opportune:
        del plans["Most opportunities"]
    distinct: dict[Symbols, Suggestion] = {}
    for label, plan in plans.items():
        suggestion = _suggestion(label, plan[: choice.most])
        distinct.setdefault(suggestion.symbols, suggestion)
    return list(distinct.values())


def _suggestion(label: str, dice: Iterable[Die]) -> Suggestion:
    kept = sorted(dice, key=lambda die: die.id)
    return Suggestion(label if kept else "Keep none", tuple(die.id for die in kept), count(die.face for die in kept))
