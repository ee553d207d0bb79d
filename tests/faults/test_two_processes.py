import json
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from socket import SHUT_RDWR

import psycopg
import pytest
from websockets.frames import Frame, Opcode

from campaigns.live.audience import RETRY, REVOKED
from tests.party import Party, command, frames_until
from tests.services import Saikoro
from tests.sockets import ask, close_code, next_frame


@pytest.fixture
def party(cluster):
    return Party(cluster.servers[0].http)


def on(server, person):
    moved = copy(person)
    moved.http = server.http
    return moved


def at_once(*calls):
    start = threading.Barrier(len(calls))
    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(lambda call: (start.wait(), call())[1], calls))


def test_an_invite_from_one_process_is_good_at_the_other(cluster, party):
    assert cluster.servers[1].http.post(f"/api/invites/{party.invite}", json={"name": "Late"}).is_success


def test_the_last_void_point_is_spent_once(cluster, party):
    for _ in range(10):
        aiko = party.player.create(void_points=1)
        devices = [on(server, party.player) for server in cluster.servers * 2]
        rolls = [(device, device.declare(aiko)) for device in devices]
        replies = at_once(*(lambda roll=roll: roll[0].attempt("roll", check=roll[1], seize=True) for roll in rolls))
        assert sorted(reply.status_code for reply in replies) == [200, 409, 409, 409]
        assert party.gm.read(f"characters/{aiko}")["void_points"] == 0


def test_a_command_sent_to_both_processes_at_once_acts_once(cluster, party):
    aiko, devices = party.gm.create(), [on(server, party.gm) for server in cluster.servers]
    for _ in range(10):
        sent = command("adjust_character", character=aiko, strife=1, reason="An insult")
        first, second = at_once(*(lambda by=by, it=sent: by.request("POST", "commands", json=it) for by in devices))
        assert first.json() == second.json()
    assert party.gm.read(f"characters/{aiko}")["strife"] == 10


def test_an_acknowledged_command_outlives_its_process_and_its_database(cluster, party):
    sent = command("start_session", name="One")
    reply = party.gm.request("POST", "commands", json=sent).json()
    with cluster.server_killed(), cluster.database_crashed():
        pass
    assert party.gm.request("POST", "commands", json=sent).json() == reply
    assert len(party.gm.events()) == reply["seq"]


def test_presence_and_revocation_cross_processes(cluster, party):
    with party.gm.socket() as gm, on(cluster.servers[1], party.player).socket() as player:
        while party.player.seat not in next_frame(gm, "presence")["seats"]:
            pass
        party.gm.send("remove_seat", seat=party.player.seat)
        assert close_code(player) == REVOKED
        assert next_frame(gm, "presence")["seats"] == [party.gm.seat]


def test_a_process_without_redis_follows_the_others(cluster, party):
    with Saikoro(**cluster.variables | {"REDIS_URL": ""}) as deaf, on(deaf, party.player).socket() as socket:
        assert deaf.health() == {"database": "ok", "redis": "unused"}
        next_frame(socket, "ready")
        seq = party.gm.send("start_session", name="One")["seq"]
        assert frames_until(socket, seq)[-1]["events"][-1]["seq"] == seq


def test_with_the_database_down_all_are_told_to_try_again_and_nothing_is_shown(cluster, party):
    sent, head = command("start_session", name="One"), len(party.gm.events())
    with party.gm.socket() as socket, party.player.socket() as watcher:
        next_frame(socket, "ready"), next_frame(watcher, "ready")
        with cluster.postgres.stopped(signal.SIGINT):
            assert "try again" in ask(socket, sent)["error"]["message"]
            assert party.gm.attempt("end_scene").status_code == party.gm.page().status_code == 503
            assert cluster.servers[0].http.get("/healthz").status_code == 503
            with party.friend.socket() as late:
                assert close_code(late) == RETRY
        assert ask(socket, sent)["seq"] == head + 1
        shown = [event for frame in frames_until(watcher, head + 1) for event in frame.get("events", ())]
        assert shown == party.player.events()[head:]


def test_a_campaign_whose_log_is_locked_fails_no_other(cluster, party):
    others = [Party(cluster.servers[0].http) for _ in range(3)]
    with psycopg.connect(cluster.postgres.url()) as holder:
        holder.execute("SELECT 1 FROM campaigns_campaign WHERE id = %s FOR UPDATE", [party.campaign])
        replies = at_once(
            *(lambda each=each: each.gm.attempt("start_session", name="One") for each in [party, *others])
        )
    assert [reply.status_code for reply in replies] == [503, 200, 200, 200]
    party.gm.send("start_session", name="One")


def test_a_socket_is_not_read_faster_than_it_is_answered(cluster, party):
    padded = json.dumps(command("end_scene")).ljust(60_000).encode()
    frame = Frame(Opcode.TEXT, padded).serialize(mask=True)
    with party.gm.socket() as socket:
        next_frame(socket, "ready")
        with cluster.database_frozen(), socket.socket.dup() as line:
            line.settimeout(1)
            with pytest.raises(TimeoutError):
                line.sendall(frame * 1000)
            line.shutdown(SHUT_RDWR)
