"""What a seat may not see is in no result, word, flag, count, page, chart, spreadsheet or paste."""

import re

from campaigns.history.summary import FLAGS
from tests.campaigns.views.history.reading import FAILURE, flags, found, play, sheet

PLANTED = ("Xyzzy", "4242")


def answers(person, session):
    """All that history tells them, less where changes fall among the log's events, whose count is no secret."""
    charts = person.read("charts")
    lines = [(each["name"], each["gained"], each["points"][-1]["strife"]) for each in charts.pop("strife")]
    return [
        *(person.read("checks", flag=flag) for flag in FLAGS),
        *(person.read("checks", outcome=outcome) for outcome in ("success", "failure", "open", "withdrawn")),
        *(person.read("checks", q=word) for word in ("xyzzy", "xyz", "4242", "aiko", "melee")),
        person.read("checks", limit=1),
        person.read("checks", player=person.seat or ""),
        person.read(f"sessions/{session}"),
        sheet(person),
        charts | {"session_places": None},
        lines,
    ]


def everything(person, session, checks):
    reads = ("checks", "history.csv", "charts", f"sessions/{session}", *(f"checks/{id}/share" for id in checks))
    pages = ("history", "charts", "sessions", f"sessions/{session}", *(f"checks/{id}/share" for id in checks))
    replies = [*map(person.get, reads), *map(person.page, pages)]
    return "".join(reply.raise_for_status().text for reply in replies)


def test_private_play_changes_no_answer_that_others_get(party, aiko, botan):
    session = party.gm.send("start_session", name="One")["session"]
    play(party.player, aiko)
    party.player.declare(aiko, skill="games")
    others = party.friend, party.spectator()
    before = [answers(each, session) for each in others]

    secret = play(party.player, aiko, FAILURE, skill="melee", private=True, intent="Xyzzy")
    party.player.send("narrate", check=secret, text="Xyzzy 4242")
    party.player.send("roll", check=party.player.declare(aiko, skill="melee", private=True))
    ninja = party.gm.create("Xyzzy", kind="adversary")
    helped = party.gm.declare(ninja, tn=1, private=True)
    party.gm.send("assist", check=helped, character=botan)
    party.gm.finish(helped, "r5 r4 r4")
    party.gm.send("adjust_character", character=ninja, strife=3, reason="Xyzzy")

    assert [answers(each, session) for each in others] == before
    assert party.friend.get("checks", character=ninja).status_code == 404
    assert party.friend.get("charts", character=ninja).status_code == 404
    assert party.friend.get("checks", before=secret).status_code == 404
    assert party.friend.get(f"checks/{secret}/share").status_code == 404
    assert "Xyzzy" not in everything(party.friend, session, [])
    assert found(party.player, q="xyzzy") == [secret]
    assert found(party.gm, q="xyzzy") == [helped, secret]


def test_a_private_checks_strife_is_in_no_one_elses_chart_or_recap(party, aiko):
    session = party.gm.send("start_session", name="One")["session"]
    play(party.player, aiko, private=True)
    assert party.friend.read("charts")["strife"] == party.friend.read(f"sessions/{session}")["changes"] == []
    assert party.player.read("charts")["strife"][0]["gained"] == 1
    assert "Aiko" not in party.gm.read(f"sessions/{session}")["pastes"]["markdown"]


def test_a_flag_neither_appears_nor_vanishes_for_the_table_because_of_a_private_check(party, aiko):
    play(party.player, aiko, FAILURE, private=True)
    after_secret = play(party.player, aiko, FAILURE)
    play(party.player, aiko, skill="melee", private=True)
    across_secret = play(party.player, aiko)
    assert found(party.friend, flag="repeat") == [across_secret]
    assert "repeat" not in flags(party.friend, after_secret)
    assert found(party.gm, flag="repeat") == found(party.player, flag="repeat") == [across_secret, after_secret]


def test_hidden_tns_closed_sheets_and_npcs_sheets_are_nowhere(party):
    session = party.gm.send("start_session", name="One")["session"]
    shy = party.player.create("Shy", traits=[{"name": "Xyzzy", "kind": "anxiety"}], composure=4242)
    party.player.send("close_sheet", character=shy, closed=True)
    closed = party.player.declare(shy, tn=1)
    party.player.send("apply_trait", check=closed, character=shy, trait="Xyzzy")
    party.player.finish(closed)
    party.player.send("adjust_character", character=shy, strife=1, reason="Xyzzy")
    hidden = party.gm.declare(party.friend.create("Open"), tn=1, hidden_tn=True)
    party.gm.send("set_tn", check=hidden, tn=4242, reason="Xyzzy")
    party.friend.finish(hidden)
    npcs = play(party.gm, party.gm.create("Guard", kind="adversary", composure=4242))
    checks = closed, hidden, npcs

    assert not _planted_in(everything(party.friend, session, checks))
    assert found(party.friend, q="xyzzy") == found(party.friend, q="4242") == []
    assert (party.friend.read("charts")["luck"]["checks"], party.gm.read("charts")["luck"]["checks"]) == (0, 3)
    assert _planted_in(everything(party.gm, session, checks)) == list(PLANTED)

    for check in checks:
        party.gm.send("share", check=check, public=True)
        sharing = party.gm.read(f"checks/{check}/share")
        assert not _planted_in(str(sharing) + party.http.get(sharing["public_link"]).raise_for_status().text)
    assert not _planted_in(str(party.gm.read(f"sessions/{session}")["pastes"]))


def _planted_in(text):
    # Between word boundaries, since ids and hashes hold digits too.
    return [secret for secret in PLANTED if re.search(rf"(?<![\w.-]){secret}(?![\w-])", text)]


def test_what_is_seen_follows_reveals_hidings_and_handovers(party, aiko):
    check = play(party.player, aiko, private=True)
    party.gm.send("set_tn", check=check, tn=2, reason="Xyzzy")
    assert found(party.friend) == []
    party.gm.send("hand_character", character=aiko, seat=party.friend.seat)
    assert (found(party.friend), found(party.player)) == ([check], [])
    party.gm.send("reveal", check=check)
    assert found(party.player, q="xyzzy") == [check]
    party.gm.send("set_tn", check=check, tn=2, reason="Xyzzy", hidden_tn=True)
    assert found(party.player, q="xyzzy") == []
    assert sheet(party.player)[0]["TN"] == ""
