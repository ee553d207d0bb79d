from random import Random

import pytest

from campaigns.table.actions.conflicts import initiatives
from campaigns.table.seen import conflict as seen_conflict
from checks.refusals import Forbidden, Stale
from tests.tabletop import Tabletop, refused


def start(top, kind="skirmish", **fields):
    return top.gm.send("start_conflict", kind=kind, **fields)["request"]


def order(top):
    values = initiatives(top.table, top.table.conflicts["main"])
    return [(top.table.characters[id].name, value) for id, value in values.items()]


def turn(top):
    conflict = top.table.conflicts["main"]
    return conflict.round, top.table.characters[conflict.turn].name


def skirmish():
    """Aiko acts first, then Botan, then the bandit."""
    top = Tabletop()
    cast = top.aiko(air=4), top.botan(air=3), top.bandit("minion")
    return top, start(top), *cast


@pytest.mark.parametrize(
    ("kind", "skill"),
    [("intrigue", "sentiment"), ("duel", "meditation"), ("skirmish", "tactics"), ("mass_battle", "command")],
)
def test_initiative_is_a_tn_1_check_of_the_conflicts_skill(kind, skill):
    aiko = Tabletop().aiko()
    request = start(aiko.top, kind)
    with refused(skill.title()):
        aiko.declare(skill="games", request=request)
    assert aiko.declare(skill=skill, request=request).tn == 1


@pytest.mark.parametrize(("faces", "value"), [("r1 r1", 4), ("r5 r1", 5), ("r5 r5", 6)])
def test_a_success_adds_one_and_its_bonus_successes_to_focus(faces, value):
    aiko = Tabletop().aiko()
    aiko.play(faces, skill="tactics", request=start(aiko.top))
    assert order(aiko.top) == [("Aiko", value)]


def test_the_surprised_start_from_vigilance_and_the_lowest_honor_wins_a_tie():
    top = Tabletop()
    aiko = top.aiko()
    top.botan(honor=50), top.chiyo(honor=30)
    start(top, surprised=[aiko])
    assert order(top) == [("Chiyo", 4), ("Botan", 4), ("Aiko", 2)]


def test_no_stance_applies_to_initiative_and_its_ring_becomes_the_stance():
    aiko = Tabletop().aiko().do("set_stance", stance="void")
    check = aiko.play("r4 r4", "fire", skill="tactics", request=start(aiko.top))
    assert (check.outcome, aiko.strife, aiko.stance) == ((True, 1, 0), 2, "fire")


def test_the_order_follows_corrections_and_withdrawals():
    top, request, _, botan, _ = skirmish()
    check = botan.play("r5 r5 r5", skill="tactics", request=request)
    assert order(top)[0] == ("Botan", 8)
    check.gm_does("set_tn", tn=2, reason="Darkness")
    assert order(top)[0] == ("Botan", 7)
    check.withdraw()
    assert order(top)[0] == ("Aiko", 6)


def test_turns_go_round_in_order_and_a_minion_need_not_roll():
    top, *_ = skirmish()
    turns = []
    for who in (top.gm, top.player, top.friend, top.gm):
        who.send("next_turn")
        turns.append(turn(top))
    assert turns == [(1, "Aiko"), (1, "Botan"), (1, "Bandit"), (2, "Aiko")]


def test_a_player_passes_only_their_own_turn():
    top, *_ = skirmish()
    with refused(kind=Forbidden):
        top.player.send("next_turn")
    top.gm.send("next_turn")
    with refused(kind=Forbidden):
        top.friend.send("next_turn")


def test_two_taps_at_once_pass_a_turn_once():
    top, _, aiko, *_ = skirmish()
    top.gm.send("next_turn")
    top.player.send("next_turn", after=aiko)
    with refused(kind=Stale):
        top.gm.send("next_turn", after=aiko)


def test_a_latecomer_joins_the_order_and_is_asked_for_initiative():
    top, request, *_ = skirmish()
    chiyo = top.chiyo().do("set_combatant", top.gm, is_surprised=True)
    chiyo.play("r5 r1", skill="tactics", request=request)
    assert order(top)[-1] == ("Chiyo", 3)


def test_leaving_on_ones_turn_passes_it_and_the_last_cannot_leave():
    top, _, aiko, botan, bandit = skirmish()
    top.gm.send("next_turn")
    aiko.do("set_combatant", top.gm, fighting=False)
    assert turn(top) == (1, "Botan")
    with refused("not in the conflict"):
        aiko.do("set_combatant", top.gm, fighting=False)
    bandit.do("set_combatant", fighting=False)
    with refused("last one"):
        botan.do("set_combatant", top.gm, fighting=False)


def test_whoever_left_before_their_initiative_resolved_takes_no_stance():
    top, request, _, botan, _ = skirmish()
    check = botan.declare("fire", "tactics", request=request).roll("r1 r1").keep(1)
    botan.do("set_combatant", top.gm, fighting=False)
    assert check.resolve().roller.stance is None


def test_a_scene_has_one_conflict_with_someone_active_in_it():
    top = Tabletop()
    with refused("needs someone"):
        start(top)
    with refused("is retired"):
        start(top, characters=[top.botan().do("retire_character")])
    start(top.aiko().top)
    with refused("conflict already"):
        start(top)


