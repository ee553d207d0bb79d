"""Two processes on PostgreSQL and Redis, and the things that go wrong with them."""

import signal
import subprocess
from contextlib import ExitStack, contextmanager

from tests.services import Postgres, Redis, Saikoro

SECRET_KEY = "the-secret-key-that-the-processes-of-the-tests-share"


class Cluster(ExitStack):
    def __init__(self, **variables):
        super().__init__()
        self._variables = variables

    def __enter__(self):
        with ExitStack() as services:
            self.postgres, self.redis = services.enter_context(Postgres()), services.enter_context(Redis())
            urls = {"DATABASE_URL": self.postgres.url(), "REDIS_URL": self.redis.url}
            self.variables = {"SAIKORO_SECRET_KEY": SECRET_KEY, **urls, **self._variables}
            self.servers = [services.enter_context(Saikoro(**self.variables)) for _ in range(2)]
            self.push(services.pop_all())
        return self

    def server_killed(self, which=0):
        return self.servers[which].stopped(signal.SIGKILL)

    def server_terminated(self, which=0):
        return self.servers[which].stopped(signal.SIGTERM)

    def server_frozen(self, which=0):
        return self.servers[which].frozen()

    def redis_killed(self):
        return self.redis.stopped(signal.SIGKILL)

    def redis_frozen(self):
        return self.redis.frozen()

    @contextmanager
    def redis_losing_messages(self):
        """Subscribers are cut off, and cannot come back, while publishing goes on."""
        self.redis.execute("ACL", "SETUSER", "default", "-subscribe")
        self.redis.execute("CLIENT", "KILL", "TYPE", "pubsub")
        try:
            yield
        finally:
            self.redis.execute("ACL", "SETUSER", "default", "+subscribe")

    def database_crashed(self):
        return self.postgres.stopped(Postgres.CRASH)

    def database_frozen(self):
        return self.postgres.frozen()

    @contextmanager
    def database_connections_cut(self):
        self.postgres.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
            "WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()"
        )
        yield

    @contextmanager
    def database_full(self):
        """Appends fail with the error of a full disk."""
        self.postgres.execute("""
            CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
            CREATE TRIGGER no_space BEFORE INSERT ON campaigns_event EXECUTE FUNCTION no_space()""")
        try:
            yield
        finally:
            self.postgres.execute("DROP FUNCTION no_space CASCADE")

    def stored(self, campaign):
        columns = "seq, hash, digest, salt, body, command_id"
        return self.postgres.execute(
            f"SELECT {columns} FROM campaigns_event WHERE campaign_id = '{campaign}' ORDER BY seq"
        )


def megabytes_held(server):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.process.pid)])) / 1024
