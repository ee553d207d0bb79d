"""A GM's evening: requests, scenes, NPCs, conflicts and imports."""

from playwright.sync_api import expect

from tests.browser.devices import button, count_taps, live, tap_through, visit
from tests.browser.tour import SAVE


def play_out(page, scope):
    """Takes the first offer at each step."""
    while scope.locator(".controls").count():
        version = scope.locator(".face").get_attribute("data-version")
        scope.locator(".controls [data-primary]").click()
        expect(
            page.locator(f".card.mine .face[data-version='{version}'], .acting .face[data-version='{version}']")
        ).to_have_count(0)


def test_three_players_answer_a_hidden_tn_in_four_taps_and_only_the_gm_sees_the_ranking(devices, party, load_dice):
    players = {"Aiko": party.player, "Botan": party.friend, "Chiyo": party.join("Kei")}
    for name, player in players.items():
        player.create(name)
    phones, gm = [devices.phone(player) for player in players.values()], devices.desktop(party.gm)
    button(gm, "Ask for a check").click()
    gm.get_by_label("What is it about?").fill("Spot the forgery")
    for skill in ("Culture", "Sentiment"):
        gm.get_by_role("checkbox", name=skill).check()
    gm.get_by_role("radio", name="2", exact=True).check()
    gm.get_by_label("Hide the TN").check()
    gm.get_by_text("Deadline and privacy").click()
    gm.get_by_label("Answer by").fill(gm.evaluate("new Date(Date.now() + 2 * 864e5).toISOString().slice(0, 16)"))
    button(gm, "Ask", exact=True).click()
    expect(button(gm, "Roll for")).to_have_count(3)

    for phone, faces in zip(phones, ("r1 r1", "r5 r5", "r5 r1"), strict=True):
        load_dice(phone, faces)
        expect(phone).to_have_title("(1) Winter Court")
        taps = count_taps(phone)
        tap_through(phone, "Air", "Roll", "Most successes", "Resolve")
        expect(phone).to_have_title("Winter Court")
        assert taps() == 4

    expect(gm.locator(".entries li")).to_contain_text(
        ["1 Botan Success", "2 Chiyo Failure short by 1", "3 Aiko Failure short by 2"]
    )
    expect(phones[0].locator(".entries .place")).to_have_text(["", "", ""])
    expect(phones[0].get_by_text("short by")).to_have_count(0)
    button(gm, "Reveal the TN").click()
    expect(phones[0].locator(".entries .place")).to_have_text(["1", "2", "3"])


def test_a_requests_odds_follow_a_wound(devices, party):
    aiko = party.player.create()
    party.gm.send("request_check", skills=["fitness"], tn=2)
    air = button(devices.phone(party.player).locator(".asked"), "Air")
    expect(air).to_contain_text("33%")
    party.gm.send("set_condition", character=aiko, condition="lightly_wounded", ring="air", active=True)
    expect(air).to_contain_text("9%")


def test_a_skirmish_with_a_cloned_band(devices, party):
    aiko = party.player.create(air=4, fire=4)
    phone, gm = devices.phone(party.player), devices.desktop(party.gm)
    gm.get_by_role("link", name="New NPC").click()
    live(gm)
    gm.get_by_label("Name", exact=True).fill("Bandit")
    gm.get_by_role("radio", name="Minion").check()
    gm.get_by_role("radiogroup", name="Martial").get_by_role("radio", name="1", exact=True).check()
    button(gm, "Add to the table").click()
    gm.get_by_label("More like this one").fill("5")
    live(gm)
    button(gm, "Clone").click()
    expect(gm.locator(".tile")).to_have_count(7)
    expect(phone.locator(".tile")).to_have_count(1)

    button(gm, "Conflict").click()
    gm.get_by_label("Show everyone who takes part").check()
    button(gm, "Call for initiative").click()
    expect(phone.locator(".tile")).to_have_count(7)
    button(phone.locator(".asked"), "Fire").tap()
    expect(phone.locator(".card.mine")).to_be_visible()
    play_out(phone, phone.locator(".card.mine"))
    expect(gm.locator(".entries li").first).to_contain_text("Aiko Fire")
    button(gm, "Begin round 1").click()
    expect(phone).to_have_title("(1) Winter Court")

    second = next(each["id"] for each in party.gm.read("table")["characters"] if each["name"] == "Bandit 2")
    attack = party.player.declare(aiko, "melee", "fire", tn=2, action="attack", target=second)
    party.player.finish(attack, "r5 r5 r1 r1")
    button(phone.locator(f"#check-{attack}"), "Deal fatigue").tap()
    phone.get_by_role("spinbutton", name="Fatigue").fill("4")
    button(phone, "Deal it").tap()
    expect(gm.locator(".tile .fatigue b")).to_have_text(["0/12", "0/8", "4/8", "0/8", "0/8", "0/8", "0/8"])

    button(phone, "Next turn").tap()
    button(gm.locator(".entries [aria-current]"), "Check").click()
    gm.get_by_role("radio", name="Melee").check()
    gm.get_by_role("radio", name="2", exact=True).check()
    button(gm.get_by_role("dialog"), "Earth").click()
    expect(gm.locator(".card.mine")).to_be_visible()
    play_out(gm, gm.locator(".card.mine"))
    taps = count_taps(gm)
    button(gm, "Same for Bandit 2").click()
    button(gm.locator(".card.mine"), "Roll").first.click()
    expect(phone.locator(".card.open .die")).to_have_count(3)
    assert taps() == 2


