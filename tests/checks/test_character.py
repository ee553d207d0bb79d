import pytest

from checks.refusals import Malformed
from tests.tabletop import Tabletop, refused


def test_attributes_follow_from_the_rings_and_vigilance_rounds_up():
    aiko = Tabletop().aiko(air=4, earth=3, fire=2, water=1)
    assert (aiko.composure, aiko.endurance, aiko.focus, aiko.vigilance) == (8, 10, 6, 3)


def test_attributes_can_be_set_by_hand_even_to_zero():
    bandit = Tabletop().bandit(composure=0, endurance=20, focus=1, vigilance=7)
    assert (bandit.composure, bandit.endurance, bandit.focus, bandit.vigilance) == (0, 20, 1, 7)


def test_strife_equal_to_composure_is_safe_and_more_lowers_vigilance():
    aiko = Tabletop().aiko(strife=8, vigilance=4)
    assert (aiko.compromised, aiko.vigilance) == (False, 4)
    aiko.adjust(strife=1)
    assert (aiko.compromised, aiko.vigilance) == (True, 1)


@pytest.mark.parametrize(("void", "points"), [(1, 1), (2, 1), (3, 2), (10, 5)])
def test_a_new_character_has_half_their_void_ring_in_points(void, points):
    assert Tabletop().aiko(void=void).void_points == points


def test_trackers_stop_at_their_bounds():
    aiko = Tabletop().aiko(strife=1, fatigue=1, void_points=9)
    assert aiko.void_points == 2
    aiko.adjust(strife=-5, fatigue=500, void_points=1)
    assert (aiko.strife, aiko.fatigue, aiko.void_points) == (0, 501, 2)
    assert aiko.adjust(void_points=-9).void_points == 0


def test_a_minion_never_has_void_points():
    assert Tabletop().bandit("minion", void_points=2).adjust(void_points=1).void_points == 0


def test_a_groups_ranks_count_for_its_skills_that_have_none():
    sheet = Tabletop().bandit(skills={"martial": 3, "melee": 1, "ranged": 0}).sheet
    assert [sheet.ranks(skill) for skill in ("melee", "ranged", "tactics", "games")] == [1, 3, 3, 0]


@pytest.mark.parametrize(
    "sheet",
    [
        {"air": 0},
        {"air": 11},
        {"skills": {"melee": 11}},
        {"skills": {"juggling": 1}},
        {"strife": -1},
        {"traits": [{"name": "Tea", "kind": "passion"}] * 2},
        {"conditions": [{"condition": "lightly_wounded"}]},
        {"conditions": [{"condition": "dazed", "ring": "air"}]},
    ],
)
def test_an_impossible_sheet_is_malformed(sheet):
    with refused(kind=Malformed):
        Tabletop().aiko(**sheet)
