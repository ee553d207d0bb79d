"""The ways in, as a browser takes them: forms, redirects and cookies."""

from datetime import timedelta

import httpx
import pytest

from campaigns.live import keys
from campaigns.models import Token
from tests.party import HOST_KEY, Party, Person, command

OVER_A_YEAR = "Max-Age=34560000"


class Browser(httpx.Client):
    def submit(self, page, to=None, **form):
        self.get(page)
        return self.post(to or page, data={"csrfmiddlewaretoken": self.cookies.get("csrftoken"), **form})

    def as_host(self):
        self.submit("/host", key=HOST_KEY).raise_for_status()
        return self

    def holding(self, person):
        self.cookies.set(f"seat-{person.campaign}", person.token, domain="127.0.0.1")
        return self

    def seat_at(self, campaign):
        return self.get(f"/api/campaigns/{campaign}/table").json().get("seat")


@pytest.fixture
def browser(server, party):
    opened = []

    def new():
        opened.append(Browser(base_url=server, follow_redirects=True, timeout=30, trust_env=False, verify=False))
        return opened[-1]

    yield new
    for each in opened:
        each.close()


def page(party, name=""):
    return f"/c/{party.campaign}/{name}"


def key_of(asker, seat):
    return asker.read(f"seats/{seat}/key")["key"]


def test_the_hosts_link_lets_a_browser_found_a_campaign_and_sit_as_its_owner(browser):
    host = browser()
    assert "Start a campaign" not in host.get("/").text
    table = host.as_host().submit("/", "/campaigns", name="Autumn", gm_name="Gen", entered_dice="on")
    seen = host.get(f"/api/campaigns/{table.url.path.split('/')[2]}/table").json()
    assert (seen["name"], seen["entered_dice"]) == ("Autumn", True)
    assert [(seat["id"], seat["name"], seat["role"]) for seat in seen["seats"]] == [(seen["seat"], "Gen", "owner")]
    assert HOST_KEY not in str(host.cookies)


def test_a_wrong_key_makes_no_host_and_nobody_else_sees_the_servers_campaigns(browser):
    guest = browser()
    assert guest.submit("/host", key="guess").status_code == 401
    assert guest.submit("/host", "/campaigns", name="Mine", gm_name="Me").status_code == 401
    assert "Winter Court" not in guest.get("/").text
    assert "Winter Court" in browser().as_host().get("/").text


def test_the_sample_campaign_has_characters_and_played_checks_that_pass_the_audit(browser):
    host = browser().as_host()
    api = f"/api/campaigns/{host.submit('/', '/campaigns', sample='').url.path.split('/')[2]}"
    table = host.get(f"{api}/table").json()
    assert [each["kind"] for each in table["characters"]] == ["pc", "pc", "pc", "minion"]
    assert [each["status"] for each in table["checks"]] == ["resolved"] * 3
    assert host.get(f"{api}/audit").json()["intact"]


def test_an_invite_and_a_name_give_a_seat_that_the_home_page_lists(browser, party):
    phone = browser()
    assert phone.submit(page(party, "join"), key=party.invite, name="Noa").url.path == page(party)
    assert party.gm.read("table")["seats"][-1] == {
        "id": phone.seat_at(party.campaign),
        "name": "Noa",
        "role": "player",
        "vacant": False,
    }
    assert "Noa, player" in phone.get("/").text


def test_a_blank_name_is_asked_for_again_and_the_invite_is_not_lost(browser, party):
    again = browser().submit(page(party, "join"), key=party.invite, name="  ")
    assert (again.status_code, f'value="{party.invite}"' in again.text) == (422, True)


@pytest.mark.parametrize("who", ["gm", "player"])
def test_opening_the_invite_again_keeps_the_seat(browser, party, who):
    person, seq = getattr(party, who), party.gm.read("table")["seq"]
    device = browser().holding(person)
    device.get("/host")
    assert device.get(page(party, "join")).url.path == page(party)
    device.submit(page(party, "join"), key=party.invite, name="Again").raise_for_status()
    assert (device.seat_at(party.campaign), party.gm.read("table")["seq"]) == (person.seat, seq)


def test_a_key_opens_only_the_page_of_its_own_campaign_so_no_seat_is_lost_to_a_mangled_link(browser, party, http):
    device, elsewhere = browser().holding(party.gm), Party(http)
    links = {"join": party.invite, "claim": key_of(party.player, party.player.seat), "screen": party.spectator().token}
    for door, key in links.items():
        assert device.submit(page(elsewhere, door), key=key, name="Noa").status_code == 404
    assert device.seat_at(party.campaign) == party.gm.seat


def test_a_key_of_one_kind_opens_no_door_of_another(browser, party):
    links = {"join": party.invite, "claim": key_of(party.player, party.player.seat), "screen": party.spectator().token}
    for door in links:
        for key in (key for kind, key in links.items() if kind != door):
            assert browser().submit(page(party, door), key=key, name="N").status_code == 404


def test_a_replaced_invite_lets_nobody_in_and_turns_nobody_out(browser, party):
    party.gm.send("replace_invite")
    refused = browser().submit(page(party, "join"), key=party.invite, name="Late")
    assert (refused.status_code, "no longer works" in refused.text) == (404, True)
    assert party.player.page().status_code == 200
    assert browser().submit(page(party, "join"), key=party.gm.read("links")["invite"], name="Late").is_success


