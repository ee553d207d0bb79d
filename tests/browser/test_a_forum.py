"""Several scenes and requests at once, on pages that stay open for days."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.devices import button, live


def titles(page, shelf=".cards"):
    return page.locator(f"{shelf} .card:visible h3")


def test_the_table_narrows_to_one_scene_but_never_hides_what_is_ones_own_to_do(devices, party):
    aiko, botan = party.player.create(), party.friend.create("Botan")
    party.gm.send("open_scene", name="The garden", characters=[aiko])
    party.gm.send("open_scene", name="The roof", characters=[botan])
    for person, character in ((party.player, aiko), (party.friend, botan)):
        person.finish(person.declare(character, tn=2))
    phone = devices.phone(party.player)
    expect(phone.locator(".card .scene")).to_have_text(["The roof", "The garden"])
    button(phone, "The roof").tap()
    phone.reload()
    expect(titles(phone)).to_have_text(["Botan"])

    check = party.player.declare(aiko, tn=2)
    expect(titles(phone)).to_have_text(["Aiko", "Botan"])
    party.player.send("roll", check=check, faces=["r5", "r5"])
    party.player.send("keep", check=check, dice=[1])
    button(phone, "Resolve").tap()
    expect(titles(phone)).to_have_text(["Aiko", "Botan", "Aiko"])

    button(phone, "The garden").tap()
    expect(phone.locator(".tile:visible strong")).to_have_text(["Aiko"])
    party.gm.send("request_check", prompt="For both scenes")
    party.player.declare(aiko, request=party.gm.read("table")["requests"][0]["id"])
    expect(titles(phone)).to_have_text(["Aiko", "For both scenes", "Aiko", "Aiko"])
    phone.get_by_role("link", name="Earlier checks").tap()
    expect(phone.get_by_text("3 checks: The garden")).to_be_visible()


def test_someone_in_two_scenes_says_which(devices, party):
    aiko = party.player.create()
    for name in ("The garden", "The roof"):
        party.gm.send("open_scene", name=name, characters=[aiko])
    phone = devices.phone(party.player)
    button(phone, "Courtesy").tap()
    phone.get_by_role("combobox", name="Scene").select_option(label="The garden")
    phone.get_by_role("radio", name="2", exact=True).tap()
    expect(button(phone.get_by_role("dialog"), "Air")).to_contain_text("%")
    button(phone.get_by_role("dialog"), "Air").tap()
    expect(phone.locator(".card .scene")).to_have_text("The garden")


def test_requests_stand_newest_first_and_a_closed_one_keeps_its_ranking_among_the_results(devices, party):
    aiko, botan = party.player.create(), party.friend.create("Botan")
    gm = devices.desktop(party.gm)
    first, *_ = [party.gm.send("request_check", prompt=prompt, tn=2)["request"] for prompt in "ABCDE"]
    expect(titles(gm, ".asks")).to_have_text(list("EDCBA"))
    party.player.finish(party.player.declare(aiko, request=first), "r5 r1")
    party.friend.finish(party.friend.declare(botan, request=first), "r5 r5")
    button(gm, "Close the request").last.click()
    expect(titles(gm)).to_have_text(["A", "Botan", "Aiko"])
    expect(gm.locator(".closed .entries li")).to_contain_text(["1 Botan Success", "2 Aiko Failure"])


def test_a_long_request_shows_ones_own_row_once_whether_folded_or_not(devices, party):
    for number in range(9):
        party.friend.create(f"Guest {number}")
    party.player.create()
    party.gm.send("request_check", skills=["games"], tn=1)
    phone = devices.phone(party.player)
    rows = phone.locator(".entries li:visible")
    expect(rows).to_have_count(6)
    expect(rows.last).to_contain_text("Aiko")
    phone.get_by_text("The rest").tap()
    expect(rows).to_have_count(10)
    expect(rows.last).to_contain_text("Aiko")


def test_a_gm_reveals_a_closed_requests_tn_from_its_ranking(devices, party):
    aiko, _ = party.player.create(), party.friend.create("Botan")
    request = party.gm.send("request_check", tn=1, hidden_tn=True)["request"]
    party.player.finish(party.player.declare(aiko, request=request))
    party.gm.send("close_request", request=request)
    gm, phone = devices.desktop(party.gm), devices.phone(party.player)
    expect(phone.locator(".closed .what")).to_contain_text("hidden TN")
    gm.get_by_role("link", name="Ranking").click()
    expect(gm.get_by_text("Players see no ranking")).to_be_visible()
    button(gm, "Reveal the TN").click()
    expect(phone.locator(".closed .entries li").first).to_contain_text("1 Aiko Success")
    expect(button(gm, "Reveal the TN")).to_be_hidden()


def test_a_deadline_passes_on_an_open_page(devices, party):
    party.player.create()
    deadline = datetime.now(UTC) + timedelta(hours=1)
    party.gm.send("request_check", skills=["games"], tn=2, deadline=deadline.isoformat())
    phone = devices.phone()
    phone.clock.install()
    devices.seat(phone, party.player)
    expect(phone).to_have_title("(1) Winter Court")
    expect(phone.get_by_text("Deadline passed")).to_be_hidden()
    phone.clock.fast_forward("01:00:01")
    expect(phone.get_by_text("Deadline passed")).to_be_visible()
    expect(phone.locator(".rings")).to_be_hidden()
    expect(phone).to_have_title("Winter Court")


def test_a_page_from_before_an_upgrade_reloads_when_no_dialog_is_open(devices, party, monkeypatch):
    from django.conf import settings

    party.player.create()
    phone = devices.phone(party.player)
    button(phone, "Courtesy").tap()
    expect(phone.get_by_role("dialog")).to_be_visible()
    with monkeypatch.context() as upgraded:
        upgraded.setattr(settings, "STATIC_URL", "/static/newer/")
        party.gm.send("start_session", name="After the upgrade")
        expect(phone.locator("#heading")).to_contain_text("After the upgrade")
    expect(phone.get_by_role("dialog")).to_be_visible()
    button(phone, "Close", exact=True).tap()
    with phone.expect_event("load"):
        party.gm.send("request_check")
    live(phone)
