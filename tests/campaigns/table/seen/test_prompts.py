"""What each person is offered, and what waits on them."""

from campaigns.table.seen.prompts import Grant, for_helpers
from campaigns.table.seen.waiting import waiting
from tests.tabletop import Tabletop, ability, effect


def kinds_waiting(person):
    return [each.kind for each in waiting(person.viewer)]


def test_the_roller_is_led_through_each_step():
    check = Tabletop().aiko(skills={"courtesy": 1}).declare(tn=1).apply("Limp")
    assert (check.prompt.step, check.prompt.draws, check.prompt.may_seize) == ("roll", list("rrs"), True)
    assert check.roll("r5 r3 s1").prompt.grants == [Grant("adversity", "reroll", [1], 1, 1)]
    assert check.reroll("adversity", [1], "r6").prompt.step == "keep"
    assert (check.keep(1, 2).prompt.step, check.prompt.draws) == ("explode", ["r"])
    assert (check.explode("r1").prompt.least, check.prompt.keepable) == (0, [4])
    assert [option.id for option in check.keep().prompt.options] == ["read", "slip", "steady"]
    assert check.resolve().prompt is None


def test_a_compromised_roller_is_offered_only_dice_without_strife():
    assert Tabletop().aiko(strife=9).declare().roll("r4 r3").prompt.keepable == [2]


def test_a_saved_ability_is_offered_at_its_own_step():
    aiko = Tabletop().aiko()
    for each in (effect("tn", -1), effect("reroll"), effect("add_kept", face="r3")):
        aiko.do("save_ability", ability=ability(each, name=each["kind"]))
    check, offered = aiko.declare(), []
    for step in (lambda: check.roll("r1 r1"), check.keep_all, check.resolve):
        offered.append([each.name for each in check.prompt.abilities])
        step()
    assert offered == [["tn"], ["reroll"], ["add_kept"]]


def test_a_roll_that_must_wait_says_so():
    aiko = Tabletop().aiko()
    aiko.declare().roll("r1 r1")
    assert aiko.declare().prompt.left_lying


def test_a_declared_check_invites_the_others_until_it_is_rolled():
    top = Tabletop()
    botan, check = top.botan(), top.aiko().declare()
    top.chiyo()
    assert (kinds_waiting(top.player), kinds_waiting(top.friend), kinds_waiting(top.gm)) == (["check"], ["assist"], [])
    check.helped_by(botan).roll("r1 r1 r1")
    [helping] = for_helpers(top.friend.viewer, check.state)
    assert [trait.name for trait in helping.lendable] == ["Sharp eyes", "Famous", "Tea"]
    assert kinds_waiting(top.third) == []


def test_nobody_is_invited_to_a_private_check_an_npcs_or_one_in_another_scene():
    top = Tabletop()
    aiko = top.aiko()
    top.botan(), aiko.declare(private=True), top.bandit().declare()
    assert kinds_waiting(top.friend) == []
    top.gm.send("open_scene", name="Garden", characters=[aiko])
    aiko.declare()
    assert kinds_waiting(top.friend) == []


def test_offers_questions_and_pleas_wait_on_a_gm():
    top = Tabletop()
    check = top.aiko().declare().helped_by(botan := top.botan()).apply("Tea", botan)
    assert kinds_waiting(top.gm) == ["trait"]
    check.roll("r3 r1 r1").keep(1).spend(text="May I?", ask_gm=True).resolve().do("plead", reason="Oops")
    assert (kinds_waiting(top.gm), kinds_waiting(top.player)) == (["spend", "plea"], [])
    check.withdraw()
    assert kinds_waiting(top.gm) == []


def test_initiative_waits_on_all_but_minions_and_then_a_turn_does():
    top = Tabletop()
    top.aiko(air=3), top.bandit("minion")
    top.gm.send("start_conflict", kind="skirmish")
    assert (kinds_waiting(top.player), kinds_waiting(top.gm)) == (["request"], [])
    top.gm.send("next_turn")
    assert (kinds_waiting(top.player), kinds_waiting(top.screen)) == (["turn"], [])
