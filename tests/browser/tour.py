"""A walk through every screen and state, at a busy table. It yields each one's name and the page that shows it."""

from playwright.sync_api import expect

from tests.browser.devices import DESKTOP, PHONE, button, visit
from tests.party import HOST_KEY

TRAITS = [
    {"name": "Keen ear", "kind": "distinction"},
    {"name": "Blunt", "kind": "adversity"},
    {"name": "Poetry", "kind": "passion"},
]
LONG_NAME = "Kakita Yoshinobu no Mikoto, Third Sword of the Winter Court and Keeper of Gates"
SAVE = b'{"save_version": 1, "name": "Ren", "family": "Shiba", "base_rings": {"Air": 2, "Earth": 2, "Fire": 2, "Water": 2, "Void": 3}, "base_skills": {"Theology": 2, "Origami": 1}, "adv_disadv": ["Quick Wit"]}'  # noqa: E501


def tour(devices, party, **options):
    phone, gm = devices.phone(party.player, **options), devices.desktop(party.gm, **options)
    yield "empty", phone
    yield "empty-gm", gm
    cast = _cast(party)
    yield from _a_check(devices, party, cast, phone, gm, options)
    yield from _a_crowd(party, cast, phone, gm)
    yield from _gm_panels(gm)
    yield from _pages(party, cast, phone, gm)
    yield from _doors(devices, party, options)


def _cast(party):
    social = {"honor": 55, "glory": 44, "status": 35}
    skills = {"courtesy": 2, "sentiment": 1, "culture": 1, "games": 1}
    aiko = party.player.create("Doji Aiko", air=3, skills=skills, traits=TRAITS, strife=3, **social)
    botan = party.friend.create("Hida Botan", earth=3, skills={"courtesy": 1, "melee": 2}, traits=TRAITS[:1], fatigue=4)
    chiyo = party.join("Kei").create("Isawa Chiyo", fire=3, void=3, skills={"theology": 3}, strife=1)
    bandit = party.gm.create("Bandit", kind="minion", skills={"martial": 1})
    kindle = {"name": "Artful pause", "effects": [{"kind": "add_kept", "face": "r3"}]}
    party.player.send("save_ability", character=aiko, ability=kindle)
    party.gm.send("start_session", name="The missing lantern")
    return {"aiko": aiko, "botan": botan, "chiyo": chiyo, "bandit": bandit}


def _panel(page, name, opener):
    opener.click()
    expect(page.get_by_role("dialog")).to_be_visible()
    yield name, page
    button(page, "Close", exact=True).click()


def _a_check(devices, party, cast, phone, gm, options):
    helper, send = devices.phone(party.friend, **options), party.player.send
    earlier = party.friend.declare(cast["botan"], "fitness", "earth", tn=2, intent="Hold the gate against the crowd")
    party.friend.finish(earlier, "r4 r5 r3", (1, 2, 3))
    party.friend.send("narrate", check=earlier, text="The bar bends, and holds. Botan does not look back.")
    expect(phone.locator("blockquote")).to_be_visible()
    yield "table", phone
    button(phone.locator("#dock"), "Courtesy").tap()
    phone.get_by_role("radio", name="3", exact=True).tap()
    expect(button(phone.get_by_role("dialog"), "Air")).to_contain_text("%")
    yield "declare", phone
    button(phone, "Close", exact=True).tap()

    check = party.player.declare(cast["aiko"], tn=3, intent="Coax the steward into naming his guests")
    expect(button(helper, "Assist as")).to_contain_text("%")
    yield "invited", helper
    button(helper, "Assist as").tap()
    button(helper, "will take a strife").tap()
    button(helper, "Lend").tap()
    expect(button(gm, "Allow")).to_be_visible()
    yield "helping", helper
    yield "roll", phone
    yield from _panel(phone, "faces", button(phone, "Enter real dice"))
    yield "ruling", gm
    button(gm, "Decline").click()
    send("roll", check=check, faces=["r6", "r2", "r4", "s10", "s1", "s3"])
    phone.get_by_role("checkbox", name="die 1:").check()
    phone.get_by_role("checkbox", name="die 4:").check()
    yield "keep", phone
    yield from _panel(phone, "tools", button(phone.locator(".card.mine"), "More"))
    yield from _panel(gm, "acting", button(gm, "Act for them"))
    send("keep", check=check, dice=[1, 3, 4, 6])
    send("explode", check=check, faces=["r5"])
    expect(phone.get_by_text("Keep the extra die?")).to_be_visible()
    yield "extra", phone
    send("keep", check=check, dice=[7])
    expect(button(phone, "Resolve")).to_be_visible()
    yield "spend", phone
    yield from _panel(phone, "spend-panel", button(phone, "Something else"))
    send("spend", check=check, option="read", amount=1)
    send("resolve", check=check)
    expect(phone.locator(".verdict")).to_have_count(2)
    yield "resolved", phone
    yield "resolved-gm", gm
    yield from _panel(phone, "narrate", button(phone, "Narrate"))
    yield from _panel(phone, "trackers", button(phone.locator(".party"), "Doji Aiko"))
    cast["check"] = check


