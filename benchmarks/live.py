"""Live play on PostgreSQL and Redis: the product beside the baseline, and what an idle socket costs."""

import asyncio
import time
from statistics import median

from benchmarks import load, rig
from benchmarks.client import Client
from tests.services import Saikoro

TABLES, SPECTATORS, IDLE_SOCKETS = 100, 200, 5000
ROUNDS, SECONDS = 3, 7
# Daphne pings each socket this often.
PING_SECONDS = 20


async def compare():
    with rig.on_postgresql() as (variables, storage):
        figures = []
        for build in (Saikoro, rig.Baseline):
            watched, *campaigns = rig.stock(variables, TABLES + 1)
            with build(**variables) as server:
                figures.append(await _measure(server, storage, campaigns, watched))
    ours, theirs = figures
    rig.report(
        ["Live play", "Saikoro", "Baseline", "Ratio"],
        *([name, ours[name], theirs[name], ours[name] / theirs[name]] for name in ours),
    )


async def _measure(server, storage, campaigns, watched):
    async with load.seated(server, campaigns) as tables:
        await load.flat_out(tables, 3)
        rounds = [await _flat_out(server, storage, tables) for _ in range(ROUNDS)]
        figures = {name: median(each[name] for each in rounds) for name in rounds[0]}
        start = rig.cpu_seconds(server)
        waits = await load.steadily(tables, 50, load.after(30))
        figures["At 50 a second: to the last screen, p50, ms"] = rig.percentile(waits, 50)
        figures["At 50 a second: to the last screen, p99, ms"] = rig.percentile(waits, 99)
        figures["At 50 a second: server CPU per command, ms"] = 1000 * (rig.cpu_seconds(server) - start) / len(waits)
    async with load.seated(server, [watched], SPECTATORS) as tables:
        waits = await load.flat_out(tables, SECONDS)
    return figures | {f"{SPECTATORS} spectators: to the last screen, p50, ms": rig.percentile(waits, 50)}


async def _flat_out(server, storage, tables):
    def clocks():
        return time.perf_counter(), rig.cpu_seconds(server), rig.cpu_seconds(*storage)

    start, commands = clocks(), len(await load.flat_out(tables, SECONDS))
    wall, serving, storing = (now - then for now, then in zip(clocks(), start, strict=True))
    return {
        "Flat out: commands a second": commands / wall,
        "Flat out: server CPU per command, ms": 1000 * serving / commands,
        "Flat out: PostgreSQL and Redis CPU per command, ms": 1000 * storing / commands,
    }


async def idle():
    """The rooms are opened before the sockets, to tell what each costs."""
    with rig.on_postgresql() as (variables, _):
        first, *campaigns = rig.stock(variables, 2 + IDLE_SOCKETS // 6)
        with Saikoro(**variables) as server:
            async with load.seated(server, [first]) as tables:
                await load.flat_out(tables, 1)
            empty = rig.kilobytes(server.process)
            for campaign in campaigns:
                Client(server, campaign, campaign.gm).seconds("{api}/links")
            with_rooms = rig.kilobytes(server.process)
            async with load.seated(server, campaigns):
                start = rig.cpu_seconds(server)
                await asyncio.sleep(PING_SECONDS)
                full, busy = rig.kilobytes(server.process), (rig.cpu_seconds(server) - start) / PING_SECONDS
    rooms, sockets = len(campaigns), 6 * len(campaigns)
    rig.report(
        [f"{sockets:,} idle sockets at {rooms} tables", ""],
        ["KB per socket", (full - with_rooms) / sockets],
        ["KB per table's room", (with_rooms - empty) / rooms],
        ["KB per socket, with its share of the room", (full - empty) / sockets],
        ["MB in all", full / 1024],
        ["% of a core", 100 * busy],
    )
