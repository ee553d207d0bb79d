"""Adds a sample of today's stored format: `python -m tests.formats.freeze NAME`. A sample is never made twice."""

import gzip
import json
import sys
import tempfile
from functools import reduce
from pathlib import Path
from random import Random

from campaigns.table.events import EVENTS, read_body
from campaigns.table.evolve import evolve
from campaigns.table.state import Table
from tests.party import Party
from tests.random_play import REVOKING, random_move
from tests.services import Saikoro, saikoro

TYPES = {kind.model_fields["type"].default for kind in EVENTS}
# Random play keeps its seats, and is never restored.
SCRIPTED = {"seat_removed", "seat_reissued", "seat_claimed", "recommitted"}
MOST_MOVES = 3000


def events_of(person, after=0):
    return [read_body(event["body"]) for event in person.read("events", after=after)["events"]]


def play_everything(party):
    people, rng = {each.seat: each for each in (party.gm, party.player, party.friend)}, Random(1)
    table, wanted = Table(party.campaign), TYPES - SCRIPTED
    for _ in range(MOST_MOVES):
        events = events_of(party.gm, table.seq)
        table, wanted = reduce(evolve, events, table), wanted - {event.type for event in events}
        if not wanted:
            return
        seat, command = random_move(table, rng, without=REVOKING)
        people[seat].request("POST", "commands", json=command)
    raise SystemExit(f"Random play never made {sorted(wanted)}.")


def pass_an_adversity(party):
    """Too rare to wait for."""
    aiko = party.player.create(traits=[{"name": "Blunt", "kind": "adversity"}])
    check = party.player.declare(aiko, tn=1)
    party.player.send("apply_trait", check=check, character=aiko, trait="Blunt")
    party.player.send("roll", check=check, faces=["r1", "r1"])
    party.player.send("alter_die", check=check, die=1, face="r5", source="A charm")


def unseat(party):
    party.gm.send("remove_seat", seat=party.friend.seat)
    party.gm.send("reissue_seat", seat=party.player.seat)
    party.http.post(f"/api/claims/{party.gm.read(f'seats/{party.player.seat}/key')['key']}").raise_for_status()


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
            pass_an_adversity(party)
            play_everything(party)
            party.gm.declare(party.gm.create("Left waiting"), tn=2)
            unseat(party)
        saikoro("restore", "-", input=saikoro("backup", "-", SAIKORO_DATA=first).stdout, SAIKORO_DATA=second)
        with Saikoro(SAIKORO_DATA=second) as server:
            party.gm.http = server.http
            export = party.gm.get("export").content
            expected = {"campaign": party.campaign, "token": party.gm.token, "reads": as_read(party.gm)}
        (folder / "backup.jsonl.gz").write_bytes(saikoro("backup", "-", SAIKORO_DATA=second).stdout)
    (folder / "export.jsonl.gz").write_bytes(gzip.compress(export))
    (folder / "expected.json.gz").write_bytes(gzip.compress(json.dumps(expected).encode()))


if __name__ == "__main__":
    freeze(Path(__file__).parent / sys.argv[1])
