import pytest

from checks.refusals import Malformed, NotFound
from tests.tabletop import Tabletop, ability, effect, refused


def using(*effects, tn=2, **fields):
    return Tabletop().aiko(skills={"courtesy": 1}, strife=4, fatigue=4).declare(tn=tn).use(ability(*effects, **fields))


@pytest.mark.parametrize(
    ("change", "kinds", "limit"),
    [
        (effect("ring_dice", 1), "rrrs", 2),
        (effect("ring_dice", -9), "s", 2),
        (effect("skill_dice", 2), "rrsss", 2),
        (effect("ranks", -9), "rr", 2),
        (effect("keep_limit", 1), "rrs", 3),
        (effect("keep_limit", -9), "rrs", 1),
    ],
)
def test_an_ability_changes_the_pool_or_the_limit(change, kinds, limit):
    check = using(change).do("roll")
    assert ([die.face[0] for die in check.dice], check.keep_limit) == (list(kinds), limit)


def test_a_pool_of_no_dice_can_still_be_played_out():
    assert using(effect("ring_dice", -2), effect("ranks", -1)).roll("").keep().resolve().outcome == (False, 0, 2)


def test_the_keep_limit_can_rise_after_the_roll_but_the_tn_cannot_change():
    check = using().roll("r5 r5 s8")
    with refused("has passed"):
        check.use(ability(effect("tn", -1), name="Ease"))
    assert check.use(ability(effect("keep_limit"), name="Grasp")).keep_all().result.successes == 3


def test_an_ability_rerolls_up_to_its_number_of_dice():
    check = using(effect("reroll", 2)).roll("r1 r1 s1").reroll("Technique", [1], "r5")
    with refused("1 more"):
        check.reroll("Technique", [2, 3], "r5 s8")
    assert check.reroll("Technique", [3], "s8").prompt.grants == []


@pytest.mark.parametrize("how", ["alter", "cancel", "reserve"])
def test_an_ability_picks_no_more_dice_than_it_grants(how):
    check = using(effect(how)).roll("r1 r1 s1")
    pick = {
        "alter": lambda die: check.alter(die, "r5", "Technique"),
        "cancel": lambda die: check.cancel(die, "Technique"),
        "reserve": lambda die: check.do("reserve_dice", dice=[die], source="Technique"),
    }[how]
    pick(1)
    with refused("0 more"):
        pick(2)


def test_promised_dice_enter_at_their_own_steps():
    check = using(effect("add_rolled", 2, face="s8"), effect("add_kept", face="r3"))
    assert check.roll("r1 r1 s1").faces == "r1 r1 s1 s8 s8"
    assert (check.keep(4, 5).result.opportunities, check.faces) == (1, "r1 r1 s1 s8 s8 r3")


def test_dice_enter_at_once_if_their_step_has_come_and_only_once():
    check = using().roll("r6 r1 s1").use(ability(effect("add_rolled", face="r5"), name="Rolled"))
    check.keep(1, 4).use(ability(effect("add_kept", face="r3"), name="Kept"))
    assert check.explode("r1").keep().faces == "r6 r1 s1 r5 r3 r1"


def test_a_compromised_roller_is_neither_offered_nor_allowed_a_kept_die_with_strife():
    aiko = Tabletop().aiko(strife=9).do("save_ability", ability=ability(effect("add_kept", face="r4")))
    check = aiko.declare().roll("r1 r1").keep(1)
    assert check.prompt.abilities == []
    with refused("Compromised"):
        check.use("Technique")


def test_a_promised_die_with_strife_lapses_if_the_roller_is_compromised_by_the_keep():
    check = using(effect("add_kept", face="r4")).roll("r1 r1 s1")
    check.roller.adjust(strife=9)
    assert check.keep(1).faces == "r1 r1 s1"


@pytest.mark.parametrize(
    ("symbol", "left"), [("success", (1, 1, 1)), ("opportunity", (2, 0, 1)), ("strife", (2, 1, 0))]
)
def test_an_ability_negates_a_symbol(symbol, left):
    result = using(effect("negate", symbol=symbol)).roll("r4 r1 s10").keep(1, 3).result
    assert (result.successes, result.opportunities, result.strife) == left


def test_a_negated_explosive_success_neither_counts_nor_explodes():
    check = using(effect("negate", symbol="explosive")).roll("r6 r1 s12").keep(1, 3)
    assert check.explode("s1").keep().resolve().result.successes == 1


def test_an_opportunity_cannot_be_negated_once_it_may_be_spent():
    check = using().roll("r3 r1 s1").keep(1).spend("read")
    with refused("has passed"):
        check.use(ability(effect("negate", symbol="opportunity"), name="Hush"))


