from datetime import timedelta

import pytest

from campaigns.live.regions import Painter
from campaigns.table.seen import table as seen_table
from checks.refusals import NotFound, OverLimit
from tests.tabletop import EVENING, Tabletop, refused


def ask(top, **terms):
    return top.gm.send("request_check", **terms)["request"]


def test_a_request_with_no_names_asks_every_active_player_character():
    top = Tabletop()
    aiko, botan = top.aiko(), top.botan()
    top.bandit(), top.chiyo().do("retire_character")
    request = ask(top)
    assert top.table.requests[request].terms.characters == (aiko.id, botan.id)


def test_a_request_needs_someone_who_can_answer():
    top = Tabletop()
    with refused("nobody to ask"):
        ask(top)
    with refused("is retired"):
        ask(top, characters=[top.aiko().do("retire_character")])


def test_an_answer_takes_the_requests_tn_for_its_ring_whatever_the_player_says():
    top = Tabletop()
    aiko, botan = top.aiko(), top.botan()
    request = ask(top, prompt="Hold your ground", tn=3, ring_tns={"earth": 1})
    check = aiko.declare("air", request=request, tn=0)
    assert (check.tn, check.intent, botan.declare("earth", request=request).tn) == (3, "Hold your ground", 1)


def test_only_those_asked_answer_and_with_an_allowed_skill():
    top = Tabletop()
    aiko, botan = top.aiko(), top.botan()
    request = ask(top, characters=[aiko], skills=["fitness", "labor"])
    with refused("not asked"):
        botan.declare(skill="fitness", request=request)
    with refused("Fitness or Labor"):
        aiko.declare(skill="games", request=request)


def test_each_gets_one_attempt_which_a_withdrawal_gives_back():
    top = Tabletop()
    aiko = top.aiko()
    check = aiko.play("r1 r1", request=(request := ask(top)))
    top.let_time_pass()
    with refused("one attempt"):
        aiko.declare(request=request)
    check.withdraw()
    assert aiko.declare(request=request).request == request


def test_the_traits_that_a_gm_names_apply_by_themselves():
    top = Tabletop()
    aiko, botan = top.aiko(), top.botan()
    request = ask(top, traits=[{"character": aiko, "trait": "Limp"}] * 2)
    assert [trait.name for trait in aiko.declare(request=request).traits] == ["Limp"]
    assert botan.declare(request=request).traits == []


def test_a_named_trait_that_has_since_left_the_sheet_is_passed_over():
    top = Tabletop()
    aiko = top.aiko()
    request = ask(top, traits=[{"character": aiko, "trait": "Limp"}])
    assert (
        aiko.do("edit_character", sheet=aiko.sheet.model_dump() | {"traits": []}).declare(request=request).traits == []
    )


def test_a_request_names_only_traits_that_those_asked_have():
    top = Tabletop()
    with refused("has the trait Wings"):
        ask(top, traits=[{"character": top.aiko(), "trait": "Wings"}])
    with refused("has the trait Limp"):
        ask(top, traits=[{"character": "nobody", "trait": "Limp"}])


def test_after_the_deadline_only_a_gm_rolls_for_an_absentee():
    top = Tabletop()
    aiko = top.aiko()
    request = ask(top, deadline=(EVENING + timedelta(hours=1)).isoformat())
    top.now += timedelta(hours=2)
    with refused("deadline has passed"):
        aiko.declare(request=request)
    assert aiko.declare(by=top.gm, request=request).by_proxy


def test_a_deadline_is_neither_past_nor_too_far_off_to_show():
    top = Tabletop().aiko().top
    with refused("passed already"):
        ask(top, deadline=EVENING.isoformat())
    with refused("Check its year", OverLimit):
        ask(top, deadline="9999-12-31T23:59:59-12:00")


def test_a_hidden_tn_must_cover_every_ring():
    with refused("Choose a TN"):
        ask(Tabletop().aiko().top, hidden_tn=True, ring_tns={"air": 2})


def test_revealing_a_request_opens_the_tn_of_its_answers_old_and_new():
    top = Tabletop()
    aiko, botan = top.aiko(), top.botan()
    check = aiko.play("r5 r5", request=(request := ask(top, tn=2, hidden_tn=True)))
    assert (top.player.sees(check).tn, aiko.void_points) == (None, 2)
    top.gm.send("reveal_request", request=request)
    assert (top.player.sees(check).tn, botan.declare(request=request).tn_hidden) == (2, False)
    with refused("not hidden"):
        top.gm.send("reveal_request", request=request)


def test_a_private_request_and_its_answers_are_not_there_for_others():
    top = Tabletop()
    aiko, botan = top.aiko(), top.botan()
    request = ask(top, characters=[aiko], private=True)
    assert aiko.declare(request=request).private
    with refused(kind=NotFound):
        botan.declare(request=request)


def test_a_private_request_has_no_scene_which_would_tell_who_else_is_asked():
    top = Tabletop()
    aiko = top.aiko()
    top.gm.send("open_scene", name="Hall", characters=[aiko])
    request = ask(top, private=True)
    assert top.table.requests[request].scene is None
    assert aiko.declare(request=request).scene_name == "Hall"


def test_a_request_outlives_its_scene():
    top = Tabletop()
    aiko = top.aiko()
    hall = top.gm.send("open_scene", name="Hall", characters=[aiko])["scene"]
    request, closed = ask(top), ask(top)
    top.gm.send("close_request", request=closed)
    top.gm.send("end_scene", scene=hall)
    top.gm.send("open_scene", name="Garden", characters=[aiko])
    assert [each.scene for each in top.table.posted.values()] == [None, None]
    assert aiko.declare(request=request).scene_name == "Garden"


@pytest.mark.parametrize("answered", [False, True])
def test_closing_a_request_does_not_tell_of_a_private_answer(answered):
    top = Tabletop()
    bandit = top.bandit()
    request = ask(top, characters=[top.aiko(), bandit])
    if answered:
        bandit.play("r5 r5", request=request, private=True)
    top.gm.send("close_request", request=request)
    assert seen_table.table(top.player.viewer).closed_requests == [request]
    has_card = [f"request-{request}" in Painter(top.table).paint(each.viewer) for each in (top.player, top.gm)]
    assert has_card == [False, answered]


def test_an_answer_meant_to_be_private_is_refused_rather_than_made_public():
    top = Tabletop()
    aiko = top.aiko()
    request = ask(top)
    with refused("in the open"):
        aiko.declare(request=request, private=True, intent="Slip away")
    assert aiko.declare(by=top.gm, request=request, private=True).private


def test_a_resist_check_names_the_check_that_caused_it():
    top = Tabletop()
    botan, cause = top.botan(), top.aiko().play("r5 r5")
    top.let_time_pass()
    request = ask(top, characters=[botan], resists=cause)
    assert top.table.requests[request].terms.resists == cause.id


@pytest.mark.parametrize("ending", ["resolve", "withdraw"])
def test_a_closed_request_takes_no_answers_but_those_begun_can_end(ending):
    top = Tabletop()
    aiko, botan = top.aiko(), top.botan()
    check = aiko.declare(request=(request := ask(top))).roll("r1 r1").keep(1)
    top.gm.send("close_request", request=request)
    with refused(kind=NotFound):
        botan.declare(request=request)
    assert not getattr(check, ending)().state.is_open
