"""At a busy table, what a person needs next is in view."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import button


def crowd(party, count=10):
    return [party.friend.create(f"Guest {number}") for number in range(count)]


def test_a_contest_is_in_view_for_everyone_however_many_are_rolling(devices, party):
    guests, _ = crowd(party), party.player.create()
    request = party.gm.send("request_check", skills=["courtesy"], tn=2)["request"]
    for guest in guests[:6]:
        party.friend.declare(guest, request=request)
    phone, gm = devices.phone(party.player), devices.desktop(party.gm)

    expect(phone.locator(".asked .rings")).to_be_in_viewport(ratio=1)
    expect(phone.locator(".entries b:visible")).to_have_text([*(f"Guest {number}" for number in range(5)), "Aiko"])
    expect(button(gm, "Close the request")).to_be_in_viewport()
    expect(gm.locator(".card.open").first).to_be_in_viewport()
    gm.get_by_text("0 of 11 have finished").click()
    expect(button(gm, "Roll for Guest 9")).to_be_visible()


def test_a_request_for_any_skill_offers_its_player_a_roll(devices, party):
    crowd(party), party.player.create()
    party.gm.send("request_check", tn=2, prompt="Cross the river")
    phone = devices.phone(party.player)
    button(phone, "Roll for Aiko").tap()
    expect(phone.locator("dialog[open]")).to_contain_text("Cross the river")


def test_a_long_name_does_not_widen_its_tile(devices, party):
    party.player.create("Aiko"), party.player.create("Kakita Yoshinobu no Mikoto, Third Sword of the Winter Court")
    short, long = devices.phone(party.player).locator(".tile").all()
    assert short.bounding_box()["width"] == long.bounding_box()["width"]


def test_a_signpost_shows_only_for_what_is_not_the_first_card(devices, party):
    party.player.create()
    bandit = party.gm.create("Bandit", kind="minion")
    party.friend.declare(party.friend.create("Botan"), tn=2)
    phone = devices.phone(party.player)
    expect(phone.locator("#waiting")).to_be_hidden()
    party.gm.declare(bandit, tn=2)
    expect(phone.get_by_role("link", name="You can assist")).to_be_visible()


def test_a_pleas_signpost_leads_to_the_ruling(devices, party):
    check = party.player.declare(party.player.create(), tn=2)
    party.player.finish(check)
    party.player.send("plead", check=check, reason="Wrong ring")
    gm = devices.desktop(party.gm)
    button(gm.locator("#waiting"), "asks to withdraw").click()
    button(gm.get_by_role("dialog"), "Withdraw it").click()
    expect(gm.locator(".verdict")).to_have_text("Withdrawn Wrong ring")


def test_many_traits_leave_the_roll_in_view(devices, party):
    traits = [{"name": f"Famous for deed {number}", "kind": "distinction"} for number in range(12)]
    party.player.declare(party.player.create(traits=traits), tn=2)
    phone = devices.phone(party.player)
    expect(phone.locator(".card.mine [data-primary]")).to_be_in_viewport()
    phone.get_by_text("Apply a trait").tap()
    button(phone, "Famous for deed 11").tap()
    expect(phone.locator(".notes")).to_contain_text("Famous for deed 11")


def test_a_gm_applies_a_trait_from_its_row(devices, party):
    party.player.declare(party.player.create(traits=[{"name": "Blunt", "kind": "adversity"}]), tn=2)
    gm = devices.phone(party.gm)
    button(gm, "More").tap()
    gm.get_by_text("Apply or invert a trait").tap()
    button(gm, "Apply Blunt").tap()
    expect(gm.locator(".notes")).to_have_text("Blunt adversity")


def test_six_dice_share_a_row_on_a_phone(devices, party):
    check = party.player.declare(party.player.create(air=3, skills={"courtesy": 3}), tn=2)
    party.player.send("roll", check=check)
    dice = devices.phone(party.player).locator(".tray .die").all()
    assert [die.bounding_box()["y"] for die in dice] == [dice[0].bounding_box()["y"]] * 6


def test_one_tap_asks_a_scenes_cast(devices, party):
    party.gm.send("open_scene", name="The garden", characters=crowd(party, 3)[1:])
    gm = devices.desktop(party.gm)
    button(gm, "Ask for a check").click()
    gm.get_by_role("checkbox", name="Culture").check()
    button(gm, "Everyone in The garden").click()
    expect(gm.get_by_role("checkbox", name="Guest 1")).to_be_in_viewport()
    button(gm, "Ask", exact=True).click()
    expect(gm.locator(".entries b")).to_have_text(["Guest 1", "Guest 2"])


def test_a_player_who_missed_initiative_is_shown_their_turn_and_asked_for_a_stance(devices, party):
    aiko = party.player.create()
    for _ in range(5):
        party.player.finish(party.player.declare(aiko, tn=2))
    party.gm.send("start_conflict", kind="skirmish")
    phone, gm = devices.phone(party.player), devices.desktop(party.gm)
    phone.locator(".card").last.scroll_into_view_if_needed()
    with gm.expect_event("dialog") as warning:
        button(gm, "Begin round 1").click()
    assert warning.value.message == "Begin without the initiative of Aiko?"

    expect(phone.locator(".entries [aria-current]")).to_be_in_viewport()
    button(phone, "Take a stance").tap()
    button(phone.get_by_role("dialog"), "Water").tap()
    expect(button(phone, "Take a stance")).to_have_count(0)
    button(phone, "Close", exact=True).tap()
    button(phone.locator("#dock"), "Melee").tap()
    expect(phone.get_by_role("combobox", name="Target")).to_be_visible()


def test_the_table_sees_an_unmasking_until_the_scene_ends(devices, party):
    party.player.create(strife=12)
    button(own := devices.phone(party.player), "Tap to unmask").tap()
    own.get_by_label("How does the mask slip?").fill("She laughs <aloud>")
    button(own, "Unmask", exact=True).tap()
    phone = devices.phone(party.friend)
    expect(phone.locator(".states")).to_have_text("Unmasked")
    expect(phone.get_by_role("article", name="Aiko unmasks")).to_contain_text("She laughs <aloud>")
    party.gm.send("end_scene")
    expect(phone.locator(".states")).to_have_text("")
    expect(phone.locator(".card")).to_have_count(0)


def test_a_result_is_shared_from_its_card(devices, party):
    party.player.finish(party.player.declare(party.player.create(), tn=2))
    phone = devices.phone(party.player)
    button(phone, "Share").tap()
    expect(phone.get_by_label("BBCode")).to_contain_text("Aiko: Courtesy")


@pytest.mark.parametrize(("path", "parts"), [("", ".gm-tools"), ("characters/new", ".scale > span")])
def test_a_phone_cuts_nothing_short(devices, party, path, parts):
    phone = devices.phone(party.gm, path)
    spills = phone.locator(parts).evaluate_all("all => all.map(each => each.scrollWidth > each.clientWidth)")
    assert set(spills) == {False}


def test_a_recap_opens_on_its_story_with_the_text_to_paste_one_tap_away(devices, party):
    session = party.gm.send("start_session", name="First night")["session"]
    party.player.finish(party.player.declare(party.player.create(), tn=2))
    phone = devices.phone(party.player, f"sessions/{session}")
    expect(phone.get_by_role("heading", name="1 check")).to_be_in_viewport()
    phone.get_by_text("Ready to paste").tap()
    expect(button(phone, "Copy BBCode")).to_be_visible()
