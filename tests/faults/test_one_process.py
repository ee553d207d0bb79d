"""One process on SQLite, as on a laptop."""

import resource
import signal

import httpx
import pytest

from campaigns.live.audience import LAGGING, RETRY
from tests.party import Party, bearer, command
from tests.services import Saikoro
from tests.sockets import ask, close_code, narrow_connection, next_frame, unread_socket


@pytest.fixture(scope="module")
def laptop():
    with Saikoro() as laptop:
        yield laptop
        assert "Traceback" not in laptop.log, laptop.log


@pytest.fixture
def party(laptop):
    return Party(laptop.http)


def fill_log(party, megabytes):
    aiko = party.gm.create()
    with party.gm.socket() as socket:
        for _ in range(megabytes * 13):
            check = ask(socket, command("declare", character=aiko, skill="courtesy", ring="air"))["check"]
            for _ in range(20):
                assert ask(socket, command("narrate", check=check, text="x" * 4000))["type"] == "ack"
            ask(socket, command("withdraw", check=check, reason="Done"))


def test_an_acknowledged_roll_survives_kill_9_and_its_resend_acts_once(laptop, party):
    check = party.gm.declare(party.gm.create())
    sent = command("roll", check=check)
    reply = party.gm.request("POST", "commands", json=sent).json()
    dice = party.gm.read(f"checks/{check}")["dice"]
    with laptop.stopped(signal.SIGKILL):
        pass
    assert party.gm.request("POST", "commands", json=sent).json() == reply
    assert party.gm.read(f"checks/{check}")["dice"] == dice


def test_ctrl_c_ends_it_cleanly_whatever_its_connections_are_doing(laptop, party):
    with party.gm.socket() as socket, narrow_connection(party.gm) as half_sent:
        half_sent.sendall(b"GET /healthz HTTP/1.1\r\n")
        next_frame(socket, "ready")
        with laptop.stopped(signal.SIGINT):
            assert (laptop.process.returncode, close_code(socket)) == (0, RETRY)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit another process's files")
def test_with_no_room_on_the_disk_commands_wait_and_reading_goes_on(laptop, party):
    sent, events = command("start_session", name="One"), party.gm.events()
    limits = resource.prlimit(laptop.process.pid, resource.RLIMIT_FSIZE, (20_000, resource.RLIM_INFINITY))
    try:
        assert party.gm.request("POST", "commands", json=sent).status_code == 503
        assert laptop.health()["database"] == "not writing"
        assert party.gm.events() == events
    finally:
        resource.prlimit(laptop.process.pid, resource.RLIMIT_FSIZE, limits)
    assert party.gm.request("POST", "commands", json=sent).json()["seq"] == len(events) + 1
    assert laptop.health()["database"] == "ok"


def test_nothing_piles_up_for_a_peer_that_stops_reading_and_play_goes_on(party):
    with unread_socket(party.player) as socket:
        fill_log(party, megabytes=12)
        # On a slow machine, its unanswered ping or close cuts the line before it reads the code.
        assert close_code(socket) in (LAGGING, None)

    export = f"/api/campaigns/{party.campaign}/export"
    with party.http.stream("GET", export, headers=bearer(party.player.token) | {"Accept-Encoding": ""}) as stalled:
        # By the time that a later one has ended, a server that did not wait would have made all of this one.
        assert len(party.gm.get("export").content) > 12_000_000
        party.gm.send("reissue_seat", seat=party.player.seat)
        with pytest.raises((httpx.ReadError, httpx.RemoteProtocolError)):
            stalled.read()
