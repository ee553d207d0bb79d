"""Declaring, assisting and rolling."""

import pytest

from checks.draw import commitment_to, draw
from tests.tabletop import Tabletop, refused


def test_the_pool_is_the_ring_in_ring_dice_and_the_ranks_in_skill_dice():
    check = Tabletop().aiko(water=3, skills={"games": 2}).declare("water", "games").do("roll")
    assert ([die.face[0] for die in check.dice], check.keep_limit) == (list("rrrss"), 3)


def test_a_tn_must_be_chosen_to_be_hidden():
    top = Tabletop()
    with refused("Choose a TN"):
        top.aiko().declare(by=top.gm, hidden_tn=True)


def test_a_stance_binds_the_ring_when_declaring_and_again_when_rolling():
    aiko = Tabletop().aiko()
    check = aiko.declare("air")
    aiko.do("set_stance", stance="earth")
    with refused("Earth stance"):
        aiko.declare("air")
    with refused("Earth stance"):
        check.roll("r1 r1")


def test_the_sheet_is_read_at_the_roll_and_stays_with_the_check():
    aiko = Tabletop().aiko()
    check = aiko.declare("fire", tn=1)
    aiko.suffer("lightly_wounded", "fire").do("set_stance", stance="fire")
    check.roll("r4 r4")
    weaker = aiko.sheet.model_dump() | {"rings": aiko.sheet.rings.model_dump() | {"fire": 1}}
    aiko.do("edit_character", sheet=weaker).suffer("severely_wounded", "fire").do("set_stance", stance="void")
    assert check.keep(1, 2).resolve().outcome == (True, 2, 0)
    assert (check.tn, aiko.strife) == (2, 2)


def test_a_skilled_helper_adds_a_skill_die_and_another_a_ring_die():
    top = Tabletop()
    check = top.aiko().declare().helped_by(top.botan(skills={"social": 1})).helped_by(top.chiyo())
    assert check.roll("r1 r1 r1 s1").keep_limit == 4


def test_nobody_assists_their_own_check_or_one_check_twice():
    top = Tabletop()
    aiko, botan = top.aiko(), top.botan()
    check = aiko.declare().helped_by(botan)
    for again in (aiko, botan):
        with refused("already part"):
            check.helped_by(again)


@pytest.mark.parametrize("who", ["friend", "player", "gm"])
def test_the_helper_the_roller_or_a_gm_can_end_the_help(who):
    top = Tabletop()
    check = top.aiko().declare().helped_by(botan := top.botan())
    assert check.do("stop_assisting", getattr(top, who), character=botan).roll("r1 r1").keep_limit == 2


def test_helpers_neither_join_nor_leave_after_the_roll():
    top = Tabletop()
    check = top.aiko().declare().helped_by(botan := top.botan()).roll("r1 r1 r1")
    with refused("cannot assist"):
        check.helped_by(top.chiyo())
    with refused("cannot stop assisting"):
        check.do("stop_assisting", character=botan)


def test_seizing_the_moment_pays_at_once_for_a_die_and_one_more_to_keep():
    aiko = Tabletop().aiko()
    assert (aiko.declare().roll("r1 r1 r1", seize=True).keep_limit, aiko.void_points) == (3, 0)


def test_the_moment_cannot_be_seized_without_a_void_point():
    with refused("costs 1 Void"):
        Tabletop().aiko(void_points=0).declare().do("roll", seize=True)


def test_a_refused_roll_costs_nothing():
    aiko = Tabletop().aiko()
    check = aiko.declare()
    with refused("ring, ring, ring"):
        check.roll("r1 r1 s1", seize=True)
    assert (aiko.void_points, check.status) == (1, "declared")


def test_a_check_is_rolled_once():
    with refused("cannot roll"):
        Tabletop().aiko().declare().roll("r1 r1").roll("r5 r5")


def test_a_second_check_waits_until_the_first_is_resolved():
    aiko = Tabletop().aiko()
    first, second = aiko.declare().roll("r1 r1").keep(1), aiko.declare()
    with refused("dice on the table"):
        second.roll("r5 r5")
    first.resolve()
    assert second.roll("r5 r5").status == "rolled"


def test_entered_faces_need_the_campaigns_leave():
    with refused("entered by hand"):
        Tabletop(entered_dice=False).aiko().declare().roll("r5 r5")


def test_entered_faces_are_marked_and_leave_the_commitment_standing():
    check = Tabletop().aiko().declare()
    promised = check.commitment
    assert (check.roll("r5 r5").by_hand, check.commitment, check.state.rolled.seed) == (True, promised, None)


def test_a_draw_shows_the_promised_seed_and_promises_another():
    check = Tabletop().aiko().declare()
    promised, rolled = check.commitment, check.do("roll", nonce="c0ffee").state.rolled
    assert commitment_to(rolled.seed) == promised != check.commitment
    assert (check.faces.split(), rolled.nonce_by_server) == (draw(rolled.seed, "c0ffee", "rr"), False)
    rerolled = check.do("reroll", dice=[1], source="Luck").top.events[-1]
    assert (commitment_to(rerolled.seed), rerolled.nonce_by_server) == (rolled.commitment, True)
