import re
import stat
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.party import Party, bearer
from tests.ports import free_port
from tests.services import Saikoro, saikoro


def refusal(*arguments, **variables):
    result = saikoro("serve", "--port", free_port(), *arguments, **variables)
    assert result.returncode == 1
    assert b"Traceback" not in result.stderr
    return result.stderr.decode()


def test_it_prints_a_host_s_link_that_works_and_keeps_its_files_private(tmp_path):
    tmp_path.chmod(0o755)
    with Saikoro(SAIKORO_HOST_KEY="", SAIKORO_DATA=tmp_path) as server:
        [key] = re.findall(rf"{server.url}/host#(\S+)", server.log)
        founding = {"name": "Winter Court", "gm_name": "Gen"}
        assert server.http.post("/api/campaigns", json=founding, headers=bearer(key)).is_success
        assert "--host 0.0.0.0" in server.log
        assert {stat.S_IMODE(file.stat().st_mode) for file in tmp_path.iterdir()} == {0o600}
        assert "If the port is taken" in refusal("--port", server.port, SAIKORO_DATA=tmp_path)


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_processes_that_start_together_migrate_once(new_storage, kind):
    storage = new_storage(kind)
    with ThreadPoolExecutor() as threads:
        results = list(threads.map(lambda _: saikoro("migrate", **storage), range(3)))
    assert [result.stderr for result in results] == [b""] * 3
    assert sum(b"Applying" in result.stdout for result in results) == 1


def test_a_process_with_nothing_to_migrate_takes_no_lock_that_would_stop_the_others_writes(new_storage):
    storage = new_storage("postgresql")
    saikoro("migrate", **storage).check_returncode()
    with psycopg.connect(storage["DATABASE_URL"]) as writer:
        writer.execute("LOCK TABLE campaigns_event IN ROW EXCLUSIVE MODE")
        assert saikoro("migrate", **storage, PGOPTIONS="-c lock_timeout=100").stderr == b""


def test_a_process_with_another_secret_key_is_refused_unless_told_that_it_is_new(new_storage, tmp_path):
    storage = new_storage("postgresql")
    with Saikoro(**storage) as server:
        party = Party(server.http)
    storage["SAIKORO_DATA"] = tmp_path / "another machine"
    assert "another secret key" in refusal(**storage)
    with Saikoro("--new-key", **storage) as server:
        party.gm.http = server.http
        assert party.gm.events()


def test_told_not_to_migrate_it_refuses_a_database_that_needs_it(tmp_path):
    assert "saikoro migrate" in refusal("--no-migrate", SAIKORO_DATA=tmp_path)


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("DATABASE_URL", "sqlite://:memory:", "must name PostgreSQL"),
        ("DATABASE_URL", f"postgres://saikoro@127.0.0.1:{free_port()}/saikoro", "database cannot be used"),
        ("SAIKORO_DATA", __file__, "Name another folder"),
        ("SAIKORO_SECRET_KEY", "secret", "too short"),
        ("SAIKORO_DOMAIN", "http://dice.example.org", "served over HTTPS"),
    ],
    ids=["in memory", "no database", "no folder", "weak key", "plain HTTP"],
)
def test_a_set_up_that_cannot_work_is_refused_in_a_sentence(tmp_path, name, value, message):
    assert message in refusal(**{"SAIKORO_DATA": tmp_path, name: value})
