import asyncio
import json
from contextlib import suppress
from hashlib import sha256
from unittest.mock import Mock

import pytest
from websockets.exceptions import ConnectionClosed

from campaigns.live import audience
from campaigns.live.changes import Changes
from campaigns.live.hub import hub
from campaigns.live.room import Room
from campaigns.log import read, snapshots
from campaigns.log.draft import Draft
from campaigns.models import Event
from campaigns.table.decide import ANY_COMMAND, decide
from campaigns.table.viewer import Identity
from checks.skills import RINGS
from tests.party import command, frames_until
from tests.services import eventually, run_async
from tests.sockets import ask, close_code, next_frame


@pytest.fixture
def elsewhere(party):
    """Sends the GM's command as another process would, whose ring is lost."""

    def send(type, **fields):
        draft, parsed = Draft(*snapshots.load(party.campaign)), ANY_COMMAND.validate_python(command(type, **fields))
        reply = draft.act(lambda turn: decide(turn, parsed), seat=party.gm.seat).reply
        draft.save()
        return reply | {"seq": draft.head.seq}

    return send


@pytest.mark.parametrize("type", ["roll", "assist"], ids=["no longer allowed", "allowed again"])
def test_a_resent_command_acts_once_and_gets_its_first_reply(party, type):
    check, helper = party.gm.declare(party.gm.create()), party.gm.create("Botan")
    sent = command(type, check=check, **({"character": helper} if type == "assist" else {}))
    with party.gm.socket() as socket:
        first = ask(socket, sent)
        if type == "assist":
            party.gm.send("stop_assisting", check=check, character=helper)
        events = party.gm.events()
        assert ask(socket, sent) == first
    assert party.gm.request("POST", "commands", json=sent).json().items() <= first.items()
    assert party.gm.events() == events


def test_an_id_cannot_be_used_for_other_content_or_by_another_seat(party):
    sent = command("create_character", name="Aiko", rings=dict.fromkeys(RINGS, 2))
    party.gm.request("POST", "commands", json=sent).raise_for_status()
    for person, reused in ((party.gm, sent | {"name": "Botan"}), (party.player, sent)):
        assert person.request("POST", "commands", json=reused).json()["error"]["code"] == "id_reused"


def test_a_commands_stored_digest_is_of_its_seat_its_type_and_only_the_fields_that_say_something(party):
    sent = command("set_campaign", name="Spring", entered_dice=None)
    party.gm.request("POST", "commands", json=sent).raise_for_status()
    said = f'{party.gm.seat}:set_campaign:{{"id": "{sent["id"]}", "name": "Spring"}}'
    assert read.receipt(party.campaign, sent["id"]).digest == sha256(said.encode()).hexdigest()


def test_a_refusal_uses_up_no_id(party):
    sent = command("end_session")
    with party.gm.socket() as socket:
        assert ask(socket, sent)["type"] == "refused"
        party.gm.send("start_session", name="One")
        assert ask(socket, sent)["type"] == "ack"


def test_a_write_whose_ring_was_lost_reaches_every_screen(party, elsewhere):
    with party.player.socket() as socket:
        next_frame(socket, "ready")
        seq = elsewhere("start_session", name="One")["seq"]
        assert frames_until(socket, seq)[-1]["events"][-1]["seq"] == seq


def test_a_command_may_name_a_check_that_the_room_has_yet_to_hear_of(party, elsewhere):
    with party.gm.socket() as socket:
        next_frame(socket, "ready")
        aiko = elsewhere("create_character", name="Aiko", rings=dict.fromkeys(RINGS, 2))["character"]
        check = elsewhere("declare", character=aiko, skill="courtesy", ring="air")["check"]
        assert ask(socket, command("roll", check=check))["type"] == "ack"


def test_a_seat_revoked_elsewhere_cannot_slip_a_command_in(party, elsewhere):
    with party.player.socket() as socket:
        next_frame(socket, "ready")
        seq = elsewhere("reissue_seat", seat=party.player.seat)["seq"]
        # The room's round may get there first.
        with suppress(ConnectionClosed):
            socket.send(json.dumps(command("rename_seat", seat=party.player.seat, name="Still here")))
        assert close_code(socket) == audience.REVOKED
    assert len(party.gm.events()) == seq


def test_a_log_that_is_cut_back_under_a_room_gets_no_gap(party):
    kept = len(party.gm.events())
    with party.gm.socket() as socket:
        ask(socket, command("start_session", name="Forgotten"))
        Event.objects.filter(campaign_id=party.campaign, seq__gt=kept).delete()
        assert close_code(socket) == audience.REWOUND
    assert party.gm.send("start_session", name="Again")["seq"] == kept + 1


def test_an_idle_room_is_dropped_and_opens_again_as_it_was(party):
    check = party.gm.declare(party.gm.create())
    table = party.gm.read("table")
    hub().rooms[party.campaign].used_at -= 3600
    eventually(lambda: party.campaign not in hub().rooms)
    assert party.gm.read("table") == table
    assert party.gm.attempt("roll", check=check).is_success


def test_a_fault_in_painting_fails_no_command_and_sends_sockets_to_catch_up(party, monkeypatch):
    with party.player.socket(view="html") as socket:
        next_frame(socket, "ready")
        monkeypatch.setattr(Changes, "between", Mock(side_effect=KeyError))
        party.gm.send("start_session", name="One")
        assert close_code(socket) == audience.RETRY


def test_a_caller_that_hangs_up_during_its_commit_does_not_keep_it_from_the_table(party):
    table, head = snapshots.load(party.campaign)

    async def hang_up():
        async def append(commit):
            caller.cancel()
            await asyncio.sleep(0.01)

        room, sent = Room(table, head, append), ANY_COMMAND.validate_python(command("start_session", name="One"))
        caller = asyncio.create_task(room.submit(Identity(party.gm.seat, 0), sent))
        await asyncio.wait([caller])
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})
        return caller.cancelled(), room.head.seq

    assert run_async(hang_up()) == (True, head.seq + 1)
