"""One check, played on several devices at once."""

from playwright.sync_api import expect

from tests.browser.devices import button, count_taps, live, tap_through, visit
from tests.party import HOST_KEY


def choose(scope, group, value):
    scope.get_by_role("radiogroup", name=group, exact=True).get_by_role("radio", name=str(value), exact=True).check()


def join_and_enter(phone, invite, name, character, **ranks):
    phone.goto(invite)
    expect(phone.get_by_role("heading", name="Join Winter Court")).to_be_visible()
    phone.get_by_label("Your name").fill(name)
    button(phone, "Take a seat").tap()
    phone.get_by_role("link", name="Enter your character").tap()
    phone.get_by_label("Name", exact=True).fill(character)
    for group, value in ranks.items():
        choose(phone, group, value)
    button(phone, "Add to the table").tap()
    expect(phone.get_by_text(f"New check for {character}")).to_be_visible()
    live(phone)


def declare(phone, skill, tn, ring):
    button(phone.locator("#dock"), skill).tap()
    phone.get_by_role("radio", name=str(tn), exact=True).tap()
    button(phone.get_by_role("dialog"), ring).tap()


def test_an_assisted_check_with_an_explosion_survives_a_phone_going_offline(devices, load_dice):
    gm, roller, helper = devices.desktop(), devices.phone(), devices.phone()
    gm.goto(f"/host#{HOST_KEY}")
    gm.get_by_label("Campaign name").fill("Winter Court")
    gm.get_by_label("Your name").fill("Gen")
    button(gm, "Create campaign").click()
    live(gm)
    assert not gm.evaluate("isSecureContext")
    button(gm, "Invite").click()
    invite = gm.get_by_role("textbox", name="Link").input_value()
    button(gm, "Close").click()

    join_and_enter(roller, invite, "Pat", "Aiko")
    join_and_enter(helper, invite, "Fern", "Botan", Courtesy=1)
    expect(gm.locator("#seats .here")).to_have_count(3)

    load_dice(roller, "r6 r4 s8", "r5")
    declare(roller, "Courtesy", 3, "Air")
    expect(button(helper, "Assist as Botan")).to_contain_text("adds a skill die: 9% to 28%")
    button(helper, "Assist as Botan").tap()
    tap_through(helper, "Botan will take a strife")
    expect(roller.get_by_text("would take a strife")).to_be_visible()
    tap_through(roller, "Roll")
    expect(helper.locator(".die")).to_have_count(3)

    helper.context.set_offline(True)
    expect(helper.locator("#connection")).to_contain_text("Offline")
    tap_through(roller, "Most successes")
    tap_through(roller, "Roll 1 extra die")
    expect(gm.locator(".die")).to_have_count(4)
    expect(helper.locator(".die")).to_have_count(3)
    helper.context.set_offline(False)
    expect(helper.locator(".die.extra")).to_have_attribute("data-face", "r5")

    tap_through(roller, "Keep it")
    tap_through(roller, "Resolve")
    button(roller, "Narrate").tap()
    roller.get_by_label("The outcome").fill("The steward <b>bows</b>.")
    button(roller, "Tell the outcome").tap()
    for screen in (gm, roller, helper):
        expect(screen.locator(".verdict")).to_have_text("Success 1 bonus success")
        expect(screen.locator("blockquote")).to_have_text("The steward <b>bows</b>.")
        expect(screen.locator(".tile .strife b")).to_have_text(["1/8", "1/8"])
        assert screen.locator(".die").evaluate_all("dice => dice.map(die => die.dataset.face)") == [
            "r6",
            "r5",
            "r4",
            "s8",
        ]

    visit(helper, invite)
    expect(gm.locator("#seats li")).to_have_count(3)
    expect(helper.get_by_text("New check for Botan")).to_be_visible()


def test_a_normal_check_takes_six_taps_and_no_typing_whatever_is_on_the_sheet(devices, party, load_dice):
    aiko = party.player.create(traits=[{"name": "Keen ear", "kind": "distinction"}], void_points=1)
    party.player.send("save_ability", character=aiko, ability={"name": "Kata", "effects": [{"kind": "reroll"}]})
    phone = devices.phone(party.player)
    load_dice(phone, "r5 r3")
    taps = count_taps(phone)

    declare(phone, "Games", 1, "Water")
    tap_through(phone, "Roll", "Most successes", "Resolve")

    expect(phone.locator(".verdict")).to_have_text("Success")
    expect(phone.locator("#announcer")).to_contain_text("Aiko, games: Success")
    assert taps() == 6
