"""A long fight, on phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import button, tap_through


@pytest.fixture
def cast(party):
    """In round 1, and nobody has rolled. Six bandits go before Aiko."""
    bandit = party.gm.create("Bandit", kind="minion", air=3)
    party.gm.send("clone_character", character=bandit, count=5)
    aiko = party.player.create()
    party.gm.send("start_conflict", kind="skirmish", shown=True)
    party.gm.send("next_turn")
    return aiko, bandit


def names(scope):
    return scope.locator(".entries b:visible")


def test_a_gms_phone_shows_two_turns_and_the_latest_result(devices, party, cast):
    party.player.finish(party.player.declare(cast[0], tn=1))
    gm = devices.phone(party.gm)
    expect(names(gm)).to_have_text(["Bandit", "Bandit 2"])
    expect(gm.locator(".cards h3")).to_be_in_viewport()
    gm.get_by_label("All 7").check()
    button(gm, "Next turn").tap()
    expect(gm.locator(".entries [aria-current]")).to_contain_text("Bandit 2")
    expect(names(gm)).to_have_count(7)


def test_initiative_is_rolled_late(devices, party, cast, load_dice):
    load_dice(phone := devices.phone(party.player), "r5 r5")
    button(phone, "Roll it now").tap()
    button(phone.get_by_role("dialog"), "Water").tap()
    tap_through(phone, "to succeed", "Most successes", "Resolve")
    expect(phone.locator(".entries li").first).to_contain_text("6 Aiko is next Water")
    expect(button(phone, "Roll it now")).to_have_count(0)


def test_a_gm_reorders_turns_and_adds_a_latecomer(devices, party, cast):
    party.friend.create("Botan", air=1)
    gm = devices.phone(party.gm)
    button(gm, "Turn order").tap()
    panel = gm.get_by_role("dialog")
    button(panel, "Move Aiko earlier").tap()
    expect(names(panel).last).to_have_text("Bandit 6")
    button(panel, "Add Botan").tap()
    button(panel, "Take Bandit 2 out").tap()
    expect(names(panel)).to_have_text(["Bandit", "Bandit 3", "Bandit 4", "Bandit 5", "Aiko", "Bandit 6", "Botan"])


def test_a_fallen_bandit_is_retired_in_one_tap(devices, party, cast):
    gm = devices.phone(party.gm)
    party.gm.send("adjust_character", character=cast[1], fatigue=9, reason="")
    button(gm, "Retire Bandit").tap()
    expect(names(gm)).to_have_text(["Bandit 2", "Bandit 3"])
    expect(gm.locator(".tile")).to_have_count(6)


def test_a_ring_tapped_on_ones_own_turn_becomes_the_stance(devices, party, cast):
    party.player.send("set_stance", character=cast[0], stance="air")
    phone = devices.phone(party.player)
    button(phone.locator("#dock"), "Melee").tap()
    expect(button(phone.get_by_role("dialog"), "Fire")).to_be_disabled()
    button(phone, "Close", exact=True).tap()
    for _ in range(6):
        party.gm.send("next_turn")
    button(phone.locator("#dock"), "Melee").tap()
    expect(phone.get_by_text("and take its stance")).to_be_visible()
    phone.get_by_role("radio", name="2", exact=True).tap()
    button(phone.get_by_role("dialog"), "Fire").tap()
    expect(phone.locator(".tile.own .stance")).to_have_text("Fire")
