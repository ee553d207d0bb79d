from itertools import combinations_with_replacement

from checks.dice import Die
from checks.steps.keep import Choice
from checks.suggestions import suggest

UNLIKE_FACES = ("r1", "r2", "r3", "r4", "r5", "r6", "s10", "s11", "s12")


def choice(faces, most, least=1):
    return Choice(tuple(Die(id, face) for id, face in enumerate(faces, 1)), least, most)


def offered(faces, most, least=1):
    return {each.label: each.dice for each in suggest(choice(faces.split(), most, least))}


def test_each_kind_of_keep_is_offered_once():
    assert offered("r4 r6 r3 r2 r1", 2) == {
        "Most successes": (1, 2),
        "Least strife": (3,),
        "Most opportunities": (3, 4),
    }
    assert offered("r5 r5", 2) == {"Most successes": (1, 2)}


def test_an_explosive_skill_die_is_worth_more_than_an_explosive_ring_die():
    assert offered("r6 s11", 1)["Most successes"] == (2,)


def test_an_extra_die_with_strife_may_be_declined():
    assert offered("r4", 1, least=0) == {"Most successes": (1,), "Keep none": ()}


def test_with_nothing_to_keep_the_only_offer_is_to_keep_none():
    assert offered("", 0, least=0) == {"Keep none": ()}


def test_every_offer_is_legal_and_the_first_has_the_most_successes():
    for faces in combinations_with_replacement(UNLIKE_FACES, 3):
        for most in (1, 2, 3):
            allowed = choice(faces, most)
            offers = suggest(allowed)
            assert all(1 <= len(set(each.dice)) == len(each.dice) <= most for each in offers)
            assert offers[0].symbols.successes == min(most, sum(die.succeeds for die in allowed.dice))
            assert min(each.symbols.strife for each in offers) == all(die.shows("strife") for die in allowed.dice)
