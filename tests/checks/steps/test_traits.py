import pytest

from checks.refusals import Forbidden
from tests.tabletop import Tabletop, refused


def test_a_distinction_rerolls_one_or_two_dice_once():
    check = Tabletop().aiko(air=3).declare().apply("Sharp eyes").apply("Famous").roll("r1 r1 r1")
    with refused("one or two"):
        check.reroll("distinction", [1, 2, 3], "r5 r5 r5")
    assert check.reroll("distinction", [3, 1], "r5 r3").faces == "r3 r1 r5"
    with refused("No distinction"):
        check.reroll("distinction", [2], "r5")


def test_a_distinctions_reroll_can_be_passed_up():
    assert Tabletop().aiko().declare().apply("Sharp eyes").roll("r5 r1").keep(1).status == "kept"


def test_a_trait_applies_once_and_must_be_on_the_sheet():
    check = Tabletop().aiko().declare().apply("Tea")
    with refused("already applies"):
        check.apply("Tea")
    with refused("no trait"):
        check.apply("Wings")


def test_after_the_reroll_only_feelings_can_be_applied_and_after_the_keep_nothing():
    check = Tabletop().aiko().declare().roll("r1 r1").apply("Sharp eyes").reroll("distinction", [1], "r5")
    with refused("too late"):
        check.apply("Limp")
    check.apply("Tea").keep(1)
    with refused("cannot apply"):
        check.apply("Heights")


@pytest.mark.parametrize("dice", [[1], [1, 4], [1, 2, 3]])
def test_an_adversity_rerolls_exactly_two_dice_with_successes(dice):
    check = Tabletop().aiko(air=4).declare().apply("Limp").roll("r4 r5 r6 r3")
    with refused("two dice with a success"):
        check.reroll("adversity", dice, "r1 " * len(dice))
    assert check.reroll("adversity", [1, 3], "r5 r1").keep(1, 2).result.successes == 2


def test_a_due_adversity_comes_before_the_keep_and_the_rollers_own_effects():
    check = Tabletop().aiko().declare().apply("Limp").roll("r5 r1")
    steps = [check.keep_all, lambda: check.alter(1, "r3"), lambda: check.add("r5"), lambda: check.cancel(1)]
    for step in [*steps, lambda: check.reroll("Luck", [2], "r5")]:
        with refused("comes first"):
            step()
    assert check.cancel(2, by=check.top.gm).reroll("adversity", [1], "r1").alter(1, "r5").faces == "r5 r1"


def test_an_adversity_that_found_no_success_does_not_take_one_made_later():
    check = Tabletop().aiko().declare(tn=1).apply("Limp").roll("r1 r1").alter(1, "r5")
    assert check.keep(1).resolve().result.success


@pytest.mark.parametrize(("tn", "void_points"), [(1, 2), (0, 1), (None, 1)])
def test_only_a_failure_under_an_adversity_pays_even_if_no_die_qualified(tn, void_points):
    aiko = Tabletop().aiko()
    aiko.declare(tn=tn).apply("Limp").roll("r1 r3").keep(2).resolve()
    assert aiko.void_points == void_points


def test_opposites_cancel_and_then_do_and_pay_nothing():
    aiko = Tabletop().aiko(strife=4)
    check = aiko.declare(tn=3).apply("Limp").apply("Sharp eyes").apply("Tea").apply("Heights").roll("r5 r5")
    for source in ("distinction", "adversity"):
        with refused("is waiting"):
            check.reroll(source, [1, 2], "r1 r1")
    check.keep_all().resolve()
    assert (aiko.strife, aiko.void_points) == (4, 1)


def test_two_distinctions_outweigh_one_adversity():
    check = Tabletop().aiko().declare().apply("Limp").apply("Sharp eyes").apply("Famous").roll("r5 r1")
    assert check.reroll("distinction", [2], "r5").faces == "r5 r5"


def test_a_passion_sheds_three_strife_after_the_dice_gave_theirs():
    aiko = Tabletop().aiko(strife=2)
    aiko.declare().apply("Tea").roll("r4 r4").keep_all().resolve()
    assert aiko.strife == 1


