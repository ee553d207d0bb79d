"""python -m benchmarks [SECTION ...]"""

import argparse
import os
import platform
import re
import resource
import time
from pathlib import Path

import uvloop

from benchmarks import features, live, odds, phone, records

SECTIONS = {
    "live": live.compare,
    "idle": live.idle,
    "features": features.measure,
    "records": records.measure,
    "phone": phone.measure,
    "odds": odds.measure,
}

parser = argparse.ArgumentParser(description="Measures Saikoro on loopback, and prints Markdown tables.")
parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"of {', '.join(SECTIONS)}; without any, all")
chosen = parser.parse_args().sections or SECTIONS
if unknown := [name for name in chosen if name not in SECTIONS]:
    parser.error(f"There is no section {unknown[0]}. Choose among {', '.join(SECTIONS)}.")

_, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
print(
    f"{os.cpu_count()} cores of {processor[1] if processor else platform.machine()}, Python {platform.python_version()}"
)
for name in chosen:
    print(f"\n## {name}\n", flush=True)
    start = time.monotonic()
    uvloop.run(SECTIONS[name]())
    print(f"({time.monotonic() - start:.0f} s)", flush=True)
