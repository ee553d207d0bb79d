import pytest

from campaigns.table import limits as table_limits
from checks import limits as check_limits
from checks.refusals import OverLimit
from tests.tabletop import Tabletop, ability, effect, refused

SPEND = {"cost": {"opportunities": 1}}
# Each limit, and a step that takes up one more of it. `check` has kept three opportunities.
ONE_MORE = [
    (table_limits, "SEATS", lambda check, n: check.top.join(f"seat{n}")),
    (table_limits, "CHARACTERS", lambda check, n: check.top.botan()),
    (table_limits, "OPEN_CHECKS", lambda check, n: check.top.botan().declare()),
    (table_limits, "OPEN_CHECKS_OF_A_CHARACTER", lambda check, n: check.roller.declare()),
    (table_limits, "SCENES", lambda check, n: check.top.gm.send("open_scene", name="Garden")),
    (table_limits, "REQUESTS", lambda check, n: check.top.gm.send("request_check")),
    (table_limits, "OPTIONS", lambda check, n: check.top.gm.send("add_option", ability=ability(name=f"{n}", **SPEND))),
    (table_limits, "CAST", lambda check, n: check.top.botan().top.gm.send("request_check")),
    (check_limits, "DICE", lambda check, n: check.add("r1", kept=True)),
    (check_limits, "HELPERS", lambda check, n: check.top.botan().do("promise_help", roller=check.roller)),
    (check_limits, "CHECK_EVENTS", lambda check, n: check.do("narrate", text="And then")),
    (check_limits, "SPENDS", lambda check, n: check.spend(text="A detail")),
    (check_limits, "NARRATIONS", lambda check, n: check.do("narrate", text="And then")),
    (check_limits, "ABILITIES", lambda check, n: check.roller.do("save_ability", ability=ability(name=f"{n}"))),
    (check_limits, "STORED", lambda check, n: check.use(ability(name=f"{n}", later=True))),
]


def repeat(step, check, times):
    for n in range(times):
        step(check, n)


@pytest.mark.parametrize(("limits", "name", "step"), ONE_MORE, ids=[name for _, name, _ in ONE_MORE])
def test_a_limit_is_held_and_the_check_can_still_end(monkeypatch, limits, name, step):
    check = Tabletop().aiko(air=8).declare().roll("r3 " * 8).keep_all()
    monkeypatch.setattr(limits, name, 5)
    with refused("5", OverLimit):
        repeat(step, check, 6)
    assert check.resolve().status == "resolved"


def test_a_check_takes_no_more_helpers_than_the_limit(monkeypatch):
    monkeypatch.setattr(check_limits, "HELPERS", 1)
    top = Tabletop()
    with refused("helpers", OverLimit):
        top.aiko().declare().helped_by(top.botan()).helped_by(top.chiyo())


def test_a_pool_past_the_limit_is_not_rolled():
    check = Tabletop().aiko().declare().use(ability(*[effect("ring_dice", 20)] * 5))
    with refused("at most 100 dice", OverLimit):
        check.do("roll")


def test_a_full_check_stops_exploding_and_suggests_only_what_can_be_kept(monkeypatch):
    monkeypatch.setattr(check_limits, "DICE", 4)
    check = Tabletop().aiko().declare().roll("r6 r6").keep_all().explode("r6 r5")
    with refused("Drop that die", OverLimit):
        check.keep(3)
    assert check.keep(*check.prompt.suggestions[0].dice).resolve().result.successes == 3


def test_a_check_with_too_many_events_can_still_be_finished_and_ruled_on(monkeypatch):
    top = Tabletop()
    check = top.aiko().declare().helped_by(botan := top.botan()).apply("Limp").apply("Tea", botan)
    check.do("share").do("plead", reason="Oops")
    monkeypatch.setattr(check_limits, "CHECK_EVENTS", 1)
    check.gm_does("decline_plea").gm_does("allow_trait", character=botan, allowed=True).do("share", public=False)
    check.roll("r5 r1 r1").reroll("adversity", [1], "r6").keep(1).explode("r1").keep().resolve()
    assert check.withdraw().status == "withdrawn"
