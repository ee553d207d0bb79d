"""Which events are open to whom."""

import pytest

from checks.refusals import NotFound
from tests.tabletop import Tabletop, ability, effect, refused


def readers(top, secret):
    return [each.id for each in (top.gm, top.player, top.friend, top.screen) if secret in each.reads()]


def test_a_hidden_tn_its_reason_and_its_margin_are_for_gms_until_revealed():
    top = Tabletop()
    check = top.aiko().declare(by=top.gm, tn=70707, hidden_tn=True).roll("r5 r1").keep(1).resolve()
    check.gm_does("set_tn", tn=80808, reason="He is a ghost")
    for secret in (":70707", ":70706", ":80808", ":80807", "ghost"):
        assert readers(top, secret) == ["gm"]
    check.gm_does("reveal")
    assert readers(top, "ghost") == ["gm", "player", "friend", None]


def test_a_requests_hidden_tn_is_for_gms():
    top = Tabletop()
    top.aiko().play("r5 r5", request=top.gm.send("request_check", tn=70707, hidden_tn=True)["request"])
    assert readers(top, ":70707") == ["gm"]


def test_every_step_of_a_private_check_is_private_even_when_it_is_old():
    top = Tabletop()
    check = top.aiko().declare(private=True, intent="Steal it").apply("Heights").roll("r2 r4").keep_all()
    check.spend(text="Steal more").use(ability(effect("tn", -1), name="Steal again", later=True)).resolve()
    top.let_time_pass()
    check.do("narrate", text="Steal away").do("plead", reason="Steal less").withdraw()
    assert readers(top, "Steal") == readers(top, f'"{check.id}"') == ["gm", "player"]


def test_a_closed_sheet_stays_out_of_an_open_check():
    top = Tabletop()
    aiko = top.aiko(composure=70707).do("close_sheet", closed=True).suffer("lightly_wounded", "air")
    aiko.declare(tn=1).apply("Heights").roll("r4 r4").keep_all().resolve()
    for secret in (":70707", "Heights", "Wounded"):
        assert readers(top, secret) == ["gm", "player"]


def test_an_npc_is_unknown_until_shown_and_then_only_by_name():
    top = Tabletop()
    bandit = top.bandit(honor=70707)
    bandit.play("r4 r4", private=True)
    top.gm.send("open_scene", name="Road", characters=[bandit])
    top.gm.send("start_conflict", kind="duel")
    top.gm.send("next_turn")
    assert readers(top, "Bandit") == readers(top, f'"{bandit.id}"') == ["gm"]
    bandit.do("show_character")
    assert (len(readers(top, "Bandit")), readers(top, ":70707")) == (4, ["gm"])


@pytest.mark.parametrize(
    "take_part",
    [
        lambda aiko, npc: npc.declare(),
        lambda aiko, npc: npc.declare(private=True).do("reveal"),
        lambda aiko, npc: aiko.declare().helped_by(npc),
        lambda aiko, npc: aiko.declare(by=npc.person, target=npc),
        lambda aiko, npc: aiko.play("r1 r1").gm_does("deal_fatigue", target=npc, amount=1),
    ],
    ids=["rolling", "revealed", "helping", "targeted", "hurt"],
)
def test_an_npc_that_takes_part_in_an_open_check_is_shown(take_part):
    top = Tabletop()
    take_part(top.aiko(), bandit := top.bandit())
    assert bandit.shown


def test_what_is_hidden_is_refused_in_the_words_of_what_is_not_there():
    top = Tabletop()
    aiko = top.aiko()
    for target in (top.bandit(), "nobody"):
        with refused("^There is no such character at this table.$", NotFound):
            aiko.declare(target=target)
    for check in (top.botan().declare(private=True), "nothing"):
        with refused("^There is no such check at this table.$", NotFound):
            top.player.send("assist", check=check, character=aiko)
