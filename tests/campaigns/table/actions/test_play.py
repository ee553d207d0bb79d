"""Promises, pleas and new commitments."""

from campaigns.table.actions.play import recommit
from tests.tabletop import Tabletop, refused


def promised():
    top = Tabletop()
    aiko = top.aiko()
    return aiko, top.botan().do("promise_help", roller=aiko, absorb=True)


def helpers(check):
    return [(helper.name, helper.willing) for helper in check.helpers]


def test_a_promise_joins_the_next_check_only():
    aiko, _ = promised()
    assert (helpers(aiko.declare()), helpers(aiko.declare())) == ([("Botan", True)], [])


def test_a_private_check_leaves_a_promise_standing():
    aiko, _ = promised()
    assert (helpers(aiko.declare(private=True)), helpers(aiko.declare())) == ([], [("Botan", True)])


def test_a_promise_can_be_taken_back_even_after_retiring():
    aiko, botan = promised()
    botan.do("retire_character").do("promise_help", roller=aiko, promised=False)
    assert aiko.top.table.promises == ()


def test_a_retired_helper_does_not_turn_up():
    aiko, botan = promised()
    botan.do("retire_character")
    assert helpers(aiko.declare()) == []


def test_withdrawing_a_check_gives_back_the_promises_that_it_used():
    aiko, botan = promised()
    check = aiko.declare().helped_by(aiko.top.chiyo()).do("absorb", botan.person, character=botan, willing=False)
    check.do("withdraw", reason="Wrong ring")
    assert helpers(aiko.declare()) == [("Botan", False)]


def test_nobody_promises_help_to_themselves():
    aiko = Tabletop().aiko()
    with refused("their own check"):
        aiko.do("promise_help", roller=aiko)


def test_a_plea_stands_until_it_is_declined_or_the_check_is_withdrawn():
    check = Tabletop().aiko().play("r1 r1").do("plead", reason="Wrong skill")
    with refused("asked already"):
        check.do("plead", reason="Please")
    check.gm_does("decline_plea")
    with refused("Nobody has asked"):
        check.gm_does("decline_plea")
    check.top.let_time_pass()
    assert list(check.do("plead", reason="Please").top.table.pleas) == [check.id]
    assert check.withdraw().top.table.pleas == {}


def test_a_restored_campaign_promises_new_seeds_for_its_open_checks():
    aiko = Tabletop().aiko()
    finished, waiting = aiko.play("r1 r1"), aiko.declare()
    before = finished.commitment, waiting.commitment
    aiko.top.chance.seeds.clear()
    aiko.top.act(recommit)
    assert (finished.commitment == before[0], waiting.commitment == before[1]) == (True, False)
    assert waiting.do("roll").status == "rolled"
