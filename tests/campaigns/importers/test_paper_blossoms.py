from checks.sheet import Rings, Sheet, Trait
from tests.campaigns.importers.files import EXPORT, advance, imported, left_out, refusal, save


def test_an_export_gives_a_sheet_and_no_trackers():
    character = imported(EXPORT)
    assert character.sheet == Sheet(
        name="Kitsu Shōta",
        rings=Rings(air=1, earth=2, fire=2, water=3, void=2),
        skills={"ranged": 2, "medicine": 1},
        traits=(Trait(name="Steady Hands", kind="distinction"), Trait(name="Dread of Bells", kind="anxiety")),
        honor=48,
        glory=40,
        status=35,
    )
    assert (character.kind, character.strife, character.fatigue, character.void_points) == ("pc", 0, 0, None)


def test_techniques_and_the_school_rank_are_said_to_be_left_out():
    assert "Falling Leaf" in left_out(EXPORT)
    assert "School rank" in left_out(EXPORT)


def test_a_skill_in_another_language_is_named():
    export = EXPORT.replace("Medicine", "Médecine")
    assert imported(export).sheet.skills == {"ranged": 2}
    assert "Médecine" in left_out(export)


def test_a_large_portrait_is_passed_over():
    portrait = f'<Portrait base64image="{"A" * 3_000_000}"/>'
    assert imported(EXPORT.replace("<PersonalTraits/>", portrait)) == imported(EXPORT)


def test_an_export_without_a_ring_is_refused():
    assert "“Rings.Void” is missing" in refusal(EXPORT.replace('<Void value="2"/>', ""))


def test_a_save_adds_its_advances_to_the_base():
    sheet = imported(save()).sheet
    assert sheet.rings == Rings(air=2, earth=2, fire=2, water=3, void=1)
    assert sheet.skills == {"survival": 3, "unarmed": 1, "commerce": 1}


def test_a_save_has_trackers_and_conditions():
    character = imported(save())
    assert (character.strife, character.fatigue, character.void_points) == (4, 2, None)
    assert [condition.label for condition in character.conditions] == ["Lightly Wounded (Fire)", "Dazed"]


def test_the_traits_of_a_save_wait_for_their_kind():
    character = imported(save())
    assert (character.sheet.traits, character.untyped_traits) == ((), ("Light Sleeper",))
    assert "Light Sleeper" in left_out(save())


def test_advances_that_cannot_be_placed_are_named():
    assert "“Feu”, “Magistrate”" in left_out(
        save(advance_stack=[advance("Ring", "Feu"), advance("Title", "Magistrate")])
    )


def test_advances_past_the_highest_rank_are_refused():
    assert "“skills.labor” must be at most 10" in refusal(save(advance_stack=[advance("Skill", "Labor")] * 11))


def test_the_family_is_named_once_if_at_all():
    assert imported(save(name="Shinjo Nao")).sheet.name == "Shinjo Nao"
    assert imported(save(family="")).sheet.name == "Nao"