def _a_crowd(party, cast, phone, gm):
    send = party.gm.send
    giant = party.player.create(LONG_NAME, fire=7, skills={"melee": 8}, strife=12)
    send("set_condition", character=giant, condition="lightly_wounded", ring="fire", active=True)
    check = party.gm.declare(giant, "melee", "fire", tn=4, hidden_tn=True, action="attack", target=cast["bandit"])
    send("roll", check=check)
    expect(phone.locator(".tray .die")).to_have_count(15)
    yield "fifteen-dice", phone
    send("withdraw", check=check, reason="Wrong ring")
    send("retire_character", character=giant)

    request = send("request_check", prompt="Who notices the forged seal?", skills=["sentiment", "culture"], tn=2)[
        "request"
    ]
    answer = party.friend.declare(cast["botan"], "culture", "air", request=request)
    party.friend.finish(answer)
    expect(phone.locator(".asked .chance").first).to_contain_text("%")
    yield "request", phone
    send("close_request", request=request)
    cast["request"] = request
    send("adjust_character", character=cast["chiyo"], strife=9, fatigue=11, reason="")
    send("unmask", character=cast["chiyo"], text="She laughs aloud in the silent hall.")
    expect(phone.locator(".unmasking")).to_be_visible()
    yield "unmasking", phone

    send("clone_character", character=cast["bandit"], count=5)
    send(
        "create_character",
        name="Masked leader",
        kind="adversary",
        rings=dict.fromkeys(("air", "earth", "fire", "water", "void"), 3),
    )
    request = send("start_conflict", kind="skirmish")["request"]
    party.player.finish(party.player.declare(cast["aiko"], "tactics", "water", request=request))
    expect(gm.locator(".asked .stance")).to_be_visible()
    yield "initiative", gm
    send("next_turn")
    expect(phone.get_by_text("Round 1", exact=True)).to_be_visible()
    yield "conflict", phone
    send("open_scene", name="The garden", characters=[cast["aiko"], cast["botan"]])
    everyone = [each["id"] for each in party.gm.read("table")["characters"] if each["id"] != giant]
    send("request_check", prompt="Who keeps their feet?", skills=["fitness"], tn=2, characters=everyone)
    expect(phone.get_by_text("have finished")).to_be_visible()
    yield "contest", phone
    yield "contest-gm", gm
    gm.set_viewport_size(PHONE["viewport"])
    yield "contest-gm-phone", gm
    gm.set_viewport_size(DESKTOP["viewport"])


def _gm_panels(gm):
    for name, label in (
        ("ask", "Ask for a check"),
        ("scenes", "Scenes"),
        ("start-conflict", "Conflict"),
        ("invite", "Invite"),
    ):
        yield from _panel(gm, name, button(gm.locator("#dock"), label))
    yield from _panel(gm, "combatants", button(gm, "Turn order"))


def _pages(party, cast, phone, gm):
    home, session = f"/c/{party.campaign}/", party.gm.read("table")["sessions"][0]["id"]
    paths = {
        "cast": "characters",
        "sheet": f"characters/{cast['aiko']}",
        "new-character": "characters/new",
        "history": "history",
        "replay": f"checks/{cast['check']}",
        "charts": "charts",
        "sessions": "sessions",
        "requests": "requests",
        "ranking": f"requests/{cast['request']}",
        "recap": f"sessions/{session}",
        "settings": "settings",
        "import": "characters/import",
    }
    for name, path in paths.items():
        visit(phone, home + path)
        yield name, phone
    phone.get_by_label("A file from").set_input_files(
        {"name": "ren.json", "mimeType": "application/json", "buffer": SAVE}
    )
    button(phone, "Preview").tap()
    expect(phone.get_by_role("heading", name="Check the import")).to_be_visible()
    yield "preview", phone
    gms = {
        "sheet-gm": f"characters/{cast['bandit']}",
        "new-npc": "characters/new?npc=1",
        "audit": "audit",
    }
    for name, path in (gms | {"settings-gm": "settings"}).items():
        visit(gm, home + path)
        yield name, gm
    yield from _panel(gm, "move-seat", button(gm, "Move to another device"))
    gm.goto(home + "delete")
    yield "delete", gm


def _doors(devices, party, options):
    screen = devices.desktop(**options)
    visit(screen, f"/c/{party.campaign}/screen#{party.spectator().token}")
    yield "screen", screen
    stranger = devices.phone(**options)
    stranger.goto(f"/c/{party.campaign}/join#{party.invite}")
    expect(stranger.get_by_role("heading", name="Join Winter Court")).to_be_visible()
    yield "join", stranger
    stranger.goto(f"/host#{HOST_KEY}")
    expect(stranger.get_by_label("Campaign name")).to_be_visible()
    yield "host", stranger
    assert devices.errors == []
    stranger.goto(f"/c/{party.campaign}/")
    yield "no-seat", stranger
    devices.errors.clear()
