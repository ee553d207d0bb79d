"""Exact odds under best play.

Dice are kept before they explode. Best play needs little search, because a better die never does harm: the roller
keeps the best dice and rerolls the worst of a kind, so the only open choice is how many of each kind to reroll.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from enum import IntEnum
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import Literal, NamedTuple

from checks import limits
from checks.dice import FACES, SYMBOLS, Face, Kind, count
from checks.steps.traits import REROLLED_DICE

MOST_DICE = 16
_REMEMBERED = 4096


class Question(NamedTuple):
    ring_dice: int
    skill_dice: int
    keep_limit: int
    tn: int
    compromised: bool = False
    trait: Literal["distinction", "adversity"] | None = None


class _Worth(IntEnum):
    """What a face is to the roller, worst first."""

    NOTHING = 0
    BANNED = 1  # A success that a Compromised roller cannot keep, but can give up to an adversity.
    SUCCESS = 2
    EXPLOSIVE = 3


class _Hand(NamedTuple):
    """The dice of one kind: the successes that may be kept, and how many dice are being rerolled."""

    plain: int
    explosive: int
    rerolled: int = 0


_Die = dict[_Worth, float]
# What a keep is worth, from its successes and how many of them are explosive ring dice and explosive skill dice.
_Payoff = Callable[[int, int, int], float]


@lru_cache(maxsize=_REMEMBERED)
def chance(question: Question) -> float | None:
    """The chance of success, or None for a pool that is too large."""
    if _too_large(question):
        return None
    if question.tn <= 0:
        return 1.0
    # A check cannot hold that many dice, and the work grows with the TN.
    if question.tn > limits.DICE:
        return 0.0
    return min(1.0, _best_play(question, _chance_of_reaching(question.tn, *_dice(question))))


@lru_cache(maxsize=_REMEMBERED)
def expected_successes(question: Question) -> float | None:
    """The mean successes of a roller who plays for the most, whatever the TN. None for a pool that is too large."""
    if _too_large(question):
        return None
    per_ring, per_skill = (_mean_of_explosion(die) for die in _dice(question))
    return _best_play(question, lambda successes, ring, skill: successes + ring * per_ring + skill * per_skill)


def _too_large(question: Question) -> bool:
    return question.ring_dice + question.skill_dice > MOST_DICE


def _dice(question: Question) -> tuple[_Die, _Die]:
    return _die("r", question.compromised), _die("s", question.compromised)


def _die(kind: Kind, compromised: bool) -> _Die:
    sides = Counter(_worth(face, compromised) for face in FACES[kind])
    return {worth: sides[worth] / sides.total() for worth in sorted(sides)}


def _worth(face: Face, compromised: bool) -> _Worth:
    if not count([face]).successes:
        return _Worth.NOTHING
    if compromised and "strife" in SYMBOLS[face]:
        return _Worth.BANNED
    return _Worth.EXPLOSIVE if "explosive" in SYMBOLS[face] else _Worth.SUCCESS


def _keepable(die: _Die) -> tuple[float, float]:
    """The chances of a plain and of an explosive success that may be kept."""
    return die.get(_Worth.SUCCESS, 0.0), die.get(_Worth.EXPLOSIVE, 0.0)


def _mean_of_explosion(die: _Die) -> float:
    plain, explosive = _keepable(die)
    return (plain + explosive) / (1 - explosive)


def _chance_of_reaching(tn: int, ring_die: _Die, skill_die: _Die) -> _Payoff:
    ring_chances, skill_chances = _keepable(ring_die), _keepable(skill_die)

    @cache
    def reaches(successes: int, ring: int, skill: int) -> float:
        if successes >= tn:
            return 1.0
        if not (ring or skill):
            return 0.0
        plain, explosive = ring_chances if ring else skill_chances
        others = (ring - 1, skill) if ring else (ring, skill - 1)
        return (
            explosive * reaches(successes + 1, ring, skill)
            + plain * reaches(successes + 1, *others)
            + (1 - plain - explosive) * reaches(successes, *others)
        )

    return reaches


def _best_play(question: Question, payoff: _Payoff) -> float:
    ring_die, skill_die = _dice(question)
    value = _value_of_hands(question, payoff)
    skill_rolls = _choices_by_roll(question, skill_die, question.skill_dice)
    return sum(
        ring_chance * skill_chance * _best_reroll(question, value, ring_choices, skill_choices)
        for ring_choices, ring_chance in _choices_by_roll(question, ring_die, question.ring_dice).items()
        for skill_choices, skill_chance in skill_rolls.items()
    )


def _best_reroll(
    question: Question, value: Callable[[_Hand, _Hand], float], rings: tuple[_Hand, ...], skills: tuple[_Hand, ...]
) -> float:
    most = min(REROLLED_DICE, rings[-1].rerolled + skills[-1].rerolled)
    least = most if question.trait == "adversity" else 0
    return max(
        value(ring, skill) for ring in rings for skill in skills if least <= ring.rerolled + skill.rerolled <= most
    )


def _value_of_hands(question: Question, payoff: _Payoff) -> Callable[[_Hand, _Hand], float]:
    ring_die, skill_die = _dice(question)
    ring_lands, skill_lands = _landings(ring_die), _landings(skill_die)

    @cache
    def value(ring: _Hand, skill: _Hand) -> float:
        if ring.rerolled:
            return sum(likelihood * value(landed, skill) for landed, likelihood in ring_lands(ring))
        if skill.rerolled:
            return sum(likelihood * value(ring, landed) for landed, likelihood in skill_lands(skill))
        return payoff(*_best_keep(ring, skill, question.keep_limit))

    return value


def _best_keep(ring: _Hand, skill: _Hand, limit: int) -> tuple[int, int, int]:
    # An extra skill die succeeds more often than an extra ring die, and explodes at least as often.
    skill_explosive = min(skill.explosive, limit)
    ring_explosive = min(ring.explosive, limit - skill_explosive)
    return min(ring.plain + ring.explosive + skill.plain + skill.explosive, limit), ring_explosive, skill_explosive


def _landings(die: _Die) -> Callable[[_Hand], list[tuple[_Hand, float]]]:
    """What a hand may become when one of its rerolled dice lands."""
    plain, explosive = _keepable(die)

    @cache
    def land(hand: _Hand) -> list[tuple[_Hand, float]]:
        return [
            (_Hand(hand.plain, hand.explosive + 1, hand.rerolled - 1), explosive),
            (_Hand(hand.plain + 1, hand.explosive, hand.rerolled - 1), plain),
            (_Hand(hand.plain, hand.explosive, hand.rerolled - 1), 1 - plain - explosive),
        ]

    return land


def _choices_by_roll(question: Question, die: _Die, dice: int) -> dict[tuple[_Hand, ...], float]:
    """The chance of each set of choices that a roll of one kind can leave. Many rolls leave the same."""
    chances: dict[tuple[_Hand, ...], float] = {}
    for roll in combinations_with_replacement(die, dice):
        choices = tuple(_choices(question, roll))
        chances[choices] = chances.get(choices, 0.0) + _chance_of_roll(die, roll)
    return chances


def _chance_of_roll(die: _Die, roll: tuple[_Worth, ...]) -> float:
    shown = {worth: roll.count(worth) for worth in die}
    return factorial(len(roll)) * prod(die[worth] ** times / factorial(times) for worth, times in shown.items())


def _choices(question: Question, worst_first: tuple[_Worth, ...]) -> Iterator[_Hand]:
    """The hand as it was rolled, and after picking up each number of dice that the trait allows."""
    dice = worst_first[worst_first.count(_Worth.NOTHING) :] if question.trait == "adversity" else worst_first
    for rerolled in range(min(REROLLED_DICE if question.trait else 0, len(dice)) + 1):
        left = dice[rerolled:]
        yield _Hand(left.count(_Worth.SUCCESS), left.count(_Worth.EXPLOSIVE), rerolled)
