from datetime import UTC, datetime

import pytest

from campaigns.history import postings
from tests.campaigns.views.history.reading import FAILURE, found, play


def test_checks_come_newest_first_as_the_check_itself_reads(party, aiko):
    first, second = play(party.player, aiko), play(party.player, aiko, FAILURE)
    listed = party.friend.read("checks")
    assert ([each["id"] for each in listed["checks"]], listed["next"], listed["total"]) == ([second, first], None, 2)
    assert party.friend.read(f"checks/{second}").items() <= listed["checks"][0].items()


def test_each_filter_narrows_and_they_combine(party, aiko, botan):
    talk = play(party.player, aiko)
    session = party.gm.send("start_session", name="One")["session"]
    miss = play(party.player, aiko, FAILURE, skill="melee", ring="fire")
    hit = play(party.friend, botan, skill="melee")
    assert found(party.gm, character=aiko) == found(party.gm, player=party.player.seat) == [miss, talk]
    assert found(party.gm, skill="melee") == found(party.gm, session=session) == [hit, miss]
    assert found(party.gm, ring="air") == found(party.gm, outcome="success") == [hit, talk]
    assert found(party.gm, skill="melee", ring="air") == [hit]
    assert found(party.gm, character=botan, outcome="failure") == []


def test_a_blank_filter_is_no_filter(party, aiko):
    check = play(party.player, aiko)
    blanks = dict.fromkeys(("character", "skill", "ring", "outcome", "q", "before", "limit", "since"), "")
    assert found(party.gm, **blanks) == [check]


def test_a_player_is_found_by_a_check_that_a_gm_declared_and_they_rolled(party, aiko):
    check = party.player.finish(party.gm.declare(aiko, tn=1))
    assert found(party.gm, player=party.player.seat) == found(party.gm, player=party.gm.seat) == [check]
    assert found(party.gm, player=party.friend.seat) == []


def test_the_outcome_follows_the_check_as_it_changes(party, aiko):
    check = party.player.declare(aiko, tn=1)

    def outcomes():
        return [each for each in ("open", "success", "failure", "withdrawn") if found(party.gm, outcome=each)]

    assert outcomes() == ["open"]
    party.player.finish(check)
    assert outcomes() == ["success"]
    party.gm.send("set_tn", check=check, tn=5, reason="Harder")
    assert outcomes() == ["failure"]
    party.gm.send("withdraw", check=check, reason="Never mind")
    assert outcomes() == ["withdrawn"]


@pytest.mark.parametrize(
    "words", ["ronin", "RŌNIN lantern", "lant", "bows", "aiko", "doji ronin", "courtesy", "侍", "100%", "to"]
)
def test_words_are_found_whatever_their_case_accents_or_ending(party, aiko, botan, words):
    check = play(party.player, aiko, intent="Ask the Rōnin to fetch lanterns, 100% sure: 女侍が")
    party.player.send("narrate", check=check, text="He bows.")
    play(party.friend, botan, skill="melee", intent="Topple a tower")
    assert found(party.gm, q=words) == [check]


@pytest.mark.parametrize("words", ["ronin tower", "%", "_", "' OR 1=1 --", "onin"])
def test_every_word_must_be_there_and_none_is_a_pattern(party, aiko, words):
    play(party.player, aiko, intent="Ask the ronin")
    assert found(party.gm, q=words) == []


def test_days_are_read_in_the_zone_that_is_asked_for(party, aiko, monkeypatch):
    def on(day, hour):
        monkeypatch.setattr("campaigns.live.room.timezone.now", lambda: datetime(2031, 3, day, hour, tzinfo=UTC))
        return play(party.player, aiko)

    first, late, third = on(1, 12), on(2, 2), on(3, 12)
    assert found(party.gm, since="2031-03-02") == [third, late]
    assert found(party.gm, since="2031-03-02", until="2031-03-02") == [late]
    assert found(party.gm, until="2031-03-01", zone="America/Chicago") == [late, first]
    assert found(party.gm, since="2031-03-04") == found(party.gm, until="2031-02-28") == []


def test_pages_meet_with_no_gap_across_blocks_and_new_checks(party, aiko, monkeypatch):
    monkeypatch.setattr(postings, "BLOCK", 4)
    checks = [play(party.player, aiko, FAILURE) for _ in range(9)]
    pages = [party.gm.read("checks", limit=3)]
    play(party.player, aiko)
    while pages[-1]["next"]:
        pages.append(party.gm.read("checks", limit=3, before=pages[-1]["next"]))
    assert [[each["id"] for each in page["checks"]] for page in pages] == [checks[:5:-1], checks[5:2:-1], checks[2::-1]]


@pytest.mark.parametrize(
    ("filters", "status"),
    [
        ({"skill": "juggling"}, 422),
        ({"since": "0001-01-01"}, 422),
        ({"until": "soon"}, 422),
        ({"zone": "Nowhere/Land"}, 422),
        ({"zone": "America"}, 422),
        ({"zone": "../etc"}, 422),
        ({"zone": "x" * 300}, 422),
        ({"limit": 0}, 422),
        ({"q": "a\0b"}, 422),
        ({"q": " ".join("abcdefghijklm")}, 422),
        ({"character": "nobody"}, 404),
        ({"session": "never"}, 404),
        ({"before": "nothing"}, 404),
    ],
)
def test_a_bad_filter_is_refused_with_a_message(party, filters, status):
    refusal = party.gm.get("checks", **filters)
    assert refusal.status_code == party.gm.page("history", **filters).status_code == status
    assert refusal.json()["error"]["message"]


def test_the_page_groups_by_session_and_keeps_its_filters_in_its_links(party, aiko):
    play(party.player, aiko, intent="Before <b>")
    party.gm.send("start_session", name="The duel")
    last = play(party.player, aiko, intent="During")
    page = party.gm.page("history").text
    order = [page.index(text) for text in ("<h2>The duel", "During", "<h2>Outside any", "Before &lt;b&gt;")]
    assert order == sorted(order)
    assert f"history?ring=air&amp;before={last}" in party.gm.page("history", ring="air", limit=1).text
