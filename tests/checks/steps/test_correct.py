from checks.refusals import Forbidden
from tests.tabletop import Tabletop, ability, effect, refused


def correct(check, tn, **fields):
    return check.gm_does("set_tn", tn=tn, reason="I misjudged", **fields)


def test_a_corrected_tn_keeps_its_modifiers_and_the_past():
    check = Tabletop().aiko().suffer("lightly_wounded", "air").play("r5 r5", tn=1)
    before = check.version
    assert (correct(check, 3).tn, check.outcome, check.corrected) == (4, (False, 0, 2), True)
    assert check.top.gm.sees(check, at=before).result.success


def test_a_correction_can_give_a_tn_or_take_it_away():
    check = Tabletop().aiko().do("set_stance", stance="fire").play("r4 r5", "fire")
    assert correct(check, 1).outcome == (True, 2, 0)
    assert correct(check, None).outcome == (None, None, None)


def failed_under_adversity(**sheet):
    return Tabletop().aiko(**sheet).declare(tn=1).apply("Limp").roll("r1 r1").keep(1).resolve()


def test_an_adversitys_point_follows_the_corrected_outcome():
    check = failed_under_adversity(void=5, void_points=0)
    assert [correct(check, tn).roller.void_points for tn in (2, 0, 0, 3)] == [1, 0, 0, 1]


def test_a_correction_takes_back_no_point_that_was_never_gained():
    assert correct(failed_under_adversity(void_points=2), 0).roller.void_points == 2


def test_correcting_there_and_back_does_not_pay_a_spent_point_twice():
    check = failed_under_adversity(void_points=0)
    check.roller.adjust(void_points=-1)
    assert correct(correct(check, 0), 1).roller.void_points == 0


def test_a_tn_hidden_before_resolution_pays_and_one_hidden_afterwards_does_not():
    aiko = Tabletop().aiko(void_points=0)
    correct(aiko.play("r5 r5", tn=1), 2, hidden_tn=True)
    assert aiko.void_points == 0
    correct(aiko.declare().roll("r5 r5"), 2, hidden_tn=True).keep_all().resolve()
    assert aiko.void_points == 1


def test_a_hidden_tn_cannot_be_no_tn():
    check = correct(Tabletop().aiko().declare(), 2, hidden_tn=True)
    with refused("Choose a TN"):
        correct(check, None)


def test_unhiding_the_tn_leaves_a_check_private_and_revealing_opens_both():
    check = correct(Tabletop().aiko().declare(private=True), 2, hidden_tn=True)
    assert (correct(check, 2, hidden_tn=False).tn_hidden, check.private) == (False, True)
    correct(check, 2, hidden_tn=True).gm_does("reveal")
    with refused("Nothing about this check"):
        check.gm_does("reveal")


def test_a_player_withdraws_only_what_they_declared_and_have_not_rolled():
    top = Tabletop()
    aiko = top.aiko()
    assert aiko.declare().do("withdraw", reason="Wrong ring").status == "withdrawn"
    for check in (aiko.declare(by=top.gm), aiko.declare().roll("r1 r1")):
        with refused("Ask a GM", Forbidden):
            check.do("withdraw", reason="No thanks")


def test_a_withdrawn_check_keeps_its_dice_frees_the_roller_and_is_closed():
    check = Tabletop().aiko().declare().roll("r1 r2").withdraw()
    assert (check.faces, check.roller.play("r5 r5").status) == ("r1 r2", "resolved")
    for step in (check.withdraw, check.keep_all, lambda: correct(check, 1)):
        with refused("was withdrawn"):
            step()


def test_withdrawing_reverses_what_happened_to_everyone_costs_included():
    top = Tabletop()
    aiko, botan, chiyo = top.aiko(), top.botan(), top.chiyo()
    check = aiko.declare("fire").helped_by(botan, absorb=True).roll("r2 r4 r4 r1", seize=True).keep_all()
    check.spend("provoke", target=chiyo).resolve().do("deal_fatigue", target=chiyo, amount=5).withdraw()
    assert (aiko.strife, aiko.void_points, botan.strife, chiyo.strife, chiyo.fatigue) == (0, 1, 0, 0, 0)


def test_withdrawing_gives_back_only_the_strife_that_was_really_shed():
    aiko = Tabletop().aiko(strife=1)
    aiko.declare().apply("Tea").roll("r1 r1").keep(1).resolve().withdraw()
    assert aiko.strife == 1


def test_withdrawing_stays_within_bounds():
    aiko = Tabletop().aiko()
    check = aiko.declare().roll("r4 r4 r4", seize=True).keep_all().resolve()
    aiko.adjust(strife=-2, void_points=2)
    check.withdraw()
    assert (aiko.strife, aiko.void_points) == (0, 2)


def test_withdrawing_takes_back_a_point_that_a_correction_paid():
    check = correct(correct(failed_under_adversity(), 0), 1)
    assert check.withdraw().roller.void_points == 1


def test_withdrawing_gives_back_the_scenes_anxiety_point():
    aiko = Tabletop().aiko(void_points=0)
    aiko.declare().apply("Heights").roll("r1 r1").keep(1).resolve().withdraw()
    aiko.declare().apply("Heights").roll("r1 r1").keep(1).resolve()
    assert (aiko.strife, aiko.void_points) == (3, 1)


def storing():
    return Tabletop().aiko().declare().roll("r1 r1").keep(1).use(ability(effect("tn", -1), later=True)).resolve()


def test_withdrawing_cancels_what_the_check_stored():
    assert storing().withdraw().roller.stored == ()


def test_withdrawing_gives_back_what_the_check_used_up():
    aiko = storing().roller
    aiko.play("r1 r1", tn=3).withdraw()
    assert aiko.play("r1 r1", tn=3).tn == 2


def test_withdrawing_rewrites_no_later_check_and_what_it_stored_never_returns():
    first = storing()
    second = first.roller.play("r5 r5", tn=3)
    first.withdraw()
    assert second.outcome == (True, 0, 0)
    assert second.withdraw().roller.stored == ()


def test_a_check_that_is_no_longer_in_play_is_corrected_and_withdrawn_from_its_stream():
    check = Tabletop().aiko().play("r4 r4", tn=1)
    check.top.let_time_pass()
    assert check.id not in check.top.table.checks
    assert correct(check, 3).outcome == (False, 0, 1)
    assert (check.withdraw().status, check.roller.strife) == ("withdrawn", 0)


def test_each_public_link_is_a_new_generation():
    check = Tabletop().aiko().declare().do("share")
    with refused("already"):
        check.do("share")
    assert check.do("share", public=False).do("share").state.shared.generation == 3


def test_a_private_check_has_no_public_link():
    with refused("Reveal it first"):
        Tabletop().aiko().declare(private=True).do("share")
