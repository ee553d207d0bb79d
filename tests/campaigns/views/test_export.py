import json

from campaigns.log import read


def lines_of(response):
    return [json.loads(line) for line in response.raise_for_status().content.splitlines()]


def test_an_export_is_a_header_and_then_the_log_as_the_seat_may_see_it(party):
    party.player.finish(party.player.declare(party.player.create(), tn=1, private=True))
    for person in (party.gm, party.player, party.friend, party.spectator()):
        header, *events = lines_of(person.get("export"))
        assert events == person.events()
        end = {"seq": events[-1]["seq"], "hash": events[-1]["hash"]}
        assert header == {"format": 1, "campaign": party.campaign, "name": "Winter Court", "after": 0, **end}


def test_an_export_holds_no_secret_of_another_seat_and_no_seed_that_is_still_promised(party):
    party.gm.create("Planted ninja", kind="adversary")
    aiko = party.player.create()
    party.gm.declare(aiko, tn=987654, hidden_tn=True)
    check = party.player.declare(aiko, private=True, intent="Planted letter")
    whole, partial = party.gm.get("export").text, party.friend.get("export").text
    for secret in ("Planted ninja", '"tn\\":987654', "Planted letter"):
        assert secret in whole
        assert secret not in partial
    [seed] = read.seeds(party.campaign, check).values()
    assert seed not in whole


def test_an_export_of_many_pages_arrives_whole_at_a_client_that_takes_gzip(party, monkeypatch):
    monkeypatch.setattr("campaigns.views.records.PAGE", 1)
    response = party.gm.get("export")
    assert "gzip" in response.request.headers["Accept-Encoding"]
    assert [line["seq"] for line in lines_of(response)[1:]] == [1, 2, 3, 4]
    assert response.headers["Content-Disposition"] == 'attachment; filename="winter-court.jsonl"'


def test_the_export_of_a_session_runs_from_its_start_to_its_end(party):
    first = party.gm.send("start_session", name="One")["seq"]
    party.player.create()
    last = party.gm.send("end_session")["seq"]
    party.friend.create()
    log = party.gm.events()
    header, *events = lines_of(party.gm.get("export", session=json.loads(log[first - 1]["body"])["session"]))
    assert events == log[first - 1 : last]
    assert (header["after"], header["previous"]) == (first - 1, log[first - 2]["hash"])
    assert (header["seq"], header["hash"]) == (last, log[last - 1]["hash"])


def test_an_export_needs_a_seat_and_a_session_that_exists(party, http):
    assert http.get(f"/api/campaigns/{party.campaign}/export").status_code == 401
    assert party.gm.get("export", session="none").status_code == 404
