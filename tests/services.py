"""Real PostgreSQL, Redis and Saikoro processes on loopback, for a test to start, freeze and kill."""

import asyncio
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psycopg
import pytest
import redis

from tests.party import HOST_KEY
from tests.ports import free_port

ROOT = Path(__file__).resolve().parent.parent
SAIKORO = [sys.executable, str(ROOT / "manage.py")]


def eventually(condition, seconds=40):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Still false after {seconds} seconds: {condition}"
        time.sleep(0.05)
    return result


def run_async(coroutine):
    """In a thread, since Playwright may hold the main thread's event loop."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def program(name):
    # Debian keeps PostgreSQL's programs off the PATH.
    debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    return shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *debian])) or pytest.skip(
        f"{name} is not installed"
    )


def environment(**variables):
    ours = ("SAIKORO_", "DJANGO_", "DATABASE_URL", "REDIS_URL")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return inherited | {name: str(value) for name, value in variables.items()}


def saikoro(*arguments, input=None, **variables):
    """Runs a command to its end."""
    command = [*SAIKORO, *map(str, arguments)]
    return subprocess.run(command, env=environment(**variables), input=input, capture_output=True, timeout=120)


class Service:
    """As a context, it is running. It keeps its port and its folder when it is started again."""

    stop_signal = signal.SIGTERM

    def __init__(self, port=None):
        self.port = port or free_port()
        self.process = None

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="saikoro-tests-"))
        try:
            self.prepare()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def prepare(self):
        pass

    def start(self):
        self.launch()
        eventually(self._is_up, seconds=90)

    def stop(self, how=None):
        """Its exit status."""
        if self.process:
            self.process.send_signal(how or self.stop_signal)
            return self.process.wait(60)
        return None

    @contextmanager
    def stopped(self, how=None):
        self.stop(how)
        try:
            yield
        finally:
            self.start()

    @contextmanager
    def frozen(self):
        family = self._signal_family(signal.SIGSTOP)
        try:
            yield
        finally:
            for pid in family:
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGCONT)

    def spawn(self, command, **options):
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log, cwd=self.folder, **options)

    def _signal_family(self, number):
        self.process.send_signal(number)
        children = subprocess.run(["pgrep", "-P", str(self.process.pid)], capture_output=True).stdout.split()
        for child in children:
            with suppress(ProcessLookupError):
                os.kill(int(child), number)
        return [*map(int, children), self.process.pid]

    def _is_up(self):
        assert self.process.poll() is None, self.log
        with suppress(psycopg.OperationalError, redis.ConnectionError, httpx.TransportError):
            return self.answers()
        return False


class Postgres(Service):
    stop_signal = signal.SIGINT
    # No shutdown checkpoint, so the next start recovers from the write-ahead log.
    CRASH = signal.SIGQUIT

    def prepare(self):
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self.folder, self._user)
        initdb = [
            program("initdb"),
            "--no-sync",
            "--auth=trust",
            "--username=saikoro",
            "--encoding=UTF8",
            "--no-locale",
        ]
        subprocess.run([*initdb, "data"], cwd=self.folder, user=self._user, check=True, capture_output=True)

    def launch(self):
        self.spawn(
            [program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""], user=self._user
        )

    def answers(self):
        return self.execute("SELECT 1")

    def url(self, database="postgres"):
        return f"postgres://saikoro@127.0.0.1:{self.port}/{database}"

    def execute(self, statement, url=None):
        with psycopg.connect(url or self.url(), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def new_database(self):
        name = f"saikoro_{uuid.uuid4().hex}"
        self.execute(f"CREATE DATABASE {name}")
        return self.url(name)


class Redis(Service):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}"

    def launch(self):
        self.spawn([program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""])

    def answers(self):
        return self.execute("PING")

    def execute(self, *command):
        with redis.Redis.from_url(self.url) as client:
            return client.execute_command(*command)


class Saikoro(Service):
    def __init__(self, *options, command=SAIKORO, **variables):
        super().__init__()
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=self.url, timeout=30, trust_env=False)
        self._command = [*command, "serve", "--port", str(self.port), *options]
        self.variables = {"SAIKORO_HOST_KEY": HOST_KEY, "SAIKORO_RATE_LIMIT": 0, **variables}

    def __exit__(self, *error):
        self.http.close()
        super().__exit__(*error)

    def prepare(self):
        self.variables.setdefault("SAIKORO_DATA", self.folder / "data")

    def launch(self):
        self.spawn(self._command, env=environment(**self.variables))

    def answers(self):
        return self.http.get("/healthz").is_success

    def health(self):
        return self.http.get("/healthz").json()