@pytest.mark.parametrize("ending", ["end_conflict", "end_scene"])
def test_the_end_of_a_conflict_drops_its_stances_and_its_request(ending):
    top, request, aiko, *_ = skirmish()
    aiko.do("set_stance", stance="air")
    with refused("End the conflict"):
        top.gm.send("close_request", request=request)
    top.gm.send(ending)
    assert (top.table.conflicts, top.table.requests, aiko.stance) == ({}, {}, None)
    with refused("no conflict"):
        top.gm.send("next_turn")


def turns(top, count):
    taken = []
    for _ in range(count):
        top.gm.send("next_turn")
        taken.append(turn(top))
    return taken


def test_a_gm_moves_a_combatant_and_no_value_changes():
    top, _, _, _, bandit = skirmish()
    top.gm.send("move_combatant", character=bandit, place=1)
    assert order(top) == [("Bandit", 4), ("Aiko", 6), ("Botan", 5)]
    assert turns(top, 2) == [(1, "Bandit"), (1, "Aiko")]
    with refused("not in the conflict"):
        top.gm.send("move_combatant", character=top.chiyo(), place=1)


def test_a_newcomer_and_a_late_roll_go_by_their_values_within_a_gms_order():
    top, request, aiko, _, bandit = skirmish()
    top.gm.send("move_combatant", character=aiko, place=2)
    top.gm.send("set_combatant", character=top.chiyo(air=1))
    bandit.play("r5 r5", skill="tactics", request=request).gm_does("set_tn", tn=0, reason="")
    assert order(top) == [("Bandit", 7), ("Botan", 5), ("Aiko", 6), ("Chiyo", 3)]


def test_a_success_never_loses_a_place_to_someone_whom_the_gm_left_alone():
    top, request, aiko, botan, _ = skirmish()
    top.gm.send("move_combatant", character=aiko, place=3)
    botan.play("r5 r1 r1", skill="tactics", request=request)
    assert order(top) == [("Botan", 6), ("Bandit", 4), ("Aiko", 6)]


def test_every_move_lands_on_its_place_even_among_equals_and_shifts_nobody_else():
    top = Tabletop()
    ids = [top.gm.create(f"Bandit {number}", kind="minion").id for number in range(5)]
    start(top, characters=ids)
    dice = Random(5)
    for _ in range(100):
        moved, place = dice.choice(ids), dice.randint(1, 6)
        top.gm.send("move_combatant", character=moved, place=place)
        ids.remove(moved)
        ids.insert(place - 1, moved)
        assert list(initiatives(top.table, top.table.conflicts["main"])) == ids


def test_a_move_ends_when_their_own_value_changes_and_needs_someone_to_pass():
    top, request, aiko, botan, bandit = skirmish()
    top.gm.send("move_combatant", character=botan, place=3)
    botan.play("r5 r5 r5", skill="tactics", request=request)
    assert order(top)[0][0] == "Botan"
    aiko.do("retire_character"), bandit.do("retire_character")
    with refused("nobody else"):
        top.gm.send("move_combatant", character=botan, place=1)


def test_however_the_order_changes_each_has_one_turn_a_round():
    top, request, _, botan, bandit = skirmish()
    assert turns(top, 2) == [(1, "Aiko"), (1, "Botan")]
    botan.play("r5 r5 r5", skill="tactics", request=request)
    assert turns(top, 2) == [(1, "Bandit"), (2, "Botan")]
    top.gm.send("move_combatant", character=bandit, place=1)
    assert turns(top, 3) == [(2, "Bandit"), (2, "Aiko"), (3, "Bandit")]


def test_retiring_leaves_the_conflict_and_the_last_to_go_ends_it():
    top, _, aiko, botan, bandit = skirmish()
    turns(top, 3)
    bandit.do("retire_character")
    assert (order(top), turn(top)) == ([("Aiko", 6), ("Botan", 5)], (2, "Aiko"))
    aiko.do("retire_character"), botan.do("retire_character")
    assert top.table.conflicts == top.table.requests == top.table.closed == {}


def test_a_check_can_take_its_rings_stance():
    aiko = Tabletop().aiko().do("set_stance", stance="void")
    check = aiko.play("r4 r4", "fire", tn=1, take_stance=True)
    assert (aiko.stance, check.outcome) == ("fire", (True, 3, 0))


def test_a_check_takes_a_first_stance_only_in_a_conflict():
    top, _, aiko, *_ = skirmish()
    aiko.play("r1 r1", "fire", take_stance=True)
    assert aiko.stance == "fire"
    top.gm.send("end_conflict")
    aiko.play("r1 r1", "fire", take_stance=True)
    assert aiko.stance is None


@pytest.mark.parametrize("leaving", [{"type": "retire_character"}, {"type": "set_combatant", "fighting": False}])
def test_leaving_a_conflict_drops_the_stance(leaving):
    top, _, aiko, *_ = skirmish()
    top.gm.send(**leaving, character=aiko.do("set_stance", stance="air"))
    assert aiko.stance is None


def test_only_those_who_see_a_sheet_learn_that_it_is_past_endurance():
    top, _, _, _, bandit = skirmish()
    bandit.do("show_character").adjust(fatigue=8)

    def spent(person):
        return [
            each.past_endurance
            for each in seen_conflict.conflict(person.viewer, top.table.conflicts["main"]).combatants
        ]

    assert spent(top.gm) == [False] * 3
    bandit.adjust(fatigue=1)
    assert (spent(top.gm), spent(top.player)) == ([False, False, True], [False] * 3)
