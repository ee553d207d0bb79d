import pytest

from tests.tabletop import Tabletop, ability, effect


@pytest.mark.parametrize(
    ("tn", "outcome"),
    [(0, (True, 2, 0)), (1, (True, 1, 0)), (2, (True, 0, 0)), (5, (False, 0, 3)), (None, (None, None, None))],
)
def test_two_successes_against_each_tn(tn, outcome):
    assert Tabletop().aiko().play("r4 r5", tn=tn).outcome == outcome


def test_there_is_no_result_until_the_keep_and_then_a_running_total():
    check = Tabletop().aiko().declare(tn=3).roll("r6 r2")
    assert check.result is None
    result = check.keep(1, 2).result
    assert (result.successes, result.opportunities, result.strife, result.shortfall) == (1, 1, 2, 2)


@pytest.mark.parametrize(
    ("conditions", "action", "tn"),
    [
        ([("lightly_wounded", "air")], None, 3),
        ([("severely_wounded", "air")], None, 5),
        ([("lightly_wounded", "air"), ("severely_wounded", "air")], None, 5),
        ([("lightly_wounded", "air"), ("lightly_wounded", "air")], None, 3),
        ([("severely_wounded", "fire")], None, 2),
        ([("dazed",)], "attack", 4),
        ([("dazed",)], "scheme", 4),
        ([("dazed",)], "movement", 2),
        ([("dazed",)], None, 2),
        ([("disoriented",)], "movement", 4),
        ([("disoriented",)], "support", 4),
        ([("disoriented",)], "attack", 2),
        ([("silenced",)], "scheme", 5),
        ([("silenced",)], "attack", 2),
        ([("silenced",), ("dazed",), ("lightly_wounded", "air")], "scheme", 8),
    ],
)
def test_conditions_raise_a_tn_of_two(conditions, action, tn):
    aiko = Tabletop().aiko()
    for condition in conditions:
        aiko.suffer(*condition)
    check = aiko.declare(tn=2, action=action)
    assert (check.tn, check.roll("r1 r1").tn) == (tn, tn)


@pytest.mark.parametrize(("rank", "action", "tn"), [(3, "attack", 3), (4, "scheme", 4), (4, "support", 2)])
def test_a_target_in_air_stance_is_harder_to_harm(rank, action, tn):
    top = Tabletop()
    botan = top.botan(school_rank=rank).do("set_stance", stance="air")
    assert top.aiko().declare(tn=2, action=action, target=botan).roll("r1 r1").tn == tn


@pytest.mark.parametrize(("base", "changes", "tn"), [(2, [-5], 1), (0, [-1], 0), (0, [1], 1), (0, [1, -3], 1)])
def test_modifiers_never_take_a_tn_below_one_and_zero_stays_unless_raised(base, changes, tn):
    check = Tabletop().aiko().declare(tn=base).use(ability(*(effect("tn", change) for change in changes)))
    assert check.roll("r1 r1").tn == tn


def test_modifiers_give_no_tn_to_a_check_without_one():
    assert Tabletop().aiko().suffer("lightly_wounded", "air").play("r5 r5").tn is None


def test_fire_stance_turns_strife_into_bonus_successes_and_still_takes_it():
    aiko = Tabletop().aiko().do("set_stance", stance="fire")
    assert aiko.play("r4 r2", "fire", tn=1).outcome == (True, 2, 0)
    assert aiko.strife == 2


def test_fire_stance_never_makes_a_success():
    aiko = Tabletop().aiko().do("set_stance", stance="fire")
    assert aiko.play("r4 r2", "fire", tn=2).outcome == (False, 0, 1)


def test_fire_stance_does_not_count_negated_strife():
    top = Tabletop()
    check = top.aiko().do("set_stance", stance="fire").declare("fire", tn=3).helped_by(top.botan(), absorb=True)
    check.roll("r4 r4 r4").keep_all().use(ability(effect("negate", symbol="strife")))
    assert check.resolve().outcome == (True, 1, 0)


def test_void_stance_spares_the_roller_and_helpers_the_dice_but_not_an_anxiety():
    top = Tabletop()
    aiko, botan = top.aiko().do("set_stance", stance="void"), top.botan()
    aiko.declare("void").helped_by(botan, absorb=True).apply("Heights").roll("r4 r4 r2").keep_all().resolve()
    assert (aiko.strife, botan.strife) == (3, 0)


def test_a_ring_without_its_stance_has_no_stance_effect():
    aiko = Tabletop().aiko()
    assert aiko.play("r4 r1", "fire", tn=1).outcome == (True, 0, 0)
    assert aiko.play("r4 r1", "void", tn=1).result.strife == 1
