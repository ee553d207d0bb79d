"""What the kept dice come to."""

from dataclasses import dataclass

from checks.check import Check
from checks.dice import Die, Symbols, count
from checks.events.character import Modifier


@dataclass(frozen=True, slots=True)
class Result:
    successes: int
    opportunities: int
    unspent: int
    strife: int
    success: bool | None
    bonus_successes: int | None
    shortfall: int | None
    absorbed_by: tuple[str, ...]


def ability_modifiers(check: Check) -> list[Modifier]:
    return [
        Modifier(source=used.source, amount=effect.amount)
        for used in check.acting
        for effect in used.effects
        if effect.kind == "tn"
    ]


def final_tn(check: Check, hindrance: int) -> int | None:
    if check.base_tn is None:
        return None
    amounts = [hindrance, *(modifier.amount for modifier in ability_modifiers(check))]
    if check.base_tn == 0 and max(amounts) <= 0:
        return 0
    return max(1, check.base_tn + sum(amounts))


def keep_limit(check: Check, base: int) -> int:
    return max(1, base + check.total("keep_limit"))


def kept_symbols(check: Check) -> Symbols:
    """The symbols on kept dice, less those that abilities negate."""
    shown = count(die.face for die in check.dice_that_are("kept"))
    return Symbols(
        max(0, shown.success - check.total("negate", "success")),
        max(0, shown.explosive - check.total("negate", "explosive")),
        max(0, shown.opportunity - check.total("negate", "opportunity")),
        max(0, shown.strife - check.total("negate", "strife")),
    )


def unexploded(check: Check) -> list[Die]:
    explosive = [die for die in check.dice_that_are("kept") if die.shows("explosive")]
    parents = {die.parent for die in check.dice}
    return [die for die in explosive[check.total("negate", "explosive") :] if die.id not in parents]


def bonus_sources(check: Check, strife: int) -> list[Modifier]:
    """What adds bonus successes to a success, beyond the excess."""
    sources = dict.fromkeys(used.source for used in check.abilities)
    bonuses = [Modifier(source=source, amount=check.total("bonus_successes", source=source)) for source in sources]
    if check.rolled and check.rolled.stance == "fire":
        bonuses.append(Modifier(source="Fire stance", amount=strife))
    return [bonus for bonus in bonuses if bonus.amount]


def judge(check: Check, successes: int, strife: int) -> tuple[bool | None, int | None, int | None]:
    """Success, bonus successes and shortfall."""
    tn = final_tn(check, check.hindrance)
    if tn is None:
        return None, None, None
    if successes < tn:
        return False, 0, tn - successes
    return True, max(0, successes - tn + sum(bonus.amount for bonus in bonus_sources(check, strife))), 0


def running_total(check: Check) -> Result:
    symbols = kept_symbols(check)
    strife = 0 if check.rolled and check.rolled.stance == "void" else symbols.strife
    absorbed_by = tuple(helper.character for helper in check.helpers if helper.willing)[:strife]
    strife -= len(absorbed_by)
    verdict = judge(check, symbols.successes, strife)
    unspent = symbols.opportunity - _spent(check)
    return Result(symbols.successes, symbols.opportunity, unspent, strife, *verdict, absorbed_by)


def result(check: Check) -> Result | None:
    """Nothing before the first keep, then a running total, and in the end what was recorded."""
    resolved, judged = check.resolved, check.judged
    if resolved is None:
        return running_total(check) if check.chosen else None
    return Result(
        successes=resolved.successes,
        opportunities=resolved.opportunities,
        unspent=resolved.opportunities - _spent(check),
        strife=resolved.strife,
        success=(check.corrected or resolved).success,
        bonus_successes=judged.bonus_successes if judged else None,
        shortfall=judged.shortfall if judged else None,
        absorbed_by=resolved.absorbed_by,
    )


def _spent(check: Check) -> int:
    return sum(spend.spent.amount for spend in check.spends if not spend.declined)
