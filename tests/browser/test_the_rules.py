"""The rarer rules, each reached through the page."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import button, tap_through, visit

TRAITS = [{"name": "Keen ear", "kind": "distinction"}, {"name": "Blunt", "kind": "adversity"}]


@pytest.fixture
def aiko(party):
    return party.player.create(traits=TRAITS, skills={"theology": 1}, void_points=1)


def rolled(party, aiko, faces, **fields):
    check = party.player.declare(aiko, **{"tn": 2, **fields})
    party.player.send("roll", check=check, faces=faces.split())
    return check


def pick(page, *dice):
    for die in dice:
        page.get_by_role("checkbox", name=f"die {die}:").check()


def enter(page, *faces):
    for group, face in zip(range(len(faces)), faces, strict=True):
        page.get_by_role("dialog").get_by_role("group").nth(group).get_by_role("radio", name=face, exact=True).tap()
    button(page, "Enter these").tap()


def tool(page, name):
    button(page.locator(".card").first, "More").click()
    page.get_by_role("dialog").get_by_text(name).first.click()


def test_real_dice_are_entered_with_the_face_picker_after_seizing_the_moment(devices, party, aiko):
    check = party.player.declare(aiko, "theology", tn=2)
    phone = devices.phone(party.player)
    phone.get_by_label("Seize the Moment").check()
    button(phone, "Enter real dice").tap()
    enter(phone, "blank", "success", "success and strife", "explosive success")
    expect(phone.get_by_text("Entered by hand")).to_be_visible()
    seen = party.player.read(f"checks/{check}")
    assert ([die["face"] for die in seen["dice"]], seen["seized"]) == (["r1", "r5", "r4", "s12"], True)


def test_the_page_leads_through_an_adversitys_reroll_before_any_keep(devices, party, aiko):
    rolled(party, aiko, "r5 r1")
    phone = devices.phone(party.player)
    button(phone, "Blunt").tap()
    expect(phone.get_by_text("Pick 1 die with a success")).to_be_visible()
    expect(button(phone, "Most successes")).to_have_count(0)
    expect(button(phone, "Reroll", exact=True)).to_be_disabled()
    pick(phone, 1)
    button(phone, "Reroll", exact=True).tap()
    expect(phone.locator(".notes")).to_contain_text("Adversity rerolled die 1")
    expect(phone.locator(".offers")).to_be_visible()


def test_a_lent_distinction_waits_for_the_gm_and_then_offers_its_reroll(devices, party, aiko):
    botan, check = party.friend.create("Botan", traits=TRAITS), party.player.declare(aiko, tn=2)
    party.friend.send("assist", check=check, character=botan)
    party.player.send("roll", check=check, faces=["r1", "r1", "r1"])
    roller, helper, gm = devices.phone(party.player), devices.phone(party.friend), devices.desktop(party.gm)
    button(helper, "Lend Keen ear").tap()
    button(gm, "Allow").click()
    expect(roller.get_by_text("You may pick dice for distinction")).to_be_visible()
    pick(roller, 1, 2)
    button(roller, "Reroll up to 2: distinction", exact=True).tap()
    expect(gm.locator(".notes")).to_contain_text("Distinction rerolled dice 1 and 2")


def test_a_saved_ability_is_one_tap_at_its_step(devices, party, aiko):
    phone = devices.phone(party.player, f"characters/{aiko}")
    phone.get_by_text("Add an ability").tap()
    phone.get_by_label("Name", exact=True).fill("Kindle")
    phone.get_by_role("combobox", name="Effect").select_option("add_kept")
    button(phone, "Add another effect").tap()
    phone.get_by_role("combobox", name="Effect").last.select_option("bonus_successes")
    phone.get_by_label("Void cost").fill("1")
    button(phone, "Save the ability").tap()
    expect(phone.locator("#abilities")).to_contain_text("+1 bonus successes, for 1 Void")

    check = rolled(party, aiko, "r5 r5")
    visit(phone, f"/c/{party.campaign}/")
    expect(button(phone, "Kindle")).to_have_count(0)
    tap_through(phone, "Most successes")
    tap_through(phone, "Kindle")
    expect(phone.locator(".face .die")).to_have_count(3)
    result = party.player.read(f"checks/{check}")["result"]
    assert (result["opportunities"], result["bonus_successes"]) == (1, 1)


def test_channeled_dice_come_back_in_a_later_check(devices, party, aiko):
    rolled(party, aiko, "r1 r5 s12", skill="theology")
    phone = devices.phone(party.player)
    tool(phone, "Change dice")
    phone.get_by_label("By what?").fill("Channel")
    pick(phone.get_by_role("dialog"), 3)
    button(phone, "Reserve").tap()
    expect(phone.locator(".tile")).to_contain_text("1 stored")
    tap_through(phone, "Most successes", "Resolve")

    party.player.declare(aiko, "theology", tn=2)
    button(phone, "Bring back 1 reserved die").tap()
    expect(phone.locator(".card.mine .notes")).to_contain_text("Channel")
    tap_through(phone, "Roll")
    expect(phone.locator(".tray .die").last).to_have_attribute("data-face", "s12")
    expect(phone.locator(".tray .die")).to_have_count(3)


def test_a_gm_alters_a_die_and_adds_another_under_a_name(devices, party, aiko):
    check = rolled(party, aiko, "r1 r1")
    gm = devices.desktop(party.gm)
    tool(gm, "Change dice")
    gm.get_by_label("By what?").fill("A blessing")
    pick(gm, 2)
    button(gm, "Alter").click()
    button(gm, "success and strife", exact=True).click()
    expect(gm.locator(".notes")).to_contain_text("A blessing altered die 2")
    tool(gm, "Change dice")
    gm.get_by_label("By what?").fill("A charm")
    button(gm, "Add a rolled die").click()
    button(gm, "success and opportunity").click()
    expect(gm.locator(".notes")).to_contain_text("A charm added die 3")
    assert [die["face"] for die in party.gm.read(f"checks/{check}")["dice"]] == ["r1", "r4", "s10"]


def test_a_spend_with_a_target_changes_them_and_their_page_says_why(devices, party, aiko):
    botan = party.friend.create("Botan", strife=5)
    check = rolled(party, aiko, "r3 r5", ring="earth")
    phone = devices.phone(party.player)
    tap_through(phone, "Most successes")
    tap_through(phone, "Another character loses 2 strife")
    phone.get_by_role("radio", name="Botan").tap()
    button(phone, "Spend", exact=True).tap()
    tap_through(phone, "Resolve")
    expect(phone.locator(".verdict")).to_be_visible()
    visit(phone, f"/c/{party.campaign}/characters/{botan}")
    expect(phone.locator("#ledger li").first).to_contain_text("Reassure: −2 strife, to 3 of 8")
    expect(phone.get_by_role("link", name="Reassure")).to_have_attribute("href", f"/c/{party.campaign}/checks/{check}")


def test_a_compromised_character_unmasks_and_a_sheet_edit_is_on_record(devices, party):
    aiko = party.player.create(strife=9)
    phone = devices.phone(party.player)
    button(phone, "Compromised").tap()
    phone.get_by_label("How does the mask slip?").fill("She laughs aloud")
    button(phone, "Unmask", exact=True).tap()
    expect(phone.locator(".tile .strife b")).to_have_text("0/8")
    visit(phone, f"/c/{party.campaign}/characters/{aiko}/edit")
    phone.get_by_role("radiogroup", name="Earth").get_by_role("radio", name="3").check()
    button(phone, "Save").tap()
    expect(phone.locator("#ledger")).to_contain_text("Sheet edited: Earth 2 to 3")
    expect(phone.locator("#ledger")).to_contain_text("Unmasked: She laughs aloud")


def test_a_mistaken_roll_is_withdrawn_on_a_plea_and_a_tn_is_corrected(devices, party, aiko):
    party.player.finish(party.player.declare(aiko, tn=2))
    phone, gm = devices.phone(party.player), devices.desktop(party.gm)
    tool(gm, "Correct the TN")
    gm.get_by_label("Base TN").fill("3")
    gm.get_by_label("Reason").fill("Air stance")
    button(gm, "Set the TN").click()
    expect(phone.locator(".verdict")).to_have_text("Failure short by 1")

    tool(phone, "Ask a GM to withdraw it")
    phone.get_by_label("Why?").fill("Wrong ring")
    button(phone, "Ask", exact=True).tap()
    button(gm, "Withdraw it").click()
    expect(phone.locator(".verdict")).to_have_text("Withdrawn Wrong ring")
    expect(phone.locator(".tile .strife b")).to_have_text("0/8")
