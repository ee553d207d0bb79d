"""Seats, links and a campaign's settings."""

from campaigns.table.actions import seats
from campaigns.table.seen.waiting import waiting
from campaigns.table.viewer import Identity, Viewer
from checks.refusals import Forbidden, NotFound, Unauthenticated
from tests.tabletop import Tabletop, refused


def link_to(top, id):
    seat = top.table.seats[id]
    return lambda turn: seats.claim(turn, id, seat.generation, seat.claims)


def test_a_setting_that_is_not_named_stays_as_it_is():
    top = Tabletop()
    top.gm.send("set_campaign", name="Spring Court")
    assert (top.table.name, top.table.entered_dice) == ("Spring Court", True)
    top.gm.send("set_campaign", entered_dice=False)
    assert (top.table.name, top.table.entered_dice) == ("Spring Court", False)


def test_a_listed_spend_cannot_be_removed():
    with refused(kind=NotFound):
        Tabletop().gm.send("remove_option", option="calm")


def test_a_replaced_invite_lets_nobody_in():
    top = Tabletop()
    top.gm.send("replace_invite")
    with refused("no longer works", NotFound):
        top.act(lambda turn: seats.join(turn, "late", "Late", 0))
    assert top.join("welcome").viewer.seat.role == "player"


def test_the_shared_screen_works_only_by_its_newest_link():
    top = Tabletop()
    holds = []
    for shared in (True, False, True):
        top.gm.send("share_screen", shared=shared)
        holds.append([generation for generation in range(4) if Identity(None, generation).holds_at(top.table)])
    assert holds == [[1], [], [3]]


def test_a_player_renames_only_their_own_seat():
    top = Tabletop()
    top.player.send("rename_seat", seat=top.player, name="Kit")
    assert top.table.seats["player"].name == "Kit"
    with refused(kind=Forbidden):
        top.player.send("rename_seat", seat=top.friend, name="Kat")


def test_a_co_gm_cannot_touch_the_owner_and_the_owner_cannot_step_down():
    top = Tabletop()
    top.gm.send("set_role", seat=top.friend, role="gm")
    for type, fields in (("set_role", {"role": "player"}), ("remove_seat", {}), ("reissue_seat", {})):
        with refused("owner", Forbidden):
            top.friend.send(type, seat=top.gm, **fields)
        with refused():
            top.gm.send(type, seat=top.gm, **fields)


def test_a_demoted_gm_loses_sight_of_the_npcs_that_they_made():
    top = Tabletop()
    top.gm.send("set_role", seat=top.friend, role="gm")
    spy = top.friend.create("Spy", kind="adversary")
    top.gm.send("set_role", seat=top.friend, role="player")
    with refused(kind=NotFound):
        spy.declare()


def test_a_removed_seat_is_gone_and_no_link_brings_it_back():
    top = Tabletop()
    top.gm.send("remove_seat", seat=top.player)
    with refused(kind=Unauthenticated):
        Viewer.of(top.table, Identity("player", 0))
    with refused(kind=NotFound):
        top.gm.send("set_role", seat=top.player, role="gm")
    with refused(kind=NotFound):
        top.act(link_to(top, "player"))


def test_a_removed_players_characters_pass_to_the_gms():
    top = Tabletop()
    check = top.aiko().declare()
    top.gm.send("remove_seat", seat=top.player)
    assert [each.about for each in waiting(top.gm.viewer)] == [check.id]


def test_a_seats_link_works_once():
    top = Tabletop()
    top.act(link := link_to(top, "player"))
    with refused("already used", NotFound):
        top.act(link)


def test_a_link_made_before_a_promotion_does_not_open_a_gms_seat():
    top = Tabletop()
    link = link_to(top, "player")
    top.gm.send("set_role", seat=top.player, role="gm")
    with refused(kind=NotFound):
        top.act(link)


def test_a_reissued_seat_shuts_out_its_devices_and_is_vacant_until_claimed():
    top = Tabletop()
    top.gm.send("reissue_seat", seat=top.player)
    assert (Identity("player", 0).holds_at(top.table), top.table.seats["player"].vacant) == (False, True)
    top.act(link_to(top, "player"))
    assert not Viewer.of(top.table, Identity("player", 1)).seat.vacant


def test_the_host_can_recover_the_owners_seat():
    top = Tabletop()
    top.act(seats.recover_owner)
    assert [seat.id for seat in top.table.seated if seat.vacant] == ["gm"]


def test_a_campaign_from_elsewhere_opens_to_no_old_token_or_link():
    top = Tabletop()
    top.gm.send("share_screen")
    top.act(lambda turn: seats.revoke_everything(turn, step=1))
    old = [Identity(None, 1), *(Identity(id, 0) for id in top.table.seats)]
    assert (any(identity.holds_at(top.table) for identity in old), top.table.invite_generation) == (False, 1)
