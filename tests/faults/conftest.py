import pytest

from tests.faults.cluster import Cluster
from tests.services import eventually


@pytest.fixture(scope="package")
def running_cluster():
    with Cluster() as cluster:
        yield cluster


@pytest.fixture
def cluster(running_cluster):
    """Two healthy processes, which have logged no traceback by the end of the test."""
    servers = running_cluster.servers
    eventually(lambda: all(server.health() == {"database": "ok", "redis": "ok"} for server in servers))
    logged = [len(server.log) for server in servers]
    yield running_cluster
    for server, length in zip(servers, logged, strict=True):
        assert "Traceback" not in server.log[length:], server.log[length:]
