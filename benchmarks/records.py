"""Work on a whole campaign, at 5,000 events and at 50,000, while other tables send 50 commands a second."""

import asyncio
import json
import math
import shutil
import subprocess
import time
from pathlib import Path
from statistics import median

from benchmarks import load, rig
from benchmarks.client import Client
from tests.services import SAIKORO, Saikoro, environment

SIZES = (5000, 50_000)
# Quick work is repeated for this long, so that the other tables have enough commands for a p99.
SECONDS = 15
# Of each size, since a campaign can be deleted only once.
COPIES = 5
MOST_RUNS = {"Delete": COPIES, "`saikoro import`": 1}


async def measure():
    for database, storage in {"SQLite": rig.on_sqlite, "PostgreSQL": rig.on_postgresql}.items():
        with storage() as (variables, _), Saikoro(**variables) as server:
            stocks = [rig.stock(variables, COPIES, events=size) for size in SIZES]
            rig.python(variables, "manage.py", "rebuild")
            async with load.seated(server, rig.stock(variables, 20)) as tables:
                await load.flat_out(tables, 1)
                calm = await load.steadily(tables, 50, load.after(2 * SECONDS))
                smaller, larger = (_tasks(server, copies) for copies in stocks)
                rows = [[name, *await _row(tables, name, smaller, larger, calm)] for name in smaller]
        few, many = (f"{size:,}" for size in SIZES)
        heading = [f"s at {few}", f"s at {many}", "Ratio", f"MB at {few}", f"MB at {many}"]
        rig.report(
            [database, *heading, "Others' p50, ms", "Others' p99, ms", "p99 / calm"],
            ["Calm", *[""] * len(heading), rig.percentile(calm, 50), rig.percentile(calm, 99), ""],
            *rows,
        )


async def _row(tables, name, smaller, larger, calm):
    most_runs = MOST_RUNS.get(name, math.inf)
    short, little, _ = await _beside_play(tables, smaller[name], SECONDS / 5, most_runs)
    long, much, waits = await _beside_play(tables, larger[name], SECONDS, most_runs)
    p50, p99 = rig.percentile(waits, 50), rig.percentile(waits, 99)
    return short, long, long / short, little, much, p50, p99, p99 / rig.percentile(calm, 99)


async def _beside_play(tables, task, at_least, most_runs):
    """Its seconds, its peak of memory, and the waits at the other tables."""
    seconds, peaks = [], []

    def repeat():
        while sum(seconds) < at_least and len(seconds) < most_runs:
            start = time.perf_counter()
            peaks.append(task())
            seconds.append(time.perf_counter() - start)

    working = asyncio.ensure_future(asyncio.to_thread(repeat))
    waits = await load.steadily(tables, 50, asyncio.gather(working, load.after(0.2)))
    working.result()
    return median(seconds), max(peaks) / 1024, waits


def _tasks(server, copies):
    """Each returns the peak, in KB, of the process that did the work."""
    campaign, undeleted = copies[0], iter(copies)
    file = server.folder / f"{campaign.id}.jsonl"

    def served(path, token=campaign.gm, method="GET", read=None, of=campaign):
        Path(f"/proc/{server.process.pid}/clear_refs").write_text("5")
        client = Client(server, of, token)
        read(client.open(path)) if read else client.seconds(path, method)
        return rig.kilobytes(server.process, "VmHWM")

    def save(response):
        with file.open("wb") as saved:
            shutil.copyfileobj(response, saved)

    def require_intact(response):
        assert json.load(response)["intact"]

    def delete():
        copy = next(undeleted)
        return served("{api}", copy.gm, "DELETE", of=copy)

    player = next(iter(campaign.players.values()))
    session = json.load(Client(server, campaign, player).open("{api}/table"))["sessions"][0]["id"]
    return {
        "A GM's export": lambda: served("{api}/export", read=save),
        "A player's export": lambda: served("{api}/export", player),
        "CSV": lambda: served("{api}/history.csv", player),
        "Charts": lambda: served("{page}/charts", player),
        "Recap of a session": lambda: served(f"{{page}}/sessions/{session}", player),
        "Audit": lambda: served("{api}/audit", read=require_intact),
        "`saikoro verify`": lambda: _run(server, "verify", file),
        "`saikoro rebuild`": lambda: _run(server, "rebuild", campaign.id),
        "Delete": delete,
        "`saikoro import`": lambda: _run(server, "import", file),
    }


def _run(server, *arguments):
    peak = 0
    with subprocess.Popen([*SAIKORO, *arguments], env=environment(**server.variables), stdout=subprocess.PIPE) as run:
        while run.poll() is None:
            peak = max(peak, rig.kilobytes(run, "VmHWM"))
            time.sleep(0.05)
    assert run.returncode == 0, arguments
    return peak
