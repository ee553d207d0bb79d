"""The API's replies, and the order in which it refuses."""

import json

import pytest

from campaigns.live.hub import hub
from campaigns.live.throttle import Throttle
from campaigns.table.limits import COMMAND_BYTES
from campaigns.views import doors
from tests.party import HOST_KEY, Party, Person, bearer, command


def refusal(reply):
    error = reply.json()["error"]
    assert error["message"].endswith(".")
    return reply.status_code, error["code"]


def test_a_command_that_is_wrong_in_every_way_is_refused_for_one_fault_after_another(party):
    room, stranger = hub().rooms[party.campaign], Person(party.http, {"campaign": party.campaign, "token": "none"})
    check, unlimited = party.player.declare(party.player.create()), room.throttle
    room.throttle = Throttle(per_second=0.001, burst=0, message="Wait.")
    before = party.gm.events()

    assert refusal(stranger.attempt("keep", check="none", dice="x" * COMMAND_BYTES)) == (401, "unauthenticated")
    assert refusal(party.friend.attempt("keep", check="none", dice="x" * COMMAND_BYTES)) == (413, "too_large")
    assert refusal(party.friend.attempt("keep", check="none", dice="x")) == (429, "too_fast")
    room.throttle = unlimited
    assert refusal(party.friend.attempt("keep", check="none", dice="x")) == (422, "malformed")
    assert refusal(party.friend.attempt("keep", check="none", dice=[1], version=9)) == (404, "not_found")
    assert refusal(party.friend.attempt("keep", check=check, dice=[1], version=9)) == (403, "forbidden")
    assert refusal(party.player.attempt("keep", check=check, dice=[1], version=9)) == (409, "stale")
    assert refusal(party.player.attempt("keep", check=check, dice=[1])) == (409, "against_the_rules")
    assert party.gm.events() == before


def test_joining_is_refused_in_the_same_order(http, monkeypatch):
    def join(name):
        return http.post("/api/invites/guess", json={"name": name}).status_code

    assert [join(""), join("Noa")] == [422, 404]
    monkeypatch.setattr(doors, "misses", lambda: Throttle(per_second=0.001, burst=0, message="Wait."))
    assert [join("x" * COMMAND_BYTES), join("")] == [413, 429]


@pytest.mark.parametrize(
    "body", [b"", b"{", b"[]", b"\xff", b'{"type":"fly"}', json.dumps(command("end_scene", privat=True)).encode()]
)
def test_what_is_no_command_is_malformed(party, body):
    assert refusal(party.gm.request("POST", "commands", content=body)) == (422, "malformed")


@pytest.mark.parametrize(
    "path",
    ["events?after=-1", "events?limit=0", f"events?after={2**63}", "checks/x?at=x", "characters/x/changes?before=x"],
)
def test_a_token_is_asked_for_before_a_query_is_read(party, path):
    assert refusal(party.http.get(f"/api/campaigns/{party.campaign}/{path}")) == (401, "unauthenticated")
    assert refusal(party.gm.request("GET", path)) == (422, "malformed")


def test_an_unknown_address_is_refused_in_the_same_shape(party):
    assert refusal(party.gm.get("nothing")) == (404, "not_found")


def test_a_campaign_that_is_not_there_looks_like_one_that_is_not_yours(party, http):
    replies = [
        http.get(f"/api/campaigns/{id}/table", headers=bearer(party.gm.token)) for id in ("x", Party(http).campaign)
    ]
    assert replies[0].text == replies[1].text
    assert refusal(replies[0]) == (401, "unauthenticated")


def test_the_same_id_acts_once_and_is_nobody_elses(party):
    sent = command("adjust_character", character=party.player.create(), strife=1, reason="")
    first, again = (party.player.request("POST", "commands", json=sent).json() for _ in range(2))
    assert first == again == {"seq": len(party.gm.events())}
    assert refusal(party.player.request("POST", "commands", json=sent | {"strife": 2})) == (409, "id_reused")
    assert refusal(party.gm.request("POST", "commands", json=sent)) == (409, "id_reused")


def test_a_refusal_uses_up_no_id(party):
    sent = command("end_session")
    assert party.gm.request("POST", "commands", json=sent).status_code == 409
    party.gm.send("start_session", name="One")
    assert party.gm.request("POST", "commands", json=sent).status_code == 200


def test_an_invite_names_its_campaign_and_reading_it_takes_no_seat(party, http):
    assert http.get(f"/api/invites/{party.invite}").json() == {"campaign": party.campaign, "name": "Winter Court"}
    assert len(party.gm.read("table")["seats"]) == 3


def test_the_hosts_key_recovers_an_owners_seat(party, http):
    key = http.post(f"/api/campaigns/{party.campaign}/recovery", headers=bearer(HOST_KEY)).json()["key"]
    assert Person(http, http.post(f"/api/claims/{key}").json()).read("table")["seat"] == party.gm.seat
    assert party.gm.get("table").status_code == 401
    assert refusal(http.post("/api/campaigns/x/recovery", headers=bearer(HOST_KEY))) == (404, "not_found")


def test_events_come_in_pages_that_end_empty(party):
    pages = [party.player.read("events", after=after, limit=3)["events"] for after in (0, 3, 4)]
    assert [[event["seq"] for event in page] for page in pages] == [[1, 2, 3], [4], []]


def test_a_check_can_be_read_at_each_version_and_at_no_other(party):
    check = party.player.finish(party.player.declare(party.player.create()))
    path = f"checks/{check}"
    statuses = [party.friend.read(path, at=version)["status"] for version in (1, 2, 3, 4)]
    types = [json.loads(event["body"])["type"] for event in party.friend.read(f"{path}/events")["events"]]
    assert statuses == types == ["declared", "rolled", "kept", "resolved"]
    assert [party.friend.get(path, at=version).status_code for version in (0, 5)] == [404, 404]


def test_odds_before_declaring_and_after_agree_with_the_plain_ones(party, http):
    aiko, botan = party.player.create(air=3), party.friend.create("Botan")
    alone, helped = (http.get(f"/api/odds?ring=3&tn=2&unskilled_helpers={n}").json()["success"] for n in (0, 1))
    assert party.player.read(f"characters/{aiko}/odds", skill="courtesy", tn=2)["air"] == alone
    odds = party.friend.read(f"checks/{party.player.declare(aiko, tn=2)}/odds")
    assert odds == {"success": alone, "seizing": helped, "with_help": {botan: helped}}


def test_the_odds_of_a_private_request_count_no_promised_help_since_none_will_come(party):
    aiko = party.player.create()
    request = party.gm.send("request_check", tn=2, private=True)["request"]
    alone = party.player.read(f"characters/{aiko}/odds", skill="games", request=request)
    party.friend.send("promise_help", character=party.friend.create("Botan"), roller=aiko)
    assert party.player.read(f"characters/{aiko}/odds", skill="games", request=request) == alone
