import pytest

from tests.tabletop import Tabletop, refused


@pytest.mark.parametrize("dice", [(), (1, 2, 3)])
def test_at_least_one_die_is_kept_and_at_most_the_limit(dice):
    with refused("at least 1 and at most 2"):
        Tabletop().aiko(skills={"courtesy": 1}).declare().roll("r1 r1 s1").keep(*dice)


def test_the_rest_are_dropped_and_do_not_explode():
    check = Tabletop().aiko().declare().roll("r6 r5").keep(2)
    assert [die.status for die in check.dice] == ["dropped", "kept"]
    with refused("No kept die"):
        check.explode("r5")


def test_a_compromised_roller_must_keep_a_blank_rather_than_nothing():
    check = Tabletop().aiko(strife=9).declare().roll("r4 r1")
    with refused("Compromised"):
        check.keep(1)
    with refused("at least 1"):
        check.keep()


def test_keeping_nothing_is_legal_when_no_die_may_be_kept():
    assert Tabletop().aiko(strife=9).declare(tn=2).roll("r2 r6").keep().resolve().outcome == (False, 0, 2)


def test_neither_void_stance_nor_a_willing_helper_lifts_the_ban():
    top = Tabletop()
    check = top.aiko(strife=9).do("set_stance", stance="void").declare("void").helped_by(top.botan(), absorb=True)
    with refused("Compromised"):
        check.roll("r4 r5 r5").keep(1)


def test_compromised_is_read_at_each_choice_and_kept_dice_stay_kept():
    aiko = Tabletop().aiko()
    check = aiko.declare().roll("r6 r1").keep(1).explode("r4")
    aiko.adjust(strife=9)
    with refused("Compromised"):
        check.keep(3)
    aiko.do("unmask")
    assert check.keep(3).result.strife == 2


def test_strife_that_is_still_to_come_does_not_compromise():
    assert Tabletop().aiko(strife=8).declare().roll("r6 r4").keep_all().explode("r4").keep(3).result.strife == 3


def test_each_explosive_die_earns_one_of_its_kind_in_the_order_of_their_numbers():
    check = Tabletop().aiko(skills={"courtesy": 1}).declare().roll("r1 r6 s12").keep(3, 2)
    with refused("ring, skill"):
        check.explode("s8 r5")
    assert [(die.id, die.parent) for die in check.explode("r5 s8").dice[3:]] == [(4, 2), (5, 3)]
    assert check.keep(4, 5).result.successes == 4


def test_explosions_chain_until_an_extra_die_is_dropped():
    check = Tabletop().aiko(air=1).declare().roll("r6").keep(1)
    for _ in range(5):
        check.explode("r6").keep_all()
    assert check.explode("r6").keep().resolve().result.successes == 6


def test_a_dropped_die_cannot_be_kept_among_the_extra_dice():
    with refused("waiting to be kept"):
        Tabletop().aiko().declare().roll("r6 r5").keep(1).explode("r1").keep(2)


def test_nothing_is_spent_or_resolved_while_a_die_is_left_to_roll_or_choose():
    check = Tabletop().aiko().declare().roll("r6 r3").keep_all()
    with refused("extra dice"):
        check.resolve()
    with refused("extra dice"):
        check.explode("r1").spend("read")
    with refused("No kept die"):
        check.explode("r5")
