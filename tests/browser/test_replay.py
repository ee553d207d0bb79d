"""A check's page, the audit's and deletion's."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.devices import button, violations


@pytest.fixture
def check(party):
    check = party.gm.declare(party.player.create(), tn=1, hidden_tn=True)
    party.player.send("roll", check=check, faces=["r1", "r3"])
    party.player.send("reroll", check=check, dice=[1], source="<b>Luck</b>", faces=["r4"])
    party.player.send("keep", check=check, dice=[1])
    party.player.send("resolve", check=check)
    return check


def shows(page, step, faces):
    expect(page.locator(".caption")).to_contain_text(f"Step {step} of")
    expect(page.get_by_role("slider")).to_have_value(str(step))
    assert page.locator(".die").evaluate_all("dice => dice.map(die => die.dataset.face)") == faces.split()


def test_a_replay_steps_scrubs_and_links_to_each_step(devices, party, check):
    page = devices.phone(party.friend, f"checks/{check}")
    shows(page, 7, "r4 r3")
    expect(page.locator("[aria-current=step]")).to_contain_text("Aiko +1 strife, to 1 of 8 (Kept dice)")
    expect(page.get_by_text("Sealed: this step concerns the hidden TN.")).to_have_count(2)
    assert violations(page) == []

    page.get_by_role("slider").fill("3")
    shows(page, 3, "r1 r3")
    button(page, "Next step").tap()
    shows(page, 4, "r4 r3")
    expect(page.locator(".caption")).to_contain_text(
        "Pat Rerolled by hand for <b>Luck</b>: die 1 shows success and strife."
    )
    expect(page).to_have_url(re.compile(r"\?at=4$"))
    page.reload()
    shows(page, 4, "r4 r3")
    page.get_by_role("link", name="Declared Courtesy").tap()
    shows(page, 1, "")
    expect(page.locator("#alarm")).to_be_empty()


def test_a_replay_plays_to_its_end_and_stops(devices, party, check):
    page = devices.desktop(party.player, f"checks/{check}?at=5")
    button(page, "Play").click()
    expect(button(page, "Pause")).to_be_visible()
    shows(page, 7, "r4 r3")
    button(page, "Play").click()
    shows(page, 1, "")


def test_a_checks_page_follows_the_table_and_checks_each_steps_dice(devices, party):
    check = party.player.declare(party.player.create(), tn=1)
    page = devices.desktop(party.gm, f"checks/{check}")
    party.player.send("roll", check=check, nonce="ab")
    party.player.send("reroll", check=check, dice=[1, 2], source="Luck", nonce="cd")
    expect(page.locator(".caption")).to_contain_text("Step 3 of 3")
    for step, marks in ((2, 1), (1, 0)):
        button(page, "Previous step").click()
        expect(page.locator(".caption")).to_contain_text(f"Step {step} of 3")
        expect(page.get_by_text("Dice checked")).to_have_count(marks)
    button(page, "Actions").click()
    expect(page.get_by_role("dialog")).to_contain_text("Withdraw")
    expect(page.locator("#alarm")).to_be_empty()


def test_a_gm_audits_the_log_and_looks_for_a_hash(devices, party, check):
    page = devices.phone(party.gm, "audit")
    expect(page.get_by_role("heading", name="Intact", exact=True)).to_be_visible()
    for hash, answer in ((party.gm.events()[2]["hash"], "the hash of event 3."), ("0" * 64, "Not found.")):
        page.get_by_label("A hash that someone noted").fill(hash)
        button(page, "Look").tap()
        expect(page.get_by_text(answer)).to_be_visible()
    assert violations(page) == []


def test_the_owner_deletes_a_campaign_by_typing_its_name(devices, party):
    owner, player = devices.phone(party.gm), devices.phone(party.player)
    owner.goto(f"/c/{party.campaign}/delete")
    assert violations(owner) == []
    owner.get_by_label("Type the campaign’s name").fill("Winter")
    button(owner, "Delete for good").tap()
    expect(owner.get_by_text("nothing was deleted")).to_be_visible()
    assert party.gm.get("table").is_success
    owner.get_by_label("Type the campaign’s name").fill("winter court ")
    button(owner, "Delete for good").tap()
    expect(owner).to_have_url("/")
    expect(player.get_by_role("heading", name="No seat here")).to_be_visible()
    devices.errors[:] = [error for error in devices.errors if not re.search("status of (401|422)", error)]
