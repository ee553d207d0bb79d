"""One real server for the whole run, in a thread, so that tests can also reach inside it. Each test has its own campaign."""

import os
import queue
import threading

import httpx
import pytest

from tests.party import Party

# Playwright runs an event loop in the main thread, which would make Django refuse queries there.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"


@pytest.fixture(scope="session")
def server(django_db_blocker):
    """Its address."""
    from django.test.utils import setup_databases

    from config.server import TableServer, reactor

    with django_db_blocker.unblock():
        setup_databases(verbosity=0, interactive=False, serialized_aliases=[])
        ports = queue.Queue()
        daphne = TableServer("127.0.0.1", 0, ready=ports.put, signal_handlers=False)
        thread = threading.Thread(target=daphne.run, daemon=True)
        thread.start()
        yield f"http://127.0.0.1:{ports.get(timeout=30)}"
        reactor.callFromThread(daphne.stop)
        thread.join(timeout=10)


@pytest.fixture(scope="session")
def http(server):
    with httpx.Client(base_url=server, timeout=30, trust_env=False) as client:
        yield client


@pytest.fixture
def party(http):
    """A GM and two players, at a table that takes faces entered by hand."""
    from campaigns.views import doors

    doors.misses.cache_clear()
    return Party(http)
