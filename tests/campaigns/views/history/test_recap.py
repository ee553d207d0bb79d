from campaigns.views.history import reading
from tests.campaigns.views.history.reading import FAILURE, play


def test_a_recap_tells_its_own_sessions_checks_narration_and_changes(party, aiko, botan):
    play(party.player, aiko, intent="Too early")
    session = party.gm.send("start_session", name="The duel")["session"]
    first = play(party.player, aiko, intent="Stare him down")
    party.player.send("narrate", check=first, text="He blinks")
    second = play(party.friend, botan, FAILURE)
    party.player.send("adjust_character", character=aiko, strife=-2, fatigue=3, reason="Rest")
    party.gm.send("set_condition", character=botan, condition="lightly_wounded", ring="fire", active=True)
    party.gm.send("end_session")
    play(party.player, aiko, intent="Too late")

    recap = party.friend.read(f"sessions/{session}")
    assert [check["id"] for check in recap["checks"]] == [first, second]
    assert recap["changes"][0]["gained"] == {"strife": 1, "fatigue": 3}
    page = party.friend.page(f"sessions/{session}").text
    for text in (page, *recap["pastes"].values()):
        for told in ("Stare him down", "He blinks", "strife +1 −2, to 0; fatigue +3, to 3", "Lightly Wounded (Fire)"):
            assert told in text
        assert "Too early" not in text
        assert "Too late" not in text
    assert f"sessions/{session}" in party.friend.page("sessions").text


def test_a_recap_that_is_cut_short_says_so(party, aiko, monkeypatch):
    monkeypatch.setattr(reading, "MOST_CHECKS", 1)
    session = party.gm.send("start_session", name="Endless")["session"]
    play(party.player, aiko)
    play(party.player, aiko)
    page = party.gm.page(f"sessions/{session}").text
    assert "These are the first 1." in page
    assert "And 1 more check." in page


def test_an_unknown_session_has_no_recap(party):
    assert party.gm.get("sessions/never").status_code == party.gm.page("sessions/never").status_code == 404


def test_sessions_are_listed_a_page_at_a_time_newest_first(party, monkeypatch):
    monkeypatch.setattr("campaigns.views.history.pages._SESSIONS_OFFERED", 2)
    ids = []
    for name in ("Spring", "Summer", "Autumn"):
        ids.append(party.gm.send("start_session", name=name)["session"])
        party.gm.send("end_session")
    first, second = party.player.page("sessions").text, party.player.page("sessions", before=ids[1]).text
    assert first.index("Autumn") < first.index("Summer") < first.index(f"?before={ids[1]}")
    assert "Spring" not in first
    assert ("Spring" in second, "Summer" in second, "Older" in second) == (True, False, False)
