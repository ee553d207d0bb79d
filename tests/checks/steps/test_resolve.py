from tests.tabletop import Tabletop, refused


def test_trackers_change_only_at_resolution_and_once():
    check = Tabletop().aiko().declare().roll("r4 r2").keep_all()
    assert (check.roller.strife, check.resolve().roller.strife) == (0, 2)
    with refused("already resolved"):
        check.resolve()


def test_willing_helpers_take_strife_in_the_order_that_they_joined_and_only_as_needed():
    top = Tabletop()
    aiko, botan, chiyo = top.aiko(), top.botan(), top.chiyo()
    check = aiko.declare().helped_by(chiyo).helped_by(botan, absorb=True).roll("r4 r5 r5 r5").keep_all()
    check.do("absorb", top.third, character=chiyo, willing=True).resolve()
    assert (aiko.strife, botan.strife, chiyo.strife) == (0, 0, 1)


def test_a_helper_may_change_their_mind_until_resolution():
    top = Tabletop()
    aiko, botan = top.aiko(), top.botan()
    check = aiko.declare().helped_by(botan, absorb=True).roll("r4 r4 r1").keep_all()
    check.do("absorb", top.friend, character=botan, willing=False).resolve()
    assert (aiko.strife, botan.strife) == (2, 0)
    with refused("already resolved"):
        check.do("absorb", top.friend, character=botan, willing=True)


def test_strife_changes_by_dice_then_spends_then_feelings_each_stopping_at_zero():
    check = Tabletop().aiko().declare("water").apply("Heights").roll("r2 r1").keep_all().spend("calm").resolve()
    assert [(change.reason, change.strife) for change in check.changes] == [
        ("Kept dice", 1),
        ("Calm", -1),
        ("Anxiety", 3),
    ]


def test_each_strife_change_is_doubled_for_whoever_is_intoxicated_at_resolution():
    top = Tabletop()
    aiko, botan, chiyo = top.aiko(strife=6), top.botan(), top.chiyo()
    check = aiko.declare("fire").helped_by(botan, absorb=True).apply("Tea").roll("r2 r2 r4").keep_all()
    check.spend("provoke", target=chiyo).spend("steady")
    for drinker in (aiko, botan, chiyo):
        drinker.suffer("intoxicated")
    assert (check.resolve().result.strife, aiko.strife, botan.strife, chiyo.strife) == (2, 6 + 4 - 2 - 6, 2, 4)


def test_a_hidden_tn_pays_a_void_point_even_if_revealed_first():
    top = Tabletop()
    aiko = top.aiko()
    check = aiko.declare(by=top.gm, tn=1, hidden_tn=True).gm_does("reveal").roll("r5 r5").keep_all()
    assert (aiko.void_points, check.resolve().roller.void_points) == (1, 2)


def test_void_points_past_the_ring_are_lost():
    top = Tabletop()
    check = top.aiko().declare(by=top.gm, tn=1, hidden_tn=True).apply("Limp").apply("Heights")
    assert check.roll("r1 r1").keep(1).resolve().roller.void_points == 2


def test_a_check_is_narrated_after_it_resolves_but_not_after_it_is_withdrawn():
    check = Tabletop().aiko().play("r4 r5").do("narrate", text="He bows.")
    check.do("narrate", text="My hands shake.", about="strife")
    assert [told.about for told in check.narration] == ["outcome", "strife"]
    with refused("withdrawn"):
        check.withdraw().do("narrate", text="Never mind.")


def test_fatigue_is_dealt_from_a_resolved_check():
    top = Tabletop()
    check, bandit = top.aiko().declare().roll("r5 r5").keep_all(), top.bandit(shown=True)
    with refused("cannot deal"):
        check.do("deal_fatigue", target=bandit, amount=4)
    check.resolve().do("deal_fatigue", target=bandit, amount=4)
    assert bandit.fatigue == 4
