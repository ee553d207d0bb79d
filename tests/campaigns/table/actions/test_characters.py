from checks.refusals import NotFound
from tests.tabletop import Figure, Tabletop, ability, refused


def test_a_player_character_is_its_makers_and_an_npc_is_any_gms():
    top = Tabletop()
    assert (top.aiko().controller, top.bandit().controller) == ("player", None)


def test_an_edit_is_on_record_and_leaves_the_trackers_within_their_new_bounds():
    aiko = Tabletop().aiko(void=4, void_points=4, strife=5)
    sheet = aiko.sheet.model_dump()
    aiko.do("edit_character", sheet=sheet | {"name": "Aiko the Elder", "rings": sheet["rings"] | {"void": 1}})
    assert (aiko.name, aiko.strife, aiko.void_points) == ("Aiko the Elder", 5, 1)
    assert aiko.top.events[-2].before.name == "Aiko"


def test_an_adjustment_is_recorded_with_what_really_changed():
    event = Tabletop().aiko(strife=1).adjust(strife=-3).top.events[-1]
    assert (event.reason, event.strife, event.after.strife) == ("The story", -1, 0)


def test_a_wound_heals_in_one_ring_at_a_time():
    aiko = Tabletop().aiko().suffer("lightly_wounded", "air").suffer("lightly_wounded", "fire")
    aiko.do("set_condition", condition="lightly_wounded", ring="air", active=False)
    assert [condition.label for condition in aiko.conditions] == ["Lightly Wounded (Fire)"]


def test_unmasking_is_for_the_compromised_once_in_each_scene():
    aiko = Tabletop().aiko(strife=8)
    with refused("Only a Compromised"):
        aiko.do("unmask")
    assert aiko.adjust(strife=1).do("unmask").strife == 0
    with refused("once a scene"):
        aiko.adjust(strife=9).do("unmask")
    aiko.top.gm.send("end_scene")
    assert aiko.adjust(strife=9).do("unmask").strife == 0


def test_only_a_saved_ability_can_be_forgotten():
    with refused(kind=NotFound):
        Tabletop().aiko().do("forget_ability", name="Flight")


def test_an_npc_is_shown_once():
    with refused("knows this character"):
        Tabletop().bandit().do("show_character").do("show_character")


def clones(original, count=1):
    reply = original.top.gm.send("clone_character", character=original, count=count)
    return [Figure(original.person, id) for id in reply["characters"]]


def test_a_band_shares_a_sheet_and_abilities_but_not_trackers():
    bandit = Tabletop().bandit("minion", air=4, fatigue=3).do("save_ability", ability=ability())
    second, third = clones(bandit, 2)
    second.adjust(fatigue=1)
    assert [(each.name, each.fatigue) for each in (second, third, *clones(third))] == [
        ("Bandit 2", 1),
        ("Bandit 3", 0),
        ("Bandit 4", 0),
    ]
    assert (third.band, third.sheet.rings.air, third.abilities, third.shown) == (bandit.id, 4, bandit.abilities, False)


def test_a_clone_never_gives_away_the_name_of_a_hidden_original():
    [guard] = clones(Tabletop().bandit())
    guard.do("edit_character", sheet=guard.sheet.model_dump() | {"name": "Guard"}).do("show_character")
    assert clones(guard)[0].name == "Guard 2"


def test_a_clone_of_the_longest_name_still_fits():
    assert len(clones(Tabletop().gm.create("x" * 80, kind="minion"))[0].name) <= 80


def test_a_player_character_is_not_cloned():
    with refused("Only an NPC"):
        clones(Tabletop().aiko())


def test_a_character_that_is_handed_over_is_played_by_its_new_seat():
    top = Tabletop()
    bandit = top.bandit().do("hand_character", seat=top.friend)
    assert bandit.declare(by=top.friend).by_proxy is False
    assert bandit.declare(by=top.gm).by_proxy is True


def test_a_character_retires_once_its_checks_are_over_and_then_sits_out():
    top = Tabletop()
    aiko = top.aiko()
    check = aiko.declare()
    with refused("open checks"):
        aiko.do("retire_character")
    check.withdraw().roller.do("retire_character")
    with refused("is retired"):
        aiko.declare()
    with refused("is retired"):
        top.botan().declare().helped_by(aiko)
    assert aiko.do("retire_character", retired=False).declare().status == "declared"
