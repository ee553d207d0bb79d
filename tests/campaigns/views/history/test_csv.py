import pytest

from campaigns.views.history import reading
from tests.campaigns.views.history.reading import FAILURE, play, sheet


def test_the_csv_has_a_row_for_each_check_oldest_first_with_its_session(party, aiko, monkeypatch):
    monkeypatch.setattr(reading, "_A_TURN", 1)
    play(party.player, aiko, FAILURE, tn=2)
    session = party.gm.send("start_session", name="Rōnin, “again”")["session"]
    check = play(party.player, aiko, intent='Say "no"')
    party.player.send("narrate", check=check, text="One line,\nand another")
    first, second = sheet(party.friend)
    assert first.items() >= {"Session": "", "Outcome": "failure", "Shortfall": "2", "Kept": "r1 r3"}.items()
    assert (second["Session"], second["Intent"]) == ("Rōnin, “again”", 'Say "no"')
    assert second["Narration"] == "One line,\nand another"
    assert second["Hash"] == party.gm.events()[int(second["Event"]) - 1]["hash"]
    assert sheet(party.friend, session=session) == sheet(party.friend, outcome="success") == [second]


def test_it_downloads_as_utf_8_that_excel_recognises(party):
    reply = party.gm.get("history.csv")
    assert reply.content.startswith(b'\xef\xbb\xbf"Session",')
    assert reply.content.endswith(b"\r\n")
    assert reply.headers["Content-Disposition"] == 'attachment; filename="winter-court-history.csv"'


@pytest.mark.parametrize("typed", ["=1+1", "+1", "-1", "@SUM(A1)", "＝1"])
def test_no_cell_is_a_formula(party, typed):
    play(party.player, party.player.create(typed), intent=typed)
    [row] = sheet(party.gm)
    assert row["Character"] == row["Intent"] == f"'{typed}"
