"""Times import, verify, export, audit and deletion on a long campaign, and what they cost another table.

python benchmarks/records.py [CHECKS]

It uses a scratch data folder, and DATABASE_URL if that is set. Linux only, since it reads memory from /proc.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path
from statistics import quantiles

import httpx

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from campaigns.log.chain import Head, chained  # noqa: E402
from campaigns.log.chance import SystemChance  # noqa: E402
from campaigns.log.export import Header  # noqa: E402
from campaigns.table.actions.campaign import found  # noqa: E402
from campaigns.table.decide import ANY_COMMAND, decide  # noqa: E402
from campaigns.table.seen.prompts import for_roller  # noqa: E402
from campaigns.table.state import Table  # noqa: E402
from campaigns.table.turn import Turn  # noqa: E402
from campaigns.table.viewer import Viewer  # noqa: E402

SAIKORO = [sys.executable, str(ROOT / "manage.py")]
SHEET = {"name": "Aiko", "rings": dict.fromkeys(("air", "earth", "fire", "water", "void"), 3), "composure": 10**6}


def command(type, **fields):
    return {"id": str(uuid.uuid4()), "type": type, **fields}


def turns(campaign, checks):
    chance = SystemChance()
    turn = Turn(Viewer(Table(campaign)), datetime.now(UTC), chance)
    found(turn, "A long campaign", False, "gm", "GM")

    def send(type, **fields):
        nonlocal turn
        turn = Turn(Viewer(turn.table, turn.table.owner), datetime.now(UTC), chance)
        decide(turn, ANY_COMMAND.validate_python(command(type, **fields)))
        return turn

    yield turn
    yield send("create_character", **SHEET)
    character = turn.reply["character"]
    for _ in range(checks):
        chance = SystemChance()
        yield send("declare", character=character, skill="games", ring="air", tn=2)
        while prompt := for_roller(turn.table, turn.check):
            kept = {"dice": prompt.suggestions[0].dice} if prompt.step == "keep" else {}
            yield send(prompt.step, check=turn.check.id, **kept)


def write_export(path, campaign, checks):
    head = Head(0, campaign)
    with tempfile.TemporaryFile("w+") as lines, path.open("w") as file:
        for turn in turns(campaign, checks):
            for entry in chained(head, turn.events):
                print(entry.as_json(Viewer(turn.table, turn.table.owner)), file=lines)
                head = entry.head
        print(Header(campaign=campaign, seq=head.seq, hash=head.hash).model_dump_json(), file=file)
        lines.seek(0)
        file.writelines(lines)
    print(f"{checks:,} checks, {head.seq:,} events, {path.stat().st_size / 1e6:.0f} MB")


def run(*arguments):
    start = time.perf_counter()
    with subprocess.Popen([*SAIKORO, *arguments], stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, output
    print(f"{arguments[0]:16} {time.perf_counter() - start:5.1f} s, peak {usage.ru_maxrss / 1024:.0f} MB")
    return output


def beside_play(name, work, tap, server):
    """Another table sends a command every 20 ms while the work goes on."""
    start, waits = time.perf_counter(), []
    with ThreadPoolExecutor(1) as pool:
        job = pool.submit(lambda: (work(), time.perf_counter() - start)[1])
        while not job.done() or len(waits) < 2:
            waits.append(1000 * tap().raise_for_status().elapsed.total_seconds())
            time.sleep(0.02)
    peak = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[1]) / 1024
    cuts = quantiles(waits, n=20, method="inclusive")
    print(
        f"{name:16} {job.result():5.1f} s, peak {peak:.0f} MB; other table: p50 {cuts[9]:.0f} ms, p95 {cuts[18]:.0f} ms"
    )


def measure_served(http, server, campaign, key):
    def call(method, path, token="", **request):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return http.request(method, f"/api/{path}", headers=headers, **request).raise_for_status()

    def download(token):
        with http.stream("GET", f"/api/{long}/export", headers={"Authorization": f"Bearer {token}"}) as response:
            assert sum(map(len, response.raise_for_status().iter_raw()))

    long, gm = f"campaigns/{campaign}", call("POST", f"claims/{key}").json()["token"]
    invite = call("GET", f"{long}/links", gm).json()["invite"]
    player = call("POST", f"invites/{invite}", json={"name": "Pat"}).json()["token"]
    other = call("POST", "campaigns", "host", json={"name": "Another", "gm_name": "GM"}).json()

    def tap():
        return call("POST", f"campaigns/{other['campaign']}/commands", other["token"], json=command("end_scene"))

    for name, work in {
        "idle": lambda: time.sleep(2),
        "GM's export": lambda: download(gm),
        "player's export": lambda: download(player),
        "audit": lambda: json.loads(call("GET", f"{long}/audit", gm).text)["intact"] or sys.exit("Not intact"),
        "delete": lambda: call("DELETE", long, gm),
    }.items():
        beside_play(name, work, tap, server)


def main(checks=20_000):
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"SAIKORO_DATA": folder, "SAIKORO_HOST_KEY": "host", "SAIKORO_RATE_LIMIT": "0"}
        file, campaign = Path(folder, "long.jsonl"), str(uuid.uuid4())
        write_export(file, campaign, checks)
        run("verify", file)
        key = re.search(r"#(\S+)", run("import", file))[1]
        with subprocess.Popen([*SAIKORO, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
            try:
                address = next(match[0] for line in server.stdout if (match := re.search(r"http://[^/]+", line)))
                with httpx.Client(base_url=address, timeout=300, trust_env=False) as http:
                    measure_served(http, server, campaign, key)
            finally:
                server.terminate()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
