"""A browser's own audit: a server that cheats raises the warning, and honest play never does."""

import re

import pytest
from playwright.sync_api import expect

from campaigns.live import frames
from campaigns.live.room import Room
from campaigns.log.chance import SystemChance
from campaigns.models import Event
from campaigns.table.actions import play
from checks.draw import draw
from checks.refusals import Refusal
from tests.browser.devices import button, live, violations, visit
from tests.party import HOST_KEY
from tests.services import eventually


@pytest.fixture
def aiko(party):
    return party.player.create(air=3)


@pytest.fixture
def check(party, aiko):
    return party.player.declare(aiko, tn=1)


def roll(page):
    button(page, re.compile("^Roll")).click()


def marked(page, check, finding):
    expect(page.locator(f'[data-check="{check}"] .mark').first).to_have_attribute("data-finding", finding)
    expect(page.locator("#alarm")).to_be_empty()


def warned(page, saying):
    expect(page.locator("#alarm")).to_contain_text(saying)
    expect(page.get_by_text("Dice checked")).to_have_count(0)


def settle(person, check):
    """Keeps the first die, altered so that it never explodes."""
    person.send("keep", check=check, dice=[1])
    person.send("alter_die", check=check, die=1, face="r5", source="A charm")
    person.send("resolve", check=check)


def another(face):
    return "r2" if face == "r1" else "r1"


def roll_back(party, seq):
    Event.objects.filter(campaign_id=party.campaign, seq__gt=seq).delete()


def intercept(monkeypatch, handle):
    """`handle` stands between the server and each command that carries a nonce."""
    submit = Room.submit

    async def intercepted(room, identity, command):
        if getattr(command, "nonce", None):
            command = await handle(room, command)
        return await submit(room, identity, command)

    monkeypatch.setattr(Room, "submit", intercepted)


def test_every_browser_marks_an_honest_roll_and_explains_the_mark(devices, party, check):
    roller, watcher = devices.phone(party.player), devices.phone(party.friend)
    roll(roller)
    marked(roller, check, "own")
    marked(watcher, check, "checked")
    roller.get_by_text("Dice checked").tap()
    expect(roller.get_by_text("the server could not choose them")).to_be_visible()
    assert violations(roller) == []
    marked(devices.desktop(party.gm), check, "checked")


def test_the_mark_takes_no_room_on_its_card(devices, party, check):
    party.player.send("roll", check=check, nonce="ab")
    marked(phone := devices.phone(party.friend), check, "checked")
    foot, mark = (phone.locator(part).bounding_box() for part in (".card-foot", ".mark"))
    assert mark["y"] >= foot["y"]


def test_the_sample_campaigns_dice_are_wholly_checked(devices):
    host = devices.desktop()
    host.goto(f"/host#{HOST_KEY}")
    button(host, "Look around").click()
    expect(host.locator(".mark summary")).to_have_text(["Dice checked"] * 3)


@pytest.mark.parametrize("swap", [{"nonce": "ab"}, {"nonce": None}, {"faces": ("r1", "r1", "r1")}])
def test_a_server_that_swaps_the_nonce_is_caught_even_after_a_reload(devices, party, check, monkeypatch, swap):
    async def swapped(room, command):
        return command.model_copy(update=swap)

    intercept(monkeypatch, swapped)
    roll(phone := devices.phone(party.player))
    warned(phone, "did not draw it with this browser’s nonce")
    phone.reload()
    warned(phone, "did not draw it with this browser’s nonce")


def test_a_server_that_logs_other_faces_is_caught_until_that_is_accepted(devices, party, check, monkeypatch):
    monkeypatch.setattr("checks.steps.drawing.draw", lambda *given: [another(face) for face in draw(*given)])
    watcher = devices.phone(party.friend)
    party.player.send("roll", check=check, nonce="ab")
    warned(watcher, "faces do not follow")
    warned(devices.phone(party.gm), "faces do not follow")
    assert violations(watcher) == []
    button(watcher, "Accept the new history").tap()
    marked(watcher, check, "misfit")


def test_a_server_that_shows_other_faces_than_it_logs_is_caught(devices, party, check, monkeypatch):
    updates = frames.updates

    def doctored(*given):
        return [
            re.sub(r'(?<=data-face=\\")r\d', lambda face: another(face[0]), frame, count=1) for frame in updates(*given)
        ]

    monkeypatch.setattr(frames, "updates", doctored)
    watcher = devices.phone(party.friend)
    party.player.send("roll", check=check)
    warned(watcher, "dice on this screen are not those in the log")


def test_a_server_that_draws_from_another_seed_is_caught(devices, party, check, monkeypatch):
    monkeypatch.setattr(SystemChance, "seed", lambda chance, commitment: "0" * 64)
    roll(phone := devices.phone(party.player))
    warned(phone, "not drawn from the seed")


def test_refusing_a_roll_gains_the_server_nothing(devices, party, check, monkeypatch):
    nonces = []

    async def refuse(room, command):
        nonces.append(command.nonce)
        if len(nonces) == 3:
            await room.perform(play.recommit)
        raise Refusal(f"Refusal {len(nonces)}")

    intercept(monkeypatch, refuse)
    phone = devices.phone(party.player)
    for attempt in (1, 2):
        roll(phone)
        expect(phone.locator("#toast")).to_have_text(f"Refusal {attempt}")
        phone.reload()
        live(phone)
    roll(phone)
    warned(phone, "replaced its promised seed")
    assert len(set(nonces)) == 1


