"""A short game that makes every kind of event, but for the one that a restore adds."""

from functools import partial

TRAITS = [{"name": "Blunt", "kind": "adversity"}, {"name": "Pride", "kind": "anxiety"}]
KINDLE = {"name": "Kindle", "effects": [{"kind": "add_kept", "face": "s12"}], "cost": {"void_points": 1}}


def play_everything(party):
    party.gm.send("start_session", name="The missing lantern")
    aiko = party.player.create("Aiko 愛子", air=3, void=3, traits=TRAITS, strife=8)
    botan = party.friend.create("Botan", traits=[{"name": "Poetry", "kind": "passion"}])
    thief = party.gm.create("Thief", kind="minion", skills={"martial": 1})
    party.gm.send("show_character", character=thief)
    _an_intricate_check(party, aiko, botan, thief)
    _a_secret_check(party, botan)
    _sheets(party, aiko, thief)
    _a_conflict(party, aiko, botan, thief)
    party.gm.send("end_session")
    party.player.declare(aiko, tn=2, intent="Left waiting")
    _seats(party)


def _an_intricate_check(party, aiko, botan, thief):
    party.player.send("save_ability", character=aiko, ability=KINDLE)
    party.player.send("set_condition", character=aiko, condition="lightly_wounded", ring="air", active=True)
    party.friend.send("promise_help", character=botan, roller=aiko)
    check = party.player.declare(aiko, "melee", tn=1, action="attack", target=thief, intent="Cut the <b>cord</b>")
    roller, helper, gm = (partial(each.send, check=check) for each in (party.player, party.friend, party.gm))
    helper("stop_assisting", character=botan)
    helper("assist", character=botan)
    helper("absorb", character=botan, willing=True)
    helper("apply_trait", character=botan, trait="Poetry")
    gm("allow_trait", character=botan, allowed=False)
    for trait in TRAITS:
        roller("apply_trait", character=aiko, trait=trait["name"])
    roller("roll", faces=["r1", "r3", "r3", "r2"])
    roller("alter_die", die=1, face="r4", source="A charm")
    roller("add_die", face="s3", kept=False, source="A blessing")
    roller("reroll", dice=[4], source="A second look", nonce="ab")
    roller("cancel_die", die=4, source="A ward")
    roller("reserve_dice", dice=[5], source="Channel")
    roller("keep", dice=[1, 2, 3])
    roller("use_ability", ability="Kindle")
    roller("explode", faces=["s8"])
    roller("keep", dice=[7])
    roller("spend", amount=1, option="momentum")
    roller("spend", amount=1, text="Who sent him?", ask_gm=True)
    gm("answer_spend", spend=2, text="The steward")
    roller("resolve")
    roller("narrate", text="The lantern drops into her hand.")
    roller("deal_fatigue", target=thief, amount=3)
    roller("share")
    gm("set_tn", tn=5, reason="It was dark")


def _a_secret_check(party, botan):
    check = party.friend.declare(botan, tn=2, private=True)
    party.gm.send("set_tn", check=check, tn=3, reason="A trap", hidden_tn=True)
    party.friend.send("roll", check=check, nonce="cd")
    party.friend.send("plead", check=check, reason="Wrong ring")
    party.gm.send("decline_plea", check=check)
    party.gm.send("reveal", check=check)
    party.gm.send("withdraw", check=check, reason="On second thoughts")


def _sheets(party, aiko, thief):
    player, gm = partial(party.player.send, character=aiko), partial(party.gm.send, character=thief)
    player("unmask", text="She laughs aloud")
    player("forget_ability", name="Kindle")
    player("discard_stored", stored=party.player.read(f"characters/{aiko}")["stored"][0]["id"])
    player("close_sheet", closed=True)
    gm("edit_character", sheet={"name": "Lantern thief", "rings": party.gm.read(f"characters/{thief}")["rings"]})
    double = gm("clone_character")["character"]
    party.gm.send("retire_character", character=double)
    option = party.gm.send("add_option", ability={"name": "Bow", "cost": {"opportunities": 1}})["option"]
    party.gm.send("remove_option", option=option)


def _a_conflict(party, aiko, botan, thief):
    gm = party.gm.send
    scene = gm("open_scene", name="The garden", characters=[aiko, botan, thief])["scene"]
    request = gm("start_conflict", scene=scene, kind="skirmish", hidden_tn=True)["request"]
    party.player.finish(party.player.declare(aiko, "tactics", "fire", request=request))
    gm("reveal_request", request=request)
    gm("next_turn", scene=scene)
    gm("move_combatant", scene=scene, character=thief, place=1)
    party.player.finish(party.player.declare(aiko, "melee", "water", tn=1, take_stance=True))
    gm("end_scene", scene=scene)
    contest = gm("request_check", prompt="A poem", skills=["composition"], tn=1)["request"]
    party.player.finish(party.player.declare(aiko, "composition", "fire", request=contest))
    gm("close_request", request=contest)


def _seats(party):
    gm, seat = party.gm.send, party.player.seat
    gm("replace_invite")
    gm("share_screen")
    gm("rename_seat", seat=seat, name="Patience")
    gm("set_role", seat=seat, role="gm")
    gm("remove_seat", seat=party.friend.seat)
    gm("reissue_seat", seat=seat)
    party.http.post(f"/api/claims/{party.gm.read(f'seats/{seat}/key')['key']}").raise_for_status()
