import pytest

from campaigns.table.seen.prompts import invited
from checks.refusals import NotFound
from tests.tabletop import Tabletop, refused


@pytest.mark.parametrize(("before", "after"), [((9, 9), (4, 5)), ((4, 5), (4, 5)), ((1, 0), (1, 0))])
def test_the_end_of_a_scene_brings_trackers_down_to_half_rounded_up(before, after):
    aiko = Tabletop().aiko(composure=7, endurance=9, strife=before[0], fatigue=before[1], void_points=0)
    aiko.top.gm.send("end_scene")
    assert (aiko.strife, aiko.fatigue, aiko.void_points) == (*after, 0)


def test_the_exhausted_recover_nothing_but_still_drop_their_stance():
    aiko = Tabletop().aiko(strife=9, fatigue=9).suffer("exhausted").do("set_stance", stance="air")
    aiko.top.gm.send("end_scene")
    assert (aiko.strife, aiko.fatigue, aiko.stance) == (9, 9, None)


def test_ending_one_scene_leaves_the_others_alone():
    top = Tabletop()
    aiko, botan, chiyo = top.aiko(strife=8), top.botan(strife=8), top.chiyo(strife=8)
    garden = top.gm.send("open_scene", name="Garden", characters=[aiko])["scene"]
    gate = top.gm.send("open_scene", name="Gate", characters=[botan])["scene"]
    top.gm.send("start_conflict", scene=gate, kind="duel")
    top.gm.send("set_cast", scene=garden, characters=[aiko, chiyo])
    top.gm.send("end_scene", scene=garden)
    assert (aiko.strife, botan.strife, chiyo.strife) == (4, 8, 4)
    assert (list(top.table.scenes), list(top.table.conflicts[gate].bases)) == ([gate], [botan.id])
    with refused(kind=NotFound):
        top.gm.send("end_scene", scene=garden)


def test_the_main_scene_holds_everyone():
    with refused("holds everyone"):
        Tabletop().gm.send("set_cast", characters=[])


def test_a_check_belongs_to_the_session_in_which_it_was_declared():
    top = Tabletop()
    aiko = top.aiko()
    session = top.gm.send("start_session", name="First snow")["session"]
    during = aiko.declare()
    top.gm.send("end_session")
    assert (during.session, aiko.declare().session) == (session, None)
    with refused("No session"):
        top.gm.send("end_session")


def test_starting_a_session_ends_the_one_before():
    top = Tabletop()
    for name in ("First snow", "Thaw"):
        top.gm.send("start_session", name=name)
    first, second = top.table.sessions
    assert (first.last_seq + 1, second.first_seq, top.table.session) == (top.table.seq, top.table.seq, second)


def test_a_check_is_in_the_scene_chosen_or_asked_in_or_fought_in_or_else_the_newest():
    top = Tabletop()
    aiko, botan = top.aiko(), top.botan()
    assert aiko.declare().scene is None
    garden = top.gm.send("open_scene", name="Garden", characters=[aiko, botan])["scene"]
    roof = top.gm.send("open_scene", name="Roof", characters=[aiko])["scene"]
    assert aiko.declare().scene_name == "Roof"
    assert aiko.declare(scene=garden).scene_name == "Garden"
    assert aiko.declare(scene="main").scene is None
    assert aiko.declare(request=top.gm.send("request_check")["request"]).scene_name == "Garden"
    top.gm.send("start_conflict", scene=garden, kind="duel")
    check = aiko.declare()
    top.gm.send("end_scene", scene=garden)
    assert (check.scene, check.scene_name, aiko.declare().scene) == (garden, "Garden", roof)


def test_a_check_invites_help_from_its_own_scene_and_not_the_rollers_others():
    top = Tabletop()
    aiko, botan = top.aiko(), top.botan()
    garden = top.gm.send("open_scene", name="Garden", characters=[aiko, botan])["scene"]
    top.gm.send("open_scene", name="Roof", characters=[aiko])
    checks = aiko.declare(), aiko.declare(scene=garden)
    assert [len(invited(top.friend.viewer, check.state)) for check in checks] == [0, 1]
