from tests.campaigns.views.history.reading import FAILURE, flags, found, play


def test_a_plain_check_with_drawn_dice_has_no_flag(party, aiko):
    check = party.player.declare(aiko, tn=1)
    party.player.send("roll", check=check)
    assert flags(party.gm, check) == []


def test_a_check_is_abandoned_while_it_stays_open_behind_a_newer_one(party, aiko, botan):
    left = party.player.declare(aiko, tn=1)
    party.friend.declare(botan)
    assert found(party.gm, flag="abandoned") == []
    party.player.declare(aiko)
    assert found(party.friend, flag="abandoned") == [left]
    party.player.finish(left)
    assert found(party.gm, flag="abandoned") == []


def test_a_check_is_abandoned_when_its_session_ends_without_it(party, aiko, botan):
    party.friend.declare(botan)
    party.gm.send("start_session", name="One")
    left = party.player.declare(aiko)
    assert found(party.gm, flag="abandoned") == []
    party.gm.send("end_session")
    assert found(party.gm, flag="abandoned") == [left]


def test_a_repeat_is_the_same_skill_straight_after_a_failure(party, aiko, botan):
    play(party.player, aiko, FAILURE)
    play(party.friend, botan)
    repeat = play(party.player, aiko, ring="fire")
    play(party.player, aiko, FAILURE)
    play(party.player, aiko, FAILURE, skill="melee")
    party.gm.send("start_session", name="Next week")
    play(party.player, aiko, skill="melee")
    assert found(party.friend, flag="repeat") == [repeat]


def test_withdrawals_and_corrections_are_flagged(party, aiko):
    withdrawn, corrected = play(party.player, aiko), play(party.player, aiko)
    party.gm.send("withdraw", check=withdrawn, reason="Wrong skill")
    party.gm.send("set_tn", check=corrected, tn=2, reason="Rain")
    assert found(party.gm, flag="withdrawn") == [withdrawn]
    assert found(party.gm, flag="corrected") == [corrected]


def test_dice_and_effects_entered_by_hand_are_flagged_apart(party, aiko):
    entered, altered = play(party.player, aiko), party.player.declare(aiko)
    party.player.send("roll", check=altered)
    party.player.send("alter_die", check=altered, die=1, face="r5", source="Luck")
    assert (flags(party.gm, entered), flags(party.gm, altered)) == (["entered_dice"], ["entered_effect"])


def test_a_distinctions_reroll_is_not_an_entered_effect(party):
    keen = party.player.create(traits=[{"name": "Keen", "kind": "distinction"}])
    check = party.player.declare(keen)
    party.player.send("apply_trait", check=check, character=keen, trait="Keen")
    party.player.send("roll", check=check)
    party.player.send("reroll", check=check, dice=[1], source="distinction")
    assert flags(party.gm, check) == []


def test_a_gm_is_flagged_for_any_step_of_a_players_check_but_not_for_an_npcs(party, aiko, botan):
    play(party.gm, party.gm.create("Guard", kind="minion"))
    rolled = party.gm.finish(party.player.declare(aiko))
    helped = party.player.declare(aiko)
    party.gm.send("assist", check=helped, character=botan)
    party.gm.send("set_tn", check=party.friend.declare(botan), tn=3, reason="A GM's own job")
    assert found(party.gm, flag="by_proxy") == [helped, rolled]
