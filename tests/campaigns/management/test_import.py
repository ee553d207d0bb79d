import io
import json
from itertools import islice

import pytest
from django.core.management import CommandError, call_command

from campaigns.log import export, importing, read, snapshots
from campaigns.models import Campaign, Event
from tests.exports import as_bytes, audited, body, edit, position, rehash
from tests.party import Person, bearer
from tests.services import Postgres, Saikoro, saikoro


def export_of(person, **params):
    return [json.loads(line) for line in person.get("export", **params).content.splitlines()]


@pytest.fixture
def bring_in(tmp_path):
    def run(lines):
        (file := tmp_path / "log.jsonl").write_bytes(as_bytes(lines))
        call_command("import", file, stdout=(out := io.StringIO()))
        return next(word for word in out.getvalue().split() if word.startswith("http"))

    return run


@pytest.fixture
def open_check(party):
    party.gm.create("Ninja", kind="adversary")
    party.player.finish(party.player.declare(aiko := party.player.create("Aiko 愛子"), tn=1))
    return party.player.declare(aiko, tn=2)


def test_a_campaign_comes_back_with_its_ids_and_hashes_and_new_links(party, http, open_check, bring_in):
    screen = party.spectator()
    log, before = export_of(party.gm), party.gm.read(f"checks/{open_check}")
    http.delete(f"/api/campaigns/{party.campaign}", headers=bearer(party.gm.token))

    address, key = bring_in(log).split("#")

    assert address == f"http://127.0.0.1:8000/c/{party.campaign}/claim"
    owner = Person(http, http.post(f"/api/claims/{key}").raise_for_status().json())
    assert owner.seat == party.gm.seat
    assert owner.events()[: len(log) - 1] == log[1:]
    assert [person.get("table").status_code for person in (party.gm, party.player, screen)] == [401] * 3
    assert http.post(f"/api/invites/{party.invite}", json={"name": "Late"}).status_code == 404
    assert owner.read(f"checks/{open_check}")["commitment"] != before["commitment"]
    owner.send("roll", check=open_check, nonce="ab")
    counts = audited(export_of(owner)).counts
    assert (counts.recommitted, counts.draws, counts.totals) == (1, 1, 1)
    assert len(owner.read("checks", q="aiko")["checks"]) == 2
    assert owner.read(f"seats/{party.player.seat}/key")["key"]


def test_links_made_after_the_export_do_not_come_back_to_life_with_it(party, http, bring_in):
    log = export_of(party.gm)
    party.gm.send("replace_invite")
    party.gm.send("reissue_seat", seat=party.player.seat)
    invite, key = party.gm.read("links")["invite"], party.gm.read(f"seats/{party.player.seat}/key")["key"]
    later = Person(http, http.post(f"/api/claims/{key}").json())
    assert later.get("table").is_success
    http.delete(f"/api/campaigns/{party.campaign}", headers=bearer(party.gm.token))

    bring_in(log)

    assert later.get("table").status_code == 401
    assert http.post(f"/api/claims/{key}").status_code == 404
    assert http.post(f"/api/invites/{invite}", json={"name": "Late"}).status_code == 404


def test_a_campaign_that_is_there_is_refused_and_left_alone(party, bring_in):
    log = export_of(party.gm)
    with pytest.raises(CommandError, match="already on this server"):
        bring_in(log)
    assert export_of(party.gm) == log


def elsewhere(lines):
    lines[0]["campaign"] = "11111111-1111-4111-8111-111111111111"
    return rehash(lines)


@pytest.mark.parametrize(
    ("spoil", "saying"),
    [
        (lambda party: elsewhere(export_of(party.player)), "a player's export"),
        (lambda party: elsewhere(export_of(party.gm))[:-1], "cut short"),
        (lambda party: edit(log := elsewhere(export_of(party.gm)), len(log) - 1, tn=0), "content was changed"),
        (lambda party: elsewhere(edit(export_of(party.gm), 2, role="gm")), "no owner"),
        (
            lambda party: elsewhere(edit(log := export_of(party.gm), position(log, "tracked"), character="?")),
            "not have",
        ),
        (
            lambda party: elsewhere(edit(log := export_of(party.gm), position(log, "declared"), character="?")),
            "not have",
        ),
    ],
)
def test_a_file_with_a_fault_anywhere_leaves_nothing_behind(party, open_check, bring_in, monkeypatch, spoil, saying):
    lines = spoil(party)
    monkeypatch.setattr("campaigns.log.importing.BATCH", 2)
    with pytest.raises(CommandError, match=saying):
        bring_in(lines)
    assert not Campaign.objects.filter(id=lines[0]["campaign"]).exists()
    assert not Event.objects.filter(campaign_id=lines[0]["campaign"]).exists()


def test_a_campaign_appears_only_once_it_is_all_there(party, open_check, monkeypatch):
    monkeypatch.setattr(importing, "BATCH", 2)
    header, lines = export.read(io.BytesIO(as_bytes(elsewhere(export_of(party.gm)))))
    stored = Event.objects.filter(campaign_id=header.campaign)
    seen = set()

    def watched():
        for line in lines:
            seen.add((stored.exists(), snapshots.load(header.campaign)[1].seq, header.campaign in snapshots.names()))
            yield line

    table = importing.import_campaign(header, watched())
    assert seen == {(False, 0, False), (True, 0, False)}
    assert snapshots.load(header.campaign)[0] == table
    Campaign.objects.filter(id=header.campaign).delete()


def test_a_second_import_takes_over_from_one_that_did_not_finish(party, open_check, bring_in, monkeypatch):
    monkeypatch.setattr(importing, "BATCH", 2)
    header, lines = export.read(io.BytesIO(as_bytes(log := elsewhere(export_of(party.gm)))))

    def overtaken():
        yield from islice(lines, 6)
        bring_in(log)
        yield from lines

    with pytest.raises(export.Fault, match="taken over"):
        importing.import_campaign(header, overtaken())
    assert [entry.hash for entry in read.page(header.campaign, 0, header.seq)] == [line["hash"] for line in log[1:]]
    Campaign.objects.filter(id=header.campaign).delete()


def test_the_export_of_one_session_verifies_but_is_not_imported(party, bring_in):
    party.gm.send("start_session", name="One")
    lines = export_of(party.gm, session=body(party.gm.events()[-1])["session"])
    assert audited(lines).intact
    with pytest.raises(CommandError, match="one session"):
        bring_in(lines)


def test_a_campaign_moves_to_a_postgresql_server_that_has_never_run(party, open_check, tmp_path):
    (file := tmp_path / "log.jsonl").write_bytes(party.gm.get("export").content)
    with Postgres() as postgres:
        host = {"DATABASE_URL": postgres.new_database(), "SAIKORO_DATA": tmp_path / "data"}
        done = saikoro("import", file, "--url", "https://dice.example/", **host)
        assert (done.returncode, done.stderr) == (0, b"")
        [link] = [word for word in done.stdout.decode().split() if word.startswith("https://")]
        address, key = link.split("#")
        assert address == f"https://dice.example/c/{party.campaign}/claim"
        with Saikoro(**host) as moved:
            owner = Person(moved.http, moved.http.post(f"/api/claims/{key}").raise_for_status().json())
            log = party.gm.events()
            assert owner.events()[: len(log)] == log
            owner.send("roll", check=open_check)
            assert owner.read("audit", contains=log[-1]["hash"])["noted"]["seq"] == len(log)
