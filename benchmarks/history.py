"""Times history in a short campaign and a long one, and what its long answers cost another table.

    python -m benchmarks.history [EVENTS]

It uses a scratch data folder, and DATABASE_URL if that is set. Linux only, since it reads memory from /proc.
"""

import os
import random
import re
import string
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from itertools import accumulate
from pathlib import Path
from statistics import median, quantiles

import django
import httpx

from benchmarks.records import SAIKORO, command
from campaigns.table.decide import ANY_COMMAND, decide
from campaigns.table.seen.prompts import for_roller
from checks.skills import RINGS

SHORT, FIRST_DAY = 1000, datetime(2020, 1, 1, 20, tzinfo=UTC)
rng = random.Random(1)
WORDS = ["lantern", "steward", *("".join(rng.choices(string.ascii_lowercase, k=7)) for _ in range(5000))]
# A few words are common and most are rare, as in real text.
RANKS = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))


def write_campaign(events):
    """Five characters play a session a day. Returns its id, a player's token, and that player's character."""
    from campaigns.log import snapshots, tokens
    from campaigns.log.append import Commit, append
    from campaigns.log.chain import chained
    from campaigns.log.draft import Draft, found_campaign
    from campaigns.table.actions import seats

    draft = Draft(*snapshots.load(found_campaign("Benchmark", "GM", False)[0].id))
    draft.act(lambda turn: seats.join(turn, "pat", "Pat", 0))
    sheet = {"name": "Doji", "rings": dict.fromkeys(RINGS, 3), "composure": 10**6}
    cast = [send(draft, "create_character", seat, **sheet).reply["character"] for seat in ("pat", *[None] * 4)]
    draft.save()
    id, head, session = draft.table.id, draft.head, [event for turn in play(draft, cast) for event in turn.events]
    for day in range(round(events / len(session))):
        entries = list(chained(head, (repeated(event, day) for event in session)))
        append([Commit(id, entries)])
        head = entries[-1].head
    return id, tokens.issue(id, "pat"), cast[0]


def send(draft, type, seat=None, **fields):
    parsed = ANY_COMMAND.validate_python(command(type, **fields))
    return draft.act(lambda turn: decide(turn, parsed), seat or draft.table.owner.id)


def play(draft, cast):
    yield send(draft, "start_session", name="An evening")
    end = draft.table.seq + SHORT
    while draft.table.seq < end:
        roller = rng.randrange(len(cast))
        # The player's character never fights, so two common filters have nothing in common.
        skill = rng.choice(["courtesy", "games", *["melee"] * bool(roller)])
        terms = {"skill": skill, "ring": rng.choice(RINGS), "tn": rng.randint(1, 3), "private": rng.random() < 0.1}
        yield (turn := send(draft, "declare", character=cast[roller], **terms))
        while prompt := for_roller(turn.table, turn.check):
            kept = {"dice": prompt.suggestions[0].dice} if prompt.step == "keep" else {}
            yield (turn := send(draft, prompt.step, check=turn.check.id, **kept))
    yield send(draft, "end_session")


def repeated(event, day):
    """The same dice on another day, with new ids and words: far quicker than playing them."""
    changes = {name: f"{id}-{day}" for name in ("check", "cause", "session") if (id := getattr(event, name, None))}
    if event.type == "declared":
        changes["intent"] = " ".join(rng.choices(WORDS, cum_weights=RANKS, k=6))
    return event.model_copy(update={**changes, "at": FIRST_DAY + timedelta(days=day)})


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def beside_play(name, work, tap, server):
    """Another table sends a command every 20 ms meanwhile. Work may return its own peak of memory."""
    waits, start = [], time.perf_counter()
    with ThreadPoolExecutor(1) as pool:
        job = pool.submit(lambda: (work(), time.perf_counter() - start))
        while not job.done() or len(waits) < 2:
            waits.append(1000 * timed(tap))
            time.sleep(0.02)
    peak, seconds = job.result()
    peak = peak or int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[1])
    cuts = quantiles(waits, n=100, method="inclusive")
    print(f"{name:28}{seconds:7.1f} s {peak / 1024:5.0f} MB; other table: p50 {cuts[49]:.1f}, p99 {cuts[98]:.1f} ms")


def rebuild(campaign):
    with subprocess.Popen([*SAIKORO, "rebuild", campaign], stdout=subprocess.DEVNULL) as process:
        peak = 0
        while process.poll() is None:
            found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
            peak = int(found[1]) if found else peak
            time.sleep(0.1)
    assert process.returncode == 0
    return peak


def fetch(http, campaign, path):
    id, token, character = campaign
    url = path.format(api=f"/api/campaigns/{id}", page=f"/c/{id}", character=character)
    with http.stream("GET", url, headers={"Cookie": f"seat-{id}={token}"}) as response:
        assert sum(map(len, response.raise_for_status().iter_raw()))


SEARCHES = {
    "history page": "{page}/history",
    "two common filters": "{page}/history?skill=courtesy&outcome=success",
    "filters that never meet": "{api}/checks?character={character}&skill=melee",
    "a common word": "{page}/history?q=lantern",
    "two words and a ring": "{api}/checks?q=lantern+stew&ring=air&limit=3",
    "a word that is not there": "{api}/checks?q=nowhere",
    "the first day": "{page}/history?until=2020-01-01",
}


def measure(http, server, campaigns):
    other = http.post("/api/campaigns", json={"name": "Other", "gm_name": "GM"}, headers={"Authorization": "Bearer h"})
    url, token = f"/api/campaigns/{other.json()['campaign']}/commands", other.json()["token"]

    def tap():
        http.post(url, json=command("end_scene"), headers={"Authorization": f"Bearer {token}"}).raise_for_status()

    for events, campaign in campaigns.items():
        beside_play(f"rebuild, {events:,}", lambda id=campaign[0]: rebuild(id), tap, server)
    short, *_, long = campaigns.values()
    for name, path in SEARCHES.items():
        rounds = [[timed(lambda c=c, path=path: fetch(http, c, path)) for c in (short, long)] for _ in range(60)]
        quick, slow = (1000 * median(times) for times in zip(*rounds, strict=True))
        print(f"{name:28}{quick:6.1f} ms, long {slow:6.1f} ms, {slow / quick:.2f}x")
    beside_play("idle", lambda: time.sleep(10), tap, server)
    for name in ("charts", "history.csv"):
        for events, each in campaigns.items():
            beside_play(f"{name}, {events:,}", lambda c=each, name=name: fetch(http, c, "{api}/" + name), tap, server)


def main(events=1_000_000):
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"SAIKORO_DATA": folder, "SAIKORO_HOST_KEY": "h", "SAIKORO_RATE_LIMIT": "0"}
        os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
        django.setup()
        with subprocess.Popen([*SAIKORO, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
            try:
                address = next(match[0] for line in server.stdout if (match := re.search(r"http://[^/]+", line)))
                campaigns = {size: write_campaign(size) for size in (SHORT, events // 10, events)}
                with httpx.Client(base_url=address, timeout=600, trust_env=False) as http:
                    measure(http, server, campaigns)
            finally:
                server.terminate()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
