import pytest

from tests.exports import as_bytes, edit, exported
from tests.services import saikoro
from tests.tabletop import Tabletop


@pytest.fixture
def log():
    top = Tabletop()
    top.aiko().play("r5 r4", tn=1)
    return exported(top)


@pytest.fixture
def verify(tmp_path):
    def run(lines, *options):
        (file := tmp_path / "log.jsonl").write_bytes(as_bytes(lines))
        return saikoro("verify", file, *options, SAIKORO_DATA=tmp_path / "data", DATABASE_URL="not even a URL")

    return run


def test_it_needs_no_database_and_makes_no_data_folder(verify, log, tmp_path):
    done = verify(log, "--contains", log[3]["hash"].upper())
    assert (done.returncode, done.stderr.decode()) == (0, "")
    assert f"Intact, from event 1 to event {len(log) - 1}, whose hash is {log[-1]['hash']}" in done.stdout.decode()
    assert "1  Totals that match the kept dice" in done.stdout.decode()
    assert "The noted hash is that of event 3" in done.stdout.decode()
    assert not (tmp_path / "data").exists()


def test_it_fails_with_the_first_bad_position(verify, log):
    done = verify(edit(edit(log, 4, name="Mallory"), 2, name="Mallory"))
    assert done.returncode == 1
    assert done.stdout.decode().startswith("NOT INTACT. Event 2: ")


def test_it_fails_if_the_noted_hash_is_not_there(verify, log):
    done = verify(log, "--contains", "0" * 64)
    assert done.returncode == 1
    assert "The noted hash is NOT in this file." in done.stdout.decode()


def test_a_missing_file_gets_a_sentence(tmp_path):
    done = saikoro("verify", tmp_path / "none", SAIKORO_DATA=tmp_path)
    assert done.returncode == 1
    assert "Cannot read" in done.stderr.decode()
    assert "Traceback" not in done.stderr.decode()
