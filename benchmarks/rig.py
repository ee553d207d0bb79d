"""The processes that are measured, and what /proc says of them. Linux only."""

import json
import os
import re
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import quantiles
from typing import NamedTuple

from tests.services import ROOT, Postgres, Redis, Saikoro, environment

SECRET_KEY = "the-secret-key-of-the-benchmarks-only"


class Campaign(NamedTuple):
    id: str
    events: int
    gm: str
    screen: str
    # Each character's id, and its player's token.
    players: dict[str, str]


class Baseline(Saikoro):
    def launch(self):
        daphne = [sys.executable, "-m", "daphne", "-v", "0", "-p", str(self.port), "benchmarks.baseline:application"]
        self.spawn(daphne, env=environment(**self.variables, PYTHONPATH=ROOT))

    def answers(self):
        # Not /healthz, which would start the product's rooms and bell in it.
        return self.http.get("/api/openapi.json").is_success


def in_folder(folder):
    return {"SAIKORO_DATA": folder, "SAIKORO_SECRET_KEY": SECRET_KEY}


@contextmanager
def on_sqlite():
    """The variables for a server, and the services that it needs."""
    with tempfile.TemporaryDirectory() as folder:
        yield in_folder(folder), []


@contextmanager
def on_postgresql():
    with Postgres() as postgres, Redis() as redis:
        yield in_folder(redis.folder) | {"DATABASE_URL": postgres.url(), "REDIS_URL": redis.url}, [postgres, redis]


def python(variables, *arguments):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=environment(**variables), cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout


def stock(variables, count, players=5, characters=5, events=0):
    printed = python(variables, "-m", "benchmarks.stock", count, players, characters, events)
    return [Campaign(**each) for each in json.loads(printed)]


def cpu_seconds(*services):
    """Of their processes and their children, which is where PostgreSQL works."""
    pids, ticks = {service.process.pid for service in services}, 0
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            fields = path.read_text().rpartition(")")[2].split()
            if pids & {int(path.parent.name), int(fields[1])}:
                ticks += sum(map(int, fields[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")


def kilobytes(process, figure="VmRSS"):
    found = re.search(rf"{figure}:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
    return int(found[1]) if found else 0


def percentile(seconds, rank):
    """In milliseconds."""
    return 1000 * quantiles(seconds, n=100, method="inclusive")[rank - 1]


def report(heading, *rows):
    """A Markdown table, as docs/performance.md has it."""
    lines = [heading, ["---"] * len(heading), *rows]
    print("".join(f"| {' | '.join(map(_cell, line))} |\n" for line in lines), flush=True)


def _cell(value):
    if isinstance(value, float):
        return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f}"
    return f"{value:,}" if isinstance(value, int) else value