def test_a_seats_link_works_once_and_the_first_device_keeps_the_seat(browser, party):
    key, tablet = key_of(party.player, party.player.seat), browser()
    tablet.submit(page(party, "claim"), key=key)
    assert tablet.seat_at(party.campaign) == party.player.read("table")["seat"] == party.player.seat
    tokens = Token.objects.count()
    assert browser().submit(page(party, "claim"), key=key).status_code == 404
    assert Token.objects.count() == tokens


def test_a_seats_link_expires(party, monkeypatch):
    key = key_of(party.player, party.player.seat)
    monkeypatch.setattr(keys, "SEAT_LINK_LIFE", timedelta(seconds=-1))
    assert party.http.post(f"/api/claims/{key}").status_code == 404


@pytest.mark.parametrize(
    "change", [{"type": "set_role", "role": "gm"}, {"type": "reissue_seat"}, {"type": "remove_seat"}]
)
def test_a_seats_link_dies_when_the_seat_changes(party, change):
    key = key_of(party.player, party.player.seat)
    party.gm.send(seat=party.player.seat, **change)
    assert party.http.post(f"/api/claims/{key}").status_code == 404


def test_a_reissued_seat_signs_every_device_out_and_comes_back_with_its_characters(browser, party):
    aiko, phone = party.player.create(), browser()
    party.gm.send("reissue_seat", seat=party.player.seat)
    assert (party.player.get("table").status_code, party.player.page().status_code) == (401, 401)
    phone.submit(page(party, "claim"), key=key_of(party.gm, party.player.seat))
    Person(party.http, {"campaign": party.campaign, "token": phone.cookies[f"seat-{party.campaign}"]}).declare(aiko)
    assert party.player.get("table").status_code == 401
    assert party.gm.get(f"seats/{party.player.seat}/key").status_code == 409


def test_the_host_recovers_the_owners_seat_and_the_old_device_loses_it(browser, party):
    host = browser().as_host()
    link = host.submit("/", page(party, "recover")).url
    assert party.gm.get("table").status_code == 401
    host.submit(link.path, key=link.fragment)
    assert host.seat_at(party.campaign) == party.gm.seat


def test_a_co_gm_gets_no_key_to_the_owners_seat_even_while_it_is_vacant(browser, party):
    party.gm.send("set_role", seat=party.friend.seat, role="gm")
    assert party.friend.attempt("set_role", seat=party.friend.seat, role="owner").status_code == 422
    browser().as_host().submit("/", page(party, "recover"))
    assert party.friend.get(f"seats/{party.gm.seat}/key").status_code == 403
    assert party.friend.page(f"seats/{party.gm.seat}").status_code == 403


def test_the_shared_screen_shows_no_secret_even_in_the_gms_own_browser(browser, party):
    party.gm.create("Ninja", kind="adversary")
    laptop = browser().holding(party.gm)
    screen = laptop.submit(page(party, "screen"), key=party.spectator().token)
    assert ("Winter Court" in screen.text, "Ninja" in screen.text) == (True, False)
    assert "Ninja" not in laptop.get(f"/api/campaigns/{party.campaign}/table?screen=1").text
    assert "Ninja" in laptop.get(page(party)).text


@pytest.mark.parametrize("shared", [False, True], ids=["revoked", "replaced"])
def test_an_old_link_to_the_screen_shows_nothing(browser, party, shared):
    old, tv = party.spectator(), browser()
    tv.submit(page(party, "screen"), key=old.token)
    party.gm.send("share_screen", shared=shared)
    assert "Winter Court" not in tv.get(page(party, "screen")).text
    assert tv.submit(page(party, "screen"), key=old.token).status_code == 404
    assert old.get("table").status_code == 401


def test_every_cookie_is_out_of_scripts_reach_and_each_visit_renews_it(browser, party):
    device = browser().holding(party.player).as_host()
    device.submit(page(party, "screen"), key=party.spectator().token)
    visits = {"host": "/", f"seat-{party.campaign}": page(party), f"screen-{party.campaign}": page(party, "screen")}
    for name, path in visits.items():
        reply = device.get(path)
        [cookie] = [each for each in reply.headers.get_list("Set-Cookie") if each.startswith(f"{name}=")]
        assert {"HttpOnly", "SameSite=Lax", OVER_A_YEAR} <= set(cookie.split("; "))
        assert "no-store" in reply.headers["Cache-Control"]


def test_a_cookie_acts_only_with_the_csrf_token_and_from_this_origin(browser, party):
    device, url = browser().holding(party.gm), f"/api/campaigns/{party.campaign}/commands"
    device.get("/host")
    token = {"X-CSRFToken": device.cookies["csrftoken"]}
    tries = {}, token | {"Origin": "http://elsewhere.test"}, token
    assert [device.post(url, json=command("replace_invite"), headers=each).status_code for each in tries] == [
        403,
        403,
        200,
    ]
    assert device.post(page(party, "delete"), data={"name": "Winter Court"}).status_code == 403
