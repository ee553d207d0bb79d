import json
import shutil
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from campaigns.log.backup import known_migrations
from tests.party import Party
from tests.services import ROOT, Saikoro, saikoro


@pytest.mark.parametrize(("source", "target"), [("sqlite", "postgresql"), ("postgresql", "sqlite")])
def test_a_backup_taken_during_play_restores_on_the_other_database(new_storage, tmp_path, source, target):
    file, old, new = tmp_path / "backup.jsonl.gz", new_storage(source), new_storage(target)
    with Saikoro(**old) as server, ThreadPoolExecutor() as threads:
        party = Party(server.http, name="冬の宮廷")
        aiko = party.player.create()
        party.player.finish(party.player.declare(aiko))
        check, before = party.player.declare(aiko), party.gm.events()
        backing_up = threads.submit(saikoro, "backup", file, **old)
        while not backing_up.done():
            party.player.send("set_stance", character=aiko, stance="air")
        assert backing_up.result().returncode == 0, backing_up.result().stderr
        party.player.send("roll", check=check)
        played = party.gm.events()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600

    restored = saikoro("restore", "-", input=file.read_bytes(), **new)
    assert restored.returncode == 0, restored.stderr
    with Saikoro(**new) as server:
        party.http = party.gm.http = party.player.http = server.http
        *kept, renewal = party.gm.events()
        assert kept == played[: len(kept)]
        assert len(kept) > len(before)
        assert json.loads(renewal["body"])["type"] == "recommitted"
        assert party.player.attempt("roll", check=check).is_success
        assert party.join("By the old invite").campaign == party.campaign


def test_neither_command_overwrites_and_a_damaged_file_restores_nothing(new_storage, tmp_path):
    file, old, new = tmp_path / "backup.jsonl.gz", new_storage("sqlite"), new_storage("sqlite")
    with Saikoro(**old) as server:
        Party(server.http)
    file.write_bytes(whole := saikoro("backup", "-", **old).stdout)
    assert b"File exists" in saikoro("backup", file, **old).stderr
    assert b"never overwrites" in saikoro("restore", file, **old).stderr
    assert b"is damaged" in saikoro("restore", "-", input=whole[:-6], **new).stderr
    assert b"restored: 1" in saikoro("restore", file, **new).stdout


@pytest.fixture
def next_release(tmp_path):
    """Variables for a Saikoro with one more migration."""
    migrations = shutil.copytree(ROOT / "campaigns/migrations", tmp_path / "next_migrations")
    (migrations / "9999_next.py").write_text(f"""
from django.db import migrations, models

class Migration(migrations.Migration):
    dependencies = [("campaigns", "{known_migrations()[-1]}")]
    operations = [migrations.AddField("campaign", "motto", models.TextField(null=True))]
""")
    (tmp_path / "next_settings.py").write_text(
        'from config.settings import *\nMIGRATION_MODULES = {"campaigns": "next_migrations"}'
    )
    return {"PYTHONPATH": tmp_path, "DJANGO_SETTINGS_MODULE": "next_settings"}


def test_sqlite_is_backed_up_before_an_upgrade_and_either_release_restores_that(new_storage, next_release):
    old = new_storage("sqlite")
    with Saikoro(**old) as server:
        Party(server.http)
    saikoro("migrate", **old, **next_release).check_returncode()
    [file] = (old["SAIKORO_DATA"] / "backups").iterdir()
    assert b"newer release" in saikoro("migrate", **old).stderr
    for release in ({}, next_release):
        assert b"restored: 1" in saikoro("restore", file, **new_storage("sqlite"), **release).stdout
