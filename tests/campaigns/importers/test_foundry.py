import pytest

from checks import limits
from checks.sheet import Rings, Sheet, Trait
from tests.campaigns.importers.files import imported, left_out, npc, pc, peculiarity, refusal


def test_a_pc_arrives_with_its_sheet_and_trackers_and_still_derives_its_attributes():
    character = imported(pc(items=[peculiarity("Keen Ear", "distinction")]))
    assert character.sheet == Sheet(
        name="Kakita Ren",
        rings=Rings(air=3, earth=2, fire=1, water=2, void=2),
        skills={"melee": 1, "courtesy": 3},
        traits=(Trait(name="Keen Ear", kind="distinction"),),
        school_rank=2,
        honor=55,
        glory=47,
        status=39,
    )
    assert (character.kind, character.strife, character.fatigue, character.void_points) == ("pc", 5, 1, 2)


def test_a_pc_keeps_only_the_attribute_that_differs_from_its_rings():
    sheet = imported(pc(composure=11, endurance=0)).sheet
    assert (sheet.composure, sheet.endurance, sheet.focus) == (11, None, None)


def test_the_vigilance_of_a_compromised_pc_is_not_frozen_at_one():
    assert imported(pc(strife={"value": 9}, vigilance=1)).sheet.vigilance is None
    assert imported(pc(strife={"value": 8}, vigilance=1)).sheet.vigilance == 1


def test_an_npc_has_ranks_by_group_and_attributes_set_by_hand():
    character = imported(npc("adversary"))
    assert (character.kind, character.sheet.skills, character.sheet.composure) == ("adversary", {"martial": 2}, 8)


@pytest.mark.parametrize(
    ("actor", "void_points"),
    [(pc(void_points={"value": 0}), 0), (pc(void_points={"value": 5}), 2), (npc("minion"), 0)],
)
def test_void_points_stay_within_what_the_character_can_hold(actor, void_points):
    assert imported(actor).void_points == void_points


def test_numbers_may_be_text_and_cleared_boxes_count_as_zero():
    character = imported(pc(skills={"martial": {"melee": "2", "ranged": None, "tactics": ""}}, strife={"value": "3"}))
    assert (character.sheet.skills, character.strife) == ({"melee": 2}, 3)


def test_an_old_export_is_known_by_its_rings():
    items = [peculiarity("Kites", "passion", payload="data")]
    old = {"name": "Kakita Ren", "type": "character", "data": pc()["system"], "items": items}
    assert imported(old) == imported(pc(items=[peculiarity("Kites", "passion")]))


def test_conditions_come_from_the_effects_that_are_switched_on():
    actor = pc(
        effects=[
            {"statuses": ["severely_wounded_water", "compromised"]},
            {"statuses": ["dazed"], "disabled": True},
            {"statuses": ["prone", "prone", "invisible"]},
            {"name": "Blessed", "statuses": []},
        ]
    )
    assert [condition.label for condition in imported(actor).conditions] == ["Severely Wounded (Water)", "Prone"]
    assert "invisible" in left_out(actor)
    assert "Blessed" in left_out(actor)
    assert "compromised" not in left_out(actor)


def test_a_trait_of_no_known_kind_is_left_for_the_player_to_type():
    assert imported(pc(items=[peculiarity("Odd Luck", "")])).untyped_traits == ("Odd Luck",)


def test_what_was_bought_under_a_title_counts():
    title = {"name": "Envoy", "type": "title", "system": {"items": [peculiarity("Kites", "passion")]}}
    assert imported(pc(items=[title])).sheet.traits == (Trait(name="Kites", kind="passion"),)


def test_an_item_is_known_however_its_type_is_spelled_or_else_is_named():
    actor = pc(items=[peculiarity("Kites", "Passion") | {"type": "Peculiarity "}, {"name": "Omen", "type": "portent"}])
    assert imported(actor).sheet.traits == (Trait(name="Kites", kind="passion"),)
    assert "Omen" in left_out(actor)


def test_traits_that_do_not_fit_on_a_sheet_are_named():
    names = ["Twice", "Twice ", *(f"Trait {number}" for number in range(limits.TRAITS))]
    actor = pc(items=[peculiarity(name, "passion") for name in names])
    assert len(imported(actor).sheet.traits) == limits.TRAITS
    assert f"“Twice”, “{names[-1]}”." in left_out(actor)


def test_descriptions_and_notes_are_dropped():
    everything = imported(pc(items=[peculiarity("Kites", "passion")])).model_dump_json()
    assert "Prose" not in everything
    assert "secret" not in everything


@pytest.mark.parametrize(
    ("actor", "cause"),
    [
        (pc() | {"_stats": {"systemId": "dnd5e"}}, "another game, “dnd5e”"),
        (pc() | {"type": "army"}, "of type “army”"),
        (pc() | {"name": " "}, "“name” is empty"),
        (pc(rings={"air": 2}), "“system.rings.earth” is missing"),
        (pc(rings={"air": 11}), "“system.rings.air” must be at most 10"),
        (pc(rings={"air": True}), "true or false is not a number"),
        (pc(strife={"value": "lots"}), "“system.strife.value” must be a whole number"),
        (pc(items=[peculiarity("x" * 81, "passion")]), "“trait_name” is longer than 80"),
    ],
)
def test_a_refusal_names_its_cause(actor, cause):
    assert cause in refusal(actor)
