from functools import cache
from itertools import combinations, product
from statistics import fmean

import pytest

from checks import limits
from checks.dice import FACES, SYMBOLS, kind_of
from checks.odds import MOST_DICE, Question, chance, expected_successes

TRAITS = [None, "distinction", "adversity"]


def succeeds(face):
    return "success" in SYMBOLS[face] or "explosive" in SYMBOLS[face]


def subsets(items, sizes):
    return [subset for size in sizes for subset in combinations(items, size)]


def brute_force(question):
    """Tries every roll, reroll and keep, face by face, and assumes nothing about which is best."""

    def over_rolls(kinds, then, held=()):
        return fmean(then(tuple(sorted(held + faces))) for faces in product(*(FACES[kind] for kind in kinds)))

    @cache
    def keep(faces, needed, least, most):
        allowed = [face for face in faces if not (question.compromised and "strife" in SYMBOLS[face])]
        return max(resolve(kept, needed) for kept in subsets(allowed, range(min(least, len(allowed)), most + 1)))

    @cache
    def resolve(kept, needed):
        needed -= sum(map(succeeds, kept))
        extra = [kind_of(face) for face in kept if "explosive" in SYMBOLS[face]]
        if needed <= 0 or not extra:
            return float(needed <= 0)
        return over_rolls(extra, lambda faces: keep(faces, needed, 0, len(faces)))

    @cache
    def reroll(kinds, held):
        return over_rolls(kinds, lambda faces: keep(faces, question.tn, 1, question.keep_limit), held)

    def picks(faces):
        if question.trait == "adversity":
            due = [die for die, face in enumerate(faces) if succeeds(face)]
            return subsets(due, [min(2, len(due))])
        return subsets(range(len(faces)), [0, 1, 2] if question.trait else [0])

    @cache
    def modify(faces):
        return max(
            reroll(
                tuple(kind_of(faces[die]) for die in picked),
                tuple(face for die, face in enumerate(faces) if die not in picked),
            )
            for picked in picks(faces)
        )

    return over_rolls("r" * question.ring_dice + "s" * question.skill_dice, modify)


@pytest.mark.parametrize(
    ("question", "success"),
    [
        (Question(1, 0, keep_limit=1, tn=2), 0.083333),
        (Question(1, 1, keep_limit=1, tn=2), 0.166667),
        (Question(1, 5, keep_limit=1, tn=2), 0.382395),
        (Question(2, 2, keep_limit=2, tn=2), 0.782986),
        (Question(3, 1, keep_limit=3, tn=3), 0.464699),
        (Question(5, 5, keep_limit=5, tn=5), 0.819078),
        (Question(3, 2, keep_limit=3, tn=2, compromised=True), 0.352709),
        (Question(3, 2, keep_limit=4, tn=3), 0.654586),
        (Question(4, 1, keep_limit=4, tn=4), 0.367405),
        (Question(3, 2, keep_limit=3, tn=3, trait="distinction"), 0.872869),
        (Question(3, 2, keep_limit=3, tn=3, trait="adversity"), 0.423636),
    ],
)
def test_the_chance_of_success_matches_known_values(question, success):
    assert chance(question) == pytest.approx(success, abs=1e-6)


@pytest.mark.parametrize("trait", TRAITS)
@pytest.mark.parametrize("compromised", [False, True])
@pytest.mark.parametrize(
    ("ring_dice", "skill_dice", "keep_limit"),
    [(1, 0, 1), (0, 2, 1), (1, 1, 3), (3, 0, 2), (2, 1, 1), (2, 1, 3), (1, 2, 2), (3, 1, 2)],
)
def test_the_chance_agrees_with_trying_every_play(ring_dice, skill_dice, keep_limit, compromised, trait):
    for tn in (1, 2, 4):
        question = Question(ring_dice, skill_dice, keep_limit, tn, compromised, trait)
        assert chance(question) == pytest.approx(brute_force(question), abs=1e-12)


@pytest.mark.parametrize("trait", TRAITS)
def test_a_tn_of_zero_is_certain_and_a_huge_one_is_hopeless(trait):
    assert chance(Question(8, 8, 8, tn=0, trait=trait)) == 1
    assert 0 < chance(Question(8, 8, 8, tn=limits.DICE, trait=trait)) < 1e-40
    assert chance(Question(8, 8, 8, tn=limits.NUMBER, trait=trait)) == 0


@pytest.mark.parametrize("trait", TRAITS)
def test_no_dice_give_no_successes(trait):
    question = Question(0, 0, keep_limit=1, tn=1, trait=trait)
    assert (chance(question), expected_successes(question)) == (0, 0)


@pytest.mark.parametrize("answer", [chance, expected_successes])
def test_a_pool_above_the_limit_gets_no_answer(answer):
    assert answer(Question(5, MOST_DICE - 5, 5, tn=3)) is not None
    assert answer(Question(6, MOST_DICE - 5, 5, tn=3)) is None


def test_one_die_is_worth_its_successes_and_all_its_explosions():
    assert expected_successes(Question(1, 0, 1, tn=0)) == pytest.approx(3 / 5)
    assert expected_successes(Question(0, 1, 1, tn=0)) == pytest.approx(7 / 10)
    assert expected_successes(Question(0, 1, 1, tn=0, compromised=True)) == pytest.approx(4 / 11)


@pytest.mark.parametrize("compromised", [False, True])
def test_the_mean_is_the_sum_of_the_chances_of_every_tn(compromised):
    question = Question(3, 2, keep_limit=3, tn=0, compromised=compromised)
    chances = [chance(question._replace(tn=tn)) for tn in range(1, 30)]
    assert expected_successes(question) == pytest.approx(sum(chances))


def test_a_distinction_raises_the_mean_and_an_adversity_lowers_it():
    plain, helped, hindered = (expected_successes(Question(3, 2, 3, tn=0, trait=trait)) for trait in TRAITS)
    assert hindered < plain < helped
