import json

import pytest
from websockets import ConnectionClosed

from campaigns.models import Campaign, Event, Token
from tests.party import Party, bearer


def delete(person):
    return person.http.delete(f"/api/campaigns/{person.campaign}", headers=bearer(person.token))


def test_a_gm_audits_the_stored_log_and_finds_a_noted_hash(party):
    party.player.finish(party.player.declare(aiko := party.player.create(), tn=1))
    party.player.send("roll", check=party.player.declare(aiko), nonce="ab")
    log = party.gm.events()
    report = party.gm.read("audit", contains=log[4]["hash"])
    assert (report["intact"], report["head"]) == (True, {"seq": len(log), "hash": log[-1]["hash"]})
    assert report["noted"] == {"seq": 5, "hash": log[4]["hash"]}
    assert [report["counts"][name] for name in ("events", "draws", "by_hand", "totals")] == [len(log), 1, 1, 1]
    assert party.gm.read("audit", contains="0" * 64)["noted"] is None
    assert party.gm.get("audit", contains="abc").status_code == 422
    assert party.player.get("audit").status_code == 403


def test_the_audit_names_a_row_that_was_changed_in_the_database(party):
    row = Event.objects.get(campaign_id=party.campaign, seq=3)
    Event.objects.filter(campaign_id=party.campaign, seq=3).delete()
    assert party.gm.read("audit")["first_bad"] == 3
    row.body = row.body.replace("Pat", "Mallory")
    row.save(force_insert=True)
    report = party.gm.read("audit")
    assert (report["intact"], report["first_bad"], report["head"]["seq"]) == (False, 3, 2)
    assert "content was changed" in report["problem"]


def test_only_the_owner_deletes_a_campaign(party):
    party.gm.send("set_role", seat=party.friend.seat, role="gm")
    assert [delete(person).status_code for person in (party.player, party.friend, party.spectator())] == [403] * 3
    assert party.player.get("table").is_success


def test_deleting_removes_one_campaign_whole_and_closes_its_sockets(party, http):
    other = Party(http)
    with party.player.socket() as socket:
        assert json.loads(socket.recv(timeout=10))["type"] == "ready"
        assert delete(party.gm).status_code == 204
        with pytest.raises(ConnectionClosed) as closed:
            list(iter(lambda: socket.recv(timeout=10), None))
    assert closed.value.rcvd.code == 4404
    assert party.gm.get("table").status_code == 401
    assert http.post(f"/api/invites/{party.invite}", json={"name": "Late"}).status_code == 404
    for model in (Event, Token):
        assert not model.objects.filter(campaign_id=party.campaign).exists()
    assert not Campaign.objects.filter(id=party.campaign).exists()
    assert other.gm.read("audit")["counts"]["events"] == 4


def test_the_pages_are_only_for_those_whom_they_concern(party):
    private = party.player.declare(party.player.create(), private=True)
    assert [party.friend.page(path).status_code for path in ("audit", "delete", f"checks/{private}")] == [403, 403, 404]
    assert [party.player.page(f"checks/{private}", at=at).status_code for at in (0, 1, 2, "x")] == [404, 200, 404, 422]
    assert party.gm.page("audit", contains="<b>").status_code == 422


def test_a_checks_page_holds_no_secret_at_any_step(party):
    ninja = party.gm.create("Ninja", kind="adversary", traits=[{"name": "Planted fear", "kind": "anxiety"}])
    check = party.gm.declare(ninja, tn=987654, hidden_tn=True)
    party.gm.send("apply_trait", check=check, character=ninja, trait="Planted fear")
    party.gm.finish(check)
    last = party.gm.send("set_tn", check=check, tn=987653, reason="Planted reason")["version"]
    pages = {
        person: "".join(person.page(f"checks/{check}", at=at).raise_for_status().text for at in range(1, last + 1))
        for person in (party.gm, party.player)
    }
    for secret in ("TN to 987654", "short by 98765", "Planted fear", "Planted reason", "(Kept dice)"):
        assert secret in pages[party.gm]
        assert secret not in pages[party.player]
