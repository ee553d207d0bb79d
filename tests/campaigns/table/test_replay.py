import random
from contextlib import suppress

import pytest

from campaigns.table.events import EVENTS
from campaigns.table.seen.replay import steps
from checks.events.base import CheckEvent
from checks.events.check import Reserved
from checks.refusals import Refusal
from tests.random_play import REVOKING, random_move
from tests.tabletop import Person, Tabletop


@pytest.fixture
def top():
    return Tabletop()


def told(person, check):
    return steps(person.viewer, person.top.streams[check.id])


def test_each_version_of_a_check_is_a_sentence_with_who_did_it(top):
    check = top.aiko().declare(tn=2).helped_by(top.botan(), absorb=True).apply("Sharp eyes")
    check.roll("r1 r4 r2", seize=False).reroll("distinction", [1], "r6").keep(1, 2).explode("r3").keep(4)
    check.spend(text="Notice the seal").resolve().gm_does("set_tn", tn=3, reason="It was dark")
    assert [(step.who, step.text) for step in told(top.third, check)] == [
        ("Player", "Declared Courtesy (Air) for Aiko, with TN 2."),
        ("Friend", "Botan began to assist, and would take a strife."),
        ("Player", "Applied Aiko’s distinction."),
        ("Player", "Rolled 3 ring and 0 skill dice by hand."),
        ("Player", "Rerolled by hand for distinction: die 1 shows explosive success and strife."),
        ("Player", "Kept dice 1 and 2."),
        ("Player", "Rolled 1 extra die by hand: die 4 shows opportunity."),
        ("Player", "Kept die 4."),
        ("Player", "Spent 1 opportunity: “Notice the seal”"),
        ("Player", "Measured against TN 2: 0 bonus successes."),
        ("Player", "Resolved as a success, with 2 successes, 1 opportunity and 1 strife."),
        ("GM", "Set the TN to 3: “It was dark”"),
        ("GM", "Measured against TN 3: short by 1."),
        ("GM", "Corrected: it now stands as a failure."),
    ]


def test_a_change_to_a_sheet_goes_with_the_step_that_made_it(top):
    check = top.aiko().declare()
    top.now = top.now.replace(minute=1)
    check.roll("r4 r1 r1", seize=True).keep(1).resolve()
    changes = [
        [(each.text, each.tracked.void_points, each.tracked.strife) for each in step.changes]
        for step in told(top.friend, check)
    ]
    assert changes == [[], [("Seize the Moment", -1, 0)], [], [("Kept dice", 0, 1)]]


def test_a_hidden_tn_and_an_npcs_sheet_stay_out_of_a_players_replay(top):
    check = top.bandit().declare(tn=4321, hidden_tn=True).apply("Heights").roll("r4 r4").keep_all().resolve()
    for secret in ("4321", "4319", "Heights", "Kept dice'"):
        assert secret in repr(told(top.gm, check))
        assert secret not in repr(told(top.player, check))
    assert [step.version for step in told(top.player, check) if step.event is None] == [2, 6]
    check.gm_does("reveal")
    assert told(top.player, check)[1].text == "Set the TN to 4321."


def test_a_requests_hidden_tn_is_not_put_down_to_the_player_who_answered(top):
    aiko = top.aiko()
    check = aiko.declare(request=top.gm.send("request_check", tn=3, hidden_tn=True)["request"])
    check.gm_does("set_tn", tn=4, reason="")
    assert [(step.who, step.text) for step in told(top.gm, check)[1:]] == [
        ("The GM’s request", "Set the TN to 3."),
        ("GM", "Set the TN to 4."),
    ]


def test_a_channeled_die_is_told_in_the_words_of_the_sheet(top):
    aiko = top.aiko()
    first = aiko.declare().roll("r5 r1").do("reserve_dice", dice=[1], source="Channel").keep(2).resolve()
    second = aiko.declare().do("recall_dice", stored=[aiko.stored[0].id])
    changes = [each.text for check in (first, second) for step in told(top.gm, check) for each in step.changes]
    assert changes == ["stored Channel for a later check", "used the stored Channel"]
    assert told(top.gm, second)[-1].text == "Used Channel: sets a ring die to success."


def test_every_kind_of_event_in_a_check_has_a_sentence(top):
    rng = random.Random(1)
    for _ in range(1500):
        seat, command = random_move(top.table, rng, list(top.streams), REVOKING)
        with suppress(Refusal):
            Person(top, seat).send(**command)
    viewer = top.gm.viewer
    seen = {type(step.event) for stream in top.streams.values() for step in steps(viewer, stream) if step.text}
    # What chance did not bring up is told from a bare event.
    for kind in {kind for kind in EVENTS if issubclass(kind, CheckEvent)} - seen:
        blank = {"check": next(iter(top.streams)), "character": next(iter(top.table.characters)), "dice": ()}
        if kind is Reserved:
            blank["dice"] = (1,)
        bare = kind.model_construct(**dict.fromkeys(kind.model_fields.keys() - {"type"}) | blank)
        assert steps(viewer, [bare])[0].text
    assert len(seen) > 20
