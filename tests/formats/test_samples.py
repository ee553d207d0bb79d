"""Data stored by a release opens whole in every later one. If this fails, mend the code, and never the sample."""

import gzip
import json
from pathlib import Path

import pytest

from campaigns.table.events import EVENTS
from tests.party import Person
from tests.services import Saikoro, saikoro

SAMPLES = sorted(path.parent for path in Path(__file__).parent.glob("*/export.jsonl.gz"))
each_sample = pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.name)


def unzipped(sample, name):
    return gzip.decompress((sample / f"{name}.gz").read_bytes())


def log_of(sample):
    return [json.loads(line) for line in unzipped(sample, "export.jsonl").splitlines()[1:]]


def within(now, then):
    """What is there now of what was there then, since a later release may add fields."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {field: within(now[field], then[field]) for field in then if field in now}
    if isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        return [within(*pair) for pair in zip(now, then, strict=True)]
    return now


def assert_whole(gm, sample):
    log, reads = log_of(sample), json.loads(unzipped(sample, "expected.json"))["reads"]
    assert gm.events()[: len(log)] == log
    assert within({path: gm.read(path) for path in reads}, reads) == reads
    assert gm.read("checks")["total"] == sum(json.loads(event["body"])["type"] == "declared" for event in log)
    assert gm.page().is_success
    assert gm.attempt("end_scene").is_success


def test_every_kind_of_event_is_in_a_sample():
    sampled = {json.loads(event["body"])["type"] for sample in SAMPLES for event in log_of(sample)}
    assert {kind.model_fields["type"].default for kind in EVENTS} - sampled == set()


@each_sample
def test_its_export_verifies_and_imports_whole(sample, tmp_path):
    (file := tmp_path / "export.jsonl").write_bytes(unzipped(sample, "export.jsonl"))
    assert saikoro("verify", file, SAIKORO_DATA=tmp_path).returncode == 0
    key = saikoro("import", file, SAIKORO_DATA=tmp_path).stdout.decode().split("#")[1].split()[0]
    with Saikoro(SAIKORO_DATA=tmp_path) as server:
        assert_whole(Person(server.http, server.http.post(f"/api/claims/{key}").json()), sample)


@each_sample
def test_its_database_restores_whole_through_the_migrations_and_its_seats_still_open(sample, tmp_path):
    assert saikoro("restore", sample / "backup.jsonl.gz", SAIKORO_DATA=tmp_path).returncode == 0
    with Saikoro(SAIKORO_DATA=tmp_path) as server:
        assert_whole(Person(server.http, json.loads(unzipped(sample, "expected.json"))), sample)