def test_an_anxiety_pays_once_a_scene_for_each_character():
    top = Tabletop()
    aiko, botan = top.aiko(void=5, void_points=0), top.botan(void_points=0)
    for roller in (aiko, aiko, botan):
        roller.declare().apply("Heights").roll("r1 r1").keep(1).resolve()
    assert (aiko.strife, aiko.void_points, botan.void_points) == (6, 1, 1)
    top.gm.send("end_scene")
    aiko.declare().apply("Heights").roll("r1 r1").keep(1).resolve()
    assert aiko.void_points == 2


def test_only_a_gm_inverts_an_advantage():
    with refused(kind=Forbidden):
        Tabletop().aiko().declare().apply("Tea", inverted=True)


@pytest.mark.parametrize("others", [[], ["Famous", "Heights"]], ids=["alone", "among others"])
@pytest.mark.parametrize("tn", [0, 1], ids=["success", "failure"])
def test_an_inverted_distinction_pays_exactly_one_point_on_resolving(tn, others):
    aiko = Tabletop().aiko(void=5, void_points=0)
    check = aiko.declare(tn=tn).apply("Sharp eyes", by=aiko.top.gm, inverted=True)
    for trait in [*others, "Tea"]:
        check.apply(trait)
    check.roll("r1 r1").keep(1)
    assert aiko.void_points == 0
    check.resolve()
    assert aiko.void_points == 1


def test_an_inverted_passion_pays_in_place_of_the_anxietys_point_which_is_still_to_be_had():
    aiko = Tabletop().aiko(void=5, void_points=0)
    aiko.declare().apply("Tea", by=aiko.top.gm, inverted=True).roll("r1 r1").keep(1).resolve()
    assert (aiko.strife, aiko.void_points) == (3, 1)
    aiko.declare().apply("Heights").roll("r1 r1").keep(1).resolve()
    assert aiko.void_points == 2


def test_inverting_ones_own_disadvantage_costs_a_point_at_once():
    aiko = Tabletop().aiko()
    check = aiko.declare(tn=3).apply("Limp", inverted=True)
    with refused("costs 1 Void"):
        check.apply("Heights", inverted=True)
    check.roll("r1 r1").reroll("distinction", [1], "r5").keep(1).resolve()
    assert aiko.void_points == 0


def helped():
    top = Tabletop()
    botan = top.botan(strife=5)
    return top.aiko(strife=5).declare().helped_by(botan), botan


@pytest.mark.parametrize(("allowed", "strife"), [(True, 2), (False, 5)])
def test_a_lent_passion_soothes_the_roller_if_a_gm_allows_it(allowed, strife):
    check, botan = helped()
    check.apply("Tea", botan).gm_does("allow_trait", character=botan, allowed=allowed)
    check.roll("r1 r1 r1").keep(1).resolve()
    assert (check.roller.strife, botan.strife) == (strife, 5)


def test_an_unanswered_offer_lapses_at_the_keep():
    check, botan = helped()
    check.apply("Tea", botan).roll("r1 r1 r1").keep(1)
    with refused("no advantage waiting"):
        check.gm_does("allow_trait", character=botan, allowed=True)
    assert (check.resolve().traits[0].standing, check.roller.strife) == ("lapsed", 5)


def test_an_advantage_that_a_gm_lends_counts_at_once():
    check, botan = helped()
    assert check.apply("Famous", botan, by=check.top.gm).traits[0].standing == "in effect"


def test_a_helper_lends_one_advantage_as_it_is():
    check, botan = helped()
    with refused("one advantage"):
        check.apply("Limp", botan)
    with refused("cannot be inverted"):
        check.apply("Tea", botan, by=check.top.gm, inverted=True)
    with refused("one advantage"):
        check.apply("Tea", botan).apply("Famous", botan)
    with refused("not assisting"):
        check.apply("Tea", check.top.chiyo())


def test_a_helper_who_leaves_takes_their_advantage_along():
    check, botan = helped()
    assert check.apply("Tea", botan, by=check.top.gm).do("stop_assisting", character=botan).traits == []