@pytest.mark.parametrize(("tn", "outcome"), [(1, (True, 2, 0)), (2, (False, 0, 1))])
def test_granted_bonus_successes_count_only_on_a_success(tn, outcome):
    assert using(effect("bonus_successes", 2), tn=tn).roll("r5 r1 s1").keep(1).resolve().outcome == outcome


def test_an_ability_changes_trackers_at_resolution():
    check = using(effect("strife", -1), effect("fatigue", 2), effect("void_points")).roll("r1 r1 s1").keep(1)
    aiko = check.roller
    assert (aiko.strife, aiko.fatigue, aiko.void_points) == (4, 4, 1)
    check.resolve()
    assert (aiko.strife, aiko.fatigue, aiko.void_points) == (3, 6, 2)


def test_an_effect_on_a_target_falls_on_the_checks_own_unless_another_is_named():
    top, sting = Tabletop(), ability(effect("fatigue", 2, on_target=True))
    aiko, botan, chiyo = top.aiko(), top.botan(), top.chiyo()
    with refused("another character"):
        aiko.declare().use(sting)
    for target in (None, chiyo):
        aiko.declare(target=botan).use(sting, target=target).roll("r1 r1").keep(1).resolve()
    assert (aiko.fatigue, botan.fatigue, chiyo.fatigue) == (0, 2, 2)


def test_a_void_cost_is_paid_at_once_and_an_ability_is_used_once():
    check = using(cost={"void_points": 1})
    with refused("already used"):
        check.use(ability())
    with refused("costs 1 Void, and Aiko has 0"):
        check.use(ability(name="Another", cost={"void_points": 1}))


def test_an_opportunity_cost_is_a_spend_once_the_dice_are_in():
    strike = ability(effect("bonus_successes"), name="Strike", cost={"opportunities": 2})
    check = using(tn=0).roll("r3 r3 s1")
    with refused("unspent opportunity"):
        check.use(strike)
    assert (check.keep(1, 2).use(strike).result.unspent, check.outcome) == (0, (True, 1, 0))


@pytest.mark.parametrize("change", [effect("add_kept", face="r5"), effect("negate", symbol="success")])
def test_opportunities_never_buy_a_change_of_outcome(change):
    bought = ability(change, name="Bought", cost={"opportunities": 1})
    check = using().roll("r3 r5 s1").keep(1, 2)
    with refused("Store it for later"):
        check.use(bought)
    with refused("Store it for later"):
        check.roller.do("save_ability", ability=bought)


@pytest.mark.parametrize("only", [{"ring": "fire"}, {"group": "martial"}])
def test_an_ability_can_be_narrowed_to_a_ring_or_a_group(only):
    with refused("does not fit"):
        using(**only)


def test_an_ability_for_later_skips_the_check_that_stored_it_even_before_its_roll():
    check = using(effect("tn", -1), effect("strife", -1), later=True).roll("r1 r1 s1").keep(1).resolve()
    assert (check.tn, check.roller.strife) == (2, 4)
    assert (check.roller.play("r1 r1", skill="games", tn=2).tn, check.roller.strife) == (1, 3)


def test_a_stored_effect_goes_to_the_next_check_that_is_rolled_not_declared():
    aiko = Tabletop().aiko()
    earlier, later = aiko.declare(tn=2), aiko.declare(tn=2)
    aiko.declare().roll("r1 r1").keep(1).use(ability(effect("tn", -1), later=True)).resolve()
    assert (later.roll("r1 r1").keep(1).resolve().tn, earlier.roll("r1 r1").tn) == (1, 2)


def test_a_stored_effect_can_be_discarded():
    aiko = using(effect("tn", -1), later=True).roller
    assert aiko.do("discard_stored", stored=aiko.stored[0].id).stored == ()
    with refused(kind=NotFound):
        aiko.do("discard_stored", stored="gone")


def test_a_saved_ability_is_used_by_name_until_it_is_replaced_or_forgotten():
    aiko = Tabletop().aiko().do("save_ability", ability=ability(effect("tn", -1)))
    assert aiko.declare(tn=3).use("Technique").tn == 2
    assert aiko.do("save_ability", ability=ability(effect("tn", -2))).declare(tn=3).use("Technique").tn == 1
    with refused("saved no ability"):
        aiko.do("forget_ability", name="Technique").declare().use("Technique")


@pytest.mark.parametrize(
    "impossible",
    [
        ability(effect("add_kept")),
        ability(effect("tn", face="r1")),
        ability(effect("negate")),
        ability(effect("reroll", -1)),
        ability(effect("tn", 0)),
        ability(effect("tn", on_target=True)),
        ability(effect("reroll"), name="distinction"),
    ],
)
def test_an_ability_that_makes_no_sense_is_malformed(impossible):
    with refused(kind=Malformed):
        Tabletop().aiko().do("save_ability", ability=impossible)
