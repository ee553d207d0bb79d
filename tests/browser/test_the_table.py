"""What the table page promises, whatever the network and the other players do."""

import json

from playwright.sync_api import expect

from tests.browser.devices import button, live, visit


def types(person):
    return [json.loads(event["body"])["type"] for event in person.events() if "body" in event]


def test_a_double_tap_acts_once_and_does_not_fall_through_to_the_next_step(devices, party):
    check = party.player.declare(party.player.create(), tn=1)
    page = devices.desktop(party.player)
    button(page, "Roll", exact=False).first.dblclick(delay=80)
    expect(page.locator(".tray")).to_be_visible()
    party.gm.send("narrate", check=check, text="A pause")
    expect(page.get_by_text("A pause")).to_be_visible()
    assert types(party.player)[-3:] == ["declared", "rolled", "narrated"]


def test_a_tap_made_offline_is_sent_once_the_network_is_back(devices, party):
    party.player.declare(party.player.create(), tn=1)
    phone = devices.phone(party.player)
    phone.context.set_offline(True)
    expect(phone.locator("#connection")).to_contain_text("Offline")
    button(phone, "Roll").first.tap()
    phone.context.set_offline(False)
    expect(phone.locator(".tray .die")).to_have_count(2)
    assert types(party.player).count("rolled") == 1


def test_a_command_whose_answer_is_lost_is_resent_and_acts_once(devices, party):
    aiko, phone, lost = party.player.create(), devices.phone(), []

    def lose_the_first_answer(route):
        server = route.connect_to_server()

        def pass_on(frame):
            if not lost and '"ack"' in frame:
                lost.append(frame)
                route.close()
            else:
                route.send(frame)

        server.on_message(pass_on)

    phone.route_web_socket("**/ws/**", lose_the_first_answer)
    devices.seat(phone, party.player, f"characters/{aiko}")
    button(phone, "More strife").tap()
    expect(phone.locator(".strife b")).to_have_text("1/8")
    expect(button(phone, "More strife")).not_to_have_attribute("aria-busy", "true")
    assert lost
    assert party.player.read(f"characters/{aiko}")["strife"] == 1


def test_a_live_update_keeps_picked_dice_and_half_typed_words(devices, party):
    aiko, botan = party.player.create(), party.friend.create("Botan")
    check = party.player.declare(aiko, tn=1)
    party.friend.send("assist", check=check, character=botan)
    party.player.send("roll", check=check, faces=["r5", "r3", "r4"])
    phone = devices.phone(party.player)
    phone.get_by_role("checkbox", name="die 3:").check()
    button(phone, "More").tap()
    button(phone, "Narrate").tap()
    phone.get_by_label("The outcome").fill("Half a thou")

    party.friend.send("absorb", check=check, character=botan, willing=True)
    party.gm.send("narrate", check=check, text="The steward waits")
    expect(phone.get_by_role("dialog")).to_contain_text("The steward waits")

    expect(phone.get_by_label("The outcome")).to_have_value("Half a thou")
    expect(phone.get_by_label("The outcome")).to_be_focused()
    button(phone, "Close").tap()
    expect(phone.get_by_role("checkbox", name="die 3:")).to_be_checked()
    expect(button(phone, "Keep these")).to_contain_text("1 successes,0 opportunities,1 strife")


def test_a_gms_half_typed_answer_outlasts_the_check_resolving(devices, party):
    check = party.player.declare(party.player.create(), tn=1)
    party.player.send("roll", check=check, faces=["r5", "r3"])
    party.player.send("keep", check=check, dice=[1, 2])
    party.player.send("spend", check=check, amount=1, text="Who is lying?", ask_gm=True)
    gm = devices.desktop(party.gm)
    expect(gm).to_have_title("(1) Winter Court")
    gm.get_by_label("Who is lying?").fill("The stew")
    party.player.send("resolve", check=check)
    expect(gm.locator(".verdict")).to_be_visible()
    gm.keyboard.type("ard\n")
    expect(gm.locator(".notes")).to_contain_text("Approved The steward")
    expect(gm).to_have_title("Winter Court")


def test_a_check_can_be_played_by_keyboard_alone(devices, party):
    party.player.create(skills={"courtesy": 2})
    page = devices.desktop(party.player)

    def tab_to(target):
        for _ in range(40):
            if target.evaluate("element => element === document.activeElement"):
                return
            page.keyboard.press("Tab")
        raise AssertionError("Tab never reaches it")

    tab_to(button(page, "Courtesy"))
    page.keyboard.press("Enter")
    tab_to(page.get_by_role("radio", name="1", exact=True))
    page.keyboard.press("ArrowRight")
    tab_to(button(page, "Air"))
    page.keyboard.press("Enter")
    while not page.locator(".verdict").count():
        expect(page.locator(".card [data-primary]")).to_be_focused()
        version = page.locator(".face").get_attribute("data-version")
        page.keyboard.press("Enter")
        expect(page.locator(".face")).not_to_have_attribute("data-version", version)
    expect(page.locator(".tn")).to_have_text("TN 2")
    expect(page.locator("#announcer")).to_contain_text(page.locator(".verdict").inner_text().split()[0])


def test_a_refusal_is_explained_and_loses_nothing(devices, party):
    phone = devices.phone(party.player, "characters/new")
    phone.get_by_label("Name", exact=True).fill("Aiko")
    phone.get_by_text("Advantages and disadvantages").tap()
    button(phone, "Add another trait").tap()
    for trait in phone.get_by_role("textbox", name="Trait").all():
        trait.fill("Blunt")
    button(phone, "Add to the table").tap()
    expect(phone.locator("#toast")).to_have_text("Traits: two traits have the same name.")
    expect(phone.get_by_label("Name", exact=True)).to_have_value("Aiko")


def test_a_seat_moves_to_another_device_by_a_link_that_works_once(devices, party):
    party.player.create()
    old, new, thief = devices.phone(party.player, "settings"), devices.phone(), devices.phone()
    button(old, "Move to another device").tap()
    expect(old.get_by_role("dialog").locator(".qr svg")).to_be_visible()
    link = old.get_by_role("textbox", name="Link").input_value()

    new.goto(link)
    button(new, "Sit here").tap()
    expect(new.get_by_text("New check for Aiko")).to_be_visible()
    thief.goto(link)
    button(thief, "Sit here").tap()
    expect(thief.get_by_text("This link was already used")).to_be_visible()
    devices.errors.clear()


def test_a_removed_player_is_told_at_once(devices, party):
    phone, gm = devices.phone(party.player), devices.desktop(party.gm, "settings")
    gm.locator("summary", has_text="Pat").click()
    button(gm, "Remove").first.click()
    expect(phone.get_by_role("heading", name="No seat here")).to_be_visible()
    devices.errors.clear()


def test_the_shared_screen_in_a_gms_own_browser_shows_no_secret(devices, party):
    party.gm.declare(party.player.create(), tn=37, hidden_tn=True)
    gm = devices.desktop(party.gm, "settings")
    button(gm, "Shared screen").click()
    button(gm, "Make a link").click()
    link = gm.get_by_role("textbox", name="Link").input_value()
    screen = gm.context.new_page()
    visit(screen, link)
    live(screen)
    expect(screen.locator(".tn")).to_have_text("Hidden TN ?")
    expect(screen.locator("main button")).to_have_count(0)
    button(gm, "Revoke the link").click()
    expect(screen.locator(".tn")).to_have_count(0)
