"""Makes the README's picture: `make screenshots`."""

from base64 import b64encode
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.devices import NONCE
from tests.party import Party

PICTURE = Path(__file__).parents[2] / "docs/table.png"
STYLE = """
    body { display: flex; gap: 22px; align-items: center; margin: 0; padding: 26px; background: #2b2621 }
    img { height: 640px; border: 5px solid #0f0d0b; border-radius: 22px }
    img:nth-child(2) { border-radius: 10px }
"""


def test_picture_the_table(devices, http, load_dice):
    party = Party(http, entered_dice=False)
    aiko = party.player.create("Doji Aiko", air=3, skills={"courtesy": 2, "sentiment": 1, "culture": 1}, strife=3)
    botan = party.friend.create("Hida Botan", earth=3, skills={"courtesy": 1, "melee": 2, "fitness": 1}, fatigue=4)
    party.gm.create("Lantern thief", kind="minion")
    party.gm.send("start_session", name="The missing lantern")
    load_dice(devices.phone(party.gm), "r6 r4 r1 s10", "r5", "", "r4 r2 r6 s8 s3")

    gate = party.friend.declare(botan, "fitness", "earth", tn=3, intent="Hold the gate against the crowd")
    steps = [("roll", {"nonce": NONCE}), ("keep", {"dice": [1, 2, 4]}), ("explode", {"nonce": NONCE})]
    for type, fields in [
        *steps,
        ("keep", {"dice": [5]}),
        ("resolve", {}),
        ("narrate", {"text": "The bar bends, and holds."}),
    ]:
        party.friend.send(type, check=gate, **fields)
    check = party.player.declare(aiko, tn=3, intent="Coax the steward into naming his guests")
    gm = devices.desktop(party.gm, viewport={"width": 1040, "height": 740}, device_scale_factor=1.5)
    helper, roller = devices.phone(party.friend, color_scheme="dark"), devices.phone(party.player)
    expect(helper.locator(".worth")).to_contain_text("%")
    invited = helper.screenshot()
    party.player.send("roll", check=check, nonce=NONCE)
    expect(roller.locator(".tray")).to_be_visible()
    roller.locator(".card.mine").evaluate("card => card.scrollIntoView()")
    expect(gm.locator(".card.open .die")).to_have_count(5)

    shots = [invited, gm.screenshot(), roller.screenshot()]
    images = "".join(f'<img src="data:image/png;base64,{b64encode(shot).decode()}">' for shot in shots)
    canvas = devices.desktop(viewport={"width": 1650, "height": 702})
    canvas.set_content(f"<style>{STYLE}</style>{images}")
    canvas.screenshot(path=PICTURE)
