import pytest

from checks.refusals import Malformed
from tests.tabletop import Tabletop, ability, effect, refused


def kept(ring, faces="r3 r3", skill="courtesy", tn=1, **sheet):
    return Tabletop().aiko(**sheet).declare(ring, skill, tn=tn).roll(faces).keep_all()


def test_opportunities_are_spent_on_a_failure_too_and_the_rest_are_unspent():
    check = kept("air").spend(text="I catch her eye")
    with refused("1 is left"):
        check.spend(amount=2, text="And keep it")
    assert (check.resolve().result.unspent, check.outcome) == (1, (False, 0, 1))
    with refused("already resolved"):
        check.spend(text="Too late")


def test_a_spend_says_what_it_is_for():
    with refused("own words", Malformed):
        kept("air").spend()


def test_a_listed_spend_works_once_at_its_price():
    check = kept("air")
    with refused("costs 1"):
        check.spend("read", 2)
    with refused("costs 2"):
        check.spend("discover", 1)
    with refused("not open"):
        check.spend("read").spend("read")


@pytest.mark.parametrize(("ring", "option"), [("air", "calm"), ("water", "breathe"), ("air", "momentum"), ("air", "x")])
def test_a_listed_spend_needs_its_ring_and_skill(ring, option):
    with refused("not open"):
        kept(ring).spend(option)


def test_the_easier_way_is_learnt_only_after_a_failure():
    assert kept("air").spend("learn").spends[0].amount == 1
    with refused("not open"):
        kept("air", "r3 r5").spend("learn")


def test_a_spend_does_not_tell_whether_a_hidden_tn_was_met():
    top = Tabletop()
    check = top.aiko().declare(by=top.gm, tn=1, hidden_tn=True).roll("r3 r5").keep_all()
    assert check.spend("learn").result.unspent == 0


@pytest.mark.parametrize("faces", ["r2 r2", "r2 r3", "r3 r3"])
def test_steady_sheds_no_more_than_the_dice_gave(faces):
    assert kept("air", faces, strife=4).spend("steady", 2).resolve().roller.strife == 4


def test_steady_sheds_one_strife_for_each_opportunity():
    assert kept("air", "r2 r2").spend("steady").resolve().roller.strife == 1


def test_calm_and_breathe_apply_when_the_check_resolves():
    check = kept("water", skill="fitness", strife=3, fatigue=3).spend("calm").spend("breathe")
    assert (check.roller.strife, check.roller.fatigue) == (3, 3)
    assert (check.resolve().roller.strife, check.roller.fatigue) == (1, 2)


@pytest.mark.parametrize(("ring", "option", "strife"), [("earth", "reassure", 1), ("fire", "provoke", 5)])
def test_reassure_and_provoke_fall_on_another_character(ring, option, strife):
    check = kept(ring)
    for nobody_else in (None, check.roller):
        with refused("another character"):
            check.spend(option, target=nobody_else)
    check.spend(option, target=(botan := check.top.botan(strife=3))).resolve()
    assert (botan.strife, check.roller.strife) == (strife, 0)


def test_momentum_waits_for_a_martial_check_and_enters_after_the_keep():
    aiko = kept("air", skill="melee").spend("momentum").resolve().roller
    aiko.top.gm.send("end_scene")
    assert aiko.play("r1 r1", skill="games").faces == "r1 r1"
    check = aiko.declare("earth", "ranged").roll("r1 r1")
    assert (check.faces, check.keep_all().faces, check.result.opportunities) == ("r1 r1", "r1 r1 r3", 1)
    assert aiko.stored == ()


@pytest.mark.parametrize(("ring", "tn"), [("fire", 2), ("air", 3)])
def test_foresee_eases_the_very_next_check_if_it_uses_the_ring(ring, tn):
    aiko = kept("void").spend("foresee", ring="fire").resolve().roller
    assert (aiko.play("r1 r1", ring, tn=3).tn, aiko.play("r1 r1", "fire", tn=3).tn) == (tn, 3)


@pytest.mark.parametrize("ring", [None, "void"])
def test_foresee_names_a_ring_other_than_void(ring):
    with refused("other than Void"):
        kept("void").spend("foresee", ring=ring)


def test_a_question_for_the_gm_never_holds_the_check_up_and_outlasts_it():
    check = kept("air").spend(text="Is he lying?", ask_gm=True).resolve()
    check.top.let_time_pass()
    assert check.id in check.top.table.checks
    assert check.gm_does("answer_spend", spend=1, text="He is").spends[0].answer == "He is"
    assert check.id not in check.top.table.checks


def test_a_declined_spend_gives_back_its_opportunities_and_its_one_use():
    check = kept("air").spend("discover", 2, ask_gm=True).gm_does("answer_spend", spend=1, approved=False)
    assert check.result.unspent == 2
    assert check.spend("discover", 2).result.unspent == 0


@pytest.mark.parametrize("number", [1, 2, 4])
def test_only_a_spend_that_asked_is_answered_and_only_once(number):
    check = kept("air", "r3 r3 r3", air=3).spend(text="Mine").spend(text="May I?", ask_gm=True)
    check.spend(text="And this?", ask_gm=True).gm_does("answer_spend", spend=2)
    with refused("not waiting"):
        check.gm_does("answer_spend", spend=number)


def test_a_spend_that_applies_itself_cannot_wait_for_a_gm():
    with refused("applies by itself"):
        kept("water").spend("calm", ask_gm=True)


def add_option(top, *effects, price=1, any_amount=False, **fields):
    fields = {"cost": {"opportunities": price}, **fields}
    return top.gm.send("add_option", ability=ability(*effects, **fields), any_amount=any_amount)["option"]


def test_a_campaigns_own_spend_grows_with_what_is_spent_until_it_is_removed():
    check = kept("air", fatigue=5)
    option = add_option(check.top, effect("fatigue", -2), any_amount=True)
    assert check.spend(option, 2).resolve().roller.fatigue == 1
    check.top.gm.send("remove_option", option=option)
    with refused("not open"):
        check.roller.declare().roll("r3 r3").keep_all().spend(option)


def test_a_spend_stored_many_times_over_can_still_be_read_from_the_log():
    check = kept("air")
    option = add_option(check.top, *[effect("tn", -1)] * 10, later=True, any_amount=True)
    assert check.spend(option, 2).resolve().roller.play("r1 r1", tn=25).tn == 5


@pytest.mark.parametrize(
    ("effects", "fields", "saying"),
    [
        ([], {"price": 0}, "at least 1"),
        ([], {"name": "Steady"}, "already"),
        ([], {"cost": {"opportunities": 1, "void_points": 1}}, "only opportunities"),
        ([effect("tn", -1)], {}, "Store it for later"),
        ([effect("add_kept", face="r5")], {}, "Store it for later"),
    ],
)
def test_a_campaign_cannot_add_a_spend_that_would_not_work(effects, fields, saying):
    with refused(saying):
        add_option(Tabletop(), *effects, **fields)


def test_a_spend_is_not_offered_after_an_ability_of_its_name():
    check = kept("water").use(ability(effect("strife", -1), name="Calm"))
    assert "calm" not in [option.id for option in check.prompt.options]
