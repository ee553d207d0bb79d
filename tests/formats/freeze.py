"""Adds a sample of today's stored format: `python -m tests.formats.freeze NAME`. A sample is never made twice."""

import gzip
import json
import sys
import tempfile
from pathlib import Path

from tests.formats.story import play_everything
from tests.party import Party
from tests.services import Saikoro, saikoro


def as_read(gm):
    """What the API says of each character, and of each check that can no longer change by itself."""
    characters = [f"characters/{each['id']}" for each in gm.read("table")["characters"]]
    bodies = [json.loads(event["body"]) for event in gm.events()]
    checks = {f"checks/{body['check']}" for body in bodies if body["type"] in ("resolved", "withdrawn")}
    return {path: gm.read(path) for path in [*characters, *sorted(checks)]}


def freeze(folder):
    folder.mkdir()
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        with Saikoro(SAIKORO_DATA=first) as server:
            party = Party(server.http, name="冬の宮廷, the Winter Court")
            play_everything(party)
        saikoro("restore", "-", input=saikoro("backup", "-", SAIKORO_DATA=first).stdout, SAIKORO_DATA=second)
        with Saikoro(SAIKORO_DATA=second) as server:
            party.gm.http = server.http
            # So that the backup holds the search index too.
            party.gm.read("checks")
            export = party.gm.get("export").content
            expected = {"campaign": party.campaign, "token": party.gm.token, "reads": as_read(party.gm)}
        (folder / "backup.jsonl.gz").write_bytes(saikoro("backup", "-", SAIKORO_DATA=second).stdout)
    (folder / "export.jsonl.gz").write_bytes(gzip.compress(export))
    (folder / "expected.json.gz").write_bytes(gzip.compress(json.dumps(expected).encode()))


if __name__ == "__main__":
    freeze(Path(__file__).parent / sys.argv[1])