def test_a_gm_rolls_for_an_absentee_and_asks_for_a_resist(devices, party):
    party.player.create()
    party.gm.send("request_check", skills=["fitness"], tn=1)
    gm = devices.desktop(party.gm)
    button(gm, "Roll for Aiko").click()
    button(gm.get_by_role("dialog"), "Water").click()
    button(gm, "Act for them").click()
    expect(gm.locator(".acting")).to_be_visible()
    play_out(gm, gm.locator(".acting"))
    button(gm, "Done").click()
    button(gm, "More").click()
    button(gm, "Ask someone to resist").click()
    gm.get_by_role("checkbox", name="Meditation").check()
    button(gm, "Ask", exact=True).click()
    expect(gm.get_by_role("link", name="What caused it")).to_be_visible()


def test_ending_one_scene_leaves_the_other_characters_alone(devices, party):
    party.player.create(strife=7)
    party.friend.create("Botan", strife=7)
    gm = devices.desktop(party.gm)
    button(gm, "Scenes").click()
    button(gm, "Start", exact=True).click()
    gm.get_by_text("Open another scene").click()
    gm.get_by_label("Scene name").fill("The garden")
    gm.get_by_role("checkbox", name="Botan").check()
    button(gm, "Open the scene").click()
    expect(gm.locator("#heading")).to_contain_text("Session 1 All scenes The garden")
    gm.locator("dialog summary", has_text="The garden").click()
    button(gm, "End this scene").click()
    expect(gm.locator(".tile .strife b")).to_have_text(["7/8", "4/8"])


def test_help_promised_ahead_joins_the_next_check(devices, party):
    aiko = party.player.create()
    party.friend.create("Botan")
    phone = devices.phone(party.friend)
    button(phone, "Aiko").tap()
    button(phone, "Botan will assist their next check").tap()
    expect(button(phone, "Botan will assist their next check")).to_have_attribute("aria-pressed", "true")
    party.player.declare(aiko, tn=2)
    expect(phone.locator(".notes")).to_contain_text("Botan assists")


def test_an_import_is_previewed_and_importing_again_keeps_the_trackers(devices, party):
    phone = devices.phone(party.player)

    def preview(content):
        visit(phone, f"/c/{party.campaign}/characters/import")
        phone.get_by_label("A file from").set_input_files(
            {"name": "ren.json", "mimeType": "text/json", "buffer": content}
        )
        button(phone, "Preview").tap()

    preview(SAVE)
    expect(phone.get_by_text("Origami")).to_be_visible()
    phone.get_by_role("combobox", name="Kind").first.select_option("passion")
    button(phone, "Add to the table").tap()
    expect(phone.get_by_text("New check for Shiba Ren")).to_be_visible()
    [ren] = party.player.read("table")["characters"]
    party.player.send("adjust_character", character=ren["id"], strife=3, reason="An insult")

    preview(SAVE.replace(b'"Theology": 2', b'"Theology": 3'))
    expect(phone.get_by_text("Theology 2 to 3")).to_be_visible()
    button(phone, "Save").tap()
    expect(phone.locator("#ledger")).to_contain_text("An insult")
    [ren] = party.player.read("table")["characters"]
    assert (ren["skills"]["theology"], ren["strife"]) == (3, 3)
    assert ren["traits"] == [{"name": "Quick Wit", "kind": "passion"}]
