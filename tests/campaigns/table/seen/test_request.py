"""Contests and conflicts, as each person sees them."""

import pytest

from campaigns.table.seen import conflict as seen_conflict
from campaigns.table.seen import request as seen
from campaigns.table.seen.waiting import waiting
from tests.tabletop import Tabletop


def ask(top, cast, **terms):
    return top.gm.send("request_check", characters=cast, **terms)["request"]


def places(person, request):
    entries = seen.request(person.viewer, person.top.table.requests[request]).entries
    return [(entry.name, entry.place, entry.tied) for entry in entries]


@pytest.mark.parametrize(
    ("tn", "worse", "better"),
    [(1, "r1 r1", "r5 r1"), (1, "r5 r1", "r5 r5"), (3, "r5 r1", "r5 r5"), (None, "r5 r1", "r5 r5")],
    ids=["success over failure", "more bonus", "less shortfall", "more successes"],
)
def test_the_better_check_wins_a_contest(tn, worse, better):
    top = Tabletop()
    request = ask(top, cast := [top.aiko(), top.botan(), top.chiyo()], tn=tn)
    cast[0].play(worse, request=request), cast[1].play(better, request=request)
    assert places(top.screen, request) == [("Botan", 1, False), ("Aiko", 2, False), ("Chiyo", None, False)]


def test_a_tie_goes_to_a_pc_then_an_adversary_and_the_rest_is_shown_as_tied():
    top = Tabletop()
    cast = [top.gm.create("Thug", kind="minion"), top.bandit(), top.aiko(), top.botan()]
    request = ask(top, cast, tn=1)
    for each in cast:
        each.play("r5 r1", request=request)
    assert places(top.gm, request) == [("Aiko", 1, True), ("Botan", 1, True), ("Bandit", 3, False), ("Thug", 4, False)]


def test_while_a_tn_is_hidden_only_gms_see_the_ranking():
    top = Tabletop()
    request = ask(top, cast := [top.aiko(), top.botan()], tn=2, hidden_tn=True)
    cast[0].play("r1 r1", request=request), cast[1].play("r5 r5", request=request)
    assert places(top.player, request) == [("Aiko", None, False), ("Botan", None, False)]
    assert places(top.gm, request)[0] == ("Botan", 1, False)


def test_a_private_request_shows_each_player_only_their_own_part():
    top = Tabletop()
    assert places(top.friend, ask(top, [top.aiko(), top.botan()], private=True)) == [("Botan", None, False)]


def combatants(person):
    conflict = seen_conflict.conflict(person.viewer, person.top.table.conflicts["main"])
    return [(each.entry.name, each.initiative) for each in conflict.combatants]


def test_players_see_neither_a_hidden_npc_nor_a_known_ones_initiative():
    top = Tabletop()
    top.aiko(), top.bandit(air=5, shown=True), top.gm.create("Archer", kind="minion")
    top.gm.send("start_conflict", kind="skirmish")
    assert combatants(top.player) == [("Bandit", None), ("Aiko", 4)]


def test_while_the_tn_is_hidden_players_get_the_combatants_by_name():
    top = Tabletop()
    top.aiko(), top.botan(air=5)
    top.gm.send("start_conflict", kind="duel", hidden_tn=True)
    assert combatants(top.player) == [("Aiko", None), ("Botan", None)]
    assert combatants(top.gm) == [("Botan", 7), ("Aiko", 4)]


def test_a_request_to_a_whole_band_waits_on_its_gm_once():
    top = Tabletop()
    top.gm.send("request_check", prompt="Duck", characters=[top.bandit(), top.bandit(), top.bandit()])
    assert [each.text for each in waiting(top.gm.viewer)] == ["Bandit and 2 more: Duck"]
