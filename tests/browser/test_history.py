import re
from datetime import datetime
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.browser.devices import button, violations
from tests.campaigns.views.history.reading import FAILURE, play


def test_a_search_lives_in_the_address_and_downloads_whole(devices, party):
    aiko = party.player.create()
    play(party.player, aiko, intent="Find the lantern")
    play(party.player, aiko, FAILURE, intent="Light the lantern")
    play(party.player, aiko, FAILURE, intent="Climb the wall")
    page = devices.phone(party.friend, "history", timezone_id="Pacific/Kiritimati")
    today = f"{datetime.now(ZoneInfo('Pacific/Kiritimati')):%Y-%m-%d}"
    page.get_by_label("Words").fill("lantern")
    page.get_by_text("Filters").click()
    page.get_by_label("Outcome").select_option("failure")
    page.get_by_label("From").fill(today)
    button(page, "Apply").click()

    expect(page).to_have_url(
        re.compile(rf"history\?q=lantern&outcome=failure&since={today}&zone=Pacific%2FKiritimati$")
    )
    expect(page.locator(".line .intent")).to_have_text(["Light the lantern"])
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    [_, row] = download.value.path().read_text().splitlines()
    assert "Light the lantern" in row


def test_a_player_copies_a_result_then_makes_and_revokes_its_public_link(devices, party):
    check = play(party.player, party.player.create(), intent="Find the lantern")
    page = devices.phone(party.player, f"checks/{check}")
    button(page, "Share").click()
    button(page, "Copy Markdown").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    button(page, "Make a public link").click()
    link = page.locator("#public-link").input_value()
    expect(page.get_by_label("BBCode, for forums")).to_have_value(re.compile(re.escape(link)))
    assert violations(page) == []

    stranger = devices.phone()
    stranger.goto(link)
    expect(stranger.get_by_text("Find the lantern")).to_be_visible()
    assert violations(stranger) == []
    button(page, "Revoke the link").click()
    expect(button(page, "Make a public link")).to_be_visible()
    assert stranger.reload().status == 404
    expect(stranger.get_by_text("This link was revoked")).to_be_visible()
    devices.errors = [error for error in devices.errors if "404" not in error]
