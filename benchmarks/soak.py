"""Random play on two processes, PostgreSQL and Redis, while they are killed, frozen and cut off.

python -m benchmarks.soak [--commands 50000] [--faults 100]
"""

import argparse
import random
import time
from collections import Counter
from collections.abc import Iterator

from tests.faults.cluster import Cluster, megabytes_held
from tests.faults.crowd import Crowd

FAULTS = (
    "server_killed",
    "server_terminated",
    "server_frozen",
    "redis_killed",
    "redis_frozen",
    "redis_losing_messages",
    "database_crashed",
    "database_frozen",
    "database_connections_cut",
    "database_full",
)
TABLES = 6


def schedule(rng: random.Random) -> Iterator[list[str]]:
    while True:
        yield rng.sample(FAULTS, len(FAULTS))


def inject(cluster: Cluster, fault: str, rng: random.Random) -> None:
    which = [rng.randrange(2)] if fault.startswith("server") else []
    with getattr(cluster, fault)(*which):
        # Now and then for longer than the server's timeouts.
        time.sleep(6 if rng.random() < 0.15 else rng.uniform(0.1, 1))


def soak(commands: int, faults: int, seed: int) -> bool:
    rng, start = random.Random(seed), time.monotonic()
    totals, injected, wrongs = Counter(), Counter(), Counter()
    between_faults = -(-commands // (faults * TABLES))
    with Cluster() as cluster:
        for round in schedule(rng):
            if totals["commands acknowledged"] >= commands and injected.total() >= faults:
                break
            # New tables for each round, since random play fills one up to its limits.
            with Crowd(cluster, TABLES, seed=rng.getrandbits(32)) as crowd:
                for done, fault in enumerate(round, 1):
                    crowd.plays_on(3)
                    inject(cluster, fault, rng)
                    injected[fault] += 1
                    crowd.plays_on(max(3, done * between_faults - crowd.acknowledged // TABLES))
            wrongs += Counter(unfinished_rounds=1) if crowd.wrongs is None else crowd.wrongs
            totals["commands acknowledged"] += crowd.acknowledged
            totals["commands refused by the rules"] += sum(game.refusals.total() for game in crowd.games)
            totals["events stored"] += sum(len(cluster.stored(game.campaign)) for game in crowd.games)
            totals["events delivered"] += sum(len(device.shown) for device in crowd.devices)
            print(
                f"{totals['commands acknowledged']:,} commands, {injected.total()} faults, {dict(wrongs)}", flush=True
            )
        tracebacks = [server.log for server in cluster.servers if "Traceback" in server.log]
        memory = max(map(megabytes_held, cluster.servers))

    print(*tracebacks, sep="\n")
    for name, number in {**totals, "faults injected": injected.total(), **injected}.items():
        print(f"{name}: {number:,}")
    print(f"lost: {wrongs['lost']}\ndoubled: {wrongs['doubled']}\nall wrongs: {dict(wrongs)}")
    print(f"seconds: {time.monotonic() - start:.0f}\nlargest process at the end: {memory:.0f} MB")
    return not (wrongs or tracebacks)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--commands", type=int, default=50_000)
    parser.add_argument("--faults", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    raise SystemExit(0 if soak(**vars(parser.parse_args())) else 1)
