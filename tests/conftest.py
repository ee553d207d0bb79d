"""One real server for the whole run, in a thread, so that tests can reach inside it. Each test has its own campaign."""

import os
import queue
import threading
from contextlib import ExitStack

import httpx
import pytest

from tests.party import Party
from tests.services import Postgres, Redis
from tests.settings import ON_POSTGRESQL, POSTGRES_PORT, REDIS_PORT

# Playwright runs an event loop in the main thread, which would make Django refuse queries there.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail if any test is skipped")


def pytest_collection_modifyitems(config, items):
    """On PostgreSQL, only what faces the storage runs again."""
    if ON_POSTGRESQL:
        again = [item for item in items if "server" in item.fixturenames and "browser" not in item.path.parts]
        config.hook.pytest_deselected(items=[item for item in items if item not in again])
        items[:] = again


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def storage():
    with ExitStack() as services:
        if ON_POSTGRESQL:
            services.enter_context(Postgres(POSTGRES_PORT))
            services.enter_context(Redis(REDIS_PORT))
        yield


@pytest.fixture(scope="session")
def server(storage, django_db_blocker):
    """Its address."""
    from django.test.utils import setup_databases

    from config.server import TableServer

    with django_db_blocker.unblock():
        setup_databases(verbosity=0, interactive=False, serialized_aliases=[])
        ports = queue.Queue()
        daphne = TableServer("127.0.0.1", 0, ready=ports.put, signal_handlers=False)
        thread = threading.Thread(target=daphne.run, daemon=True)
        thread.start()
        yield f"http://127.0.0.1:{ports.get(timeout=30)}"
        daphne.stop()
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
    yield Party(http)
    # Fixtures of a wider scope found campaigns too.
    doors.misses.cache_clear()


@pytest.fixture(scope="session")
def call(server):
    from tests.routes import Caller

    caller = Caller(server)
    with caller.http:
        yield caller
