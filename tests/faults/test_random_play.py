"""Random play on two processes, through each kind of fault. Nothing may be lost, doubled or shown unstored."""

import signal

import pytest

from campaigns.live.audience import RETRY
from tests.faults.crowd import Crowd
from tests.services import eventually


@pytest.fixture
def crowd(cluster):
    with Crowd(cluster, tables=3) as crowd:
        crowd.plays_on()
        yield crowd
        crowd.plays_on()
    assert crowd.wrongs == {}


def test_play_goes_on_when_either_process_is_killed(cluster, crowd):
    for which in (0, 1):
        with cluster.server_killed(which):
            crowd.plays_on()


def test_play_goes_on_when_a_process_freezes(cluster, crowd):
    with cluster.server_frozen():
        crowd.plays_on(3)


def test_sigterm_ends_a_process_cleanly_and_its_clients_move(cluster, crowd):
    server = cluster.servers[0]
    with server.stopped(signal.SIGTERM):
        assert server.process.returncode == 0
        assert server.log.endswith("Stopped\n")
        crowd.plays_on()
    assert {code for device in crowd.devices for code in device.close_codes} == {RETRY}


@pytest.mark.parametrize("fault", ["redis_killed", "redis_frozen", "redis_losing_messages"])
def test_play_goes_on_without_redis_and_the_health_check_says_so(cluster, crowd, fault):
    with getattr(cluster, fault)():
        crowd.plays_on()
        eventually(lambda: cluster.servers[0].health() == {"database": "ok", "redis": "down"})
    eventually(lambda: all(server.health()["redis"] == "ok" for server in cluster.servers))


@pytest.mark.parametrize(
    ("fault", "health"), [("database_crashed", "down"), ("database_frozen", "down"), ("database_full", "not writing")]
)
def test_play_resumes_without_a_restart_when_the_database_is_back(cluster, crowd, fault, health):
    with getattr(cluster, fault)():
        eventually(lambda: health in (server.health()["database"] for server in cluster.servers))


def test_play_goes_on_when_connections_to_the_database_are_cut(cluster, crowd):
    for _ in range(3):
        with cluster.database_connections_cut():
            crowd.plays_on(5)


def test_the_audit_notices_a_loss_a_double_and_a_phantom(cluster):
    with Crowd(cluster, tables=1) as crowd:
        crowd.plays_on()
    [game] = crowd.games
    rows = cluster.stored(game.campaign)
    assert {"lost", "shown_but_not_stored"} <= game.audit(rows[:-1]).keys()
    assert {"doubled", "broken_links"} <= game.audit(rows + rows[-20:]).keys()