def test_history_rolled_back_under_an_open_page_is_caught_and_can_be_accepted(devices, party, check):
    phone = devices.phone(party.player)
    before = len(party.gm.events())
    roll(phone)
    marked(phone, check, "own")
    trusted = party.gm.events()[-1]["hash"]
    roll_back(party, before)
    warned(phone, "rolled back or rewritten")
    warned(phone, trusted)
    button(phone, "Accept the new history").tap()
    live(phone)
    roll(phone)
    marked(phone, check, "own")


@pytest.mark.parametrize("rewritten", [0, 1, 3], ids=["shorter", "as long", "longer"])
def test_history_rewritten_while_a_browser_was_away_is_caught(devices, party, check, rewritten):
    seq = party.player.send("roll", check=check, nonce="ab")["seq"]
    marked(phone := devices.phone(party.friend), check, "checked")
    phone.goto("about:blank")
    roll_back(party, seq - 1)
    for _ in range(rewritten):
        party.gm.send("replace_invite")
    phone.goto(f"/c/{party.campaign}/characters")
    warned(phone, "rolled back or rewritten")


def test_honest_play_with_secrets_never_raises_the_warning(devices, party, aiko):
    gm, player, friend = party.gm, party.player, party.friend
    token = party.spectator().token
    screen = devices.desktop()
    screen.context.add_cookies([{"name": f"screen-{party.campaign}", "value": token, "url": devices.origin}])
    visit(screen, f"/c/{party.campaign}/screen")
    pages = [devices.desktop(gm), devices.phone(player), devices.phone(friend), screen]

    ninja = gm.create("Ninja", kind="adversary")
    gm.send("roll", check=(ambush := gm.declare(ninja, tn=2, private=True)))
    hidden = gm.declare(aiko, tn=2, hidden_tn=True)
    player.send("roll", check=hidden)
    player.send("reroll", check=hidden, dice=[3, 1], source="Luck")
    player.send("alter_die", check=hidden, die=2, face="r5", source="A knack")
    player.send("add_die", check=hidden, face="s3", kept=False, source="A gift")
    player.send("reroll", check=hidden, dice=[4], source="Real dice", faces=["s8"])
    settle(player, hidden)

    # A private check that passes out of its roller's sight, is rolled on there, and is then revealed.
    player.send("roll", check=(private := player.declare(aiko, tn=1, private=True)))
    marked(pages[1], private, "checked by-server")
    gm.send("hand_character", character=aiko, seat=friend.seat)
    friend.send("reroll", check=private, dice=[1], source="Luck")
    for check in (private, hidden, ambush):
        gm.send("reveal", check=check)
    friend.send("reroll", check=private, dice=[2], source="More luck")

    for page in pages:
        for _ in ("live", "reloaded"):
            expect(page.locator(f'[data-check="{private}"]')).to_have_attribute("data-version", "5")
            marked(page, private, "checked by-server")
            marked(page, ambush, "checked by-server")
            marked(page, hidden, "checked by-server by-hand")
            page.reload()


@pytest.mark.parametrize("instead", ["gm", "player"], ids=["a GM", "another device"])
def test_someone_who_rolls_first_raises_no_warning_but_leaves_a_note(devices, party, check, instead):
    phone = devices.phone(party.player)
    phone.context.set_offline(True)
    expect(phone.locator("#connection")).to_contain_text("Offline")
    roll(phone)
    getattr(party, instead).send("roll", check=check, nonce="ab")
    phone.context.set_offline(False)
    expect(phone.locator("#toast")).to_contain_text("changed just now")
    marked(phone, check, "other")
    assert phone.locator(".mark").bounding_box()["y"] < phone.locator(".card-foot").bounding_box()["y"]


def test_two_tabs_a_sleep_and_a_long_absence_raise_no_warning(devices, party, aiko, check, monkeypatch):
    first = devices.desktop(party.player)
    visit(second := first.context.new_page(), first.url)
    roll(first)
    marked(first, check, "own")
    marked(second, check, "own")
    first.goto("about:blank")

    second.context.set_offline(True)
    settle(party.player, check)
    party.player.send("roll", check=(later := party.player.declare(aiko)))
    second.context.set_offline(False)
    marked(second, later, "checked by-server")
    address = second.url
    second.close()

    monkeypatch.setattr("campaigns.log.read.PAGE", 2)
    settle(party.player, later)
    party.player.send("roll", check=(last := party.player.declare(aiko)))
    visit(first, address)
    marked(first, last, "checked by-server")
    marked(first, check, "own")


def test_a_page_that_is_older_than_what_another_tab_has_seen_raises_no_warning(devices, party, check):
    first = devices.desktop(party.player)
    second, held = first.context.new_page(), []
    second.route("**/js/app.js", lambda route: held.append(route))
    with second.expect_request("**/js/app.js"):
        second.goto(first.url, wait_until="commit")
    roll(first)
    marked(first, check, "own")
    held[0].continue_()
    marked(second, check, "own")


def test_an_outage_raises_no_warning_but_a_server_that_plays_on_and_will_not_answer_does(devices, party, check):
    party.player.send("roll", check=check, nonce="ab")
    phone = devices.phone()
    phone.context.add_cookies([{"name": f"seat-{party.campaign}", "value": party.friend.token, "url": devices.origin}])
    phone.clock.install()
    asked = []
    phone.route("**/checks/*/events?*", lambda route: (asked.append(route), route.fulfill(status=200, body="")))
    visit(phone, f"/c/{party.campaign}/")

    def ask_again():
        before = len(asked)
        eventually(lambda: phone.clock.run_for(1000) or len(asked) > before)

    for _ in range(6):
        ask_again()
    expect(phone.locator("#alarm")).to_be_empty()
    eventually(lambda: party.gm.send("replace_invite") and (phone.clock.run_for(1000) or phone.inner_text("#alarm")))
    warned(phone, "will not show its history")
