import json
from collections import Counter

import pytest

from tests.campaigns.views.history.reading import FAILURE, play


def test_results_are_set_against_the_odds_and_grouped_by_session(party, aiko):
    play(party.player, aiko)
    session = party.gm.send("start_session", name="One")["session"]
    play(party.player, aiko, FAILURE)
    play(party.player, aiko, tn=None)
    party.gm.send("withdraw", check=play(party.player, aiko), reason="No")
    charts = party.friend.read("charts")
    # Half of a ring die's faces succeed, and with explosions it gives 0.6 successes.
    wanted = {"checks": 2, "passed": 1, "predicted_passed": 1.5, "successes": 2, "predicted_successes": 2.4}
    assert charts["luck"] == pytest.approx({"label": "All checks", **wanted})
    assert [each["label"] for each in charts["luck_by_odds"]] == ["60% to 80%"]
    assert [(each["label"], each["passed"]) for each in charts["luck_by_session"]] == [
        ("Outside any session", 1),
        ("One", 0),
    ]
    assert charts["without_odds"] == 1
    assert party.friend.read("charts", session=session)["luck"]["checks"] == 1
    assert "1 of 2 checks passed, where the odds predicted 1.5" in party.friend.page("charts").text


def test_strife_is_followed_through_checks_and_adjustments(party, aiko, botan):
    play(party.player, aiko)
    for strife in (8, -5):
        party.player.send("adjust_character", character=aiko, strife=strife, reason="Court")
    play(party.friend, botan)
    [line] = party.friend.read("charts", character=aiko)["strife"]
    assert [point["strife"] for point in line["points"]] == [1, 9, 4]
    assert (line["before"], line["gained"], line["times_compromised"]) == (0, 9, 1)


def test_a_long_line_of_strife_keeps_its_peak_in_few_points(party, aiko, monkeypatch):
    monkeypatch.setattr("campaigns.history.charts.POINTS", 1)
    for strife in (1, 6, -5):
        party.player.send("adjust_character", character=aiko, strife=strife, reason="Court")
    [point] = party.gm.read("charts")["strife"][0]["points"]
    assert (point["peak"], point["strife"]) == (7, 2)


def test_a_characters_chart_has_the_help_that_they_gave_but_not_the_dice_of_those_they_helped(party, aiko, botan):
    first, second = party.player.declare(aiko), party.player.declare(aiko)
    for check in (first, second):
        party.friend.send("assist", check=check, character=botan)
    party.player.finish(first, "r5 r5 r5")
    party.player.send("roll", check=second)
    charts = party.gm.read("charts", character=botan)
    assert [(each["helper"], each["roller"], each["checks"]) for each in charts["assists"]] == [(botan, aiko, 2)]
    assert charts["assists"] == party.gm.read("charts", character=aiko)["assists"]
    assert charts["faces"][0]["expected"] == 0


def test_faces_count_every_draw_and_nothing_entered_by_hand(party, aiko):
    play(party.player, aiko)
    check = party.player.declare(aiko)
    party.player.send("roll", check=check)
    party.player.send("reroll", check=check, dice=[1], source="Luck")
    party.player.send("alter_die", check=check, die=2, face="r6", source="Fate")
    party.gm.send("withdraw", check=check, reason="No")
    bodies = [json.loads(event["body"]) for event in party.gm.events()]
    drawn = Counter(die["face"] for body in bodies if body.get("seed") for die in body["dice"])
    ring, _ = party.gm.read("charts")["faces"]
    assert Counter(ring["counts"]) == drawn
    assert ring["verdict"] == "Too few to judge: that takes 30 dice, and there are 3."
